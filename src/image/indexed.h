/* The colours of an indexed PNG. All that is fully transparent counts as one colour. */
#ifndef IMAGE_INDEXED_H
#define IMAGE_INDEXED_H

#include "wick.h"

enum {
    INDEX_MAX_COLORS = 256,
    INDEX_HASH_BITS = 12
};

struct color_index {
    int count;
    uint32_t colors[INDEX_MAX_COLORS];     /* red in the low byte, alpha in the high one */
    uint16_t places[1 << INDEX_HASH_BITS]; /* a hash table of indices plus 1 */
};

/* Whether an indexed PNG can have that format's samples. */
bool color_index_suits(wick_format format);
/* Both are false if there are too many colours. The palette keeps its order where there is room. */
bool color_index_of_picture(struct color_index *index, wick_palette palette, wick_view picture);
/* For any picture in the palette's colours that has the alpha of this one. */
bool color_index_of_alphas(struct color_index *index, wick_palette palette, wick_view picture);
/* False if a pixel's colour is not in the index. */
bool color_index_apply(const struct color_index *index, wick_view picture, wick_view indices);

#endif
