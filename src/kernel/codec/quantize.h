/* The inner loops of reducing a picture to a palette. Colours are words with red in the low byte.
 */
#ifndef KERNEL_CODEC_QUANTIZE_H
#define KERNEL_CODEC_QUANTIZE_H

#include "kernel/codec/indexed.h"

/* Red, green and blue from 0 to 255. Spare entries repeat the first, and so are never chosen. */
struct palette_planes {
    float samples[3][INDEX_MAX_COLORS];
};

/* Two palette entries that together stand for a colour. */
struct color_mix {
    uint8_t nearest, other;
    uint8_t amount; /* how many pixels in 256 take `other` */
};

enum alpha_kinds {
    ALPHA_TRANSPARENT = 1, /* under a half */
    ALPHA_TRANSLUCENT = 2  /* neither 0 nor full */
};

struct quantize_kernels {
    /* Makes each colour opaque, or else 0. Returns the alpha_kinds that it met. */
    unsigned (*threshold_alpha)(uint32_t *colors, int count);
    int (*nearest)(const struct palette_planes *palette, uint32_t color);
    /* Finds the mix with the least of: the squared error of its mean, plus `noise_weight` times its
     * variance. A weight of 0 dithers fully, and one near 1 hardly at all. */
    struct color_mix (*mix)(const struct palette_planes *palette, uint32_t color,
                            float noise_weight);
};

DECLARE_KERNELS(quantize);

#endif
