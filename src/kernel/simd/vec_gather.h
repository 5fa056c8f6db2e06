/* Reading a different place for each lane, in fewer loads than whole gathers would take. */
#ifndef KERNEL_SIMD_VEC_GATHER_H
#define KERNEL_SIMD_VEC_GATHER_H

#include "kernel/simd/vec_words.h"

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
#if LANES == 16
    if (bytes == 4)
        return (vuint)_mm512_i32gather_epi32((__m512i)(vec_load_int(indices) * scale), table, 1);
#endif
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
        __m128 pairs[4];
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < 4; i++)
            pairs[i] = _mm_loadh_pi(
                _mm_castsi128_ps(_mm_loadu_si64(table + (ptrdiff_t)indices[2 * i] * scale)),
                (const __m64 *)(table + (ptrdiff_t)indices[2 * i + 1] * scale));
        const __m256 even = _mm256_set_m128(pairs[2], pairs[0]);
        const __m256 odd = _mm256_set_m128(pairs[3], pairs[1]);
        return (struct vwords){(vuint)_mm256_shuffle_ps(even, odd, 0x88),
                               (vuint)_mm256_shuffle_ps(even, odd, 0xDD)};
    }
#endif
    return (struct vwords){vec_fetch_word(table, indices, scale, 4),
                           vec_fetch_word(table + bytes - 4, indices, scale, 4) >> 8 * (8 - bytes)};
}

/* The same for indices in a vector. */
INLINE struct vwords vec_fetch(const void *table, vint indices, int scale, int bytes)
{
    int32_t at[LANES];
    vec_store_int(at, indices);
#if LANES == 8
    __asm__("" : "+m"(at)); /* loading the lanes is quicker than extracting them */
#endif
    return vec_fetch_words(table, at, scale, bytes);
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
