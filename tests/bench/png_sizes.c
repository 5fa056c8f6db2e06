/* Writes each PNG under CORPUS again, at each level of compression, and compares the sizes and the
 * CPU times with those of libpng's defaults. With VERBOSE set, it lists every file. */
#include "base/path.h"
#include "base/view.h"
#include "wick.h"

#include <glob.h>
#include <png.h>
#include <stdlib.h>
#include <time.h>

enum {
    LEVELS = 3,
    MAX_FILES = 10000
};

static const char *const level_names[LEVELS] = {"default", "fast", "small"};
static const char scratch_path[] = "png_sizes.png";

struct result {
    double bytes, seconds;
};

static wick_context *context;
static struct result libpng_total, totals[LEVELS];
static double ratios[LEVELS][MAX_FILES];
static size_t file_count;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static struct result finish(double start)
{
    const struct result result = {(double)system_file_facts(scratch_path).bytes,
                                  cpu_seconds() - start};
    remove(scratch_path);
    return result;
}

static struct result write_with_libpng(wick_view view)
{
    static const int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    const double start = cpu_seconds();
    FILE *file = fopen(scratch_path, "wb");
    if (!file)
        exit(EXIT_FAILURE);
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
    return finish(start);
}

static struct result write_with_wick(wick_view view, wick_compress compress)
{
    const double start = cpu_seconds();
    if (wick_image_write(context, view, (wick_sink){scratch_path, .compress = compress}, NULL))
        exit(EXIT_FAILURE);
    return finish(start);
}

static void add(struct result *total, struct result result)
{
    total->bytes += result.bytes;
    total->seconds += result.seconds;
}

static void measure_file(const char *path)
{
    wick_image *image;
    if (file_count == MAX_FILES || wick_image_read(context, path, &image, NULL) != WICK_OK)
        return;
    const struct result theirs = write_with_libpng(wick_image_view(image));
    add(&libpng_total, theirs);
    for (int level = 0; level < LEVELS; level++) {
        const struct result ours = write_with_wick(wick_image_view(image), (wick_compress)level);
        add(&totals[level], ours);
        ratios[level][file_count] = ours.bytes / theirs.bytes;
        if (getenv("VERBOSE"))
            printf("%s: size %.3f of %.0f, time %.2f of %.1f ms: %s\n", level_names[level],
                   ours.bytes / theirs.bytes, theirs.bytes, ours.seconds / theirs.seconds,
                   theirs.seconds * 1e3, path);
    }
    file_count++;
    wick_image_free(image);
}

static void measure_folder(const char *folder)
{
    char pattern[WICK_PATH_BYTES];
    for (int depth = 0; depth < 8; depth++) {
        glob_t found;
        snprintf(pattern, sizeof pattern, "%s%.*s/*.png", folder, 2 * depth, "/*/*/*/*/*/*/*");
        if (glob(pattern, 0, NULL, &found) != 0)
            continue;
        for (size_t i = 0; i < found.gl_pathc; i++)
            measure_file(found.gl_pathv[i]);
        globfree(&found);
    }
}

static int compare_ratios(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static size_t count_over(const double *sorted, double limit)
{
    size_t count = 0;
    while (count < file_count && sorted[file_count - 1 - count] > limit)
        count++;
    return count;
}

int main(void)
{
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        return puts("Set CORPUS to a folder of PNG files to compare sizes with libpng's.") < 0;
    if (wick_context_create(&(wick_context_options){.threads = 1}, &context) != WICK_OK)
        return EXIT_FAILURE;
    measure_folder(corpus);
    if (!file_count)
        return EXIT_FAILURE;
    printf("| %zu files, against libpng | Total size | Median | Worst | Files over 1.0 | Over 1.05 "
           "| Over 1.25 | CPU time |\n|---|---|---|---|---|---|---|---|\n",
           file_count);
    for (int level = 0; level < LEVELS; level++) {
        double *sorted = ratios[level];
        qsort(sorted, file_count, sizeof *sorted, compare_ratios);
        printf("| `--compress %s` | %.2f | %.2f | %.2f | %zu | %zu | %zu | %.3f |\n",
               level_names[level], totals[level].bytes / libpng_total.bytes, sorted[file_count / 2],
               sorted[file_count - 1], count_over(sorted, 1), count_over(sorted, 1.05),
               count_over(sorted, 1.25), totals[level].seconds / libpng_total.seconds);
    }
    wick_context_free(context);
    return EXIT_SUCCESS;
}
