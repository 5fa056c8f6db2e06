/* The strength that "auto" stands for. */
#ifndef MAPS_NORMAL_STRENGTH_H
#define MAPS_NORMAL_STRENGTH_H

#include "kernel/maps/steepness.h"

#define MAX_STRENGTH 1e5

/* The strength for a mean tilt of 15 degrees. Flat pixels count too, so where they are more than
 * three in four, it stops at a mean of 60 degrees for the rest. */
double strength_for(wick_context *context, const struct steepness *steepness);

#endif
