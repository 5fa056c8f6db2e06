#include "job/bands.h"

#include "base/view.h"

enum {
    /* Each compressed band costs some 20 bytes, and this much flat colour shrinks to 250. */
    BAND_BYTES = 256 << 10,
    /* Fewer bands make the smallest files, and spare a large picture the time of sampling each. */
    LARGE_BAND_BYTES = 512 << 10,
    MANY_BANDS = 32,
    /* A modest picture is still worth a few threads. */
    SMALL_BAND_BYTES = 96 << 10,
    SMALL_BANDS = 4,
    TALL_BAND_BYTES = 4 << 20,
    IMAGE_BANDS = 64, /* enough for many threads to end together */
    ROW_MULTIPLE = 8,
    BYTES_AT_ONCE = 24 << 20,
    MIN_AT_ONCE = 4
};

static int row_bytes_of(const struct image_info *info)
{
    return info->width * format_bytes(info->format);
}

/* The narrowest output, or else the first source. */
static const struct image_info *leading_picture(const struct job *job)
{
    const struct image_info *leading = NULL;
    for (int i = 0; i < job->output_count; i++)
        if (!leading || row_bytes_of(&job->outputs[i].info) < row_bytes_of(leading))
            leading = &job->outputs[i].info;
    int source = 0;
    while (!leading && !job->sources[source])
        source++;
    return leading ? leading : source_info(job->sources[source]);
}

static bool makes_only_images(const struct job *job)
{
    for (int i = 0; i < job->output_count; i++)
        if (!job->outputs[i].sink.image)
            return false;
    return job->output_count > 0;
}

static int band_count(int64_t bytes, bool smallest_file)
{
    if (smallest_file)
        return max_int((int)(bytes / LARGE_BAND_BYTES), 1);
    if (bytes / BAND_BYTES > MANY_BANDS)
        return max_int((int)(bytes / LARGE_BAND_BYTES), MANY_BANDS);
    return max_int((int)(bytes / BAND_BYTES),
                   clamp_int((int)(bytes / SMALL_BAND_BYTES), 1, SMALL_BANDS));
}

static int rows_for_files(const struct image_info *info, int rows_around, bool smallest_file)
{
    const int wanted = band_count((int64_t)row_bytes_of(info) * info->height, smallest_file);
    /* Work on the rows around a band is done twice, so it should be the lesser part. */
    const int tall =
        min_int(4 * min_int(rows_around, info->height), TALL_BAND_BYTES / row_bytes_of(info));
    return min_int(round_up(max_int(divide_up(info->height, wanted), tall), ROW_MULTIPLE),
                   info->height);
}

/* A new image's pages are huge, and two threads that first touch the same one both clear it. */
static int rows_for_images(const struct image_info *info)
{
    const int rows = min_int(TALL_BAND_BYTES / row_bytes_of(info), info->height / IMAGE_BANDS);
    return rows / ROW_MULTIPLE * ROW_MULTIPLE;
}

struct bands bands_of_job(const struct job *job)
{
    const struct image_info *info = leading_picture(job);
    int rows = rows_for_files(info, job->rows_around,
                              job->outputs[0].sink.compress == WICK_COMPRESS_SMALL);
    const int affordable = max_int(BYTES_AT_ONCE / (rows * row_bytes_of(info)), MIN_AT_ONCE);
    if (makes_only_images(job))
        rows = max_int(rows, rows_for_images(info));
    const int count = divide_up(info->height, rows);
    return (struct bands){info->height, rows, count, min_int(affordable, count)};
}
