/* Keeps normals to a few directions, as a pixel artist's palette of normals does. */
#ifndef MAPS_NORMAL_SNAP_H
#define MAPS_NORMAL_SNAP_H

#include "maps/normal/slopes.h"

enum {
    SNAP_MAX = 64
};

struct snap {
    int count;
    float directions[SNAP_MAX][3]; /* with y down; the first is flat */
    float slopes[2][SNAP_MAX + 1]; /* the last is for a pixel that is not there */
    wick_size size;
    uint8_t *choices; /* an index for each pixel, for memory_free */
};

/* False means no memory. */
bool snap_init(struct snap *snap, const struct height_map *map, int count);

/* Chooses the nearest direction for each pixel of a span. `present` is 0 where there is no pixel.
 */
void snap_choose(const struct snap *snap, wick_context *context, wick_rect span,
                 float *const normal[3], const float *present);
/* After all the choices: makes every pixel that has neighbours match at least one of them. */
void snap_remove_strays(const struct snap *snap);
/* The rise rightward and downward. */
void snap_span(const struct snap *snap, wick_rect span, float slopes[2][SPAN]);

#endif
