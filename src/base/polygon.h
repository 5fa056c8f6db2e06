/* Filling polygons. */
#ifndef BASE_POLYGON_H
#define BASE_POLYGON_H

#include "wick.h"

/* Sets each pixel of a WICK_GRAY8 `mask` to 255 whose centre is inside the polygon, by the even-odd
 * rule. Only the points' x and y count, which must be finite. False if memory runs out. */
bool polygon_fill(wick_context *context, const wick_vector *points, size_t count, wick_view mask);

#endif
