/* The lighting formula of wick-scene(5), a pixel at a time in double precision, without shadows,
 * tiles, derived normals or style. */
#ifndef SUPPORT_FORMULA_H
#define SUPPORT_FORMULA_H

#include "wick.h"

struct expected_pixel {
    double color[3]; /* 0..1, before rounding */
    bool near_edge;  /* within 0.01 pixel of a hard edge, where either side will do */
};

struct expected_pixel formula_pixel(const wick_setup *setup, int x, int y);

#endif
