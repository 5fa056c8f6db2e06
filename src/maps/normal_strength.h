/* The strength that "auto" stands for. */
#ifndef MAPS_NORMAL_STRENGTH_H
#define MAPS_NORMAL_STRENGTH_H

#include "kernel/slope.h"

#define MAX_STRENGTH 1e5

/* How many pixels are in each bin of slope_kernels.classify. Counts, unlike sums of floats, come
 * out the same in any order. */
struct steepness {
    uint32_t pixels[STEEPNESS_BINS + 1];
};

/* The strength for a mean tilt of 15 degrees. Flat pixels count too, so where they are more than
 * three in four, it stops at a mean of 60 degrees for the rest. */
double strength_for(const struct steepness *steepness);

#endif
