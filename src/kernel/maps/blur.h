/* Weighted sums of slopes. */
#ifndef KERNEL_MAPS_BLUR_H
#define KERNEL_MAPS_BLUR_H

#include "kernel/maps/slope.h"

enum {
    COARSE_TAPS = 14
};

/* The coarse rows that one row of a picture is scattered into and gathered from. */
struct coarse_taps {
    float *rows[COARSE_TAPS];
    const float *weights;
    ptrdiff_t pitch;
};

struct blur_kernels {
    /* taps[i] weights what lies i * step floats before, and after. `to` may be a row of taps. */
    void (*convolve)(const float *from, ptrdiff_t step, const float *taps, int radius, int count,
                     float *to);
    void (*scatter)(struct slopes from, int count, const struct coarse_taps *coarse);
    void (*gather)(const struct coarse_taps *coarse, int count, struct slopes to);
    /* Turns sums into means. `alpha` may be NULL; where it is 0 there is no pixel. */
    void (*divide)(struct slopes sums, int count, const float *alpha, struct slopes means);
};

DECLARE_KERNELS(blur);

#endif
