/* Weighted sums of slopes. */
#ifndef KERNEL_MAPS_BLUR_H
#define KERNEL_MAPS_BLUR_H

#include "kernel/maps/slope.h"

enum {
    BLUR_LINKS = 14
};

/* The coarse rows that one row of a picture gives to and takes from. They share one pitch. */
struct blur_links {
    float *rows[BLUR_LINKS];
    const float *weights;
    ptrdiff_t pitch;
};

struct blur_kernels {
    /* taps[i] weights what lies i * step floats before, and after. `to` may be a row of taps. */
    void (*convolve)(const float *from, ptrdiff_t step, const float *taps, int radius, int count,
                     float *to);
    void (*give)(struct slopes from, int count, const struct blur_links *links);
    void (*take)(const struct blur_links *links, int count, struct slopes to);
    /* Turns sums into means. `alpha` may be NULL; where it is 0 there is no pixel. */
    void (*divide)(struct slopes sums, int count, const float *alpha, struct slopes means);
};

DECLARE_KERNELS(blur);

#endif
