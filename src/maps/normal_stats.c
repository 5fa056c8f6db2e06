/* Gathers the statistics of a normal map, which classify.c interprets. */
#include "maps/normal_stats.h"

#include "base/rect.h"
#include "base/view.h"

#define ALL_ROWS ((uint64_t)1 << 32)

enum {
    QUICK_PIXELS = 1 << 16,
    LEAST_PIXELS = 1 << 11,
    SMALL_PIXELS = 128 * 128,
    LEAST_ROWS = 8,
    ROWS_A_SAMPLE = 16
};

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

struct normal_stats normal_stats_start(wick_context *context, wick_size size,
                                       enum stats_effort effort)
{
    const uint64_t rows = (uint64_t)max_int(size.height, 1);
    const uint64_t area = (uint64_t)max_int(size.width, 1) * rows;
    const uint64_t fraction =
        effort == STATS_QUICK ? ALL_ROWS * QUICK_PIXELS / area
                              : larger(ALL_ROWS * LEAST_PIXELS / area, ALL_ROWS / ROWS_A_SAMPLE);
    return (struct normal_stats){context, effort,
                                 .sampled_fraction = larger(fraction, ALL_ROWS * LEAST_ROWS / rows),
                                 .rows_left = size.height, .is_small = area < SMALL_PIXELS};
}

struct row_pair {
    struct vector_span upper, lower;
};

/* `rows` starts with row `y` of the picture. */
static void add_span(struct normal_stats *stats, wick_view rows, int x, int y,
                     struct row_pair *pair)
{
    const struct vectors_kernels *vectors = KERNELS(stats->context, vectors);
    const struct normal_counts_kernels *counts = KERNELS(stats->context, normal_counts);
    const bool sampled = is_in_sample(y, stats->sampled_fraction);
    const int count = min_int(rows.width - x, SPAN);
    const int with_neighbour = min_int(rows.width - x, SPAN + sampled);
    struct vector_storage storage = {rows.format};

    vectors->load(storage, view_at(rows, x, 0), with_neighbour, &pair->upper);
    if (stats->effort == STATS_FULL)
        counts->count_pixels(&pair->upper, count, x, y, &stats->pixels);
    if (!sampled)
        return;
    counts->count_traits(&pair->upper, count, &stats->sample);
    if (rows.height < 2)
        return;
    storage.encoding = stats->encoding;
    if (storage.encoding != WICK_ENCODING_XYZ)
        vectors->load(storage, view_at(rows, x, 0), with_neighbour, &pair->upper);
    vectors->load(storage, view_at(rows, x, 1), with_neighbour, &pair->lower);
    counts->count_votes(&pair->upper, &pair->lower, with_neighbour,
                        2 * half_step(format_max(rows.format)), &stats->sample);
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

static void merge(struct normal_stats *into, const struct normal_stats *other)
{
    add_sums(into->sample.traits, other->sample.traits, TRAIT_SUMS);
    for (int gamma = WICK_GAMMA_NONE; gamma <= WICK_GAMMA_DARKENED; gamma++)
        add_sums(into->sample.fits[gamma], other->sample.fits[gamma], FIT_SUMS);
    add_sums(into->sample.blue, other->sample.blue, BLUE_SUMS);
    for (int axis = 0; axis < 2; axis++)
        add_sums(into->sample.excess[axis], other->sample.excess[axis], EXCESS_SUMS);
    add_sums(into->sample.votes, other->sample.votes, VOTE_SUMS);
    add_sums(into->pixels.sums, other->pixels.sums, PIXEL_SUMS);
    keep_worse(&into->pixels.facing, other->pixels.facing);
}

bool normal_stats_add_band(struct normal_stats *stats, pthread_mutex_t *lock, wick_view rows,
                           int rows_top, int top, int count)
{
    struct normal_stats part = {stats->context, stats->effort, stats->encoding,
                                stats->sampled_fraction};
    struct row_pair pair = {0};
    for (int y = top; y < top + count; y++) {
        if (part.effort != STATS_FULL && !is_in_sample(y, part.sampled_fraction))
            continue;
        const wick_view rest =
            wick_view_crop(rows, rect_between(0, y - rows_top, rows.width, rows.height));
        for (int x = 0; x < rows.width; x += SPAN)
            add_span(&part, rest, x, y, &pair);
    }
    if (lock)
        pthread_mutex_lock(lock);
    merge(stats, &part);
    stats->rows_left -= count;
    const bool complete = stats->rows_left == 0;
    if (lock)
        pthread_mutex_unlock(lock);
    return complete;
}

void normal_stats_add(struct normal_stats *stats, wick_view rows, int rows_top, int top, int count)
{
    normal_stats_add_band(stats, NULL, rows, rows_top, top, count);
}

struct classification classify_as(wick_context *context, wick_view view, enum stats_effort effort,
                                  wick_encoding encoding)
{
    struct normal_stats stats =
        normal_stats_start(context, (wick_size){view.width, view.height}, effort);
    stats.encoding = encoding;
    normal_stats_add(&stats, view, 0, 0, view.height);
    return classify(&stats);
}

struct classification classify_view(wick_context *context, wick_view view, enum stats_effort effort)
{
    return classify_as(context, view, effort, WICK_ENCODING_XYZ);
}
