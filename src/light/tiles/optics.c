/* From light and opacity to the logarithms that spread. */
#include "base/maths.h"
#include "light/tiles/grid.h"

#include <math.h>

double tile_diagonal_transmittance(double opacity)
{
    return clamp_double(1 - sqrt(2) * opacity, 0, 1);
}

/* No level is as high as the loss of a fraction of 0, and taking that from 0 does not overflow. */
static int32_t loss_of(double fraction)
{
    if (fraction == 0)
        return INT32_MAX;
    return (int32_t)fmin(round(-maths_log2(fraction) * (1 << OCTAVE_BITS)), INT32_MAX);
}

int32_t tile_level_of(double light)
{
    return max_int((DARK_OCTAVES << OCTAVE_BITS) - loss_of(light), 0);
}

struct tile_optics tile_optics_of(const wick_tile_kind *kind)
{
    const double reflectance[4] = {kind->reflectance.r, kind->reflectance.g, kind->reflectance.b};
    struct tile_optics optics = {0};
    for (int channel = 0; channel < 4; channel++) {
        optics.side[channel] = loss_of(1 - kind->opacity[channel]);
        optics.diagonal[channel] = loss_of(tile_diagonal_transmittance(kind->opacity[channel]));
        optics.light[channel] = tile_level_of(kind->light[channel]);
        optics.reflection[channel] = loss_of(reflectance[channel]);
    }
    return optics;
}
