/* The two diagonals through the light cut the image into four fans. Each has axes of its own: rows
 * count away from the light, and columns run across. Rays are evenly spaced along a fan's last row,
 * and everything is measured from there, so a light 1e30 away is as exact as a near one. */
#include "light/shadow/sweep.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/horizon.h"
#include "kernel/light/transpose.h"
#include "light/parallel.h"

#include <math.h>
#include <string.h>

enum {
    FANS = 4,
    /* Neighbouring bundles share a ray. */
    BUNDLE_GAPS = BUNDLE_RAYS - 1,
    BATCH_ROWS = 16,
    /* A bundle drifts by about a column a row at most. */
    BATCH_COLUMNS = BUNDLE_RAYS + 2 * BATCH_ROWS,
    /* Further than any row or column, and safe to add to one. */
    FAR_OUTSIDE = 1 << 20
};

/* The light's own row counts as this far in front of it, at least. */
static const double least_distance = 1.0 / 1024;

struct fan {
    struct horizon_ground ground;
    wick_vector light; /* column, row and level */
    double light_size;
    wick_rect area;  /* in columns and rows */
    int left, right; /* row r holds the columns from `left - r` up to, but not, `right + r` */
    int first_row, last_row;
    double depth;           /* from the light to the last row */
    int first_ray, end_ray; /* those that can matter to the area; ray 0 ends in column 0 */
    int first_bundle, bundles;
    uint8_t *seen; /* for the area's first column and row */
    ptrdiff_t column_bytes, row_bytes;
};

struct sweep {
    const struct horizon_kernels *kernels;
    const struct transpose_kernels *turn;
    struct fan fans[FANS];
};

static int whole(double value)
{
    return (int)clamp_double(value, -FAR_OUTSIDE, FAR_OUTSIDE);
}

/* ---- The geometry of a fan ---- */

static double distance_to(const struct fan *fan, double row)
{
    const double distance = row - fan->light.y;
    return distance > least_distance ? distance : least_distance;
}

/* What lies at `end` in the last row, and in line with the light, lies at
 * `end * scale + light * pull` in this one. */
struct perspective {
    double scale, pull;
};

static struct perspective perspective_at(const struct fan *fan, double row)
{
    const double scale = distance_to(fan, row) / fan->depth;
    return (struct perspective){scale,
                                scale < 0.5 ? 1 - scale : (fan->last_row - row) / fan->depth};
}

/* The column of the bundle's first ray. */
static double bundle_edge(const struct fan *fan, int bundle, struct perspective view)
{
    return bundle * (BUNDLE_GAPS * RAY_SPACING) * view.scale + fan->light.x * view.pull;
}

static struct ray_crossing crossing(const struct fan *fan, int bundle, struct perspective view)
{
    return (struct ray_crossing){(float)bundle_edge(fan, bundle, view),
                                 (float)(RAY_SPACING * view.scale)};
}

static struct elevation_scale elevation_scale(const struct fan *fan, struct perspective view,
                                              double float_error)
{
    return (struct elevation_scale){(float)(fan->light.z * view.pull + float_error),
                                    (float)(1 / view.scale)};
}

/* From `first` to `last`. */
struct rows {
    int first, last;
};

/* Keeps the rows, and one or two more, in which a bundle's edge is on one side of `column`. */
static struct rows rows_beside(const struct fan *fan, struct rows rows, int bundle, int side,
                               int column)
{
    const double end = bundle * (BUNDLE_GAPS * RAY_SPACING);
    const double margin = side * (end - column) + 2;
    const double gain_a_row = side * (end - fan->light.x) / fan->depth;
    if (gain_a_row > 0)
        rows.first = max_int(rows.first, whole(fan->last_row - margin / gain_a_row) - 1);
    else if (gain_a_row < 0)
        rows.last = min_int(rows.last, whole(fan->last_row - margin / gain_a_row) + 1);
    else if (margin < 0)
        rows.last = rows.first - 1;
    return rows;
}

/* The rows in which a bundle lies over any column from `left` to `right`. */
static struct rows rows_over(const struct fan *fan, int bundle, int left, int right)
{
    const struct rows all = {fan->first_row, fan->last_row};
    return rows_beside(fan, rows_beside(fan, all, bundle + 1, 1, left), bundle, -1, right);
}

/* ---- Sweeping ---- */

/* Rows of a bundle on their way to the target. Those of a sideways fan are its columns, which are
 * quick to write only when turned many at once. */
struct batch {
    int first_row, rows;
    int origin; /* the column of each row's first byte */
    struct {
        int left, right;
    } runs[BATCH_ROWS];
    uint8_t seen[BATCH_ROWS][BATCH_COLUMNS + MAX_LANES];
};

static uint8_t *target_at(const struct fan *fan, int row, int column)
{
    return fan->seen + (row - fan->area.y) * fan->row_bytes +
           (column - fan->area.x) * fan->column_bytes;
}

static void write_run(const struct fan *fan, const struct batch *batch, int i, int left, int right)
{
    const ptrdiff_t step = fan->column_bytes, count = right - left;
    if (count <= 0)
        return;
    const uint8_t *from = batch->seen[i] + (left - batch->origin);
    uint8_t *to = target_at(fan, batch->first_row + i, left);
    if (step == 1)
        memcpy(to, from, (size_t)count);
    else
        for (ptrdiff_t x = 0; x < count; x++)
            to[x * step] = from[x];
}

static void turn_columns(const struct sweep *sweep, const struct fan *fan,
                         const struct batch *batch, int left, int right)
{
    const int first = fan->row_bytes > 0 ? 0 : batch->rows - 1;
    sweep->turn->bytes(batch->seen[first] + (left - batch->origin),
                       fan->row_bytes * (ptrdiff_t)sizeof batch->seen[0], right - left, batch->rows,
                       target_at(fan, batch->first_row + first, left), fan->column_bytes);
}

/* Turns the columns that all the rows have. Beside those are other bundles' pixels. */
static void write_batch(const struct sweep *sweep, const struct fan *fan, struct batch *batch)
{
    int left = -FAR_OUTSIDE, right = FAR_OUTSIDE;
    for (int i = 0; i < batch->rows; i++) {
        left = max_int(left, batch->runs[i].left);
        right = min_int(right, batch->runs[i].right);
    }
    if (fan->column_bytes != 1 && batch->rows > 0 && left < right)
        turn_columns(sweep, fan, batch, left, right);
    else
        left = right = FAR_OUTSIDE;
    for (int i = 0; i < batch->rows; i++) {
        write_run(fan, batch, i, batch->runs[i].left, min_int(left, batch->runs[i].right));
        write_run(fan, batch, i, right, batch->runs[i].right);
    }
    batch->rows = 0;
}

/* Where the span's pixels are to wait. */
static uint8_t *join_batch(const struct sweep *sweep, const struct fan *fan, struct batch *batch,
                           const struct horizon_span *span)
{
    const int left = span->column, right = left + span->count;
    if (batch->rows == BATCH_ROWS || span->row != batch->first_row + batch->rows ||
        left < batch->origin || right > batch->origin + BATCH_COLUMNS)
        write_batch(sweep, fan, batch);
    if (batch->rows == 0) {
        batch->first_row = span->row;
        batch->origin = left - BATCH_ROWS;
    }
    batch->runs[batch->rows].left = left;
    batch->runs[batch->rows].right = right;
    return batch->seen[batch->rows++] + (left - batch->origin);
}

static int first_column(const struct fan *fan, int bundle, struct perspective view)
{
    const double edge = bundle_edge(fan, bundle, view);
    const int column = whole(edge);
    return column + (column < edge);
}

static void look_along_row(const struct sweep *sweep, const struct fan *fan, int bundle, int row,
                           const struct ray_bundle *rays, struct batch *batch)
{
    const struct perspective view = perspective_at(fan, row);
    const int left =
        max_int(max_int(fan->area.x, fan->left - row), first_column(fan, bundle, view));
    const int right = min_int(min_int(fan->area.x + fan->area.width, fan->right + row),
                              first_column(fan, bundle + 1, view));
    if (row < fan->area.y || right <= left)
        return;
    const double distance = distance_to(fan, row), nearness = 1 / distance;
    const struct horizon_span span = {
        .row = row,
        .column = left,
        .count = right - left,
        .rays = crossing(fan, bundle, view),
        .scale = elevation_scale(fan, view, 0),
        .distance = (float)distance,
        .light_column = (float)(fan->light.x * nearness),
        .light_level = (float)(fan->light.z * nearness),
        .light_size = (float)(fan->light_size * nearness),
    };
    sweep->kernels->look(&fan->ground, &span, rays, fan->light_size > 0,
                         join_batch(sweep, fan, batch, &span));
}

/* In a row behind the light, every ray is still in the light's own pixel. */
static struct ray_crossing first_crossing(const struct fan *fan, int bundle, int row)
{
    if (row <= fan->light.y + least_distance)
        return (struct ray_crossing){(float)fan->ground.light_column, 0};
    return crossing(fan, bundle, perspective_at(fan, row));
}

static struct horizon_step step_from(const struct fan *fan, int bundle, int row, int last)
{
    const double float_error = (double)fan->ground.float_error;
    const struct perspective view = perspective_at(fan, row);
    return (struct horizon_step){
        .row = row,
        .rows_left = last - row,
        .first_ray = max_int(fan->first_ray - bundle * BUNDLE_GAPS, 0),
        .end_ray = min_int(fan->end_ray - bundle * BUNDLE_GAPS, BUNDLE_RAYS),
        .at_row = elevation_scale(fan, view, float_error),
        .halfway = elevation_scale(fan, perspective_at(fan, row + 0.5), float_error),
        .here = crossing(fan, bundle, view),
        .next = crossing(fan, bundle, perspective_at(fan, row + 1)),
    };
}

/* Where it starts does not depend on the area, so neither does any pixel. */
static void sweep_bundle(const struct sweep *sweep, const struct fan *fan, int bundle)
{
    const wick_rect area = fan->area;
    const int first = rows_over(fan, bundle, 0, fan->ground.columns).first;
    const int last =
        min_int(rows_over(fan, bundle, area.x, area.x + area.width).last, area.y + area.height - 1);
    if (first > last)
        return;
    struct ray_bundle rays;
    struct batch batch;
    batch.first_row = batch.rows = batch.origin = 0;
    sweep->kernels->start(&fan->ground, first, first_crossing(fan, bundle, first), &rays);
    for (int row = first; row < last; row++) {
        const struct horizon_step step = step_from(fan, bundle, row, last);
        look_along_row(sweep, fan, bundle, row, &rays, &batch);
        sweep->kernels->advance(&fan->ground, &step, &rays);
    }
    look_along_row(sweep, fan, bundle, last, &rays, &batch);
    write_batch(sweep, fan, &batch);
}

static void run_bundle(void *data, int index, int slot)
{
    const struct sweep *sweep = data;
    const struct fan *fan = sweep->fans;
    (void)slot;
    for (; index >= fan->bundles; fan++)
        index -= fan->bundles;
    sweep_bundle(sweep, fan, fan->first_bundle + index);
}

/* ---- Laying out the fans ---- */

struct heading {
    bool sideways; /* rows are the image's columns */
    int sign;
};

static wick_rect rect_in_fan(wick_rect rect, struct heading heading)
{
    if (heading.sideways)
        rect = (wick_rect){rect.y, rect.x, rect.height, rect.width};
    if (heading.sign < 0)
        rect.y = 1 - rect.y - rect.height;
    return rect;
}

/* In whole numbers that the four fans share, so that each pixel is in exactly one. */
static void set_sides(struct fan *fan, wick_vector light, struct heading heading)
{
    const int sum = whole(ceil(light.x + light.y)), difference = whole(ceil(light.x - light.y));
    const int other = heading.sideways ? 1 - difference : difference;
    fan->left = heading.sign > 0 ? sum : other;
    fan->right = heading.sign > 0 ? other : sum;
}

static void set_light(struct fan *fan, const struct shadow_levels *levels, wick_vector light,
                      struct heading heading)
{
    fan->light.x = heading.sideways ? light.y : light.x;
    fan->light.y = (heading.sideways ? light.x : light.y) * heading.sign;
    fan->depth = distance_to(fan, fan->last_row);
    /* From this steeply above or below nothing changes any more, and floats still hold it. */
    const double steepest = 1e12 * fan->depth;
    /* One level is added, since black is stored one too high. */
    fan->light.z =
        clamp_double((light.z - levels->lowest) / levels->level_height + 1, -steepest, steepest);
}

static int light_row(const struct fan *fan)
{
    return whole(rint(fan->light.y));
}

static void set_ground(struct fan *fan, const struct shadow_levels *levels, struct heading heading)
{
    const struct level_plane plane = heading.sideways ? levels->by_column : levels->by_row;
    const double step = (double)UINT16_MAX / format_max(levels->terrain.height.format);
    const double drop = fabs(fan->light.z) * perspective_at(fan, fan->first_row).pull;
    fan->ground = (struct horizon_ground){
        .levels = plane.levels,
        .stride = plane.stride * heading.sign,
        .columns = plane.length,
        .rows = (heading.sideways ? levels->by_row : levels->by_column).length,
        /* Luma is rounded to a level. */
        .step = (float)(step + 0.5),
        .least_wall = (float)fmax(step + 1, fmin(0.5 / levels->level_height, UINT16_MAX / 32.0)),
        .least_cliff = (float)fmax(4 * step + 4, fmin(1 / levels->level_height, UINT16_MAX / 16.0)),
        .float_error = (float)((UINT16_MAX + drop) * 5e-7),
        .first_row = fan->first_row,
        .light_row = light_row(fan),
        .light_column = whole(rint(fan->light.x)),
    };
}

/* No ray of a fan crosses more than a column a row. */
static void set_bundles(struct fan *fan)
{
    const int last = fan->last_row, rows = last - fan->area.y;
    const int left = max_int(fan->left - last, fan->area.x - rows);
    const int right = min_int(fan->right + last, fan->area.x + fan->area.width + rows);
    if (right <= left)
        return;
    fan->first_ray = whole((left - 3) / RAY_SPACING);
    fan->end_ray = whole((right + 3) / RAY_SPACING);
    fan->first_bundle = whole(floor((double)fan->first_ray / BUNDLE_GAPS));
    fan->bundles = whole(ceil((double)fan->end_ray / BUNDLE_GAPS)) - fan->first_bundle;
}

static void set_target(struct fan *fan, wick_view seen, struct heading heading)
{
    const ptrdiff_t row_bytes = heading.sideways ? 1 : seen.stride;
    fan->seen = (uint8_t *)seen.pixels + (heading.sign < 0 ? fan->area.height - 1 : 0) * row_bytes;
    fan->row_bytes = row_bytes * heading.sign;
    fan->column_bytes = heading.sideways ? seen.stride : 1;
}

static struct fan lay_out_fan(const struct shadow_levels *levels,
                              const struct shadow_source *source, wick_rect area,
                              struct heading heading)
{
    const wick_rect reach = rect_in_fan(source->reach, heading);
    struct fan fan = {.area = rect_in_fan(area, heading),
                      .last_row = reach.y + reach.height - 1,
                      .light_size = source->size};
    set_sides(&fan, source->position, heading);
    set_light(&fan, levels, source->position, heading);
    fan.first_row = max_int(reach.y, light_row(&fan));
    set_ground(&fan, levels, heading);
    set_bundles(&fan);
    return fan;
}

void shadow_sweep(struct shadow_levels *levels, const struct shadow_source *source, wick_rect area,
                  wick_view seen)
{
    static const struct heading headings[FANS] = {{true, 1}, {true, -1}, {false, 1}, {false, -1}};
    struct sweep sweep = {KERNELS(levels->context, horizon), KERNELS(levels->context, transpose)};
    int bundles = 0;
    shadow_levels_refresh(levels, rect_grow(source->reach, LEVEL_MARGIN));
    for (int i = 0; i < FANS; i++) {
        sweep.fans[i] = lay_out_fan(levels, source, area, headings[i]);
        set_target(&sweep.fans[i], seen, headings[i]);
        bundles += sweep.fans[i].bundles;
    }
    parallel_for_area(levels->context, source->reach, bundles, run_bundle, &sweep);
}
