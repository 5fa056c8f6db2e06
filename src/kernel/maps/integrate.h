/* Sets up the least-squares fit of heights to a normal map, as a Poisson equation. Rows have room
 * for `count` rounded up to MAX_LANES. */
#ifndef KERNEL_MAPS_INTEGRATE_H
#define KERNEL_MAPS_INTEGRATE_H

#include "kernel/maps/vectors.h"

struct integrate_kernels {
    /* The rise rightward and downward, which is NaN where a pixel is transparent or holds no normal
     * that faces the viewer. A component up to `least` counts as 0. */
    void (*slopes)(const struct vector_span *span, int count, bool green_down, float least,
                   float *across, float *down);
    /* Asks each pair of neighbours to differ by the mean of their slopes. The rows are above, here
     * and below, and the middle one of `across` has one more value on either side. */
    void (*equation)(const float *const across[3], const float *const down[3], int count,
                     int32_t *stencils, float *source);
};

DECLARE_KERNELS(integrate);

#endif
