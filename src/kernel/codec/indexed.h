/* Between rows of palette indices and rows of RGB8, RGBA8 or BGRA8. */
#ifndef KERNEL_CODEC_INDEXED_H
#define KERNEL_CODEC_INDEXED_H

#include "kernel/kernel.h"

enum {
    INDEX_MAX_COLORS = 256,
    INDEX_HASH_BITS = 12
};

/* From indices to red, green, blue and alpha. */
struct color_table {
    uint8_t colors[INDEX_MAX_COLORS][4];
    int first, count; /* the indices in use are from `first`, and below `count` */
};

/* From colours to indices. It starts zeroed. */
struct color_index {
    int count;
    bool exact;                      /* or else all that is fully transparent is one colour */
    const struct color_table *table; /* if not NULL, the first colours are to be written as these */
    uint32_t colors[INDEX_MAX_COLORS];     /* red in the low byte, alpha in the high one */
    uint16_t places[1 << INDEX_HASH_BITS]; /* a hash table of indices plus 1 */
};

struct indexed_kernels {
    /* The row starts with an index a pixel, and gets their colours in that place, as RGB8 or RGBA8.
     * Returns an index that is not in the table, or else -1. */
    int (*expand)(const struct color_table *table, wick_format format, uint8_t *row, int width);
    /* Adds the colours that are new, from the left. False if there is no room. */
    bool (*add)(struct color_index *index, wick_format format, const uint8_t *row, int width);
    /* False if a colour is not in the index. */
    bool (*look_up)(const struct color_index *index, wick_format format, const uint8_t *row,
                    int width, uint8_t *indices);
};

DECLARE_KERNELS(indexed);

#endif
