#include "maps/normal/strength.h"

#include <math.h>

double strength_for(wick_context *context, const struct steepness *steepness)
{
    const struct steepness_kernels *kernels = KERNELS(context, steepness);
    const double degree = 0.017453292519943295;
    struct used_bins used;
    kernels->list(steepness, &used);
    const double sloping = used.pixels;
    const double wanted = fmin(15 * (sloping + steepness->pixels[0]), 60 * sloping) * degree;

    /* Newton's method. The tilt is concave in the strength, so it never overshoots. */
    double strength = 0;
    for (struct total_tilt tilt = {0}; tilt.radians < wanted * 0.9999 && strength < MAX_STRENGTH;) {
        tilt = kernels->tilt(steepness, &used, strength);
        strength += (wanted - tilt.radians) / tilt.growth;
    }
    return fmin(strength, MAX_STRENGTH);
}
