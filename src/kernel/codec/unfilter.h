/* From the bytes that a PNG inflates to, back to rows of samples. */
#ifndef KERNEL_CODEC_UNFILTER_H
#define KERNEL_CODEC_UNFILTER_H

#include "kernel/codec/filter.h"

enum {
    UNFILTER_ROWS = MAX_LANES,
    /* `unfilter` reaches this far before and after each row. */
    UNFILTER_SLACK = 256
};

/* Both buffers have room for UNFILTER_ROWS rows, whatever `count` is. */
struct unfilter_rows {
    const uint8_t *from; /* each row is its filter's number and then `row_bytes` bytes */
    uint8_t *to;         /* the row before this holds the row above the first */
    ptrdiff_t to_stride;
    int count, row_bytes, pixel_bytes;
};

struct unfilter_kernels {
    void (*unfilter)(const struct unfilter_rows *rows);
    /* Gives each sample of 1, 2 or 4 bits a byte, and multiplies it by `scale`. It reaches
     * UNFILTER_SLACK past the end of both rows. */
    void (*unpack)(const uint8_t *from, int width, int depth, uint32_t scale, uint8_t *to);
    /* The row starts with pixels that lack the alpha of `format`, and gets it in place: 0 for those
     * whose bytes equal `key`, and otherwise opaque. */
    void (*add_alpha)(wick_format format, uint64_t key, uint8_t *row, int width);
};

DECLARE_KERNELS(unfilter);

#endif
