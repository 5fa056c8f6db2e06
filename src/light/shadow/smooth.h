/* Smoothing the penumbras of a light that was swept as separate samples. */
#ifndef LIGHT_SHADOW_SMOOTH_H
#define LIGHT_SHADOW_SMOOTH_H

#include "wick.h"

enum {
    /* How far around a pixel its result depends on. */
    SMOOTHING_REACH = 8
};

/* Both are GRAY8 views of one size, with room for a vector after the last row. `spare` is
 * overwritten. A pixel that sees all of the light, or none, stays as it is. */
void smooth_penumbras(wick_context *context, int samples, wick_view visibility, wick_view spare);

#endif
