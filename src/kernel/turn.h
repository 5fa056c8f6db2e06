/* Mirroring and transposing pixels of any integer format. */
#ifndef KERNEL_TURN_H
#define KERNEL_TURN_H

#include "kernel/kernel.h"

enum {
    /* Pixels move in squares of this side, so strips of this height suit best. */
    TURN_TILE = 32
};

/* Any of the eight ways to lay a picture down. The reversals come first. */
struct orientation {
    bool reverse_columns, reverse_rows, transpose;
};

struct turn_kernels {
    /* Fills `to` with the part of the turned picture that starts at (x, y). The formats match. */
    void (*turn)(wick_view from, struct orientation orientation, int x, int y, wick_view to);
};

DECLARE_KERNELS(turn);

#endif
