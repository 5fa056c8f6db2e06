/* Palettes, from the files that artists keep them in. */
#ifndef DOCUMENT_PALETTE_PALETTE_H
#define DOCUMENT_PALETTE_PALETTE_H

#include "wick.h"

extern const wick_palette palette_ega;

/* Reads a palette file, or the colours of an image. Fully transparent colours are left out, and
 * each other is kept once, in the order of its first appearance. */
wick_status palette_read(wick_context *context, const char *path, wick_palette *palette,
                         wick_report *report);
/* Takes a zeroed palette too. */
void palette_free(wick_context *context, wick_palette palette);

enum {
    PALETTE_TRANSPARENT = 1 << 24
};

/* A pixel as 0xrrggbb, plus PALETTE_TRANSPARENT if its alpha is 0. */
int palette_color_at(wick_view view, int x, int y);

#endif
