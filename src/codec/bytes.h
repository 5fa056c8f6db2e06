/* Numbers as files store them. */
#ifndef CODEC_BYTES_H
#define CODEC_BYTES_H

#include <stdint.h>

static inline uint32_t get_little_endian(const uint8_t *from, int bytes)
{
    uint32_t value = 0;
    while (bytes-- > 0)
        value = value << 8 | from[bytes];
    return value;
}

static inline uint32_t get_big_endian(const uint8_t *from, int bytes)
{
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value = value << 8 | from[i];
    return value;
}

static inline void put_little_endian(uint8_t *to, int bytes, uint32_t value)
{
    for (int i = 0; i < bytes; i++, value >>= 8)
        to[i] = (uint8_t)value;
}

static inline void put_big_endian(uint8_t *to, int bytes, uint32_t value)
{
    for (; bytes-- > 0; value >>= 8)
        to[bytes] = (uint8_t)value;
}

#endif
