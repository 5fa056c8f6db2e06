/* The automatic rounding of a sprite: each shape by its own size and form, and the parts that ink
 * lines and colour edges mark within it. It takes 32 bytes a pixel. */
#ifndef MAPS_NORMAL_BALLOON_H
#define MAPS_NORMAL_BALLOON_H

#include "maps/normal/slopes.h"

struct balloon;

/* It gives the body, the parts or both. NULL means no memory. */
struct balloon *balloon_create(const struct height_map *map, bool body, bool parts);
void balloon_free(struct balloon *balloon);

/* Works from the whole picture, on the pool, without allocating. Returns about how high the largest
 * shape is, in pixels, or 0 if there is none. */
double balloon_update(struct balloon *balloon, const struct height_map *map);
/* The rise rightward and downward. */
void balloon_span(const struct balloon *balloon, wick_rect span, float *across, float *down);

#endif
