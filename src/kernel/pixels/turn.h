/* Mirroring and transposing pixels of any integer format. */
#ifndef KERNEL_PIXELS_TURN_H
#define KERNEL_PIXELS_TURN_H

#include "kernel/kernel.h"

enum {
    /* A transposition goes down strips of this many rows, to use each cache line whole. */
    TURN_TILE = 32
};

/* Any of the eight ways to lay a picture down. The reversals come first. */
struct orientation {
    bool reverse_columns, reverse_rows, transpose;
};

/* What becomes of red and green on the way, in a format that starts with them. The exchange comes
 * first. */
struct swizzle {
    bool exchange, invert_red, invert_green;
};

struct turn_kernels {
    /* Fills `to` with the part of the turned picture that starts at (x, y). The formats match. */
    void (*turn)(wick_view from, struct orientation orientation, struct swizzle swizzle, int x,
                 int y, wick_view to);
};

DECLARE_KERNELS(turn);

#endif
