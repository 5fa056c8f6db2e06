/* Weighted sums of pixels, for resizing. A row of any length is an array of spans, of which the
 * first `planes` planes are in use. */
#ifndef KERNEL_MAPS_RESAMPLE_H
#define KERNEL_MAPS_RESAMPLE_H

#include "kernel/maps/vectors.h"

/* Tap t of output i is at [t * stride + i] in both arrays. `stride` is a multiple of MAX_LANES. */
struct taps {
    int count, stride;
    int32_t *offsets; /* from offset_in_row() */
    float *weights;
};

/* How many floats lie between the first pixel of a row and pixel `x`. */
static inline int32_t offset_in_row(int x)
{
    return x / SPAN * (int)(sizeof(struct vector_span) / sizeof(float)) + x % SPAN;
}

struct resample_kernels {
    /* Multiplies the other planes by alpha. A transparent pixel keeps a tiny weight, so that it
     * still counts where no visible pixel is near. */
    void (*premultiply)(struct vector_span *span, int planes, int count);
    void (*unpremultiply)(struct vector_span *span, int planes, int count);
    /* With `first`, what `sum` held is ignored. */
    void (*add)(struct vector_span *sum, const struct vector_span *span, int planes, int count,
                float weight, bool first);
    /* Sums the taps of `count` outputs, from output `start` on. */
    void (*gather)(struct vector_span *sum, const struct vector_span *row, int planes,
                   const struct taps *taps, int start, int count);
};

DECLARE_KERNELS(resample);

#endif
