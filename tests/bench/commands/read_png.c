/* Only decodes PNG files, with libpng, a file a thread: the floor for any tool that reads them. */
#include "base/pool.h"
#include "bench/common/bench.h"

#include <png.h>
#include <stdlib.h>

static void decode(void *paths, int index, int slot)
{
    (void)slot;
    FILE *file = fopen(((char **)paths)[index], "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    bench_require(file && info, "opening a file");
    png_init_io(png, file);
    png_read_info(png, info);
    png_set_expand(png);
    png_read_update_info(png, info);
    png_bytep row = malloc(png_get_rowbytes(png, info));
    for (png_uint_32 y = png_get_image_height(png, info); y > 0; y--)
        png_read_row(png, row, NULL);
    png_read_end(png, NULL);
    free(row);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

int main(int count, char **arguments)
{
    parallel_for(bench_context(), count - 1, decode, arguments + 1);
    return EXIT_SUCCESS;
}
