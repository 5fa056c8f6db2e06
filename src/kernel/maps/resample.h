/* Weighted sums of vectors, for resizing. A row of any length is an array of spans. */
#ifndef KERNEL_MAPS_RESAMPLE_H
#define KERNEL_MAPS_RESAMPLE_H

#include "kernel/maps/vectors.h"

/* Tap t of output i is at [t * stride + i] in both arrays, and `stride` is a multiple of MAX_LANES.
 */
struct taps {
    int count, stride;
    int32_t *places;
    float *weights;
};

/* What `gather` takes as the place of a row's pixel. */
static inline int32_t place_in_row(int x)
{
    return x / SPAN * (int)(sizeof(struct vector_span) / sizeof(float)) + x % SPAN;
}

struct resample_kernels {
    void (*premultiply)(struct vector_span *span, int count);
    /* With `first`, what `sum` held is ignored. */
    void (*add)(struct vector_span *sum, const struct vector_span *span, int count, float weight,
                bool first);
    /* Sums the taps of `count` outputs, from output `start` on. */
    void (*gather)(struct vector_span *sum, const struct vector_span *row, const struct taps *taps,
                   int start, int count);
    /* Takes alpha back out of the vectors, and the sum of the weights out of alpha. */
    void (*finish)(struct vector_span *sum, int count, float total_weight);
};

DECLARE_KERNELS(resample);

#endif
