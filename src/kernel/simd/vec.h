/* Vectors at the instruction set's own width. Every helper gives the same bits in each lane on
 * every CPU, so intrinsics appear only in the vec*.h headers. */
#ifndef KERNEL_SIMD_VEC_H
#define KERNEL_SIMD_VEC_H

#include "kernel/kernel.h"

#include <string.h>

#if defined(__AVX512BW__) && defined(__AVX512DQ__)
#include <immintrin.h>
#define LANES 16
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define X86(name) _mm256_##name
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#define X86(name) _mm_##name
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANES 4
#else
#error "wick needs x86-64 or AArch64"
#endif

/* For code that is written once and specialised by its constant arguments. */
#define INLINE static inline __attribute__((always_inline))

#define VECTOR_BYTES (LANES * sizeof(float))

typedef float vfloat __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(VECTOR_BYTES))); /* a mask is 0 or -1 a lane */
typedef uint32_t vuint __attribute__((vector_size(VECTOR_BYTES)));

INLINE vfloat vec_splat(float value)
{
    return value - (vfloat){0};
}

INLINE vfloat vec_load(const float *from)
{
    vfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void vec_store(float *to, vfloat value)
{
    memcpy(to, &value, sizeof value);
}

INLINE vint vec_load_int(const void *from)
{
    vint value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void vec_store_int(void *to, vint value)
{
    memcpy(to, &value, sizeof value);
}

/* 0, 1, 2, ... */
INLINE vint vec_lane_numbers(void)
{
    static const int32_t numbers[MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    return vec_load_int(numbers);
}

INLINE vfloat vec_to_float(vint value)
{
    return __builtin_convertvector(value, vfloat);
}

/* first, first + 1, ... */
INLINE vfloat vec_counting_from(int first)
{
    return vec_to_float(vec_lane_numbers() + first);
}

/* The lanes, from pixel `at` on, that lie before pixel `count`. */
INLINE vint lanes_before(int count, int at)
{
    return vec_lane_numbers() < count - at;
}

/* Whole numbers add up alike in any order, which floats do not. It wraps. */
INLINE uint32_t vec_sum_lanes(vuint value)
{
    uint32_t total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += value[lane];
    return total;
}

/* Toward zero. CPUs disagree about NaN and what does not fit, so clamp first. */
INLINE vint vec_truncate(vfloat value)
{
    return __builtin_convertvector(value, vint);
}

/* To the nearest, halves to even. Clamp first. */
INLINE vint vec_round(vfloat value)
{
#ifdef X86
    return (vint)X86(cvtps_epi32)(value);
#else
    return vcvtnq_s32_f32(value);
#endif
}

INLINE vint vec_select_int(vint mask, vint yes, vint no)
{
    return (mask & yes) | (~mask & no);
}

INLINE vfloat vec_select(vint mask, vfloat yes, vfloat no)
{
#if LANES == 8
    return _mm256_blendv_ps(no, yes, (vfloat)mask);
#else
    return (vfloat)vec_select_int(mask, (vint)yes, (vint)no);
#endif
}

/* `value` where the mask is set, else 0, even for NaN. */
INLINE vfloat vec_keep(vint mask, vfloat value)
{
    return (vfloat)(mask & (vint)value);
}

INLINE bool vec_any(vint mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(X86)
    return X86(movemask_ps)((vfloat)mask) != 0;
#else
    return vminvq_s32(mask) != 0;
#endif
}

INLINE bool vec_all(vint mask)
{
    return !vec_any(~mask);
}

/* Both give `bound` where `value` is NaN, which is how NaN is kept from a pixel. */
INLINE vfloat vec_min(vfloat value, vfloat bound)
{
#ifdef X86
    return X86(min_ps)(value, bound);
#else
    return vec_select(value < bound, value, bound);
#endif
}

INLINE vfloat vec_max(vfloat value, vfloat bound)
{
#ifdef X86
    return X86(max_ps)(value, bound);
#else
    return vec_select(value > bound, value, bound);
#endif
}

/* NaN becomes `low`. */
INLINE vfloat vec_clamp(vfloat value, float low, float high)
{
    return vec_min(vec_max(value, vec_splat(low)), vec_splat(high));
}

INLINE vfloat vec_abs(vfloat value)
{
    return (vfloat)((vint)value & INT32_MAX);
}

INLINE vfloat vec_sqrt(vfloat value)
{
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    return vsqrtq_f32(value);
#endif
}

/* Within the range of an int. */
INLINE vfloat vec_floor(vfloat value)
{
    const vint whole = vec_truncate(value);
    return vec_to_float(whole + (vec_to_float(whole) > value));
}

/* The 32 bits at each of `table`'s indices. */
INLINE vint vec_gather_int(const void *table, vint indices)
{
#if LANES == 16
    return (vint)_mm512_i32gather_epi32((__m512i)indices, table, 4);
#elif LANES == 8
    return (vint)_mm256_i32gather_epi32(table, (__m256i)indices, 4);
#else
    int32_t found[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&found[lane], (const int32_t *)table + indices[lane], sizeof found[lane]);
    return (vint){found[0], found[1], found[2], found[3]};
#endif
}

INLINE vfloat vec_gather(const float *table, vint indices)
{
    return (vfloat)vec_gather_int(table, indices);
}

#endif
