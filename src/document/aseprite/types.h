/* The small types of Aseprite's file format, by the names in its specification. */
#ifndef DOCUMENT_ASEPRITE_TYPES_H
#define DOCUMENT_ASEPRITE_TYPES_H

#include "codec/cursor.h"

static inline int take_byte(struct cursor *cursor)
{
    return (int)take_little_endian(cursor, 1);
}

static inline int take_word(struct cursor *cursor)
{
    return (int)take_little_endian(cursor, 2);
}

static inline int take_short(struct cursor *cursor)
{
    return (int16_t)take_word(cursor);
}

static inline struct cursor take_string(struct cursor *cursor)
{
    return take_bytes(cursor, (size_t)take_word(cursor));
}

#endif
