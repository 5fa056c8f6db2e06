/* Turns a span's sums into its picture, by the steps below in their order. The
 * picture takes the place of span->diffuse. `pixels` is the one at the range's first column. */
#ifndef KERNEL_LIGHT_COMPOSE_H
#define KERNEL_LIGHT_COMPOSE_H

#include "kernel/light/span.h"

struct color_mode {
    bool linear; /* decode the colours from sRGB */
    bool white;  /* take only the alpha */
    bool has_specular;
};

struct compose_kernels {
    /* Cuts the brightness of `light`, times `factor` unless that is NULL, to whole steps. */
    void (*quantize_bands)(const struct span *span, struct range range, plane light[3],
                           const float *factor, float steps, bool dither);
    /* colour * diffuse + shine * specular, and the alpha. */
    void (*apply_color)(wick_format format, const uint8_t *pixels, struct range range,
                        struct color_mode mode, struct span *span);
    /* Adds colour * alpha, times `factor` unless that is NULL. */
    void (*add_emission)(wick_format format, const uint8_t *pixels, struct range range, bool linear,
                         const float *factor, struct span *span);
    /* Each pixel's brightest channel, or NO_VALUE where it is transparent or the stencil cuts. */
    void (*find_brightness)(struct span *span, struct range range, bool has_alpha, bool has_stencil,
                            float *brightness);
    /* The largest of a plane's values, or 0. */
    float (*largest)(const float *values, struct range range);
    /* Exposure, tone and the way back to sRGB. */
    void (*tonemap)(struct span *span, struct range range, float exposure, wick_tone tone,
                    bool linear);
    /* Rounds down, and clamps to 8..255. */
    void (*round_as_ags)(struct span *span, struct range range);
    /* Puts the colour map back wherever `mask` is 0. */
    void (*restore_color)(wick_format format, const uint8_t *pixels, struct range range,
                          const float *mask, struct span *span);
    /* Adds an ordered dither for rounding to multiples of `step`, which leaves those as they are.
     */
    void (*dither)(struct span *span, struct range range, float step);
    /* For the normal pass: the normals as a map stores them. */
    void (*show_normals)(struct span *span, struct range range);
};

DECLARE_KERNELS(compose);

#endif
