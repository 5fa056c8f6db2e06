#include "light/shadow/sweep.h"

#include "base/view.h"
#include "kernel/light/transpose.h"
#include "light/parallel.h"
#include "light/shadow/marks.h"
#include "light/shadow/open_samples.h"
#include "light/shadow/smooth.h"

#include <math.h>
#include <string.h>

enum {
    PREFETCH_ROWS = 4,
    FINISH_ROWS = 16
};

/* Where a penumbra's radius is more than this many pixels, the samples' edges lie so far apart
 * that each may be drawn from the nearest ray, which is much quicker than an exact test. */
static const double wide_penumbra = 2;

struct sweep {
    const struct horizon_kernels *kernels;
    struct fan_marks marks[FANS];
    struct fan fans[FANS]; /* of the current sample */
    /* A blocker makes a wide penumbra if it is more than this fraction of the way to the light. */
    double far_fraction;
    /* How many samples are hidden from each pixel of the area. Sideways fans count in a transposed
     * view of their own, so that they too write memory in order. */
    wick_view hidden, hidden_sideways;
    int samples;
    wick_context *context;
};

/* ---- The rays of a bundle ---- */

/* The column of the bundle's first ray. */
static double bundle_edge(const struct fan *fan, int bundle, struct perspective view)
{
    return bundle * (BUNDLE_GAPS * RAY_SPACING) * view.scale + fan->light.x * view.pull;
}

static int first_column(const struct fan *fan, int bundle, struct perspective view)
{
    const double edge = bundle_edge(fan, bundle, view);
    const int column = bounded_int(edge);
    return column + (column < edge);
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
        rows.first = max_int(rows.first, bounded_int(fan->last_row - margin / gain_a_row) - 1);
    else if (gain_a_row < 0)
        rows.last = min_int(rows.last, bounded_int(fan->last_row - margin / gain_a_row) + 1);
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

/* ---- Sweeping a bundle ---- */

struct bundle {
    struct ray_bundle rays;
    const struct sweep *sweep;
    const struct fan *fan;
    const struct fan_marks *marks;
    int index;
    bool shading; /* some ray may be in shadow */

    int row;
    struct perspective view;
    int left, right; /* the pixels between its first and last rays */
};

static void look_along_row(struct bundle *bundle)
{
    const struct fan *fan = bundle->fan;
    const wick_rect area = fan->area;
    const int row = bundle->row;
    const int left = max_int(max_int(area.x, fan->left - row), bundle->left);
    const int right = min_int(min_int(area.x + area.width, fan->right + row), bundle->right);
    if (row < area.y || right <= left)
        return;
    const double distance = fan_distance_to(fan, row), nearness = 1 / distance;
    const wick_view hidden = fan->sideways ? bundle->sweep->hidden_sideways : bundle->sweep->hidden;
    const ptrdiff_t ahead = min_int(area.y + area.height - 1 - row, PREFETCH_ROWS);
    const struct horizon_span span = {
        .row = row,
        .column = left,
        .count = right - left,
        .rays = crossing(fan, bundle->index, bundle->view),
        .scale = elevation_scale(fan, bundle->view, 0),
        .distance = (float)distance,
        .light_column = (float)(fan->light.x * nearness),
        .light_level = (float)(fan->light.z * nearness),
        .far_row = (float)(row - distance * bundle->sweep->far_fraction),
        .levels_ahead = ahead * fan->terrain.stride,
        .counts_ahead = ahead * fan->sign * hidden.stride,
    };
    const int line = fan->sign > 0 ? row - area.y : area.y + area.height - 1 - row;
    bundle->shading = bundle->sweep->kernels->look(&fan->terrain, &span, &bundle->rays,
                                                   view_row(hidden, line) + (left - area.x));
}

static struct horizon_step step_from_row(const struct bundle *bundle)
{
    const struct fan *fan = bundle->fan;
    const double float_error = (double)fan->terrain.float_error;
    const int row = bundle->row;
    /* In a row behind the light, every ray is still in the light's own pixel. */
    const bool behind = row <= fan->light.y + LEAST_DISTANCE;
    return (struct horizon_step){
        .row = row,
        .at_row = elevation_scale(fan, bundle->view, float_error),
        .halfway = elevation_scale(fan, fan_perspective(fan, row + 0.5), float_error),
        .here = behind ? (struct ray_crossing){(float)fan->terrain.light_column, 0}
                       : crossing(fan, bundle->index, bundle->view),
        .next = crossing(fan, bundle->index, fan_perspective(fan, row + 1)),
    };
}

static void advance_rays(struct bundle *bundle, const struct horizon_step *step, int first, int end)
{
    const struct fan *fan = bundle->fan;
    const int offset = bundle->index * BUNDLE_GAPS;
    bundle->sweep->kernels->advance(
        &fan->terrain, step, max_int(max_int(first, 0), fan->first_ray - offset),
        min_int(min_int(end, BUNDLE_RAYS), fan->end_ray - offset), &bundle->rays);
    bundle->shading = true;
}

static int first_ray_past(struct ray_crossing rays, double column)
{
    return bounded_int((column - (double)rays.first) / (double)rays.spacing + 1);
}

/* Advances the rays that cross a marked cell, or come within a quarter of a pixel of one. */
static void advance_over_marks(struct bundle *bundle)
{
    const uint8_t *marks = fan_marks_row(bundle->marks, bundle->row);
    const struct cell_range known = fan_marks_range(bundle->marks, bundle->row);
    const int end = min_int(known.end, (bundle->right + 1) / CELL_WIDTH + 1);
    int cell = max_int(known.first, (bundle->left - 2) / CELL_WIDTH);
    if (cell >= end || !memchr(marks + cell, true, (size_t)(end - cell)))
        return;
    const struct horizon_step step = step_from_row(bundle);
    for (; cell < end; cell++) {
        const int first = cell;
        while (cell < end && marks[cell])
            cell++;
        if (cell > first)
            advance_rays(bundle, &step, first_ray_past(step.here, first * CELL_WIDTH - 0.75),
                         first_ray_past(step.here, cell * CELL_WIDTH - 0.25));
    }
}

/* Where it starts does not depend on the area, so neither does any pixel. */
static void sweep_bundle(struct bundle *bundle)
{
    const struct fan *fan = bundle->fan;
    const wick_rect area = fan->area;
    const int first = rows_over(fan, bundle->index, 0, fan->terrain.columns).first;
    const int last = min_int(rows_over(fan, bundle->index, area.x, area.x + area.width).last,
                             area.y + area.height - 1);
    bundle->sweep->kernels->start(first, &bundle->rays);
    for (bundle->row = first; bundle->row <= last; bundle->row++) {
        bundle->view = fan_perspective(fan, bundle->row);
        bundle->left = first_column(fan, bundle->index, bundle->view);
        bundle->right = first_column(fan, bundle->index + 1, bundle->view);
        if (bundle->shading)
            look_along_row(bundle);
        if (bundle->row == last)
            break;
        if (bundle->row > bundle->marks->last_start_row)
            advance_over_marks(bundle);
        else
            advance_rays(bundle, (struct horizon_step[]){step_from_row(bundle)}, 0, BUNDLE_RAYS);
    }
}

static void run_bundle(void *data, int index, int slot)
{
    const struct sweep *sweep = data;
    int fan = 0;
    (void)slot;
    for (; index >= sweep->fans[fan].bundles; fan++)
        index -= sweep->fans[fan].bundles;
    struct bundle bundle = {.sweep = sweep,
                            .fan = &sweep->fans[fan],
                            .marks = &sweep->marks[fan],
                            .index = sweep->fans[fan].first_bundle + index};
    sweep_bundle(&bundle);
}

/* ---- Sweeping a light ---- */

/* Adds the two counts, and turns their sum into visibility. */
static void finish_rows(void *data, int index, int slot)
{
    const struct sweep *sweep = data;
    const wick_view hidden = sweep->hidden, sideways = sweep->hidden_sideways;
    const int top = index * FINISH_ROWS, rows = min_int(FINISH_ROWS, hidden.height - top);
    uint8_t turned[FINISH_ROWS][SPAN];
    (void)slot;
    for (int x = 0; x < hidden.width; x += SPAN) {
        const int count = min_int(SPAN, hidden.width - x);
        KERNELS(sweep->context, transpose)
            ->bytes(view_row(sideways, x) + top, sideways.stride, rows, count, turned[0], SPAN);
        for (int y = 0; y < rows; y++)
            KERNELS(sweep->context, blockers)
                ->visibility(view_row(hidden, top + y) + x, turned[y], sweep->samples, count);
    }
}

static struct fan fan_of_sample(const struct shadow_levels *levels,
                                const struct shadow_source *source, int sample, wick_rect area,
                                int index)
{
    const wick_rect window = levels->window;
    const wick_vector at = source->samples[sample];
    return fan_lay_out(levels, (wick_vector){at.x - window.x, at.y - window.y, at.z},
                       rect_move(source->reach, -window.x, -window.y),
                       rect_move(area, -window.x, -window.y), index);
}

size_t shadow_sweep_bytes(wick_size size)
{
    return FANS * fan_marks_bytes(size) + 2 * (size_t)size.width * (size_t)size.height + MAX_LANES;
}

/* Of `samples` in all, `source` has those that shine, and the rest count as hidden. The sideways
 * counts follow the marks in `scratch`. */
static void sweep_samples(const struct shadow_levels *levels, uint8_t *scratch,
                          const struct shadow_source *source, int samples, wick_rect area,
                          wick_view visibility)
{
    wick_context *context = levels->context;
    const wick_rect window = levels->window;
    const size_t mark_bytes = fan_marks_bytes((wick_size){window.width, window.height});
    struct sweep sweep = {
        .kernels = KERNELS(context, horizon),
        .far_fraction = samples > 1 ? wide_penumbra / (wide_penumbra + source->size) : 2,
        .hidden = visibility,
        .hidden_sideways =
            view_packed(scratch + FANS * mark_bytes, area.height, area.width, WICK_GRAY8),
        .samples = max_int(samples, 1),
        .context = context,
    };
    memset(sweep.hidden_sideways.pixels, samples - source->count, rect_area(area));
    view_clear(visibility);
    for (int i = 0; i < FANS; i++) {
        sweep.marks[i].cells = scratch + (size_t)i * mark_bytes;
        for (int sample = 0; sample < source->count; sample++)
            fan_marks_include(&sweep.marks[i],
                              (struct fan[]){fan_of_sample(levels, source, sample, area, i)});
        fan_marks_find(&sweep.marks[i], context);
    }
    for (int sample = 0; sample < source->count; sample++) {
        int bundles = 0;
        for (int i = 0; i < FANS; i++) {
            sweep.fans[i] = fan_of_sample(levels, source, sample, area, i);
            bundles += sweep.fans[i].bundles;
        }
        parallel_for_area(context, area, bundles, run_bundle, &sweep);
    }
    parallel_for_area(context, area, divide_up(area.height, FINISH_ROWS), finish_rows, &sweep);
}

void shadow_sweep(struct shadow_levels *levels, uint8_t *scratch,
                  const struct shadow_source *source, wick_rect area, wick_view visibility)
{
    shadow_levels_load(levels, rect_intersect(rect_grow(source->reach, LEVEL_MARGIN),
                                              view_bounds(levels->source.map)));
    if (source->count <= 1) {
        sweep_samples(levels, scratch, source, source->count, area, visibility);
        return;
    }
    const struct shadow_source open = open_samples(levels, source, (void *)scratch);
    const wick_rect around = rect_intersect(rect_grow(area, SMOOTHING_REACH), source->reach);
    const wick_view stepped = view_packed(scratch, around.width, around.height, WICK_GRAY8);
    uint8_t *rest = scratch + rect_area(around);
    sweep_samples(levels, rest, &open, source->count, around, stepped);
    smooth_penumbras(levels->context, source->count, stepped,
                     view_packed(rest, around.width, around.height, WICK_GRAY8));
    view_copy(wick_view_crop(stepped, rect_move(area, -around.x, -around.y)), visibility);
}
