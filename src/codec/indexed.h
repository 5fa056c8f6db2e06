/* The colours of an indexed PNG. */
#ifndef CODEC_INDEXED_H
#define CODEC_INDEXED_H

#include "kernel/codec/indexed.h"

/* Whether an indexed PNG can have that format's samples. */
bool color_index_suits(wick_format format);
/* Both are false if there are too many colours. The palette keeps its order where there is room. */
bool color_index_of_picture(wick_context *context, struct color_index *index, wick_palette palette,
                            wick_view picture);
/* For any picture in the palette's colours that has the alpha of this one. */
bool color_index_of_alphas(wick_context *context, struct color_index *index, wick_palette palette,
                           wick_view picture);

#endif
