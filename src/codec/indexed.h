/* The colours of an indexed PNG. */
#ifndef CODEC_INDEXED_H
#define CODEC_INDEXED_H

#include "codec/info.h"
#include "kernel/codec/indexed.h"

/* Whether an indexed PNG can have that format's samples. */
bool color_index_suits(wick_format format);
/* These are false if there are too many colours. Where there is room, the index starts with the
 * info's table, or else with its palette. */
bool color_index_of_picture(wick_context *context, struct color_index *index,
                            const struct image_info *info, wick_view picture);
/* Keeps apart the colours that are hidden under an alpha of 0. */
bool color_index_exactly(wick_context *context, struct color_index *index, wick_view picture);
/* For any picture in the palette's colours whose pixels are opaque, clear, or have an alpha that
 * this one has. */
bool color_index_of_alphas(wick_context *context, struct color_index *index,
                           const struct image_info *info, wick_view picture);

#endif
