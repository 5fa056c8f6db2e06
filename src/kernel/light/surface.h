/* From the maps to a span's surface. `pixels` is the one at the range's first column. */
#ifndef KERNEL_LIGHT_SURFACE_H
#define KERNEL_LIGHT_SURFACE_H

#include "kernel/light/span.h"

/* How one channel of a map becomes a plane. */
struct channel_use {
    int channel;        /* red, green or blue, from 0 */
    float full;         /* what the largest sample stands for */
    float transparent;  /* what a fully transparent pixel stands for */
    bool alpha_is_data; /* as in a packed map, where no pixel counts as transparent */
};

struct surface_kernels {
    void (*fill)(float *to, struct range range, float value);
    /* The grey or the luma, times `scale`. Fully transparent pixels are at 0. */
    void (*load_height)(wick_format format, const uint8_t *pixels, struct range range, float scale,
                        float *to);
    void (*load_channel)(wick_format format, const uint8_t *pixels, struct range range,
                         struct channel_use use, float *to);
    /* Unit length, with y down the image. A transparent pixel that holds no normal is flat. */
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
