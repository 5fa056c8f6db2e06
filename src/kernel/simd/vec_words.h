/* Between packed pixels of 1, 2, 3, 4, 6 or 8 bytes and a pixel a lane. LANES pixels are read or
 * written, or `count` if that is fewer. `bytes` must be a constant. */
#ifndef KERNEL_SIMD_VEC_WORDS_H
#define KERNEL_SIMD_VEC_WORDS_H

#include "kernel/simd/vec_block.h"

/* A pixel's first four bytes, and the rest. Bytes that it does not have are zero. */
struct vwords {
    vuint low, high;
};

#if LANES == 4 && defined(X86)

/* SSE2 cannot shuffle bytes. */
INLINE uint64_t read_pixel_bytes(const uint8_t *from, int bytes)
{
    uint64_t pixel = 0;
#pragma GCC unroll 4
    for (int at = 0; at < bytes; at += 2) {
        uint16_t pair = from[at];
        if (at + 1 < bytes)
            memcpy(&pair, from + at, sizeof pair);
        pixel |= (uint64_t)pair << (8 * at);
    }
    return pixel;
}

INLINE struct vwords vec_load_odd_words(const uint8_t *from, int bytes)
{
    const ptrdiff_t step = bytes;
    const uint64_t a = read_pixel_bytes(from, bytes), b = read_pixel_bytes(from + step, bytes);
    const uint64_t c = read_pixel_bytes(from + 2 * step, bytes);
    const uint64_t d = read_pixel_bytes(from + 3 * step, bytes);
    return (struct vwords){
        {(uint32_t)a, (uint32_t)b, (uint32_t)c, (uint32_t)d},
        {(uint32_t)(a >> 32), (uint32_t)(b >> 32), (uint32_t)(c >> 32), (uint32_t)(d >> 32)}};
}

INLINE void vec_store_odd_words(uint8_t *to, int bytes, struct vwords words)
{
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        const uint64_t pixel = words.low[lane] | (uint64_t)words.high[lane] << 32;
        memcpy(to + (ptrdiff_t)lane * bytes, &pixel, (size_t)bytes);
    }
}

#else

/* Byte shuffles stay within blocks of 16 bytes, so pixels move in groups of four. */
typedef uint64_t vblock __attribute__((vector_size(BLOCK_BYTES)));

/* `bytes` is 4, 8, 12 or 16. */
INLINE vblock block_load(const uint8_t *from, int bytes)
{
    uint64_t first = 0, second = 0;
    if (bytes == 16) {
        vblock block;
        memcpy(&block, from, sizeof block);
        return block;
    }
    memcpy(&first, from, bytes == 4 ? 4 : 8);
    if (bytes == 12)
        memcpy(&second, from + 8, 4);
    return (vblock){first, second};
}

INLINE void block_store(uint8_t *to, int bytes, vblock block)
{
    const uint64_t first = block[0], second = block[1];
    if (bytes == 16) {
        memcpy(to, &block, sizeof block);
        return;
    }
    memcpy(to, &first, bytes == 4 ? 4 : 8);
    if (bytes == 12)
        memcpy(to + 8, &second, 4);
}

/* One block from every `step` bytes. */
INLINE vuint vec_load_blocks(const uint8_t *from, ptrdiff_t step, int bytes)
{
#if LANES == 4
    (void)step;
    return (vuint)block_load(from, bytes);
#else
    const __m256i front =
        _mm256_set_m128i((__m128i)block_load(from + step, bytes), (__m128i)block_load(from, bytes));
#if LANES == 8
    return (vuint)front;
#else
    const __m256i back = _mm256_set_m128i((__m128i)block_load(from + 3 * step, bytes),
                                          (__m128i)block_load(from + 2 * step, bytes));
    return (vuint)_mm512_inserti64x4(_mm512_castsi256_si512(front), back, 1);
#endif
#endif
}

INLINE void vec_store_blocks(uint8_t *to, ptrdiff_t step, int bytes, vuint value)
{
#if LANES == 4
    (void)step;
    block_store(to, bytes, (vblock)value);
#elif LANES == 8
    block_store(to, bytes, (vblock)_mm256_castsi256_si128((__m256i)value));
    block_store(to + step, bytes, (vblock)_mm256_extracti128_si256((__m256i)value, 1));
#else
    block_store(to, bytes, (vblock)_mm512_castsi512_si128((__m512i)value));
    block_store(to + step, bytes, (vblock)_mm512_extracti32x4_epi32((__m512i)value, 1));
    block_store(to + 2 * step, bytes, (vblock)_mm512_extracti32x4_epi32((__m512i)value, 2));
    block_store(to + 3 * step, bytes, (vblock)_mm512_extracti32x4_epi32((__m512i)value, 3));
#endif
}

/* In each block, byte i becomes byte pattern[i], or zero for NO_BYTE. */
INLINE vuint vec_shuffle_bytes(vuint value, vblock_bytes pattern)
{
#if LANES == 16
    return (vuint)_mm512_shuffle_epi8((__m512i)value, _mm512_broadcast_i32x4((__m128i)pattern));
#elif LANES == 8
    return (vuint)_mm256_shuffle_epi8((__m256i)value,
                                      _mm256_broadcastsi128_si256((__m128i)pattern));
#else
    return (vuint)vqtbl1q_u8((uint8x16_t)value, pattern);
#endif
}

enum {
    NO_BYTE = 0x80
};

#define BYTE_PATTERN(f, ...)                                                                       \
    ((vblock_bytes){f(0, __VA_ARGS__), f(1, __VA_ARGS__), f(2, __VA_ARGS__), f(3, __VA_ARGS__),    \
                    f(4, __VA_ARGS__), f(5, __VA_ARGS__), f(6, __VA_ARGS__), f(7, __VA_ARGS__),    \
                    f(8, __VA_ARGS__), f(9, __VA_ARGS__), f(10, __VA_ARGS__), f(11, __VA_ARGS__),  \
                    f(12, __VA_ARGS__), f(13, __VA_ARGS__), f(14, __VA_ARGS__),                    \
                    f(15, __VA_ARGS__)})

/* Four packed pixels fill up to two blocks. Where in block `block` is byte `i` of word `word`? */
INLINE uint8_t place_in_block(int i, int bytes, int word, int block)
{
    const int within = word * 4 + i % 4, at = i / 4 * bytes + within;
    return (uint8_t)(within < bytes && at / 16 == block ? at % 16 : NO_BYTE);
}

/* And the other way: where in word `word` is byte `i` of block `block`? */
INLINE uint8_t place_in_word(int i, int bytes, int word, int block)
{
    const int pixel = (block * 16 + i) / bytes, within = (block * 16 + i) % bytes;
    return (uint8_t)(pixel < 4 && within / 4 == word ? pixel * 4 + within % 4 : NO_BYTE);
}

INLINE vuint word_from_block(vuint value, int bytes, int word, int block)
{
    return vec_shuffle_bytes(value, BYTE_PATTERN(place_in_block, bytes, word, block));
}

INLINE vuint block_from_word(vuint value, int bytes, int word, int block)
{
    return vec_shuffle_bytes(value, BYTE_PATTERN(place_in_word, bytes, word, block));
}

INLINE struct vwords vec_load_odd_words(const uint8_t *from, int bytes)
{
    const int group = 4 * bytes;
    if (bytes < 4)
        return (struct vwords){word_from_block(vec_load_blocks(from, group, group), bytes, 0, 0),
                               (vuint){0}};
    const vuint first = vec_load_blocks(from, group, 16);
    const vuint second = vec_load_blocks(from + 16, group, group - 16);
    return (struct vwords){
        word_from_block(first, bytes, 0, 0) | word_from_block(second, bytes, 0, 1),
        word_from_block(first, bytes, 1, 0) | word_from_block(second, bytes, 1, 1)};
}

INLINE void vec_store_odd_words(uint8_t *to, int bytes, struct vwords words)
{
    const int group = 4 * bytes;
    if (bytes < 4) {
        vec_store_blocks(to, group, group, block_from_word(words.low, bytes, 0, 0));
        return;
    }
    vec_store_blocks(to, group, 16,
                     block_from_word(words.low, bytes, 0, 0) |
                         block_from_word(words.high, bytes, 1, 0));
    vec_store_blocks(to + 16, group, group - 16,
                     block_from_word(words.low, bytes, 0, 1) |
                         block_from_word(words.high, bytes, 1, 1));
}

#endif

INLINE struct vwords vec_load_words(const uint8_t *from, int bytes)
{
    if (bytes == 4)
        return (struct vwords){(vuint)vec_load_int(from), (vuint){0}};
    return vec_load_odd_words(from, bytes);
}

INLINE void vec_store_words(uint8_t *to, int bytes, struct vwords words)
{
    if (bytes == 4)
        vec_store_int(to, (vint)words.low);
    else
        vec_store_odd_words(to, bytes, words);
}

/* Between RGBA8 and BGRA8. */
INLINE vuint vec_swap_red_blue(vuint pixels)
{
    const vuint moved = pixels & 0x00ff00ff;
    return (pixels ^ moved) | moved << 16 | moved >> 16;
}

/* The last pixels of a row go through a scratch buffer, so no loop needs a scalar twin. Fewer than
 * LANES start at lane `first_lane`, and the other lanes read as zero bytes. */
INLINE struct vwords vec_load_some_words(const uint8_t *from, int bytes, int count, int first_lane)
{
    uint8_t scratch[LANES * 8];
    if (__builtin_expect(count < LANES, 0)) {
        memset(scratch, 0, (size_t)LANES * (size_t)bytes);
        memcpy(scratch + (ptrdiff_t)first_lane * bytes, from, (size_t)count * (size_t)bytes);
        from = scratch;
    }
    return vec_load_words(from, bytes);
}

INLINE void vec_store_some_words(uint8_t *to, int bytes, int count, struct vwords words)
{
    if (__builtin_expect(count < LANES, 0)) {
        uint8_t scratch[LANES * 8];
        vec_store_words(scratch, bytes, words);
        memcpy(to, scratch, (size_t)count * (size_t)bytes);
    } else {
        vec_store_words(to, bytes, words);
    }
}

#endif
