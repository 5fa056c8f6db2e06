#include "support/libpng_size.h"

#include "base/system.h"
#include "base/view.h"

#include <png.h>

size_t written_size(wick_view view, wick_compress compress)
{
    assert_ok(
        wick_image_write(context, view, (wick_sink){"sized.png", .compress = compress}, &report));
    return system_file_facts("sized.png").bytes;
}

enum {
    STAMP_CHUNK_BYTES = 28
};

static size_t libpng_size(wick_view view)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    FILE *file = fopen("libpng.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop header = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, header, (png_uint_32)view.width, (png_uint_32)view.height,
                 format_depth(view.format), types[format_channels(view.format) - 1], 0, 0, 0);
    png_write_info(png, header);
    png_set_swap(png);
    for (int y = 0; y < view.height; y++)
        png_write_row(png, view_row(view, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &header);
    fclose(file);
    return system_file_facts("libpng.png").bytes;
}

void assert_size_near_libpng(wick_view view, const char *name)
{
    const size_t ours = written_size(view, WICK_COMPRESS_DEFAULT), theirs = libpng_size(view);
    ck_assert_msg(ours <= theirs * 125 / 100 + STAMP_CHUNK_BYTES, "%s: %zu bytes against %zu", name,
                  ours, theirs);
}

void assert_small_beats_libpng(wick_view view, const char *name)
{
    const size_t ours = written_size(view, WICK_COMPRESS_SMALL), theirs = libpng_size(view);
    ck_assert_msg(ours <= theirs + STAMP_CHUNK_BYTES, "%s: %zu bytes against %zu", name, ours,
                  theirs);
}
