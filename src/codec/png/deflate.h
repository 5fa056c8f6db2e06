/* Filters and compresses a band of rows into a piece of a PNG's deflate stream. The pieces can be
 * made in any order, on any threads, and join into one stream. */
#ifndef CODEC_PNG_DEFLATE_H
#define CODEC_PNG_DEFLATE_H

#include "wick.h"

/* Both views are in file order, with FILTER_SLACK around them. */
struct packer_band {
    wick_view rows;
    wick_view above; /* the band before; zeroed for the first */
    bool last;
    bool indexed;
    wick_compress compress;
};

struct piece {
    uint8_t *bytes; /* room for piece_capacity() */
    size_t count;
    size_t unpacked_count;
    uint32_t checksum; /* Adler-32 of the unpacked bytes */
};

size_t piece_capacity(size_t row_bytes, int rows);

/* One thread's working memory, for bands up to that size. For memory_free; may be NULL. */
struct packer *packer_create(wick_context *context, size_t row_bytes, int rows);
/* False when memory runs out. */
bool packer_pack(struct packer *packer, const struct packer_band *band, struct piece *piece);

#endif
