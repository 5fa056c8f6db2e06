/* The horizon of each pixel in two opposite directions, for ambient occlusion.
 *
 * The directions run down and up the picture, moving `slope` / OCCLUSION_SLOPES columns with each
 * row. MAX_LANES parallel lines are first copied out side by side, so that a sample at any distance
 * is one vector load. */
#ifndef KERNEL_MAPS_OCCLUSION_H
#define KERNEL_MAPS_OCCLUSION_H

#include "base/plane.h"
#include "kernel/kernel.h"

enum {
    OCCLUSION_SLOPES = 3, /* a prime; there are 8 times as many directions */
    OCCLUSION_TAPS = 32,
    OCCLUSION_GROUP = 6, /* pixels of a line that share the work of finding a tap */
    OCCLUSION_SPARE_ROWS = OCCLUSION_GROUP * OCCLUSION_SLOPES
};

/* One sample `distance` rows away, or the highest of a window of samples that ends about there. A
 * window's length is OCCLUSION_SLOPES times a power of two, and its distance is a multiple of
 * OCCLUSION_SLOPES, so that windows are needed only at the rows that have pixel centres. */
struct occlusion_tap {
    int distance, length; /* the length never falls from one tap to the next */
    float per_pixel;      /* turns its height above a pixel into a tangent */
};

struct occlusion_direction {
    int slope;    /* up to OCCLUSION_SLOPES either way */
    float weight; /* the fraction of the full circle that each of its two directions stands for */
    struct occlusion_tap taps[OCCLUSION_TAPS];
    int tap_count;
};

/* In floats, for a plane of that height and taps up to `reach` rows away. */
static inline size_t occlusion_scratch(int height, int reach)
{
    return (4 * ((size_t)height + OCCLUSION_SPARE_ROWS) + 2 * (size_t)reach) * MAX_LANES;
}

struct occlusion_kernels {
    /* For the pixels on the MAX_LANES lines that cross row 0 from column `x` on, subtracts the
     * weighted squared sines of both horizons from `light`. */
    void (*occlude)(const struct plane *heights, const struct occlusion_direction *direction, int x,
                    float *scratch, const struct plane *light);
};

DECLARE_KERNELS(occlusion);

#endif
