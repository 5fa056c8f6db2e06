#include "kernel/light/horizon.h"

#include "base/rect.h"
#include "kernel/light/penumbra.h"
#include "kernel/light/vec_levels.h"
#include "kernel/simd/vec_gather.h"
#include "kernel/simd/vec_pixels.h"

#include <math.h>
#include <stdlib.h>

/* Below every level and every elevation. */
#define NOTHING (-INFINITY)

static void levels(const float *gray, const float *const alphas[2], float sign, int count,
                   uint16_t *to)
{
    for (int x = 0; x < count; x += LANES) {
        const vfloat height = vec_load(gray + x) * sign + (sign < 0 ? 1.0f : 0.0f);
        vint level = vec_to_sample(WICK_GRAY16, height);
        level -= level == LEVEL_CLEAR;
        for (int i = 0; i < 2; i++)
            if (alphas[i])
                level &= vec_load(alphas[i] + x) > 0;
        vec_store_samples(WICK_GRAY16, (uint8_t *)(to + x), count - x, (struct vsamples){{level}});
    }
}

/* ---- What a line meets in one row ---- */

/* A pixel for each lane. `close` is a constant, and says that the indices are under LANES. */
struct pixels {
    const uint16_t *levels;
    vint indices;
    bool close;
};

INLINE vfloat level_at(struct pixels pixels, int offset)
{
    if (pixels.close)
        return vec_to_float(vec_pick_levels(pixels.levels + offset, pixels.indices));
    return vec_to_float(
        (vint)(vec_gather_level_pairs(pixels.levels + offset, pixels.indices) & 0xFFFF));
}

struct neighbours {
    vfloat left, here, right;
};

INLINE struct neighbours neighbours_at(struct pixels pixels, int offset)
{
    if (pixels.close)
        return (struct neighbours){level_at(pixels, offset - 1), level_at(pixels, offset),
                                   level_at(pixels, offset + 1)};
    const vuint pairs = vec_gather_level_pairs(pixels.levels + offset - 1, pixels.indices);
    return (struct neighbours){vec_to_float((vint)(pairs & 0xFFFF)),
                               vec_to_float((vint)(pairs >> 16)), level_at(pixels, offset + 1)};
}

/* One pixel past either end of a row stands for all that is outside. */
INLINE vfloat column_at(const struct horizon_ground *ground, vfloat x)
{
    return vec_to_float(vec_round(vec_clamp(x, -1, (float)ground->columns)));
}

INLINE vint can_block(const struct horizon_ground *ground, vfloat row, vfloat column, vfloat level)
{
    return (level > LEVEL_CLEAR) &
           ((row != (float)ground->light_row) | (column != (float)ground->light_column));
}

/* The level at `offset` from the middle of a pixel. A pixel has a flat top, as a wall needs, unless
 * it is part of an even slope, where flat tops would shade each other in stripes. */
INLINE vfloat surface_level(const struct horizon_ground *ground, struct pixels pixels,
                            struct neighbours row, vfloat offset)
{
    vfloat before = row.here - row.left, after = row.right - row.here;
    const vint no_left = row.left == LEVEL_CLEAR, no_right = row.right == LEVEL_CLEAR;
    if (vec_any(no_left | no_right)) {
        const vfloat far_left = level_at(pixels, -2), far_right = level_at(pixels, 2);
        before = vec_select(no_left, far_right - row.right, before);
        after = vec_select(no_right, row.left - far_left, after);
    }
    const vfloat gentler = vec_min(vec_abs(before), vec_abs(after));
    const vint even = (gentler > 1.5f * ground->step) &
                      (vec_abs(after - before) <= 2 * ground->step + 0.25f * gentler);
    const vfloat slope = vec_select(offset > 0, after, before);
    return row.here + vec_keep(even, slope * vec_clamp(offset, -0.5f, 0.5f));
}

/* A line that changes column squeezes between two pixels that touch at a corner. If both stand
 * above those that it leaves and enters, they are a diagonal wall. */
INLINE vfloat corner_level(const struct horizon_ground *ground, struct pixels pixels,
                           struct neighbours row, vfloat turn)
{
    const vint rightward = turn > 0;
    const vfloat beside = vec_select(rightward, row.right, row.left);
    const vint rises = (turn != 0) & (beside > row.here + ground->least_wall);
    if (!vec_any(rises))
        return vec_splat(NOTHING);
    const struct neighbours next = neighbours_at(pixels, ground->stride);
    const vfloat wall = vec_min(beside, next.here);
    const vfloat path = vec_max(row.here, vec_select(rightward, next.right, next.left));
    return vec_select(rises & (wall > path + ground->least_wall), wall, vec_splat(NOTHING));
}

/* Lines that leave a wall's top by its side do so between two rows. Counting them all at the row
 * itself would give the tip of the shadow teeth, which crawl as the light moves. */
INLINE vint leaves_by_side(const struct horizon_ground *ground, struct neighbours row, vfloat turn)
{
    const vint rightward = turn > 0;
    const vfloat fall = row.here - vec_select(rightward, row.right, row.left);
    const vfloat behind = vec_select(rightward, row.left, row.right);
    const vfloat rise = vec_max(behind - row.here, vec_splat(0));
    return (turn != 0) & (fall > 2 * rise + ground->least_cliff) & (fall < row.here) &
           (behind > LEVEL_CLEAR);
}

/* How many rows later than usual they leave it. `slope` is in columns a row. */
INLINE vfloat exit_delay(vfloat offset, vfloat slope, vfloat turn)
{
    return vec_clamp((0.5f * turn - offset) / slope, 0, 1) - 0.5f;
}

/* ---- Rays ---- */

INLINE vfloat crossing_at(struct ray_crossing crossing, vfloat ray)
{
    return crossing.first + ray * crossing.spacing;
}

INLINE vfloat elevation(struct elevation_scale scale, vfloat level)
{
    return (level - scale.drop) * scale.gain;
}

static void start(const struct horizon_ground *ground, int row, struct ray_crossing crossing,
                  struct ray_bundle *rays)
{
    for (int i = 0; i < BUNDLE_RAYS; i += LANES) {
        vec_store(rays->horizon + i, vec_splat(NOTHING));
        vec_store(rays->blocker_row + i, vec_splat((float)row));
        vec_store(rays->column + i, column_at(ground, crossing_at(crossing, vec_counting_from(i))));
    }
}

INLINE bool window_is_flat(const uint16_t *window)
{
    const vint middle = vec_load_levels(window);
    return vec_all((vec_load_levels(window - 1) == middle) &
                   (vec_load_levels(window + 1) == middle));
}

/* The highest elevation that each ray meets on its way from `column` to `next`. */
INLINE vfloat cross_uneven(const struct horizon_ground *ground, const struct horizon_step *step,
                           struct pixels pixels, vfloat ray, vfloat column, vfloat next)
{
    const struct neighbours row = neighbours_at(pixels, 0);
    const vfloat x = crossing_at(step->here, ray), turn = next - column;
    const vfloat top = surface_level(ground, pixels, row, x - column);
    vfloat steepest = elevation(step->at_row, top);
    const vint by_side = leaves_by_side(ground, row, turn);
    if (vec_any(by_side) && step->row != ground->light_row) {
        const vfloat delay = exit_delay(x - column, crossing_at(step->next, ray) - x, turn);
        steepest += vec_keep(by_side, 2 * delay * (elevation(step->halfway, top) - steepest));
    }
    return vec_max(vec_select(can_block(ground, vec_splat((float)step->row), column, row.here),
                              steepest, vec_splat(NOTHING)),
                   elevation(step->halfway, corner_level(ground, pixels, row, turn)));
}

static void advance(const struct horizon_ground *shared, const struct horizon_step *given,
                    struct ray_bundle *rays)
{
    const struct horizon_ground ground = *shared;
    const struct horizon_step step = *given;
    const uint16_t *levels = ground.levels + (ptrdiff_t)step.row * ground.stride;
    /* A bundle reads too little of each row for the CPU to foresee the next. */
    const uint16_t *ahead = levels + (ptrdiff_t)min_int(step.rows_left, 6) * ground.stride;
    for (int i = step.first_ray / LANES * LANES; i < step.end_ray; i += LANES) {
        const vfloat ray = vec_counting_from(i), column = vec_load(rays->column + i);
        /* Rounding must not let a ray jump over a column. */
        const vfloat next = vec_min(
            vec_max(column_at(&ground, crossing_at(step.next, ray)), column - 1), column + 1);
        const int first = (int)rays->column[i];
        __builtin_prefetch(ahead + first);
        vfloat steepest;
        if (window_is_flat(levels + first) && step.row != ground.light_row) {
            const vfloat level = vec_to_float(vec_load_levels(levels + first));
            steepest =
                vec_select(level > LEVEL_CLEAR, elevation(step.at_row, level), vec_splat(NOTHING));
        } else {
            const struct pixels pixels = {levels + first, vec_truncate(column) - first, true};
            steepest = cross_uneven(&ground, &step, pixels, ray, column, next);
        }
        const vfloat horizon = vec_load(rays->horizon + i);
        vec_store(rays->horizon + i, vec_max(steepest, horizon));
        vec_store(rays->blocker_row + i, vec_select(steepest > horizon, vec_splat((float)step.row),
                                                    vec_load(rays->blocker_row + i)));
        vec_store(rays->column + i, next);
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

struct encounter {
    vint cut;
    vfloat column;
    struct neighbours around;
};

/* Follows the lines through `row`, and on to the next. */
INLINE struct encounter meet_row(const struct horizon_ground *ground,
                                 const struct horizon_span *span, struct lines lines, vfloat row)
{
    const vfloat rows = (float)span->row - row;
    const vfloat x = vec_select(rows < span->distance, lines.column + lines.drift * rows,
                                vec_splat((float)ground->light_column));
    const vfloat column = column_at(ground, x);
    const vfloat turn = column_at(ground, lines.column + lines.drift * (rows - 1)) - column;
    const vint indices = vec_truncate(row) * ground->stride + vec_truncate(column);
    const struct pixels pixels = {ground->levels, indices, false};
    const struct neighbours around = neighbours_at(pixels, 0);

    const vint by_side = leaves_by_side(ground, around, turn) & (row != (float)ground->light_row);
    const vfloat delay = vec_keep(by_side, exit_delay(x - column, -lines.drift, turn));
    const vfloat base = lines.level + ground->float_error;
    const vint by_top =
        can_block(ground, row, column, around.here) &
        (surface_level(ground, pixels, around, x - column) > base + lines.climb * (rows - delay));
    const vint by_corner =
        corner_level(ground, pixels, around, turn) > base + lines.climb * (rows - 0.5f);
    return (struct encounter){by_top | by_corner, column, around};
}

/* The first row, forward or back, in which each line is in the column next to `column`. */
INLINE vfloat row_of_next_column(const struct horizon_ground *ground,
                                 const struct horizon_span *span, struct lines lines, vfloat column,
                                 vint rightward)
{
    const vfloat border = column + vec_select(rightward, vec_splat(0.5f), vec_splat(-0.5f));
    const vfloat rows =
        vec_clamp((border - lines.column) / lines.drift, 1, (float)(span->row - ground->first_row));
    const vint further_back = rightward == (lines.drift > 0);
    return (float)span->row - vec_select(further_back, -vec_floor(-rows), vec_floor(rows));
}

/* By similar triangles, from the light's size and the blocker's place between it and the pixel. */
INLINE vint penumbra_code(const struct horizon_span *span, vfloat blocker_row)
{
    const vfloat behind = (float)span->row - blocker_row;
    const vfloat share = vec_max(span->distance - behind, vec_splat(0.5f)) / span->distance;
    const vfloat code = vec_sqrt(span->light_size * behind / share) * PENUMBRA_CODES_PER_ROOT;
    return vec_round(vec_clamp(code, 0, PENUMBRA_WIDEST));
}

/* Whether three pixels in a line bend more than rounding explains. Far more is something that
 * stands on the surface, and says nothing about the surface itself. */
INLINE vint is_bent(const struct horizon_ground *ground, const uint16_t *levels, ptrdiff_t apart)
{
    const vint before = vec_load_levels(levels - apart), after = vec_load_levels(levels + apart);
    const vfloat bend = vec_abs(vec_to_float(before + after - 2 * vec_load_levels(levels)));
    return (before != LEVEL_CLEAR) & (after != LEVEL_CLEAR) & (bend > 2 * ground->step) &
           (bend < 32 * ground->step);
}

/* The most that a plane through these pixels can rise from one column to the next. */
INLINE vfloat most_lean(const struct horizon_ground *ground, const uint16_t *levels, int apart)
{
    const vint left = vec_load_levels(levels - apart), right = vec_load_levels(levels + apart);
    return vec_select((left == LEVEL_CLEAR) | (right == LEVEL_CLEAR), vec_splat(INFINITY),
                      (vec_abs(vec_to_float(right - left)) + ground->step) * (0.5f / (float)apart));
}

/* How far to lift pixels that lie on a plane, so that its rounded heights cannot shade them: one
 * step, and up to one more for the flat tops of a gentle slope. Rough ground is not lifted, since
 * that would shorten all its shadows. */
INLINE vfloat plane_lift(const struct horizon_ground *ground, int row, const uint16_t *levels)
{
    const int line = abs(row), rows_around = min_int(line, ground->rows - 1 - line);
    vint bent = {0};
    for (int apart = LEVEL_MARGIN; apart > 0; apart /= 4) {
        bent |= is_bent(ground, levels, apart);
        if (apart <= rows_around)
            bent |= is_bent(ground, levels, (ptrdiff_t)apart * ground->stride);
        if (vec_all(bent))
            return vec_splat(0);
    }
    const vfloat lean =
        vec_min(most_lean(ground, levels, 1), most_lean(ground, levels, LEVEL_MARGIN));
    return vec_keep(~bent, ground->step + vec_min(lean * 0.5f, vec_splat(ground->step)));
}

/* Pixels of a span, and what the rays on either side of each have met. */
struct sight {
    const uint16_t *levels;
    vfloat column, level;
    vfloat low, high; /* the two horizons */
    vint left_ray, right_is_high;
};

INLINE struct sight sight_at(const struct horizon_span *span, const struct ray_bundle *rays,
                             int column, const uint16_t *levels)
{
    const vfloat columns = vec_counting_from(column);
    const vint ray = vec_truncate(
        vec_clamp((columns - span->rays.first) * (1 / span->rays.spacing), 0, BUNDLE_RAYS - 2));
    const struct vwords pair = vec_fetch(rays->horizon, ray, 4, 8);
    const vfloat left = (vfloat)pair.low, right = (vfloat)pair.high;
    return (struct sight){levels,
                          columns,
                          vec_to_float(vec_load_levels(levels)),
                          vec_min(left, right),
                          vec_max(left, right),
                          ray,
                          right > left};
}

/* Only for pixels past the first row of the sweep. */
INLINE vint behind_wall(const struct horizon_ground *ground, struct sight sight)
{
    const uint16_t *before = sight.levels - ground->stride;
    const vint least = vec_truncate(sight.level + ground->least_wall);
    return (vec_load_levels(before - 1) > least) | (vec_load_levels(before) > least) |
           (vec_load_levels(before + 1) > least);
}

/* Which of the `unsure` pixels are hidden. Moves `blocker` to the row that hides each. */
INLINE vint settle(const struct horizon_ground *ground, const struct horizon_span *span,
                   struct sight sight, vint unsure, vfloat *blocker)
{
    const vfloat own = elevation(span->scale, sight.level);
    vint hidden = unsure & (own < sight.low);
    unsure &= ~hidden & (own < sight.high);
    if (!vec_any(unsure))
        return hidden;
    const struct lines lines = lines_from(span, sight.column, sight.level);
    const struct encounter met = meet_row(ground, span, lines, *blocker);
    hidden |= unsure & met.cut;

    /* A line that just misses a wall in that row may touch it in another. */
    const vfloat beside = vec_select(sight.right_is_high, met.around.right, met.around.left);
    const vint grazing = unsure & ~hidden & (beside > met.around.here + ground->least_wall);
    if (vec_any(grazing)) {
        const vfloat row = row_of_next_column(ground, span, lines, met.column, sight.right_is_high);
        hidden |= grazing & meet_row(ground, span, lines, row).cut;
    }

    /* A wall in the row before may have met only one of the rays so far. */
    const vfloat before = vec_splat((float)span->row - 1);
    vint close = unsure & ~hidden & (*blocker != before) & behind_wall(ground, sight);
    if (vec_any(close))
        close &= meet_row(ground, span, lines, before).cut;
    *blocker = vec_select(close, before, *blocker);
    return hidden | close;
}

static void look(const struct horizon_ground *ground, const struct horizon_span *given,
                 const struct ray_bundle *rays, bool soft, uint8_t *seen)
{
    const struct horizon_span span = *given;
    const uint16_t *levels = ground->levels + (ptrdiff_t)span.row * ground->stride + span.column;
    const float most_lift = 2 * ground->step;
    for (int i = 0; i < span.count; i += LANES) {
        struct sight sight = sight_at(&span, rays, span.column + i, levels + i);
        vint hidden = elevation(span.scale, sight.level + most_lift) < sight.low, code = {0};
        const vint unsure = ~hidden & (elevation(span.scale, sight.level) < sight.high) &
                            lanes_before(span.count, i);
        if (vec_any(soft ? unsure | hidden : unsure)) {
            vfloat blocker = vec_gather(rays->blocker_row, sight.left_ray - sight.right_is_high);
            if (vec_any(unsure)) {
                sight.level += plane_lift(ground, span.row, levels + i);
                hidden |= settle(ground, &span, sight, unsure, &blocker);
            }
            if (soft)
                code = penumbra_code(&span, blocker);
        }
        vec_store_words(seen + i, 1, (struct vwords){(vuint)((code | ~hidden) & PENUMBRA_LIT)});
    }
}

DEFINE_KERNELS(horizon) = {levels, start, advance, look};
