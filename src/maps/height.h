/* Heights for art that has no height map. */
#ifndef MAPS_HEIGHT_H
#define MAPS_HEIGHT_H

#include "wick.h"

/* Integrates the normals that `relief` gives `color`, so that the two agree. The image is 16-bit
 * grey, with the art's alpha if it has one, and `scale` is the height of white in pixels. */
wick_status height_from_art(wick_context *context, wick_view color, const wick_relief *relief,
                            wick_image **height, double *scale, wick_report *report);

#endif
