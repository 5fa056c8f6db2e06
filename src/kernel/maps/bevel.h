/* The steps of a bevel, a row at a time. Rows have room for `count` rounded up to MAX_LANES.
 *
 * Distances are those of kernel/maps/distance_transform.h. A tilt is a vector that points uphill,
 * up to 1 long, as two 16-bit halves of a word; 0 is flat. */
#ifndef KERNEL_MAPS_BEVEL_H
#define KERNEL_MAPS_BEVEL_H

#include "kernel/kernel.h"

enum {
    /* The longest step over which tilts are averaged because they are similar. */
    BEVEL_SIMILARITY_STEP = 8
};

struct bevel_profile {
    wick_bevel_shape shape;
    float width;
    /* The radius of the smoothing at a pixel is the smaller of these fractions of its distances to
     * the silhouette and to the flat top, but no less than `least_radius`. */
    float outer_fraction, inner_fraction, least_radius;
};

/* A row, and those that lie `step` pixels before and after it, along either axis. */
struct bevel_taps {
    const float *distances[3];
    const int32_t *tilts[3];
    int step;
};

struct bevel_kernels {
    /* Each of the rows has one more distance on either side. */
    void (*tilt)(const float *const distances[3], int count, const struct bevel_profile *profile,
                 int32_t *tilts);
    void (*smooth)(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts);
    /* Copies the taps' tilt to a pixel that is outside the silhouette and has none yet. */
    void (*spread)(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts);
    void (*slopes)(const int32_t *tilts, int count, wick_bevel_shape shape, float *across,
                   float *down);
};

DECLARE_KERNELS(bevel);

#endif
