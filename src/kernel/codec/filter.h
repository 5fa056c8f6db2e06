/* From rows of pixels to the bytes that a PNG compresses. */
#ifndef KERNEL_CODEC_FILTER_H
#define KERNEL_CODEC_FILTER_H

#include "kernel/kernel.h"

enum {
    /* These kernels work in whole vectors, so they reach this many bytes past a buffer's ends. */
    FILTER_SLACK = MAX_LANES * 4
};

struct filter_kernels {
    /* In place: wide samples become big-endian, and BGRA becomes RGBA. */
    void (*to_file_order)(wick_format format, uint8_t *pixels, size_t bytes);
    /* Writes the number of the filter that leaves the smallest differences, and then those.
     * `above` is NULL for the top row. */
    void (*filter_row)(const uint8_t *row, const uint8_t *above, size_t bytes, size_t pixel_bytes,
                       uint8_t *filtered);
};

DECLARE_KERNELS(filter);

#endif
