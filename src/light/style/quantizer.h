/* A palette made ready for the kernel, with a cache for each thread. */
#ifndef LIGHT_STYLE_QUANTIZER_H
#define LIGHT_STYLE_QUANTIZER_H

#include "kernel/light/span.h"

struct quantizer;

/* NULL when memory runs out. `size` is the picture's, which the caches are cut to. */
struct quantizer *quantizer_create(wick_context *context, const wick_style *style, wick_size size);
void quantizer_free(struct quantizer *quantizer);

/* Turns each pixel of the span's picture into a colour of the palette. */
void quantizer_apply(struct quantizer *quantizer, struct span *span, struct range range,
                     bool has_alpha, int slot);

#endif
