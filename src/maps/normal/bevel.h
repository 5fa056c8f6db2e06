/* The slopes that round a silhouette off. They take 12 bytes a pixel. */
#ifndef MAPS_NORMAL_BEVEL_H
#define MAPS_NORMAL_BEVEL_H

#include "maps/normal/slopes.h"

enum {
    /* Shapes that are further apart than this have no effect on each other's bevel. */
    BEVEL_GAP = 8
};

struct bevel;

/* `width` may be WICK_AUTO. NULL means no memory. */
struct bevel *bevel_create(const struct height_map *map, double width, wick_bevel_shape shape);
void bevel_free(struct bevel *bevel);

/* Works from the whole picture, on the pool, without allocating. Returns the bevel's width, which
 * is also its height, or 0 if there is no silhouette, as when an opaque picture tiles both ways. */
double bevel_update(struct bevel *bevel, const struct height_map *map);
/* The rise rightward and downward. `span.x` is a multiple of MAX_LANES. */
void bevel_span(const struct bevel *bevel, wick_rect span, float *across, float *down);

#endif
