/* Ambient occlusion by brute force. */
#ifndef SUPPORT_HORIZONS_H
#define SUPPORT_HORIZONS_H

#include "support/support.h"

/* Lasts until the test ends. */
wick_view occlusion_on(wick_context *on, wick_view heights, wick_occlusion_options options);

/* The mean difference, in 8-bit levels and over some hundreds of pixels, between wick_occlusion and
 * a walk along 128 directions in steps of one pixel. */
double occlusion_error(wick_view heights, wick_occlusion_options options);

#endif
