#include "job/bands.h"

#include "base/view.h"

enum {
    /* Each piece of a PNG costs some 20 bytes, and this much flat colour packs into 250. */
    BAND_BYTES = 256 << 10,
    /* A modest picture is still worth a few threads. */
    SMALL_BAND_BYTES = 48 << 10,
    SMALL_BANDS = 4,
    TALL_BAND_BYTES = 4 << 20,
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

struct bands bands_of_job(const struct job *job)
{
    const struct image_info *info = leading_picture(job);
    const int row_bytes = row_bytes_of(info);
    const int64_t bytes = (int64_t)row_bytes * info->height;
    const int wanted = max_int((int)(bytes / BAND_BYTES),
                               clamp_int((int)(bytes / SMALL_BAND_BYTES), 1, SMALL_BANDS));
    /* Work on the rows around a band is done twice, so it should be the lesser part. */
    const int tall =
        min_int(4 * min_int(job->rows_around, info->height), TALL_BAND_BYTES / row_bytes);
    const int rows = min_int(round_up(max_int(divide_up(info->height, wanted), tall), ROW_MULTIPLE),
                             info->height);
    const int count = divide_up(info->height, rows);
    const int affordable = max_int(BYTES_AT_ONCE / (rows * row_bytes), MIN_AT_ONCE);
    return (struct bands){info->height, rows, count, min_int(affordable, count)};
}
