/* Hashes for tables and for noticing changes. They are never stored, so they may change. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>

static inline uint64_t hash_add(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline uint64_t hash_text(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++)
        hash = hash_add(hash, (uint8_t)*text);
    return hash;
}

/* A slot of a table with 2 to the power `bits` of them, for a colour in any packing. */
static inline uint32_t hash_color(uint32_t color, int bits)
{
    return color * 0x9e3779b1U >> (32 - bits);
}

#endif
