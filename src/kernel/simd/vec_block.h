/* Vectors of 16 bytes, whatever the instruction set. */
#ifndef KERNEL_SIMD_VEC_BLOCK_H
#define KERNEL_SIMD_VEC_BLOCK_H

#include "kernel/simd/vec.h"

enum {
    BLOCK_BYTES = 16
};

typedef uint8_t vblock_bytes __attribute__((vector_size(BLOCK_BYTES)));

/* Values of `size` bytes from `a` and `b` in turn: from their first halves, or their second. */
INLINE vblock_bytes block_interleave(vblock_bytes a, vblock_bytes b, int size, bool second)
{
#ifdef X86
    const __m128i x = (__m128i)a, y = (__m128i)b;
    if (size == 1)
        return (vblock_bytes)(second ? _mm_unpackhi_epi8(x, y) : _mm_unpacklo_epi8(x, y));
    return (vblock_bytes)(second ? _mm_unpackhi_epi16(x, y) : _mm_unpacklo_epi16(x, y));
#else
    const uint16x8_t x = (uint16x8_t)a, y = (uint16x8_t)b;
    if (size == 1)
        return second ? vzip2q_u8(a, b) : vzip1q_u8(a, b);
    return (vblock_bytes)(second ? vzip2q_u16(x, y) : vzip1q_u16(x, y));
#endif
}

#endif
