/* Softening a hard shadow by a blur whose width changes from pixel to pixel. The filter is
 * recursive, so every width costs the same. */
#ifndef KERNEL_PENUMBRA_H
#define KERNEL_PENUMBRA_H

#include "kernel/kernel.h"

enum {
    /* A hidden pixel's code is the square root of its penumbra's radius, times this. */
    PENUMBRA_CODES_PER_ROOT = 12,
    PENUMBRA_LIT = 255,
    /* The lines of pixels that are blurred side by side. */
    STRIP_LINES = 32
};

/* One pixel of each line. */
struct strip_pixels {
    _Alignas(64) float seen[STRIP_LINES];
    float width[STRIP_LINES]; /* the penumbra's radius */
    float link[STRIP_LINES];  /* 0..1: how freely light passes to the pixel before */
};

/* Pixel i of line n is at `i * stride + n` in each plane, all STRIP_LINES of which can be read. */
struct penumbra_strip {
    int length;
    const uint16_t *levels;
    ptrdiff_t level_stride;
    float level_height; /* in pixels */
    /* In: the codes of the hard shadow. */
    const uint8_t *codes;
    /* The first pass writes these, and the second reads them and writes `seen` again. */
    uint8_t *seen, *widths;
    ptrdiff_t stride;
    bool first_pass;
};

struct penumbra_kernels {
    /* `scratch` has room for the strip's length. */
    void (*blur)(const struct penumbra_strip *strip, struct strip_pixels *scratch);
};

DECLARE_KERNELS(penumbra);

#endif
