#include "support/refusals.h"

wick_status read_with(wick_context *with, void *path)
{
    wick_image *image;
    const wick_status status = wick_image_read(with, path, &image, &report);
    ck_assert((status == WICK_OK) == (image != NULL));
    wick_image_free(image);
    return status;
}

void assert_every_cut_is_refused(const char *path, size_t shortest)
{
    size_t count;
    const char *bytes = read_bytes(path, &count);
    for (size_t kept = shortest; kept < count; kept++) {
        write_bytes("cut", bytes, kept);
        assert_refused("cut", WICK_ERROR_DATA, "truncated");
    }
}
