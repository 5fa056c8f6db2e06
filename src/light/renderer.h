/* A renderer's frame in pieces, so that a job can light each band as soon as it is decoded. */
#ifndef LIGHT_RENDERER_H
#define LIGHT_RENDERER_H

#include "wick.h"

/* Whether preparing reads the maps (for shadows, a bevel and the like). If not, a band reads only
 * its own rows of each map, and one more above and below. Creating a renderer reads no map. */
bool renderer_needs_whole_maps(const wick_renderer *renderer);

/* Does the work that comes before any pixel of a whole frame, on the pool. */
void renderer_prepare(wick_renderer *renderer);

/* Draws the prepared frame's rows from `top` into `band`, which is as wide as the picture. Many
 * threads may draw different rows at once, each with its own `slot` below the context's thread
 * count. */
void renderer_draw_band(const wick_renderer *renderer, int top, wick_view band, int slot);

/* For a light pass whose tone clips, the brightest channel of any visible pixel drawn so far,
 * before it was clipped. Otherwise 0. */
double renderer_peak(const wick_renderer *renderer);

#endif
