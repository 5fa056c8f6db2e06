/* Rounds a sprite by inflating it, a row at a time. Rows have room for `count` rounded up to
 * MAX_LANES, and those that come in threes are above, here and below, with a value on either side.
 *
 * The solution u of Poisson's equation with a source of 4, held at 0 on the outline, is the square
 * of a height: over a disc it gives a hemisphere, and every limb gets its own thickness. */
#ifndef KERNEL_MAPS_BALLOON_H
#define KERNEL_MAPS_BALLOON_H

#include "kernel/kernel.h"

enum {
    COLOR_FEATURES = 3
};

/* Each pixel's lightness and two chromas. Outside the silhouette, the lightness is NaN. */
struct feature_rows {
    const float *rows[COLOR_FEATURES][3];
};

struct balloon_rows {
    const float *body[3];    /* u for the silhouette alone */
    const float *parts[3];   /* u with the cuts between parts; NULLs if there are none */
    const int32_t *stencils; /* of the parts */
    /* For the shape that each pixel is in: how much it is a ball and a slab, from 0 to 1, and its
     * greatest u. */
    const float *ball, *slab, *peak;
    float body_weight; /* 0 where a bevel gives the body */
};

struct balloon_kernels {
    void (*features)(wick_format format, const uint8_t *pixels, int count,
                     float *const features[COLOR_FEATURES]);
    /* Holds u at 0 on the silhouette. With `cuts`, it also does so along colour edges, and the more
     * firmly the stronger they are. */
    void (*equation)(const struct feature_rows *features, int count, bool cuts, int32_t *stencils,
                     float *source);
    /* The rise rightward and downward. */
    void (*slopes)(const struct balloon_rows *rows, int count, float *across, float *down);
};

DECLARE_KERNELS(balloon);

#endif
