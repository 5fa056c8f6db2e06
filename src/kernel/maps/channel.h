/* Changes to one channel: a plane of 0..1, with room for `count` rounded up to MAX_LANES. */
#ifndef KERNEL_MAPS_CHANNEL_H
#define KERNEL_MAPS_CHANNEL_H

#include "kernel/kernel.h"

struct channel_kernels {
    void (*invert)(float *plane, int count);
    /* To 1 from a half up, and to 0 under that. */
    void (*threshold)(float *plane, int count);
    /* To `value` where `alpha` is 0. */
    void (*fill_hidden)(float *plane, const float *alpha, int count, float value);
    /* From black..white, on any scale, to 0..1 raised to 1 / gamma. */
    void (*levels)(float *plane, int count, float black, float white, float gamma);
    /* Whether red, green and blue agree in every visible pixel, apart from compression noise. */
    bool (*is_gray)(float *const rgba[4], int count);
};

DECLARE_KERNELS(channel);

#endif
