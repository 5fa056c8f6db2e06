#include "kernel/light/horizon.h"

#include "base/rect.h"
#include "kernel/light/vec_terrain.h"
#include "kernel/simd/vec_pixels.h"

#include <stdlib.h>

/* ---- Rays ---- */

INLINE vfloat crossing_at(struct ray_crossing crossing, vfloat ray)
{
    return crossing.first + ray * crossing.spacing;
}

INLINE vfloat elevation(struct elevation_scale scale, vfloat level)
{
    return (level - scale.drop) * scale.gain;
}

static void start(int row, struct ray_bundle *rays)
{
    for (int i = 0; i < BUNDLE_RAYS + MAX_LANES; i += LANES) {
        vec_store(rays->horizon + i, vec_splat(NOTHING));
        vec_store(rays->blocker_row + i, vec_splat((float)row));
    }
}

/* The highest elevation that each ray meets on its way from `column` to `next`. */
INLINE vfloat cross_row(const struct horizon_terrain *terrain, const struct horizon_step *step,
                        struct pixels pixels, vfloat ray, vfloat column, vfloat next)
{
    const struct neighbours row = neighbours_at(pixels, 0);
    const vfloat x = crossing_at(step->here, ray), turn = next - column;
    const vfloat top = surface_level(terrain, pixels, row, x - column);
    vfloat steepest = elevation(step->at_row, top);
    const vint by_side = leaves_by_side(terrain, row, turn);
    if (vec_any(by_side) && step->row != terrain->light_row) {
        const vfloat delay = exit_delay(x - column, crossing_at(step->next, ray) - x, turn);
        steepest += vec_keep(by_side, 2 * delay * (elevation(step->halfway, top) - steepest));
    }
    vfloat between = corner_level(terrain, pixels, row, turn);
    if (vec_any(vec_abs(turn) > 1))
        between = vec_max(between, jumped_level(terrain, pixels, row, turn));
    return vec_max(vec_select(can_block(terrain, vec_splat((float)step->row), column, row.here),
                              steepest, vec_splat(NOTHING)),
                   elevation(step->halfway, between));
}

static void advance(const struct horizon_terrain *shared, const struct horizon_step *given,
                    int first, int end, struct ray_bundle *rays)
{
    const struct horizon_terrain terrain = *shared;
    const struct horizon_step step = *given;
    const uint16_t *levels = terrain.levels + (ptrdiff_t)step.row * terrain.stride;
    for (int i = first; i < end; i += LANES) {
        const vfloat ray = vec_counting_from(i);
        const vfloat column = column_at(&terrain, crossing_at(step.here, ray));
        const vfloat next = column_at(&terrain, crossing_at(step.next, ray));
        const vint index = vec_truncate(column);
        const struct pixels pixels = {levels + index[0], index - index[0], true};
        const vfloat steepest = cross_row(&terrain, &step, pixels, ray, column, next);
        const vfloat horizon = vec_load(rays->horizon + i);
        const vint higher = (steepest > horizon) & lanes_before(end, i);
        vec_store(rays->horizon + i, vec_select(higher, steepest, horizon));
        vec_store(rays->blocker_row + i,
                  vec_select(higher, vec_splat((float)step.row), vec_load(rays->blocker_row + i)));
    }
}

/* ---- Pixels ---- */

/* Each pixel's own line to the light. Going back a row adds `drift` and `climb`. */
struct lines {
    vfloat column, drift;
    vfloat level, climb;
};

INLINE struct lines lines_from(const struct horizon_span *span, vfloat column, vfloat level)
{
    const float nearness = 1 / span->distance;
    return (struct lines){column, span->light_column - column * nearness, level,
                          span->light_level - level * nearness};
}

struct row_hit {
    vint cut;
    vfloat column;
    struct neighbours around;
};

/* Follows the lines through `row`, and on to the next. */
INLINE struct row_hit test_row(const struct horizon_terrain *terrain,
                               const struct horizon_span *span, struct lines lines, vfloat row)
{
    const vfloat rows = (float)span->row - row;
    const vfloat x = vec_select(rows < span->distance, lines.column + lines.drift * rows,
                                vec_splat((float)terrain->light_column));
    const vfloat column = column_at(terrain, x);
    const vfloat turn = column_at(terrain, lines.column + lines.drift * (rows - 1)) - column;
    const vint indices = vec_truncate(row) * terrain->stride + vec_truncate(column);
    const struct pixels pixels = {terrain->levels, indices, false};
    const struct neighbours around = neighbours_at(pixels, 0);

    const vint by_side = leaves_by_side(terrain, around, turn) & (row != (float)terrain->light_row);
    const vfloat delay = vec_keep(by_side, exit_delay(x - column, -lines.drift, turn));
    const vfloat base = lines.level + terrain->float_error;
    const vint by_top =
        can_block(terrain, row, column, around.here) &
        (surface_level(terrain, pixels, around, x - column) > base + lines.climb * (rows - delay));
    const vint by_corner =
        corner_level(terrain, pixels, around, turn) > base + lines.climb * (rows - 0.5f);
    return (struct row_hit){by_top | by_corner, column, around};
}

/* The first row, forward or back, in which each line is in the column next to `column`. */
INLINE vfloat row_of_next_column(const struct horizon_terrain *terrain,
                                 const struct horizon_span *span, struct lines lines, vfloat column,
                                 vint rightward)
{
    const vfloat border = column + vec_select(rightward, vec_splat(0.5f), vec_splat(-0.5f));
    const vfloat rows = vec_clamp((border - lines.column) / lines.drift, 1,
                                  (float)(span->row - terrain->first_row));
    const vint further_back = rightward == (lines.drift > 0);
    return (float)span->row - vec_select(further_back, -vec_floor(-rows), vec_floor(rows));
}

/* Whether three pixels in a line bend more than rounding explains. Far more is something that
 * stands on the surface, and says nothing about the surface itself. */
INLINE vint is_bent(const struct horizon_terrain *terrain, const uint16_t *levels, ptrdiff_t apart)
{
    const vint before = vec_load_levels(levels - apart), after = vec_load_levels(levels + apart);
    const vfloat bend = vec_abs(vec_to_float(before + after - 2 * vec_load_levels(levels)));
    return (before != LEVEL_CLEAR) & (after != LEVEL_CLEAR) & (bend > 2 * terrain->step) &
           (bend < 32 * terrain->step);
}

/* The most that a plane through these pixels can rise from one column to the next. */
INLINE vfloat most_lean(const struct horizon_terrain *terrain, const uint16_t *levels, int apart)
{
    const vint left = vec_load_levels(levels - apart), right = vec_load_levels(levels + apart);
    return vec_select((left == LEVEL_CLEAR) | (right == LEVEL_CLEAR), vec_splat(INFINITY),
                      (vec_abs(vec_to_float(right - left)) + terrain->step) *
                          (0.5f / (float)apart));
}

/* How far to lift pixels that lie on a plane, so that its rounded heights cannot shade them: one
 * step, and up to one more for the flat tops of a gentle slope. Rough ground is not lifted, since
 * that would shorten all its shadows. */
INLINE vfloat plane_lift(const struct horizon_terrain *terrain, int row, const uint16_t *levels)
{
    const int line = abs(row), rows_around = min_int(line, terrain->rows - 1 - line);
    vint bent = {0};
    for (int apart = LEVEL_MARGIN; apart > 0; apart /= 4) {
        bent |= is_bent(terrain, levels, apart);
        if (apart <= rows_around)
            bent |= is_bent(terrain, levels, (ptrdiff_t)apart * terrain->stride);
        if (vec_all(bent))
            return vec_splat(0);
    }
    const vfloat lean =
        vec_min(most_lean(terrain, levels, 1), most_lean(terrain, levels, LEVEL_MARGIN));
    return vec_keep(~bent, terrain->step + vec_min(lean * 0.5f, vec_splat(terrain->step)));
}

/* Pixels of a span, and what the rays on either side of each have hit. */
struct receivers {
    const uint16_t *levels;
    vfloat column, level;
    vfloat low, high; /* the two horizons */
    vint right_is_high;
};

/* Only for pixels past the first row of the sweep. */
INLINE vint behind_wall(const struct horizon_terrain *terrain, struct receivers receivers)
{
    const uint16_t *before = receivers.levels - terrain->stride;
    const vint least = vec_truncate(receivers.level + terrain->least_wall);
    return (vec_load_levels(before - 1) > least) | (vec_load_levels(before) > least) |
           (vec_load_levels(before + 1) > least);
}

/* Which of the `unsure` pixels are hidden. `blocker` is the row of the higher horizon. */
INLINE vint test_own_lines(const struct horizon_terrain *terrain, const struct horizon_span *span,
                           struct receivers receivers, vint unsure, vfloat blocker)
{
    const vfloat own = elevation(span->scale, receivers.level);
    vint hidden = unsure & (own < receivers.low);
    unsure &= ~hidden & (own < receivers.high);
    if (!vec_any(unsure))
        return hidden;
    const struct lines lines = lines_from(span, receivers.column, receivers.level);
    const struct row_hit hit = test_row(terrain, span, lines, blocker);
    hidden |= unsure & hit.cut;

    /* A line that just misses a wall in that row may touch it in another. */
    const vfloat beside = vec_select(receivers.right_is_high, hit.around.right, hit.around.left);
    const vint grazing = unsure & ~hidden & (beside > hit.around.here + terrain->least_wall);
    if (vec_any(grazing)) {
        const vfloat row =
            row_of_next_column(terrain, span, lines, hit.column, receivers.right_is_high);
        hidden |= grazing & test_row(terrain, span, lines, row).cut;
    }

    /* A wall in the row before may have hit only one of the rays so far. */
    const vfloat before = vec_splat((float)span->row - 1);
    vint close = unsure & ~hidden & (blocker != before) & behind_wall(terrain, receivers);
    if (vec_any(close))
        close &= test_row(terrain, span, lines, before).cut;
    return hidden | close;
}

/* The rays around a vector of pixels. */
struct rays_around {
    vfloat place; /* of each pixel, counted in rays */
    int first, end;
};

/* What all those rays agree on, which spares most pixels the look-up of their own two. */
struct consensus {
    bool lit, hidden, far;
};

INLINE struct consensus find_consensus(const struct ray_bundle *rays, struct rays_around around,
                                       float lowest, float highest, float far_row)
{
    vfloat high = vec_splat(NOTHING), low = vec_splat(INFINITY);
    vint near = {0};
    for (int i = around.first; i < around.end; i += LANES) {
        const vfloat horizon = vec_load(rays->horizon + i);
        high = vec_max(high, horizon);
        low = vec_min(low, horizon);
        near |= (horizon > lowest) & (vec_load(rays->blocker_row + i) >= far_row);
    }
    return (struct consensus){!vec_any(high > lowest), !vec_any(low <= highest), !vec_any(near)};
}

INLINE vint find_hidden(const struct horizon_terrain *terrain, const struct horizon_span *span,
                        const struct ray_bundle *rays, struct rays_around around,
                        struct receivers receivers, vint wanted, bool all_far)
{
    const vfloat own = elevation(span->scale, receivers.level);
    const vfloat lifted = elevation(span->scale, receivers.level + 2 * terrain->step);
    const vint left_ray = vec_truncate(vec_min(around.place, vec_splat(BUNDLE_RAYS - 2)));
    const vint right_is_near = around.place - vec_to_float(left_ray) > 0.5f;
    vfloat blocker = {0};
    if (all_far) {
        receivers.low = receivers.high =
            vec_look_up(rays->horizon, around.first, around.end, left_ray - right_is_near);
    } else {
        const vfloat left = vec_look_up(rays->horizon, around.first, around.end, left_ray);
        const vfloat right = vec_look_up(rays->horizon, around.first, around.end, left_ray + 1);
        const vfloat nearest = vec_select(right_is_near, right, left);
        receivers.right_is_high = right > left;
        blocker = vec_look_up(rays->blocker_row, around.first, around.end,
                              left_ray - receivers.right_is_high);
        receivers.low = vec_select(blocker < span->far_row, nearest, vec_min(left, right));
        receivers.high = vec_select(blocker < span->far_row, nearest, vec_max(left, right));
    }
    const vint hidden = lifted < receivers.low, unsure = ~hidden & (own < receivers.high) & wanted;
    if (!vec_any(unsure))
        return hidden;
    receivers.level += plane_lift(terrain, span->row, receivers.levels);
    return hidden | test_own_lines(terrain, span, receivers, unsure, blocker);
}

/* Pixels from `first` up to `end`, counted from the span's first. */
INLINE void look_at_pixels(const struct horizon_terrain *terrain, const struct horizon_span span,
                           const struct ray_bundle *rays, int first, int end, uint8_t *counts)
{
    const uint16_t *levels = terrain->levels + (ptrdiff_t)span.row * terrain->stride + span.column;
    const float rays_a_column = 1 / span.rays.spacing;
    for (int i = first; i < end; i += LANES) {
        /* A bundle reads too little of each row for the CPU to foresee the next. */
        __builtin_prefetch(levels + i + span.levels_ahead);
        __builtin_prefetch(counts + i + span.counts_ahead);
        const struct receivers receivers = {levels + i, vec_counting_from(span.column + i),
                                            vec_to_float(vec_load_levels(levels + i))};
        const vfloat place =
            vec_clamp((receivers.column - span.rays.first) * rays_a_column, 0, BUNDLE_RAYS - 1);
        const struct rays_around around = {place, min_int((int)place[0], BUNDLE_RAYS - 2),
                                           min_int((int)place[LANES - 1] + 2, BUNDLE_RAYS)};
        struct consensus all = {0};
        if (vec_all(receivers.level == receivers.level[0]))
            all = find_consensus(rays, around, elevation(span.scale, receivers.level)[0],
                                 elevation(span.scale, receivers.level + 2 * terrain->step)[0],
                                 span.far_row);
        if (all.lit)
            continue;
        const vint hidden = all.hidden ? ~(vint){0}
                                       : find_hidden(terrain, &span, rays, around, receivers,
                                                     lanes_before(end, i), all.far);
        const vint count = vec_load_samples(WICK_GRAY8, counts + i, end - i).channel[0];
        vec_store_samples(WICK_GRAY8, counts + i, end - i, (struct vsamples){{count - hidden}});
    }
}

/* Only pixels beside a ray that would hide the lowest level need to be looked at. */
static bool look(const struct horizon_terrain *terrain, const struct horizon_span *given,
                 const struct ray_bundle *rays, uint8_t *counts)
{
    const struct horizon_span span = *given;
    const float lowest = elevation(span.scale, vec_splat(LEVEL_CLEAR))[0];
    uint32_t shading = 0;
#pragma GCC unroll 32
    for (int group = 0; group < BUNDLE_RAYS / MAX_LANES; group++) {
        vint any = {0};
        for (int i = 0; i < MAX_LANES; i += LANES)
            any |= vec_load(&rays->horizon[group * MAX_LANES + i]) > lowest;
        shading |= (uint32_t)vec_any(any) << group;
    }
    const float origin = span.rays.first - (float)span.column;
    int done = 0;
    for (uint32_t left = shading; left;) {
        const int first_group = __builtin_ctz(left);
        left += 1u << first_group;
        const int end_group = __builtin_ctz(left);
        left &= left - 1;
        const float from = origin + (float)(first_group * MAX_LANES - 1) * span.rays.spacing;
        const float to = origin + (float)(end_group * MAX_LANES) * span.rays.spacing;
        const int first = max_int(done, (int)from);
        /* Whole vectors are quicker than parts of one. */
        done = min_int(first + round_up(max_int((int)to + 2 - first, 0), LANES), span.count);
        look_at_pixels(terrain, span, rays, first, done, counts);
    }
    /* Under a light that is above it, the lowest level's elevation rises from row to row. */
    return shading || span.light_level <= 0;
}

DEFINE_KERNELS(horizon) = {start, advance, look};
