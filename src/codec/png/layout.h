/* Chooses how a PNG stores its pixels. */
#ifndef CODEC_PNG_LAYOUT_H
#define CODEC_PNG_LAYOUT_H

#include "codec/png/deflate.h"

/* Finds the layout that gives the smallest file without losing anything: indexed, grey or without
 * alpha where the pixels allow it, and filtered or not. A palette that `layout` already has
 * stays. False when memory runs out. */
bool png_smallest_layout(const struct encoder *encoder, wick_view whole, struct png_layout *layout);
/* Makes the layout indexed, if a palette can hold exactly these pixels. */
bool png_index_exactly(wick_context *context, wick_view whole, struct png_layout *layout);

#endif
