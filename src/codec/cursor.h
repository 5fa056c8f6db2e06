/* Reads bytes that lie in memory. Past their end it gives zeros and remembers that it overran, so
 * that a parser needs only one check after many reads. */
#ifndef CODEC_CURSOR_H
#define CODEC_CURSOR_H

#include "codec/bytes.h"

#include <stdbool.h>
#include <stddef.h>

/* Start it as {bytes, count}. */
struct cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
};

/* Returns a cursor over just those bytes. */
static inline struct cursor take_bytes(struct cursor *cursor, size_t count)
{
    cursor->overran |= count > cursor->left;
    const struct cursor part = {cursor->at, cursor->overran ? 0 : count, cursor->overran};
    cursor->at += part.left;
    cursor->left -= part.left;
    return part;
}

static inline uint32_t take_little_endian(struct cursor *cursor, int bytes)
{
    const struct cursor part = take_bytes(cursor, (size_t)bytes);
    return get_little_endian(part.at, (int)part.left);
}

static inline uint32_t take_big_endian(struct cursor *cursor, int bytes)
{
    const struct cursor part = take_bytes(cursor, (size_t)bytes);
    return get_big_endian(part.at, (int)part.left);
}

#endif
