/* The strength that "auto" stands for. */
#ifndef MAPS_NORMAL_STRENGTH_H
#define MAPS_NORMAL_STRENGTH_H

#include "kernel/maps/steepness.h"

#define MAX_STRENGTH 1e5

/* The strength for a mean tilt of 15 degrees. Flat pixels count toward the mean, so if over
 * three quarters are flat, the others are held to a mean of 60 degrees. */
double strength_for(wick_context *context, const struct steepness *steepness);

#endif
