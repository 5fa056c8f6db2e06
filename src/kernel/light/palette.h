/* Quantizing a span's picture to a palette, by distance in Oklab. */
#ifndef KERNEL_LIGHT_PALETTE_H
#define KERNEL_LIGHT_PALETTE_H

#include "kernel/light/span.h"

/* Colours here are words with red in the low byte. */
struct swatches {
    int count;
    bool dither;
    /* Colours are looked up by their top six bits, so that even a photograph has few keys,
     * unless that would confuse two swatches. */
    bool coarse;
    const uint32_t *colors;
    float *lab[3]; /* each with room for `count` rounded up to MAX_LANES */
};

/* Searching is slow and pictures repeat their colours, so each thread remembers its matches. */
struct palette_entry {
    uint32_t key;   /* a colour with bit 24 set; 0 while the slot is free */
    uint32_t match; /* a colour; or to dither, two 12-bit indices and the second one's weight */
};

struct palette_cache {
    struct palette_entry *entries;
    int bits; /* there are 2 to this power */
};

struct palette_kernels {
    /* Fills in `lab` and `coarse`. `colors` too has room for a whole number of vectors. */
    void (*measure)(struct swatches *swatches);
    /* With `has_alpha`, fully transparent pixels turn black: an indexed PNG has one entry for them.
     */
    void (*quantize)(struct span *span, struct range range, const struct swatches *swatches,
                     struct palette_cache cache, bool has_alpha);
};

DECLARE_KERNELS(palette);

#endif
