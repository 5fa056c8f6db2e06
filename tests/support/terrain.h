/* Height maps to cast shadows on, and the plain walk that shadows are measured against. */
#ifndef SUPPORT_TERRAIN_H
#define SUPPORT_TERRAIN_H

#include "wick.h"

/* Fills a GRAY8 view with a level seen from above: a black floor, walls with doorways, pillars and
 * crates. The same seed gives the same level. Needs nothing of the test harness. */
void draw_level(wick_view height, uint32_t seed);

/* The same for solid rock with passages, and for pillars among uneven paving. */
void draw_corridors(wick_view height, uint32_t seed);
void draw_flagstones(wick_view height, uint32_t seed);
/* Adds square pillars of many heights to what is there. */
void draw_pillars(wick_view height, uint32_t seed);

/* Writes 255 to each pixel of `seen`, a GRAY8 view, whose Bresenham line to the light passes over
 * no higher pixel, and 0 to the others. `height` is GRAY8 or GRAY16. */
void walk_shadows(wick_view height, double height_scale, const wick_light *light, wick_view seen);

/* Shares of the pixels, 0..1. */
struct shadow_errors {
    double overall;
    double off_edges; /* of those more than 2 from an edge in the walk's shadows */
    double hidden;    /* in the walk's shadows */
};

struct shadow_errors compare_shadows(wick_view walked, wick_view found);

#endif
