#include "maps/normal/blur.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "kernel/maps/blur.h"
#include "kernel/maps/steepness.h"

#include <math.h>
#include <string.h>

enum {
    NARROW_RADIUS = 24,
    STEEPNESS_ROWS = 32,
    /* Both are narrow enough that the rows in use stay in the nearest cache. */
    DOWNWARD_STRIP = 128,
    SCATTER_STRIP = 128
};

_Static_assert(SPAN + 2 * NARROW_RADIUS <= SLOPES_MAX_COUNT, "a reader holds a span and its sides");

int blur_radius(double sigma)
{
    /* Under this sigma, a neighbour's weight is too small to change a float. */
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

/* A row that repeats the one before has the same sums. Rows of weights mostly do, and so do rows of
 * slopes in flat areas. */
static bool repeats(const float *values, const float *earlier, int count)
{
    return memcmp((const void *)values, (const void *)earlier, (size_t)count * sizeof(float)) == 0;
}

/* `tile` is up to SPAN wide. */
static void smooth_across(const struct blur *blur, const struct height_map *map, wick_rect tile,
                          const struct blur_rows *rows)
{
    _Alignas(64) float read[2][3][SLOPES_MAX_COUNT];
    const struct blur_kernels *kernels = KERNELS(map->context, blur);
    const int radius = blur->radius, width = round_up(tile.width, MAX_LANES);
    struct slope_reader reader;
    slope_reader_start(&reader, map,
                       rect_grow((wick_rect){tile.x, tile.y, width, tile.height}, radius));
    for (int row = 0; row < tile.height + 2 * radius; row++) {
        const int y = tile.y - radius + row, now = row % 2;
        slope_reader_read(&reader, (struct slopes){(float *)read[now], SLOPES_MAX_COUNT});
        for (int plane = 0; plane < 3; plane++) {
            float *const sums = row_at(rows, tile.x, y).first + plane * rows->pitch;
            if (row > 0 && repeats(read[now][plane], read[!now][plane], reader.strip.width))
                memcpy(sums, sums - 3 * rows->pitch, (size_t)width * sizeof *sums);
            else
                kernels->convolve(read[now][plane] + radius, 1, blur->taps, radius, width, sums);
        }
    }
}

/* One plane of a strip. Each result takes the place of the first row that it reads. */
static void smooth_down(const struct blur *blur, const struct blur_kernels *kernels, float *first,
                        ptrdiff_t step, wick_size strip)
{
    const int reach = 2 * blur->radius;
    int repeated = 0; /* how many rows, up to the last one read, are like the one before */
    for (int y = -reach; y < strip.height; y++) {
        const float *const last = first + (y + reach) * step;
        repeated = y > -reach && repeats(last, last - step, strip.width) ? repeated + 1 : 0;
        if (y < 0)
            continue;
        float *const to = first + y * step;
        if (repeated > reach)
            memcpy(to, to - step, (size_t)strip.width * sizeof *to);
        else
            kernels->convolve(to + blur->radius * step, step, blur->taps, blur->radius, strip.width,
                              to);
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
    smooth_across(blur, map, tile, &rows);
    const int width = round_up(tile.width, MAX_LANES);
    for (int plane = 0; plane < 3; plane++)
        for (int x = 0; x < width; x += DOWNWARD_STRIP)
            smooth_down(blur, KERNELS(map->context, blur), scratch + plane * rows.pitch + x,
                        3 * rows.pitch,
                        (wick_size){min_int(DOWNWARD_STRIP, width - x), tile.height});
    rows.top = tile.y;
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
    smooth_across(update->blur, update->map, rect_intersect(strip, update->rect),
                  &update->blur->kept);
}

/* ---- Wide ----
 *
 * Down the picture, the Gaussian is two of half its variance: one scatters the rows of the
 * picture into coarse rows of sums, and one gathers them back. At this spacing that is exact to a
 * few parts in a million. */

static int wide_row_count(const struct height_map *map, double sigma)
{
    const int within = (int)(map->height / (sigma / 2));
    return map->wrap_y ? max_int(within, 1) : within + COARSE_TAPS;
}

static void make_coarse_weights(struct blur *blur, const struct height_map *map)
{
    const double spacing = map->wrap_y ? (double)map->height / blur->kept_count : blur->sigma / 2;
    float *weight = blur->coarse_weights;
    for (int y = 0; y < map->height; y++) {
        blur->first_coarse_rows[y] = (int)(y / spacing);
        const int first = blur->first_coarse_rows[y] - (COARSE_TAPS / 2 - 1);
        /* A picture that wraps and is less than sigma high blurs to its mean. */
        for (int i = 0; i < COARSE_TAPS; i++)
            *weight++ = gaussian(blur->kept_count > 1 ? y - (first + i) * spacing : 0,
                                 blur->sigma * blur->sigma / 2);
    }
}

static struct coarse_taps coarse_taps_at(const struct blur *blur, const struct height_map *map,
                                         int x, int y)
{
    const int entry = wrap_index(y - blur->origin, map->height);
    struct coarse_taps coarse = {.weights = blur->coarse_weights + (ptrdiff_t)entry * COARSE_TAPS,
                                 .pitch = blur->kept.pitch};
    int row = wrap_index(blur->first_coarse_rows[entry], blur->kept_count);
    float *const first = row_at(&blur->kept, x, 0).first;
    for (int i = 0; i < COARSE_TAPS; i++) {
        coarse.rows[i] = first + 3 * coarse.pitch * row;
        row = row + 1 < blur->kept_count ? row + 1 : 0;
    }
    return coarse;
}

static void scatter_strip(void *data, int index, int slot)
{
    const struct update *update = data;
    const struct height_map *map = update->map;
    const int x = index * SCATTER_STRIP, count = min_int(SCATTER_STRIP, map->rows.width - x);
    _Alignas(64) float planes[3][SCATTER_STRIP];
    const struct slopes slopes = {(float *)planes, SCATTER_STRIP};
    struct slope_reader reader;
    (void)slot;
    slope_reader_start(&reader, map, (wick_rect){x, update->blur->origin, count, map->height});
    for (int y = update->blur->origin; y < update->blur->origin + map->height; y++) {
        const struct coarse_taps coarse = coarse_taps_at(update->blur, map, x, y);
        slope_reader_read(&reader, slopes);
        KERNELS(map->context, blur)->scatter(slopes, count, &coarse);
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
    const struct plane shape = {update->map->rows.width, 1,
                                update->map->wrap_x ? EDGE_WRAP : EDGE_ZERO};
    float *line = blur->lines + pitch * slot;
    for (int plane = 0; plane < 3; plane++) {
        float *const sums = row.first + plane * row.pitch;
        plane_extend_row(&shape, sums, -blur->radius, (int)pitch, line);
        KERNELS(update->map->context, blur)
            ->convolve(line + blur->radius, 1, blur->taps, blur->radius, update->map->rows.width,
                       sums);
    }
}

static void measure_steepness(void *data, int band, int slot)
{
    const struct update *update = data;
    const struct height_map *map = update->map;
    const int top = band * STEEPNESS_ROWS, bottom = min_int(top + STEEPNESS_ROWS, map->height);
    _Alignas(64) float planes[3][SPAN];
    const struct slopes slopes = {(float *)planes, SPAN};
    uint32_t sums[STEEPNESS_ROWS] = {0};
    struct slope_reader reader;
    (void)slot;
    for (int x = 0; x < map->rows.width; x += SPAN) {
        slope_reader_start(&reader, map,
                           (wick_rect){x, top, min_int(SPAN, map->rows.width - x), bottom - top});
        for (int y = top; y < bottom; y++) {
            slope_reader_read(&reader, slopes);
            sums[y - top] += KERNELS(map->context, steepness)
                                 ->sum_bins(slopes, reader.strip.width, 1.0f / 65535);
        }
    }
    memcpy(update->blur->steepness + top, sums, (size_t)(bottom - top) * sizeof *sums);
}

/* Finds the steepest row. If the coarse rows start there, shifting a tiling texture shifts them
 * too, so that even the rounding is the same. */
static int find_origin(struct update *update)
{
    const uint32_t *steepness = update->blur->steepness;
    const int height = update->map->height;
    parallel_for(update->map->context, divide_up(height, STEEPNESS_ROWS), measure_steepness,
                 update);
    int origin = 0;
    for (int y = 1; y < height; y++)
        origin = steepness[y] > steepness[origin] ? y : origin;
    return origin;
}

/* ---- Both ---- */

/* A wide blur's taps only go across the picture, and so need be no longer than it is wide. A
 * picture that wraps and is narrower than sigma blurs to its mean. */
static bool make_taps(struct blur *blur, const struct height_map *map)
{
    const int width = map->rows.width;
    const bool wide = blur_is_wide(blur->sigma), mean = wide && map->wrap_x && width < blur->sigma;
    if (mean || (wide && !map->wrap_x))
        blur->radius = min_int(blur->radius, width);
    blur->taps = memory_get(map->context, (size_t)blur->radius + 1, sizeof(float));
    if (!blur->taps)
        return false;
    for (int i = 0; i <= blur->radius; i++)
        blur->taps[i] = gaussian(mean ? 0 : i, blur->sigma * blur->sigma);
    /* These taps go twice round the row, and both ends land on the pixel itself. */
    if (mean)
        blur->taps[width] = 0.5f;
    return true;
}

bool blur_init(struct blur *blur, const struct height_map *map, double sigma, bool keep_rows)
{
    wick_context *context = map->context;
    const bool wide = blur_is_wide(sigma);
    blur->sigma = sigma;
    blur->radius = blur_radius(sigma);
    if (blur->radius == 0)
        return true;
    if (!make_taps(blur, map))
        return false;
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
    blur->lines = memory_get(context, slots * (size_t)line_pitch(blur, map), sizeof(float));
    blur->first_coarse_rows = memory_get(context, (size_t)map->height, sizeof(int));
    blur->coarse_weights = memory_get(context, (size_t)map->height, COARSE_TAPS * sizeof(float));
    blur->steepness = memory_get(context, (size_t)map->height, sizeof(uint32_t));
    if (!blur->lines || !blur->first_coarse_rows || !blur->coarse_weights || !blur->steepness)
        return false;
    make_coarse_weights(blur, map);
    return true;
}

void blur_release(struct blur *blur, wick_context *context)
{
    memory_free(context, blur->taps);
    memory_free(context, blur->kept.sums);
    memory_free(context, blur->lines);
    memory_free(context, blur->first_coarse_rows);
    memory_free(context, blur->coarse_weights);
    memory_free(context, blur->steepness);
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
    blur->origin = map->wrap_y ? find_origin(&update) : 0;
    memset(blur->kept.sums, 0, (size_t)(blur->kept.pitch * blur->kept_count) * 3 * sizeof(float));
    parallel_for(map->context, divide_up(map->rows.width, SCATTER_STRIP), scatter_strip, &update);
    parallel_for(map->context, blur->kept_count, smooth_wide_row, &update);
}

void blur_span(const struct blur *blur, const struct height_map *map, const struct blur_rows *rows,
               wick_rect span, struct slopes slopes)
{
    const struct blur_kernels *kernels = KERNELS(map->context, blur);
    _Alignas(64) float alpha[SPAN];
    struct slopes sums = slopes;
    if (blur->lines) {
        const struct coarse_taps coarse = coarse_taps_at(blur, map, span.x, span.y);
        kernels->gather(&coarse, span.width, sums);
    } else if (blur->kept.sums) {
        for (int plane = 0; plane < 3; plane++)
            kernels->convolve(row_at(rows, span.x, span.y).first + plane * rows->pitch,
                              3 * rows->pitch, blur->taps, blur->radius, span.width,
                              sums.first + plane * sums.pitch);
    } else {
        sums = row_at(rows, span.x, span.y);
    }
    kernels->divide(sums, span.width, height_map_coverage(map, span.x, span.y, span.width, alpha),
                    slopes);
}
