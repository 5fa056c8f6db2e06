/* From rows of pixels to the bytes that a PNG compresses. */
#ifndef KERNEL_CODEC_FILTER_H
#define KERNEL_CODEC_FILTER_H

#include "kernel/kernel.h"

enum {
    /* These kernels work in whole vectors, so they reach this many bytes past a buffer's ends. */
    FILTER_SLACK = MAX_LANES * 4
};

enum filter {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
    FILTER_COUNT
};

struct filter_kernels {
    /* Converts a row between the CPU's byte order and the file's, in which wide samples are
     * big-endian and BGRA is RGBA. It does nothing for any other format, and may work in place. */
    void (*swap_bytes)(wick_format format, const uint8_t *from, size_t bytes, uint8_t *to);
    /* Writes the number of the filter that leaves the smallest differences, and then those.
     * `above` is NULL for the top row. Returns the sum of their sizes. */
    uint32_t (*filter_row)(const uint8_t *row, const uint8_t *above, size_t bytes,
                           size_t pixel_bytes, uint8_t *filtered);
};

DECLARE_KERNELS(filter);

#endif
