/* Judges from a sample which of deflate's strategies suits some filtered rows. A search for repeats
 * takes up to ten times as long as the others, and gains nothing on a photo; without it, tiles and
 * pixel art come out many times too large. */
#ifndef CODEC_PNG_STRATEGY_H
#define CODEC_PNG_STRATEGY_H

#include <stddef.h>
#include <stdint.h>

enum strategy {
    STRATEGY_LITERALS, /* Huffman codes alone */
    STRATEGY_RUNS,     /* and runs of one byte */
    STRATEGY_FLAT,     /* the same, where little but runs is left */
    STRATEGY_MATCHES,  /* and the best repeats that a search can find */
    /* Among much noise, a shorter search does as well. */
    STRATEGY_SHORT_MATCHES,
    STRATEGY_LONG_MATCHES
};

/* Reads up to 8 bytes past `count`, which do not affect the result. `stride` is a row's bytes. */
enum strategy strategy_for_rows(const uint8_t *bytes, size_t count, size_t stride);

#endif
