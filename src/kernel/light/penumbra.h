/* Softening a hard shadow by a blur whose width changes from pixel to pixel. The filter is
 * recursive, so every width costs the same. It runs along rows and then along columns. */
#ifndef KERNEL_LIGHT_PENUMBRA_H
#define KERNEL_LIGHT_PENUMBRA_H

#include "kernel/kernel.h"

enum {
    /* A hidden pixel's code is the square root of its penumbra's radius, times this. */
    PENUMBRA_CODES_PER_ROOT = 8,
    PENUMBRA_WIDEST = 127,
    /* Added to the code of a lit pixel, which takes its radius from the shadows around it. */
    PENUMBRA_BORROWED = 128,
    PENUMBRA_LIT = 255,
    /* The lines of pixels that are blurred side by side. */
    STRIP_LINES = 32
};

/* One pixel of each line. */
struct strip_pixels {
    _Alignas(64) float seen[STRIP_LINES];
    union {
        float radius[STRIP_LINES];
        float feedback[STRIP_LINES]; /* 0..1: the share of the pixel before */
    };
};

/* The same in bytes, which is how they come and go. */
struct strip_bytes {
    uint8_t seen[STRIP_LINES], codes[STRIP_LINES];
};

struct penumbra_strip {
    int length;
    /* Pixel i of line n is at `i * level_stride + n`. All STRIP_LINES can be read. */
    const uint16_t *levels;
    ptrdiff_t level_stride;
    float level_height; /* in pixels */
    float spread;       /* the standard deviation of one run of the filter, in radii */
    bool hard;          /* there is no `seen` yet, and the codes are those of the sweep */
    /* Each has room for the length. */
    struct strip_bytes *bytes;
    struct strip_pixels *scratch;
};

struct penumbra_kernels {
    /* Changes the strip's bytes. */
    void (*blur)(const struct penumbra_strip *strip);
};

DECLARE_KERNELS(penumbra);

#endif
