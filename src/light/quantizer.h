/* A palette made ready for the kernel, with a memo for each thread. */
#ifndef LIGHT_QUANTIZER_H
#define LIGHT_QUANTIZER_H

#include "kernel/light/span.h"

struct snapper;

/* NULL when memory runs out. `size` is the picture's, which the memos are cut to. */
struct snapper *snapper_create(wick_context *context, const wick_style *style, wick_size size);
void snapper_free(struct snapper *snapper);

/* Turns each pixel of the span's picture into a colour of the palette. */
void snapper_snap(struct snapper *snapper, struct span *span, struct range range, bool has_alpha,
                  int slot);

#endif
