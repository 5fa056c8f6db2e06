/* A row of a picture in each lane, for loops in which a pixel depends on the one to its left. Each
 * call moves four pixels of every row, and may touch up to 32 bytes from where they start. */
#ifndef KERNEL_SIMD_VEC_ROWS_H
#define KERNEL_SIMD_VEC_ROWS_H

#include "kernel/simd/vec_words.h"

/* Moves each lane up by one, and puts `first` in lane 0. */
INLINE vuint vec_push_lane(vuint value, uint32_t first)
{
#if LANES == 16
    return (vuint)_mm512_alignr_epi32((__m512i)value, _mm512_set1_epi32((int)first), 15);
#elif LANES == 8
    const __m256i moved =
        _mm256_permutevar8x32_epi32((__m256i)value, _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6));
    return (vuint)_mm256_blend_epi32(moved, _mm256_set1_epi32((int)first), 1);
#elif defined(X86)
    return (vuint)_mm_slli_si128((__m128i)value, 4) | (vuint){first};
#else
    return vextq_u32(vdupq_n_u32(first), value, 3);
#endif
}

/* Interleaves the lanes of each block: the first two of both in `low`, the others in `high`. */
INLINE struct vwords block_zip(vuint a, vuint b)
{
#ifdef X86
    return (struct vwords){(vuint)X86(unpacklo_ps)((vfloat)a, (vfloat)b),
                           (vuint)X86(unpackhi_ps)((vfloat)a, (vfloat)b)};
#else
    return (struct vwords){vzip1q_u32(a, b), vzip2q_u32(a, b)};
#endif
}

/* Transposes the 4x4 lanes that each block of the four vectors makes. */
INLINE void block_transpose(vuint *a, vuint *b, vuint *c, vuint *d)
{
    const struct vwords even = block_zip(*a, *c), odd = block_zip(*b, *d);
    const struct vwords front = block_zip(even.low, odd.low), back = block_zip(even.high, odd.high);
    *a = front.low, *b = front.high, *c = back.low, *d = back.high;
}

INLINE void transpose_words(struct vwords words[4])
{
    block_transpose(&words[0].low, &words[1].low, &words[2].low, &words[3].low);
    block_transpose(&words[0].high, &words[1].high, &words[2].high, &words[3].high);
}

/* Each block gets four pixels, from `step` bytes after those of the block before. */
INLINE struct vwords load_pixel_blocks(const uint8_t *from, ptrdiff_t step, int bytes)
{
#if LANES == 4
    (void)step;
    return vec_load_words(from, bytes);
#else
    const vuint first = vec_load_blocks(from, step, 16);
    if (bytes <= 4)
        return (struct vwords){bytes == 4 ? first : word_from_block(first, bytes, 0, 0)};
    const vuint second = vec_load_blocks(from + 16, step, 16);
    return (struct vwords){
        word_from_block(first, bytes, 0, 0) | word_from_block(second, bytes, 0, 1),
        word_from_block(first, bytes, 1, 0) | word_from_block(second, bytes, 1, 1)};
#endif
}

INLINE void store_pixel_blocks(uint8_t *to, ptrdiff_t step, int bytes, struct vwords words)
{
#if LANES == 4
    (void)step;
    vec_store_words(to, bytes, words);
#else
    if (bytes <= 4) {
        vec_store_blocks(to, step, 16,
                         bytes == 4 ? words.low : block_from_word(words.low, bytes, 0, 0));
        return;
    }
#pragma GCC unroll 2
    for (int block = 0; block < 2; block++)
        vec_store_blocks(to + (ptrdiff_t)16 * block, step, 16,
                         block_from_word(words.low, bytes, 0, block) |
                             block_from_word(words.high, bytes, 1, block));
#endif
}

/* Lane N of columns[i] is pixel i of those at `from + N * stride`. `bytes` must be a constant. */
INLINE void vec_load_columns(const uint8_t *from, ptrdiff_t stride, int bytes,
                             struct vwords columns[4])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        columns[i] = load_pixel_blocks(from + i * stride, 4 * stride, bytes);
    transpose_words(columns);
}

INLINE void vec_store_columns(uint8_t *to, ptrdiff_t stride, int bytes, struct vwords columns[4])
{
    transpose_words(columns);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        store_pixel_blocks(to + i * stride, 4 * stride, bytes, columns[i]);
}

#endif
