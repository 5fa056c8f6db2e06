/* Smoothing away the steps that a light's separate samples leave in a wide penumbra. */
#ifndef KERNEL_LIGHT_PENUMBRA_H
#define KERNEL_LIGHT_PENUMBRA_H

#include "kernel/kernel.h"

/* The most that three values in a line may differ, in levels. Smoothing fades out from half these.
 */
struct smoothing_limits {
    float slope; /* between the middle one and either of the others */
    float bend;  /* between the two slopes */
};

struct penumbra_kernels {
    /* Averages each of `count` values with the two that are `apart` bytes from it, if the three are
     * within the limits. So an even gradient stays as it is, and so does any edge or fine detail.
     * 0 and 255 never change. Reads on to a whole vector. */
    void (*smooth)(const uint8_t *from, ptrdiff_t apart, struct smoothing_limits limits, int count,
                   uint8_t *to);
};

DECLARE_KERNELS(penumbra);

#endif
