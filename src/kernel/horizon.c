#include "kernel/horizon.h"

#include "kernel/penumbra.h"
#include "kernel/vec_levels.h"
#include "kernel/vec_pixels.h"

#include <math.h>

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

/* The level at `offset` from the middle of a pixel. The surface leans toward the neighbour on that
 * side only as far as the other side bears out, so a slope is smooth and a wall has a flat top. */
INLINE vfloat surface_level(const struct horizon_ground *ground, struct pixels pixels,
                            struct neighbours row, vfloat offset)
{
    vfloat before = row.here - row.left, after = row.right - row.here;
    const vint no_left = row.left == LEVEL_CLEAR, no_right = row.right == LEVEL_CLEAR;
    if (vec_any(no_left | no_right)) {
        const vfloat far_left = level_at(pixels, -2), far_right = level_at(pixels, 2);
        before = vec_select(no_left, vec_keep(far_right > 0, far_right - row.right), before);
        after = vec_select(no_right, vec_keep(far_left > 0, row.left - far_left), after);
        before = vec_keep(~(no_left & no_right), before);
    }
    const vint rightward = offset > 0;
    const vfloat toward = vec_select(rightward, after, before);
    const vfloat away = vec_select(rightward, before, after), none = {0};
    const vfloat slope = vec_min(vec_max(toward, vec_min(away, none) - ground->step),
                                 vec_max(away, none) + ground->step);
    return row.here + slope * offset;
}

/* A line that changes column squeezes between two pixels that touch at a corner. If both stand
 * above those that it leaves and enters, they are a diagonal wall. */
INLINE vfloat corner_level(const struct horizon_ground *ground, struct pixels pixels,
                           struct neighbours row, vfloat turn)
{
    const vint rightward = turn > 0;
    const vfloat beside = vec_select(rightward, row.right, row.left);
    const vint rises = (turn != 0) & (beside > row.here + ground->step);
    if (!vec_any(rises))
        return vec_splat(NOTHING);
    const struct neighbours next = neighbours_at(pixels, ground->stride);
    const vfloat wall = vec_min(beside, next.here);
    const vfloat path = vec_max(row.here, vec_select(rightward, next.right, next.left));
    return vec_select(rises & (wall > path + ground->step), wall, vec_splat(NOTHING));
}

/* ---- Rays ---- */

INLINE vfloat counting_from(int first)
{
    return vec_to_float(vec_lane_numbers() + first);
}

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
        vec_store(rays->column + i, column_at(ground, crossing_at(crossing, counting_from(i))));
    }
}

INLINE bool window_is_flat(const uint16_t *window)
{
    const vint middle = vec_load_levels(window);
    return vec_all((vec_load_levels(window - 1) == middle) &
                   (vec_load_levels(window + 1) == middle));
}

static void advance(const struct horizon_ground *shared, const struct horizon_step *given,
                    struct ray_bundle *rays)
{
    const struct horizon_ground ground = *shared;
    const struct horizon_step step = *given;
    const uint16_t *levels = ground.levels + (ptrdiff_t)step.row * ground.stride;
    const float skipped = step.row == ground.light_row ? (float)ground.light_column : NOTHING;
    for (int i = 0; i < BUNDLE_RAYS; i += LANES) {
        const vfloat ray = counting_from(i), column = vec_load(rays->column + i);
        /* Rounding must not let a ray jump over a column. */
        const vfloat next = vec_min(
            vec_max(column_at(&ground, crossing_at(step.next, ray)), column - 1), column + 1);
        const int first = (int)rays->column[i];
        vfloat top = vec_splat(levels[first]), steepest = vec_splat(NOTHING);
        vint blocks = top > LEVEL_CLEAR;
        if (!window_is_flat(levels + first)) {
            const struct pixels pixels = {levels + first, vec_truncate(column) - first, true};
            const struct neighbours row = neighbours_at(pixels, 0);
            const vfloat offset = crossing_at(step.here, ray) - column;
            top = surface_level(&ground, pixels, row, vec_clamp(offset, -0.5f, 0.5f));
            blocks = row.here > LEVEL_CLEAR;
            steepest = elevation(step.halfway, corner_level(&ground, pixels, row, next - column));
        }
        steepest = vec_select(blocks & (column != skipped),
                              vec_max(elevation(step.at_row, top), steepest), steepest);
        const vfloat horizon = vec_load(rays->horizon + i);
        vec_store(rays->horizon + i, vec_max(steepest, horizon));
        vec_store(rays->blocker_row + i, vec_select(steepest > horizon, vec_splat((float)step.row),
                                                    vec_load(rays->blocker_row + i)));
        vec_store(rays->column + i, next);
    }
}

/* ---- Pixels ---- */

/* Whether what stands in `row` cuts each pixel's own line to the light. */
INLINE vint row_hides(const struct horizon_ground *ground, const struct horizon_span *span,
                      vfloat own_column, vfloat own_level, vfloat row)
{
    const float nearness = 1 / span->distance;
    const vfloat drift = span->light_column - own_column * nearness;
    const vfloat climb = span->light_level - own_level * nearness;
    const vfloat rows = (float)span->row - row, back = vec_min(rows, vec_splat(span->distance));
    const vfloat x = own_column + drift * back, column = column_at(ground, x);
    const vfloat turn = column_at(ground, own_column + drift * (rows - 1)) - column;

    const vint indices = vec_truncate(row) * ground->stride + vec_truncate(column);
    const struct pixels pixels = {ground->levels, indices, false};
    const struct neighbours around = neighbours_at(pixels, 0);
    const vfloat top = surface_level(ground, pixels, around, vec_clamp(x - column, -0.5f, 0.5f));
    const vint blocks = (around.here > LEVEL_CLEAR) & ((row != (float)ground->light_row) |
                                                       (column != (float)ground->light_column));
    const vfloat base = own_level + ground->allowance;
    return (blocks & (top > base + climb * back)) |
           (corner_level(ground, pixels, around, turn) > base + climb * (rows - 0.5f));
}

/* By similar triangles, from the light's size and the blocker's place between it and the pixel. */
INLINE vint penumbra_code(const struct horizon_span *span, vfloat blocker_row)
{
    const vfloat behind = (float)span->row - blocker_row;
    const vfloat share = vec_max(span->distance - behind, vec_splat(0.5f)) / span->distance;
    const vfloat code = vec_sqrt(span->light_size * behind / share) * PENUMBRA_CODES_PER_ROOT;
    return vec_round(vec_clamp(code, 0, PENUMBRA_LIT - 1));
}

static void look(const struct horizon_ground *ground, const struct horizon_span *given,
                 const struct ray_bundle *rays, bool soft, uint8_t *seen)
{
    const struct horizon_span span = *given;
    const uint16_t *levels = ground->levels + (ptrdiff_t)span.row * ground->stride + span.column;
    const float rays_a_column = 1 / span.rays.spacing;
    for (int i = 0; i < span.count; i += LANES) {
        const vfloat column = counting_from(span.column + i);
        const vfloat level = vec_to_float(vec_load_levels(levels + i));
        const vfloat own = elevation(span.scale, level);
        const vint ray =
            vec_truncate(vec_clamp((column - span.rays.first) * rays_a_column, 0, BUNDLE_RAYS - 2));
        const vfloat left = vec_gather(rays->horizon, ray);
        const vfloat right = vec_gather(rays->horizon + 1, ray);
        vint hidden = own < vec_min(left, right), dark = {0};
        const vint unsure =
            ~hidden & (own < vec_max(left, right)) & (vec_lane_numbers() < span.count - i);
        if (vec_any(soft ? unsure | hidden : unsure)) {
            vfloat blocker = vec_gather(rays->blocker_row, ray - (right > left));
            if (vec_any(unsure)) {
                hidden |= unsure & row_hides(ground, &span, column, level, blocker);
                /* A wall in the row before may have met only one of the rays so far. */
                const vfloat before = vec_splat((float)span.row - 1);
                const vint open = unsure & ~hidden & (blocker != before);
                if (vec_any(open)) {
                    const vint close = open & row_hides(ground, &span, column, level, before);
                    blocker = vec_select(close, before, blocker);
                    hidden |= close;
                }
            }
            if (soft)
                dark = penumbra_code(&span, blocker);
        }
        vec_store_words(seen + i, 1, (struct vwords){(vuint)((dark | ~hidden) & 255)});
    }
}

DEFINE_KERNELS(horizon) = {levels, start, advance, look};
