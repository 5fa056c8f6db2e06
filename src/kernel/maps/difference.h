/* How far the pixels of two images are apart. */
#ifndef KERNEL_MAPS_DIFFERENCE_H
#define KERNEL_MAPS_DIFFERENCE_H

#include "kernel/kernel.h"

/* Red, green, blue and alpha, as pixel_kernels loads them. */
struct color_span {
    float channels[4][SPAN];
};

struct distance {
    float samples; /* the largest difference between two samples, in 65,535ths */
    float chord;   /* between the unit normals: twice the sine of half their angle */
};

struct difference_kernels {
    /* Sets each of `differs` to -1 where the pixels are further apart than `allowed`, and else to
     * 0, and returns how many are. It raises `worst` to cover them. If a chord is allowed, that
     * is the limit for red, green and blue. The colour of a transparent pixel never counts. */
    int (*compare)(const struct color_span *a, const struct color_span *b, int count,
                   struct distance allowed, struct distance *worst, int32_t *differs);
};

DECLARE_KERNELS(difference);

#endif
