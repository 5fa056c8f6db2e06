/* GIF's LZW compression. Bands of a picture are compressed apart, each ending with a clear code, so
 * that threads can share the work and their results can be joined. giflib's encoder cannot do so.
 */
#ifndef CODEC_GIF_LZW_H
#define CODEC_GIF_LZW_H

#include "wick.h"

/* Codes, packed from the lowest bit of each byte up. Start it as {bytes}. */
struct lzw_bits {
    uint8_t *bytes;
    size_t count;     /* of whole bytes */
    uint64_t pending; /* the bits after those */
    int pending_count;
};

/* The room that a band of so many pixels needs, alone or joined to others. */
size_t lzw_bound(size_t pixels);
/* Compresses at least one index. Each is below 2 to the power `index_bits`, which is from 2 to 8.
 */
void lzw_compress(const uint8_t *indices, size_t count, int index_bits, bool first, bool last,
                  struct lzw_bits *bits);
void lzw_join(struct lzw_bits *bits, const struct lzw_bits *next);
/* Pads the last byte. */
void lzw_flush(struct lzw_bits *bits);

#endif
