/* Still images of each format: read whole, streamed, written back and checked. */
#include "fuzz/fuzz.h"

#include "codec/bytes.h"
#include "codec/image.h"

#include <string.h>
#include <zlib.h>

enum {
    PNG_SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, /* the length, the name and the CRC */
    MOST_PIXELS = 1 << 14
};

/* Mends a PNG's CRCs, or hardly a change would get past them. */
size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    count = mutate_bytes(bytes, count, capacity);
    if (count < PNG_SIGNATURE_BYTES || memcmp(bytes + 1, "PNG", 3) != 0 || seed % 32 == 0)
        return count;
    for (size_t at = PNG_SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= count;) {
        const uint32_t length = get_big_endian(bytes + at, 4);
        if (length > count - at - CHUNK_FRAME_BYTES)
            break;
        put_big_endian(bytes + at + 8 + length, 4, (uint32_t)crc32(0, bytes + at + 4, length + 4));
        at += CHUNK_FRAME_BYTES + length;
    }
    return count;
}

static void write_back(wick_view view, wick_compress compress)
{
    wick_image *again = NULL, *widened = NULL;
    const wick_sink sink = {"out.png", .compress = compress};
    if (succeeded(wick_image_write(context, view, sink, &report))) {
        require(succeeded(wick_image_read(context, sink.path, &again, &report)), "our PNG is read");
        /* The smallest file may leave out channels that say nothing. */
        require(succeeded(wick_image_create(context, view.width, view.height, view.format, &widened,
                                            &report)),
                "there is memory");
        require(compress == WICK_COMPRESS_SMALL || wick_image_view(again).format == view.format,
                "a PNG keeps its format");
        view_convert(context, wick_image_view(again), wick_image_view(widened));
        require_same_view(view, wick_image_view(widened), "a PNG keeps its pixels");
    }
    wick_image_free(again);
    wick_image_free(widened);
}

static void stream(wick_view view)
{
    wick_image *of_file = NULL, *of_view = NULL;
    const wick_normal_options options = wick_normal_defaults();
    succeeded(wick_normal(context, wick_from_file("in_n.png"), &options, wick_to_image(&of_file),
                          &report));
    succeeded(wick_normal(plain_context, wick_from_view(view), &options, wick_to_image(&of_view),
                          &report));
    require_same_pixels(of_file, of_view, "a file streams as it is read whole");
}

void fuzz(const char *bytes, size_t count)
{
    wick_image *image;
    save_bytes("in_n.png", bytes, count);
    if (!succeeded(wick_image_read(context, "in_n.png", &image, &report)))
        return;
    const wick_view view = wick_image_view(image);
    if (view.width * view.height <= MOST_PIXELS) {
        write_back(view, (wick_compress)(count % 3));
        stream(view);
        check_path("in_n.png", NULL);
    }
    wick_image_free(image);
}
