/* Reading a different place for each lane. Plain loads and blends are about twice as quick as
 * AVX2's own gather, and far more so where microcode has slowed that down. */
#ifndef KERNEL_VEC_GATHER_H
#define KERNEL_VEC_GATHER_H

#include "kernel/vec_words.h"

INLINE uint32_t read_word(const uint8_t *from, int bytes)
{
    uint16_t half;
    uint32_t word;
    memcpy(bytes == 2 ? (void *)&half : &word, from, (size_t)bytes);
    return bytes == 2 ? half : word;
}

/* The `bytes`, 2 or 4, at `scale` times each index. */
INLINE vuint vec_fetch_word(const uint8_t *table, const int32_t indices[LANES], int scale,
                            int bytes)
{
    uint32_t found[LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        found[lane] = read_word(table + (ptrdiff_t)indices[lane] * scale, bytes);
#if LANES == 8
#define SPREAD(lane)                                                                               \
    (bytes == 2 ? _mm256_set1_epi16((short)found[lane]) : _mm256_set1_epi32((int)found[lane]))
#define PAIR(lane) _mm256_blend_epi32(SPREAD(lane), SPREAD((lane) + 1), 0xAA)
    const vuint all = (vuint)_mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xCC),
                                                _mm256_blend_epi32(PAIR(4), PAIR(6), 0xCC), 0xF0);
#undef PAIR
#undef SPREAD
    return bytes == 2 ? all >> 16 : all;
#else
    vuint all = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        all[lane] = found[lane];
    return all;
#endif
}

/* The same for 2, 4, 6 or 8 bytes. */
INLINE struct vwords vec_fetch_words(const uint8_t *table, const int32_t indices[LANES], int scale,
                                     int bytes)
{
    if (bytes <= 4)
        return (struct vwords){vec_fetch_word(table, indices, scale, bytes), (vuint){0}};
#if LANES == 8
    if (bytes == 8) {
        __m256 all[LANES];
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            all[lane] = (__m256)_mm256_broadcastq_epi64(
                _mm_loadu_si64(table + (ptrdiff_t)indices[lane] * scale));
        const __m256 even = _mm256_blend_ps(_mm256_blend_ps(all[0], all[1], 0xCC),
                                            _mm256_blend_ps(all[4], all[5], 0xCC), 0xF0);
        const __m256 odd = _mm256_blend_ps(_mm256_blend_ps(all[2], all[3], 0xCC),
                                           _mm256_blend_ps(all[6], all[7], 0xCC), 0xF0);
        return (struct vwords){(vuint)_mm256_shuffle_ps(even, odd, 0x88),
                               (vuint)_mm256_shuffle_ps(even, odd, 0xDD)};
    }
#endif
    return (struct vwords){vec_fetch_word(table, indices, scale, 4),
                           vec_fetch_word(table + bytes - 4, indices, scale, 4) >> 8 * (8 - bytes)};
}

enum {
    /* A quick shuffle reaches across only a group of lanes. */
    GROUPS = LANES == 8 ? 2 : 1,
    GROUP_LANES = LANES / GROUPS
};

/* For each group of lanes, picks from the GROUP_LANES floats at its own start. */
INLINE vfloat vec_pick(const float *table, const size_t starts[GROUPS], vint indices)
{
    const float *window = table + starts[0];
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)indices, vec_load(window));
#elif LANES == 8
    return _mm256_permutevar_ps(_mm256_loadu2_m128(table + starts[1], window), (__m256i)indices);
#else
    return vec_gather(window, indices);
#endif
}

#endif
