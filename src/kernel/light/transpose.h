/* Turning the rows of a shadow's planes into columns. It moves 16 bytes at a time, where
 * kernel/pixels/turn.h, which takes any format, gives each pixel a lane. */
#ifndef KERNEL_LIGHT_TRANSPOSE_H
#define KERNEL_LIGHT_TRANSPOSE_H

#include "kernel/kernel.h"

/* `width` and `height` are those of `from`, and strides count values. */
struct transpose_kernels {
    void (*bytes)(const uint8_t *from, ptrdiff_t from_stride, int width, int height, uint8_t *to,
                  ptrdiff_t to_stride);
    void (*levels)(const uint16_t *from, ptrdiff_t from_stride, int width, int height, uint16_t *to,
                   ptrdiff_t to_stride);
};

DECLARE_KERNELS(transpose);

#endif
