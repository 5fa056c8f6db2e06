/* Vectors of bytes, whose sums and differences wrap. */
#ifndef KERNEL_SIMD_VEC_BYTES_H
#define KERNEL_SIMD_VEC_BYTES_H

#include "kernel/simd/vec.h"

typedef uint8_t vbyte __attribute__((vector_size(VECTOR_BYTES))); /* a mask is 0 or 255 a lane */
typedef uint16_t vpair __attribute__((vector_size(VECTOR_BYTES)));

#if LANES == 16
#define X86_BYTES(name, a, b) (vbyte) X86(name)((__m512i)(a), (__m512i)(b))
#elif LANES == 8
#define X86_BYTES(name, a, b) (vbyte) X86(name)((__m256i)(a), (__m256i)(b))
#elif defined(X86)
#define X86_BYTES(name, a, b) (vbyte) X86(name)((__m128i)(a), (__m128i)(b))
#endif

INLINE vbyte bytes_load(const uint8_t *from)
{
    return (vbyte)vec_load_int(from);
}

INLINE void bytes_store(uint8_t *to, vbyte value)
{
    vec_store_int(to, (vint)value);
}

/* A mask of the first `count` lanes. */
INLINE vbyte bytes_first(size_t count)
{
    const vbyte numbers = (vbyte)(vec_lane_numbers() * 0x04040404 + 0x03020100);
    return (vbyte)(numbers < (uint8_t)(count < VECTOR_BYTES ? count : VECTOR_BYTES));
}

INLINE vbyte bytes_select(vbyte mask, vbyte yes, vbyte no)
{
    return (mask & yes) | (~mask & no);
}

INLINE vbyte bytes_min(vbyte a, vbyte b)
{
#ifdef X86
    return X86_BYTES(min_epu8, a, b);
#else
    return vminq_u8(a, b);
#endif
}

INLINE vbyte bytes_max(vbyte a, vbyte b)
{
#ifdef X86
    return X86_BYTES(max_epu8, a, b);
#else
    return vmaxq_u8(a, b);
#endif
}

/* a - b, or 0 where b is larger. */
INLINE vbyte bytes_excess(vbyte a, vbyte b)
{
#ifdef X86
    return X86_BYTES(subs_epu8, a, b);
#else
    return vqsubq_u8(a, b);
#endif
}

/* `yes` where a <= b, and `no` elsewhere. */
INLINE vbyte bytes_if_at_most(vbyte a, vbyte b, vbyte yes, vbyte no)
{
#if LANES == 16
    return (vbyte)_mm512_mask_blend_epi8(_mm512_cmple_epu8_mask((__m512i)a, (__m512i)b),
                                         (__m512i)no, (__m512i)yes);
#else
    return bytes_select((vbyte)(a <= b), yes, no);
#endif
}

/* Rounded down. */
INLINE vbyte bytes_mean(vbyte a, vbyte b)
{
#ifdef X86
    return X86_BYTES(avg_epu8, a, b) - ((a ^ b) & 1);
#else
    return vhaddq_u8(a, b);
#endif
}

/* Lanes that add up to the sum of the bytes. */
INLINE vuint bytes_partial_sums(vbyte value)
{
#ifdef X86
    return (vuint)X86_BYTES(sad_epu8, value, (vbyte){0});
#else
    return vpaddlq_u16(vpaddlq_u8(value));
#endif
}

#endif
