#include "maps/blur.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "kernel/blur.h"

#include <math.h>
#include <string.h>

enum {
    NARROW_RADIUS = 24,
    /* Narrow enough that a row's links stay in the nearest cache. */
    GIVING_STRIP = 128
};

_Static_assert(SPAN + 2 * NARROW_RADIUS <= SLOPES_MAX_COUNT, "a reader holds a span and its sides");

int blur_radius(double sigma)
{
    /* Under this, a neighbour weighs less than a float can add. */
    return sigma < 0.15 ? 0 : (int)ceil(4 * sigma);
}

bool blur_is_wide(double sigma)
{
    return blur_radius(sigma) > NARROW_RADIUS;
}

/* Not scaled, since sums are divided by their weight in the end. */
static float gaussian(double offset, double variance)
{
    const double log2_e = 1.4426950408889634;
    return (float)maths_exp2(-log2_e * offset * offset / (2 * variance));
}

static struct slopes row_at(const struct blur_rows *rows, int x, int y)
{
    return (struct slopes){rows->sums + 3 * rows->pitch * (y - rows->top) + (x - rows->left),
                           rows->pitch};
}

/* ---- Narrow ---- */

/* `tile` is up to SPAN wide. */
static void fill_narrow(const struct blur *blur, const struct height_map *map, wick_rect tile,
                        const struct blur_rows *rows)
{
    _Alignas(64) float planes[3][SLOPES_MAX_COUNT];
    const struct blur_kernels *kernels = KERNELS(map->context, blur);
    struct slope_reader reader;
    slope_reader_start(&reader, map, tile.x - blur->radius,
                       round_up(tile.width, MAX_LANES) + 2 * blur->radius);
    for (int y = tile.y - blur->radius; y < tile.y + tile.height + blur->radius; y++) {
        slope_reader_read(&reader, y, (struct slopes){(float *)planes, SLOPES_MAX_COUNT});
        kernels->convolve((struct slopes){(float *)planes + blur->radius, SLOPES_MAX_COUNT}, 1,
                          blur->taps, blur->radius, tile.width, row_at(rows, tile.x, y));
    }
}

size_t blur_tile_floats(const struct blur *blur, wick_size tile)
{
    if (blur->radius == 0 || blur->kept.sums)
        return 0;
    return 3 * (size_t)plane_pitch(tile.width) * (size_t)(tile.height + 2 * blur->radius);
}

struct blur_rows blur_tile(const struct blur *blur, const struct height_map *map, wick_rect tile,
                           float *scratch)
{
    struct blur_rows rows = {NULL, tile.x, tile.y - blur->radius, plane_pitch(tile.width)};
    rows.sums = scratch;
    fill_narrow(blur, map, tile, &rows);
    return rows;
}

struct update {
    const struct blur *blur;
    const struct height_map *map;
    wick_rect rect;
};

static void update_narrow_strip(void *data, int index, int slot)
{
    const struct update *update = data;
    const wick_rect strip = {update->rect.x + index * SPAN, 0, SPAN, update->map->height};
    (void)slot;
    fill_narrow(update->blur, update->map, rect_intersect(strip, update->rect),
                &update->blur->kept);
}

/* ---- Wide ----
 *
 * Down the picture, the Gaussian is two of half its variance: one from the rows of the picture to
 * the rows of sums, and one back. At this spacing that is exact to a few parts in a million. */

static int wide_row_count(const struct height_map *map, double sigma)
{
    const int within = (int)(map->height / (sigma / 2));
    return map->wrap_y ? max_int(within, 1) : within + BLUR_LINKS;
}

static void weigh_links(struct blur *blur, const struct height_map *map)
{
    const double spacing = map->wrap_y ? (double)map->height / blur->kept_count : blur->sigma / 2;
    float *weight = blur->link_weights;
    for (int y = 0; y < map->height; y++) {
        blur->first_links[y] = (int)(y / spacing);
        const int first = blur->first_links[y] - (BLUR_LINKS / 2 - 1);
        /* A picture that is lower than sigma, and wraps, is simply its mean. */
        for (int i = 0; i < BLUR_LINKS; i++)
            *weight++ = gaussian(blur->kept_count > 1 ? y - (first + i) * spacing : 0,
                                 blur->sigma * blur->sigma / 2);
    }
}

static struct blur_links links_at(const struct blur *blur, const struct height_map *map, int x,
                                  int y)
{
    const int entry = wrap_index(y - blur->origin, map->height);
    struct blur_links links = {.weights = blur->link_weights + (ptrdiff_t)entry * BLUR_LINKS,
                               .pitch = blur->kept.pitch};
    for (int i = 0; i < BLUR_LINKS; i++)
        links.rows[i] =
            row_at(&blur->kept, x, wrap_index(blur->first_links[entry] + i, blur->kept_count))
                .first;
    return links;
}

static void give_strip(void *data, int index, int slot)
{
    const struct update *update = data;
    const struct height_map *map = update->map;
    const int x = index * GIVING_STRIP, count = min_int(GIVING_STRIP, map->rows.width - x);
    _Alignas(64) float planes[3][GIVING_STRIP];
    const struct slopes slopes = {(float *)planes, GIVING_STRIP};
    struct slope_reader reader;
    (void)slot;
    slope_reader_start(&reader, map, x, count);
    for (int y = update->blur->origin; y < update->blur->origin + map->height; y++) {
        const struct blur_links links = links_at(update->blur, map, x, y);
        slope_reader_read(&reader, y, slopes);
        KERNELS(map->context, blur)->give(slopes, count, &links);
    }
}

static int line_pitch(const struct blur *blur, const struct height_map *map)
{
    return plane_pitch(round_up(map->rows.width, MAX_LANES) + 2 * blur->radius);
}

static void smooth_wide_row(void *data, int index, int slot)
{
    const struct update *update = data;
    const struct blur *blur = update->blur;
    const struct slopes row = row_at(&blur->kept, 0, index);
    const ptrdiff_t pitch = line_pitch(blur, update->map);
    float *line = blur->lines + 3 * pitch * slot;
    for (int plane = 0; plane < 3; plane++)
        height_map_extend(update->map, row.first + plane * row.pitch, -blur->radius, (int)pitch,
                          line + plane * pitch);
    KERNELS(update->map->context, blur)
        ->convolve((struct slopes){line + blur->radius, pitch}, 1, blur->taps, blur->radius,
                   update->map->rows.width, row);
}

/* The steepest row. Rows of sums that start there move with a texture when it is rolled, so that
 * even the rounding is the same. */
static int find_origin(const struct height_map *map)
{
    _Alignas(64) float planes[3][SPAN];
    _Alignas(64) int32_t bins[SPAN];
    const struct slopes slopes = {(float *)planes, SPAN};
    struct slope_reader reader;
    int origin = 0;
    int64_t steepest = 0;
    for (int y = 0; y < map->height; y++) {
        int64_t steepness = 0;
        for (int x = 0; x < map->rows.width; x += SPAN) {
            slope_reader_start(&reader, map, x, min_int(SPAN, map->rows.width - x));
            slope_reader_read(&reader, y, slopes);
            reader.kernels->classify(slopes, reader.count, 1.0f / 65535, bins);
            for (int i = 0; i < reader.count; i++)
                steepness += bins[i] < STEEPNESS_NO_PIXEL ? bins[i] : 0;
        }
        if (steepness > steepest) {
            steepest = steepness;
            origin = y;
        }
    }
    return origin;
}

/* ---- Both ---- */

bool blur_init(struct blur *blur, const struct height_map *map, double sigma, bool keep_rows)
{
    wick_context *context = map->context;
    const bool wide = blur_is_wide(sigma);
    blur->sigma = sigma;
    blur->radius = blur_radius(sigma);
    if (blur->radius == 0)
        return true;
    blur->taps = memory_get(context, (size_t)blur->radius + 1, sizeof(float));
    if (!blur->taps)
        return false;
    for (int i = 0; i <= blur->radius; i++)
        blur->taps[i] = gaussian(i, sigma * sigma);
    if (!wide && !keep_rows)
        return true;

    blur->kept_count = wide ? wide_row_count(map, sigma) : map->height + 2 * blur->radius;
    blur->kept.top = wide ? 0 : -blur->radius;
    blur->kept.pitch = plane_pitch(map->rows.width);
    blur->kept.sums =
        memory_get(context, (size_t)(blur->kept.pitch * blur->kept_count), 3 * sizeof(float));
    if (!wide || !blur->kept.sums)
        return blur->kept.sums != NULL;

    const size_t slots = (size_t)parallel_slots(context, blur->kept_count);
    blur->lines = memory_get(context, slots * (size_t)line_pitch(blur, map), 3 * sizeof(float));
    blur->first_links = memory_get(context, (size_t)map->height, sizeof(int));
    blur->link_weights = memory_get(context, (size_t)map->height, BLUR_LINKS * sizeof(float));
    if (!blur->lines || !blur->first_links || !blur->link_weights)
        return false;
    weigh_links(blur, map);
    return true;
}

void blur_release(struct blur *blur, wick_context *context)
{
    memory_free(context, blur->taps);
    memory_free(context, blur->kept.sums);
    memory_free(context, blur->lines);
    memory_free(context, blur->first_links);
    memory_free(context, blur->link_weights);
}

void blur_update(struct blur *blur, const struct height_map *map, wick_rect rect)
{
    const int left = rect.x / MAX_LANES * MAX_LANES;
    struct update update = {blur, map, {left, rect.y, rect.x + rect.width - left, rect.height}};
    if (!blur->kept.sums)
        return;
    if (!blur->lines) {
        parallel_for(map->context, divide_up(update.rect.width, SPAN), update_narrow_strip,
                     &update);
        return;
    }
    blur->origin = map->wrap_y ? find_origin(map) : 0;
    memset(blur->kept.sums, 0, (size_t)(blur->kept.pitch * blur->kept_count) * 3 * sizeof(float));
    parallel_for(map->context, divide_up(map->rows.width, GIVING_STRIP), give_strip, &update);
    parallel_for(map->context, blur->kept_count, smooth_wide_row, &update);
}

void blur_span(const struct blur *blur, const struct height_map *map, const struct blur_rows *rows,
               wick_rect span, struct slopes slopes)
{
    const struct blur_kernels *kernels = KERNELS(map->context, blur);
    _Alignas(64) float alpha[SPAN];
    if (blur->lines) {
        const struct blur_links links = links_at(blur, map, span.x, span.y);
        kernels->take(&links, span.width, slopes);
    } else {
        kernels->convolve(row_at(rows, span.x, span.y), 3 * rows->pitch, blur->taps, blur->radius,
                          span.width, slopes);
    }
    kernels->divide(slopes, span.width,
                    height_map_coverage(map, span.x, span.y, span.width, alpha));
}
