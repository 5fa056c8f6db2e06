/* From the maps to a span's surface. `pixels` is the one at the range's first column. */
#ifndef KERNEL_LIGHT_SURFACE_H
#define KERNEL_LIGHT_SURFACE_H

#include "kernel/light/span.h"

struct surface_kernels {
    void (*fill)(float *to, struct range range, float value);
    void (*scale)(float *values, struct range range, float factor);
    /* One of red, green and blue, with `full` for the largest sample. */
    void (*load_channel)(wick_format format, const uint8_t *pixels, struct range range, int channel,
                         float full, float *to);
    /* Unit length, with y down the image. */
    void (*load_normals)(wick_format format, const uint8_t *pixels, struct range range,
                         bool green_down, struct span *span);
    /* 1 or 0. Returns a range, in whole MAX_LANES, outside which all is 0. */
    struct range (*load_stencil)(wick_format format, const uint8_t *pixels, struct range range,
                                 bool alpha_cuts, struct span *span);
    /* `camera` is relative to the span's column 0. */
    void (*face_camera)(struct span *span, struct range range, const float camera[3]);
};

DECLARE_KERNELS(surface);

#endif
