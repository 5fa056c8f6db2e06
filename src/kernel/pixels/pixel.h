/* Rows of packed pixels to planes of floats, and back. */
#ifndef KERNEL_PIXELS_PIXEL_H
#define KERNEL_PIXELS_PIXEL_H

#include "kernel/kernel.h"

/* Planes are red, green, blue and alpha, 0..1, with room for `count` rounded up to MAX_LANES.
 * Exactly `count` pixels are read or written. */
struct pixel_kernels {
    /* Skips a NULL plane. Grey fills all three colours, and missing alpha is 1. */
    void (*load)(wick_format format, const uint8_t *pixels, int count, float *const planes[4]);
    /* The grey value, or the luma of a colour. */
    void (*load_luma)(wick_format format, const uint8_t *pixels, int count, float *plane);
    /* Clamps and rounds. A NULL plane stands for 1, and a grey format takes red. */
    void (*store)(wick_format format, uint8_t *pixels, int count, const float *const planes[4]);
};

DECLARE_KERNELS(pixel);

#endif
