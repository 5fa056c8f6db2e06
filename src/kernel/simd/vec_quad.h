/* Four numbers, whatever the instruction set's width: the channels of one tile. */
#ifndef KERNEL_SIMD_VEC_QUAD_H
#define KERNEL_SIMD_VEC_QUAD_H

#include "kernel/simd/vec.h"

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_int __attribute__((vector_size(16))); /* a mask is 0 or -1 a lane */

INLINE void quad_store(float *to, quad value)
{
    memcpy(to, &value, sizeof value);
}

/* Neither may be NaN. */
INLINE quad quad_max(quad a, quad b)
{
#ifdef X86
    return _mm_max_ps(a, b);
#else
    return vmaxq_f32(a, b);
#endif
}

INLINE quad_int quad_max_int(quad_int a, quad_int b)
{
#if LANES > 4
    return (quad_int)_mm_max_epi32((__m128i)a, (__m128i)b);
#elif defined(X86)
    return b ^ ((a > b) & (a ^ b));
#else
    return vmaxq_s32(a, b);
#endif
}

INLINE bool quad_any(quad_int mask)
{
#ifdef X86
    return _mm_movemask_ps((quad)mask) != 0;
#else
    return vminvq_s32(mask) != 0;
#endif
}

INLINE float quad_sum(quad value)
{
    return (value[0] + value[1]) + (value[2] + value[3]);
}

#endif
