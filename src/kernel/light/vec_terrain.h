/* What a line from the light meets in one row of the terrain, for a vector of lines. */
#ifndef KERNEL_LIGHT_VEC_TERRAIN_H
#define KERNEL_LIGHT_VEC_TERRAIN_H

#include "kernel/light/horizon.h"
#include "kernel/light/vec_levels.h"

#include <math.h>

/* Lower than any level or elevation. */
#define NOTHING (-INFINITY)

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
INLINE vfloat column_at(const struct horizon_terrain *terrain, vfloat x)
{
    return vec_to_float(vec_round(vec_clamp(x, -1, (float)terrain->columns)));
}

INLINE vint can_block(const struct horizon_terrain *terrain, vfloat row, vfloat column,
                      vfloat level)
{
    return (level > LEVEL_CLEAR) &
           ((row != (float)terrain->light_row) | (column != (float)terrain->light_column));
}

/* The level at `offset` from the middle of a pixel. A pixel has a flat top, as a wall needs, unless
 * it is part of an even slope, where flat tops would shade each other in stripes. */
INLINE vfloat surface_level(const struct horizon_terrain *terrain, struct pixels pixels,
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
    const vint even = (gentler > 1.5f * terrain->step) &
                      (vec_abs(after - before) <= 2 * terrain->step + 0.25f * gentler);
    const vfloat slope = vec_select(offset > 0, after, before);
    return row.here + vec_keep(even, slope * vec_clamp(offset, -0.5f, 0.5f));
}

/* A line that changes column squeezes between two pixels that touch at a corner. If both stand
 * above those that it leaves and enters, they are a diagonal wall. */
INLINE vfloat corner_level(const struct horizon_terrain *terrain, struct pixels pixels,
                           struct neighbours row, vfloat turn)
{
    const vint rightward = turn > 0;
    const vfloat beside = vec_select(rightward, row.right, row.left);
    const vint rises = (turn != 0) & (beside > row.here + terrain->least_wall);
    if (!vec_any(rises))
        return vec_splat(NOTHING);
    const struct neighbours next = neighbours_at(pixels, terrain->stride);
    const vfloat wall = vec_min(beside, next.here);
    const vfloat path = vec_max(row.here, vec_select(rightward, next.right, next.left));
    return vec_select(rises & (wall > path + terrain->least_wall), wall, vec_splat(NOTHING));
}

/* Rounding can make a diagonal line jump over a column. A wall there must stop it all the same. */
INLINE vfloat jumped_level(const struct horizon_terrain *terrain, struct pixels pixels,
                           struct neighbours row, vfloat turn)
{
    const vint rightward = turn > 0;
    const struct neighbours next = neighbours_at(pixels, terrain->stride);
    const vfloat beside = vec_select(rightward, vec_max(row.right, level_at(pixels, 2)),
                                     vec_max(row.left, level_at(pixels, -2)));
    const vfloat wall = vec_min(beside, vec_select(rightward, next.right, next.left));
    const vfloat end = vec_select(rightward, level_at(pixels, terrain->stride + 2),
                                  level_at(pixels, terrain->stride - 2));
    return vec_select((vec_abs(turn) > 1) & (wall > vec_max(row.here, end) + terrain->least_wall),
                      wall, vec_splat(NOTHING));
}

/* Lines that leave a wall's top by its side do so between two rows. Counting them all at the row
 * itself would give the tip of the shadow teeth, which crawl as the light moves. */
INLINE vint leaves_by_side(const struct horizon_terrain *terrain, struct neighbours row,
                           vfloat turn)
{
    const vint rightward = turn > 0;
    const vfloat fall = row.here - vec_select(rightward, row.right, row.left);
    const vfloat behind = vec_select(rightward, row.left, row.right);
    const vfloat rise = vec_max(behind - row.here, vec_splat(0));
    return (turn != 0) & (fall > 2 * rise + terrain->least_cliff) & (fall < row.here) &
           (behind > LEVEL_CLEAR);
}

/* How many rows later than usual they leave it. `slope` is in columns a row. */
INLINE vfloat exit_delay(vfloat offset, vfloat slope, vfloat turn)
{
    return vec_clamp((0.5f * turn - offset) / slope, 0, 1) - 0.5f;
}

#endif
