#include "codec/gif/lzw.h"

#include "codec/bytes.h"

#include <string.h>

enum {
    MAX_CODE_BITS = 12,
    MAX_CODES = 1 << MAX_CODE_BITS,
    HASH_BITS = 14,
    HASH_SLOTS = 1 << HASH_BITS
};

size_t lzw_bound(size_t pixels)
{
    /* At worst each pixel is one code of 12 bits, and the rest is for clear codes. */
    return pixels * 3 / 2 + pixels / 1024 + 32;
}

/* For up to 32 bits. */
static inline void put_bits(struct lzw_bits *bits, uint32_t value, int count)
{
    bits->pending |= (uint64_t)value << bits->pending_count;
    bits->pending_count += count;
    if (bits->pending_count < 32)
        return;
    put_little_endian(bits->bytes + bits->count, 4, (uint32_t)bits->pending);
    bits->count += 4;
    bits->pending >>= 32;
    bits->pending_count -= 32;
}

/* Compresses until the dictionary is full or the indices end, and returns where it stopped. It
 * gives the width of the code that must follow, which is a clear code or the end code. */
static const uint8_t *fill_dictionary(const uint8_t *next, const uint8_t *end, int index_bits,
                                      struct lzw_bits *to, int *width)
{
    /* A slot holds a string, as its prefix's code and its last index, and then its own code. */
    uint32_t slots[HASH_SLOTS];
    memset(slots, 0, sizeof slots);
    struct lzw_bits bits = *to;
    int code_bits = index_bits + 1;
    for (uint32_t code = (1u << index_bits) + 2; next < end && code < MAX_CODES; code++) {
        uint32_t prefix = *next++;
        for (; next < end; next++) {
            const uint32_t string = prefix << 8 | *next;
            uint32_t slot = prefix << 2 ^ *next * 0x9e3779b1u >> (32 - HASH_BITS);
            while (slots[slot] >> MAX_CODE_BITS != string && slots[slot])
                slot = (slot + 1) % HASH_SLOTS;
            if (!slots[slot]) {
                slots[slot] = string << MAX_CODE_BITS | code;
                break;
            }
            prefix = slots[slot] % MAX_CODES;
        }
        put_bits(&bits, prefix, code_bits);
        code_bits += code == 1u << code_bits;
    }
    *to = bits;
    *width = code_bits;
    return next;
}

void lzw_compress(const uint8_t *indices, size_t count, int index_bits, bool first, bool last,
                  struct lzw_bits *bits)
{
    const uint32_t clear_code = 1u << index_bits, end_code = clear_code + 1;
    int width = index_bits + 1;
    if (first)
        put_bits(bits, clear_code, width);
    for (const uint8_t *next = indices, *end = indices + count; next < end;) {
        next = fill_dictionary(next, end, index_bits, bits, &width);
        put_bits(bits, last && next == end ? end_code : clear_code, width);
    }
}

void lzw_join(struct lzw_bits *bits, const struct lzw_bits *next)
{
    for (size_t at = 0; at < next->count; at += 4)
        put_bits(bits, get_little_endian(next->bytes + at, 4), 32);
    put_bits(bits, (uint32_t)next->pending, next->pending_count);
}

void lzw_flush(struct lzw_bits *bits)
{
    put_little_endian(bits->bytes + bits->count, 4, (uint32_t)bits->pending);
    *bits = (struct lzw_bits){bits->bytes, bits->count + (size_t)(bits->pending_count + 7) / 8};
}
