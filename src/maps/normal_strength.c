#include "maps/normal_strength.h"

#include <math.h>

/* In radians, for `tangent` >= 0, without libm's own rounding. */
static double arctangent(double tangent)
{
    for (int halving = 0; halving < 3; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    const double square = tangent * tangent;
    return 8 * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7)));
}

static double slope_of_bin(int bin)
{
    const int steps = 1 << STEEPNESS_STEP_BITS, power = bin / steps - STEEPNESS_POWERS + 1;
    return sqrt(ldexp(1 + (bin % steps + 0.5) / steps, power));
}

double strength_for(const struct steepness *steepness)
{
    const double degree = 0.017453292519943295;
    uint16_t used[STEEPNESS_BINS];
    int used_count = 0;
    double sloping = 0, strength = 0;
    for (int bin = 1; bin < STEEPNESS_BINS; bin++)
        if (steepness->pixels[bin]) {
            sloping += steepness->pixels[bin];
            used[used_count++] = (uint16_t)bin;
        }
    const double wanted = fmin(15 * (sloping + steepness->pixels[0]), 60 * sloping) * degree;

    /* Newton's method. The tilt is concave in the strength, so it never overshoots. */
    for (double tilt = 0; tilt < wanted * 0.9999 && strength < MAX_STRENGTH;) {
        double growth = 0;
        tilt = 0;
        for (int i = 0; i < used_count; i++) {
            const double slope = slope_of_bin(used[i]), tangent = strength * slope;
            tilt += steepness->pixels[used[i]] * arctangent(tangent);
            growth += steepness->pixels[used[i]] * slope / (1 + tangent * tangent);
        }
        strength += (wanted - tilt) / growth;
    }
    return fmin(strength, MAX_STRENGTH);
}
