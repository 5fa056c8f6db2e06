/* Gathering a survey's counts. verdict.c weighs them. */
#include "maps/normal_stats.h"

#include "base/rect.h"
#include "base/view.h"

#define ALL_ROWS ((uint64_t)1 << 32)

enum {
    GLANCE_PIXELS = 1 << 16,
    LEAST_PIXELS = 1 << 11,
    LEAST_ROWS = 8,
    ROWS_A_SAMPLE = 16
};

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

struct survey survey_start(wick_context *context, wick_size size, enum survey_effort effort)
{
    const uint64_t rows = (uint64_t)max_int(size.height, 1);
    const uint64_t area = (uint64_t)max_int(size.width, 1) * rows;
    const uint64_t share = effort == SURVEY_GLANCE
                               ? ALL_ROWS * GLANCE_PIXELS / area
                               : larger(ALL_ROWS * LEAST_PIXELS / area, ALL_ROWS / ROWS_A_SAMPLE);
    return (struct survey){context, effort,
                           .sampled_share = larger(share, ALL_ROWS * LEAST_ROWS / rows),
                           .rows_left = size.height};
}

/* Steps of the golden ratio spread evenly, and fall in with no grid of tiles or of JPEG blocks. */
static bool is_sampled(const struct survey *survey, int y)
{
    return (uint32_t)((uint32_t)y * 0x9E3779B9u) < survey->sampled_share;
}

struct row_pair {
    struct vector_span upper, lower;
};

/* `rows` starts with row `y` of the picture. */
static void add_span(struct survey *survey, wick_view rows, int x, int y, struct row_pair *pair)
{
    const struct vectors_kernels *vectors = KERNELS(survey->context, vectors);
    const struct tally_kernels *tally = KERNELS(survey->context, tally);
    const bool sampled = is_sampled(survey, y);
    const int count = min_int(rows.width - x, SPAN);
    const int with_neighbour = min_int(rows.width - x, SPAN + sampled);
    struct vector_storage storage = {rows.format};

    vectors->load(storage, view_at(rows, x, 0), with_neighbour, &pair->upper);
    if (survey->effort == SURVEY_FULL)
        tally->count_pixels(&pair->upper, count, x, y, &survey->pixels);
    if (!sampled)
        return;
    tally->count_signs(&pair->upper, count, &survey->sample);
    if (rows.height < 2)
        return;
    storage.encoding = survey->encoding;
    if (storage.encoding != WICK_ENCODING_XYZ)
        vectors->load(storage, view_at(rows, x, 0), with_neighbour, &pair->upper);
    vectors->load(storage, view_at(rows, x, 1), with_neighbour, &pair->lower);
    tally->count_votes(&pair->upper, &pair->lower, with_neighbour,
                       2 * half_step(format_max(rows.format)), &survey->sample);
}

static void add_sums(int64_t *into, const int64_t *other, int count)
{
    for (int sum = 0; sum < count; sum++)
        into[sum] += other[sum];
}

static void keep_worse(struct worst_pixel *kept, struct worst_pixel other)
{
    const bool earlier = other.y != kept->y ? other.y < kept->y : other.x < kept->x;
    if (other.excess > kept->excess || (other.excess == kept->excess && earlier))
        *kept = other;
}

static void merge(struct survey *into, const struct survey *other)
{
    add_sums(into->sample.signs, other->sample.signs, SIGN_SUMS);
    for (int gamma = WICK_GAMMA_NONE; gamma <= WICK_GAMMA_DARKENED; gamma++)
        add_sums(into->sample.fits[gamma], other->sample.fits[gamma], FIT_SUMS);
    add_sums(into->sample.votes, other->sample.votes, VOTE_SUMS);
    add_sums(into->pixels.sums, other->pixels.sums, PIXEL_SUMS);
    keep_worse(&into->pixels.length, other->pixels.length);
    keep_worse(&into->pixels.facing, other->pixels.facing);
}

bool survey_add_band(struct survey *survey, pthread_mutex_t *lock, wick_view rows, int rows_top,
                     int top, int count)
{
    struct survey part = {survey->context, survey->effort, survey->encoding, survey->sampled_share};
    struct row_pair pair = {0};
    for (int y = top; y < top + count; y++) {
        if (part.effort != SURVEY_FULL && !is_sampled(&part, y))
            continue;
        const wick_view rest =
            wick_view_crop(rows, rect_between(0, y - rows_top, rows.width, rows.height));
        for (int x = 0; x < rows.width; x += SPAN)
            add_span(&part, rest, x, y, &pair);
    }
    if (lock)
        pthread_mutex_lock(lock);
    merge(survey, &part);
    survey->rows_left -= count;
    const bool complete = survey->rows_left == 0;
    if (lock)
        pthread_mutex_unlock(lock);
    return complete;
}

void survey_add(struct survey *survey, wick_view rows, int rows_top, int top, int count)
{
    survey_add_band(survey, NULL, rows, rows_top, top, count);
}

struct verdict survey_view(wick_context *context, wick_view view, enum survey_effort effort)
{
    struct survey survey = survey_start(context, (wick_size){view.width, view.height}, effort);
    survey_add(&survey, view, 0, 0, view.height);
    return survey_verdict(&survey);
}

bool wick_could_be_normal_map(wick_context *context, const char *path)
{
    wick_image *image;
    const bool could =
        wick_image_read(context, path, &image, NULL) == WICK_OK &&
        survey_view(context, wick_image_view(image), SURVEY_GLANCE).could_be[WICK_ENCODING_XYZ];
    wick_image_free(image);
    return could;
}
