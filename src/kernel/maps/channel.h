/* Changes to one channel: a plane of 0..1, with room for `count` rounded up to MAX_LANES. */
#ifndef KERNEL_MAPS_CHANNEL_H
#define KERNEL_MAPS_CHANNEL_H

#include "kernel/kernel.h"

struct channel_kernels {
    void (*invert)(float *plane, int count);
    /* To 1 from a half up, and to 0 under that or where `coverage`, which may be NULL, is 0. */
    void (*threshold)(float *plane, const float *coverage, int count);
};

DECLARE_KERNELS(channel);

#endif
