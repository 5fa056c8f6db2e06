/* Smoothing away the steps that a light's separate samples leave in a wide penumbra. */
#ifndef KERNEL_LIGHT_PENUMBRA_H
#define KERNEL_LIGHT_PENUMBRA_H

#include "kernel/kernel.h"

struct penumbra_kernels {
    /* Averages each of `count` values with the two that are `apart` bytes from it, if both are
     * within `tolerance` of it. So an even gradient stays as it is, and so does any edge or narrow
     * penumbra. 0 and 255 never change. Reads on to a whole vector. */
    void (*smooth)(const uint8_t *from, ptrdiff_t apart, int tolerance, int count, uint8_t *to);
};

DECLARE_KERNELS(penumbra);

#endif
