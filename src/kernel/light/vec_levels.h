/* The table look-ups of the shadow sweep. Levels are 16-bit values. */
#ifndef KERNEL_LIGHT_VEC_LEVELS_H
#define KERNEL_LIGHT_VEC_LEVELS_H

#include "kernel/simd/vec.h"

/* LANES values in a row. */
INLINE vint vec_load_levels(const uint16_t *from)
{
#if LANES == 16
    return (vint)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)from));
#elif LANES == 8
    return (vint)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from));
#else
    return (vint){from[0], from[1], from[2], from[3]};
#endif
}

/* The value at each index in the low half of its lane, and the next value in the high half. */
INLINE vuint vec_gather_level_pairs(const uint16_t *table, vint indices)
{
#if LANES == 16
    return (vuint)_mm512_i32gather_epi32((__m512i)indices, table, 2);
#elif LANES == 8
    return (vuint)_mm256_i32gather_epi32((const int *)table, (__m256i)indices, 2);
#else
    uint32_t found[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&found[lane], table + indices[lane], sizeof found[lane]);
    return (vuint){found[0], found[1], found[2], found[3]};
#endif
}

/* Several times as quick as a gather, for indices from 0 to LANES - 1. */
INLINE vint vec_pick_levels(const uint16_t *window, vint indices)
{
#if LANES == 16
    return (vint)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)vec_load_levels(window));
#elif LANES == 8
    return (vint)_mm256_permutevar8x32_epi32((__m256i)vec_load_levels(window), (__m256i)indices);
#else
    return (vint){window[indices[0]], window[indices[1]], window[indices[2]], window[indices[3]]};
#endif
}

/* The floats at indices from `first` up to `end`. Over a short range, permuting a few vectors is
 * much quicker than a gather. The table has a spare vector after `end`. */
INLINE vfloat vec_look_up(const float *table, int first, int end, vint indices)
{
#if LANES > 4
    if (end - first <= 6 * LANES) {
        vfloat found = {0};
        for (int start = first; start < end; start += LANES) {
            const vint within = indices - start;
#if LANES == 16
            const vfloat picked = _mm512_permutexvar_ps((__m512i)within, vec_load(table + start));
#else
            const vfloat picked =
                _mm256_permutevar8x32_ps(vec_load(table + start), (__m256i)within);
#endif
            found = vec_select(within >= 0, picked, found);
        }
        return found;
    }
#endif
    (void)first;
    (void)end;
    return vec_gather(table, indices);
}

#endif
