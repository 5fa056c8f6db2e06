/* The slopes that give a sprite its volume, from a bevel, from inflating it like a balloon, or from
 * both. */
#ifndef MAPS_NORMAL_ROUNDING_H
#define MAPS_NORMAL_ROUNDING_H

#include "maps/normal/slopes.h"

struct rounding {
    wick_relief relief;
    struct bevel *bevel;     /* NULL for none */
    struct balloon *balloon; /* likewise */
    /* What the last update multiplies their slopes by, which is 0 for one that found no edge. */
    float bevel_factor, balloon_factor;
};

static inline bool relief_rounds(const wick_relief *relief)
{
    return relief->bevel != 0 || relief->parts == WICK_PARTS_AUTO;
}

/* False means no memory, and still calls for rounding_release, which also takes a zeroed one. */
bool rounding_init(struct rounding *rounding, const struct height_map *map,
                   const wick_relief *relief);
void rounding_release(struct rounding *rounding);

/* Works from the whole picture, on the pool, without allocating. */
void rounding_update(struct rounding *rounding, const struct height_map *map);
/* Gives the rise rightward and downward, or returns false if the picture is not rounded. `span.x`
 * is a multiple of MAX_LANES. */
bool rounding_span(const struct rounding *rounding, wick_context *context, wick_rect span,
                   float slopes[2][SPAN]);

#endif
