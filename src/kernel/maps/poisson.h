/* The steps of a Poisson solver, a row at a time. Rows have room for `count` rounded up to
 * MAX_LANES.
 *
 * The equation is A v = source. At each pixel, A v is the sum over its four neighbours of
 * weight * (v - neighbour), plus (ground + screening) * v. A pixel's four weights and its ground
 * are packed into one word, its stencil. A stencil of 0 marks a pixel outside the domain. */
#ifndef KERNEL_MAPS_POISSON_H
#define KERNEL_MAPS_POISSON_H

#include "kernel/kernel.h"

/* Where each part of a stencil starts. */
enum stencil_field {
    STENCIL_LEFT = 0,
    STENCIL_RIGHT = 6,
    STENCIL_UP = 12,
    STENCIL_DOWN = 18,
    STENCIL_GROUND = 24
};

enum {
    STENCIL_WEIGHT_MASK = 63,
    STENCIL_WEIGHT_ONE = 32, /* the greatest weight */
    STENCIL_GROUND_ONE = 16,
    /* A pixel that is fully joined to all four neighbours. */
    STENCIL_INTERIOR = STENCIL_WEIGHT_ONE * (1 << STENCIL_LEFT | 1 << STENCIL_RIGHT |
                                             1 << STENCIL_UP | 1 << STENCIL_DOWN)
};

struct poisson_row {
    const int32_t *stencils; /* 0 past `count` */
    const float *values[3];  /* above, here and below; the middle one has a value on either side */
    const float *source;
    int count;
    float screening;
};

struct value_range {
    float low, high;
};

struct poisson_kernels {
    /* One Jacobi step, damped by `factor`. */
    void (*relax)(const struct poisson_row *row, float factor, float *to);
    /* source + factor * A v. `to` may be the source. */
    void (*apply)(const struct poisson_row *row, float factor, float *to);
    /* a + factor * b. `to` may be either. */
    void (*add_scaled)(const float *a, float factor, const float *b, int count, float *to);
    /* The products past `count`, up to a whole vector, must be 0. */
    double (*dot)(const float *a, const float *b, int count);

    /* Between a grid and one of half its size. `count` is the finer grid's width. */
    void (*coarsen_stencils)(const int32_t *upper, const int32_t *lower, int count, int32_t *to);
    void (*coarsen_values)(const float *upper, const float *lower, int count, float *to);
    void (*add_coarse)(const float *fine, const float *coarse, int count, float *to);

    /* The first pixel from `x` on that is inside the domain, or outside it; or else `count`. */
    int (*find_pixel)(const int32_t *stencils, int x, int count, bool inside);
    struct value_range (*range)(const float *values, int count);
};

DECLARE_KERNELS(poisson);

#endif
