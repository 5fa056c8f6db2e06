/* Pixels of any integer format as red, green, blue and alpha vectors, for kernels that fuse their
 * work with the load or the store. `format` must be a constant: WITH_FORMAT makes it one. */
#ifndef KERNEL_SIMD_VEC_PIXELS_H
#define KERNEL_SIMD_VEC_PIXELS_H

#include "base/view.h"
#include "kernel/simd/vec_words.h"

/* Stored samples. Grey fills all three colours, and missing alpha is full. */
struct vsamples {
    vint channel[4];
};

/* Calls an INLINE function with `format`, as a constant, before its other arguments. */
#define WITH_FORMAT(format, function, ...)                                                         \
    switch (format) {                                                                              \
        FORMAT_CASE(WICK_GRAY8, function, __VA_ARGS__);                                            \
        FORMAT_CASE(WICK_GRAY_ALPHA8, function, __VA_ARGS__);                                      \
        FORMAT_CASE(WICK_RGB8, function, __VA_ARGS__);                                             \
        FORMAT_CASE(WICK_RGBA8, function, __VA_ARGS__);                                            \
        FORMAT_CASE(WICK_BGRA8, function, __VA_ARGS__);                                            \
        FORMAT_CASE(WICK_GRAY16, function, __VA_ARGS__);                                           \
        FORMAT_CASE(WICK_GRAY_ALPHA16, function, __VA_ARGS__);                                     \
        FORMAT_CASE(WICK_RGB16, function, __VA_ARGS__);                                            \
        FORMAT_CASE(WICK_RGBA16, function, __VA_ARGS__);                                           \
    case WICK_RGB_FLOAT:                                                                           \
        break;                                                                                     \
    }
#define FORMAT_CASE(constant, function, ...)                                                       \
    case constant:                                                                                 \
        function(constant, __VA_ARGS__);                                                           \
        break

/* Which of a pixel's samples holds `channel`. */
INLINE int sample_index(wick_format format, int channel)
{
    if (format_is_gray(format))
        return channel == 3;
    return format == WICK_BGRA8 && channel != 3 ? 2 - channel : channel;
}

/* For a shuffle that leaves only byte `byte` of each lane, at its low end. */
INLINE uint8_t place_of_lone_byte(int i, int byte)
{
    return (uint8_t)(i % 4 == 0 ? i + byte : 0x80);
}

INLINE vint sample_from_words(wick_format format, struct vwords words, int channel)
{
    if (channel == 3 && !format_has_alpha(format))
        return (vint){0} + format_max(format);
    const int bit = sample_index(format, channel) * format_depth(format);
    const vuint word = bit < 32 ? words.low : words.high;
    if (bit % 32 + format_depth(format) == 32)
        return (vint)(word >> (bit % 32));
#if LANES > 4
    if (bit % 32 > 0) /* one step, where a shift and a mask are two */
        return (vint)vec_shuffle_bytes(word, BYTE_PATTERN(place_of_lone_byte, bit / 8));
#endif
    return (vint)(word >> (bit % 32)) & format_max(format);
}

INLINE struct vsamples samples_from_words(wick_format format, struct vwords words)
{
    return (struct vsamples){
        {sample_from_words(format, words, 0), sample_from_words(format, words, 1),
         sample_from_words(format, words, 2), sample_from_words(format, words, 3)}};
}

/* Reads `count` pixels, up to LANES. Lanes past them read as zero bytes. */
INLINE struct vsamples vec_load_samples(wick_format format, const uint8_t *pixels, int count)
{
    return samples_from_words(format, vec_load_some_words(pixels, format_bytes(format), count, 0));
}

/* Writes `count` pixels, up to LANES. Samples must be in range. A grey format takes red. */
INLINE void vec_store_samples(wick_format format, uint8_t *pixels, int count,
                              struct vsamples samples)
{
    struct vwords words = {{0}, {0}};
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        if (channel == 3 ? !format_has_alpha(format) : channel > 0 && format_is_gray(format))
            continue;
        const int bit = sample_index(format, channel) * format_depth(format);
        const vuint moved = (vuint)samples.channel[channel] << (bit % 32);
        if (bit < 32)
            words.low |= moved;
        else
            words.high |= moved;
    }
    vec_store_some_words(pixels, format_bytes(format), count, words);
}

/* To 0..1. */
INLINE vfloat vec_from_sample(wick_format format, vint sample)
{
    return vec_to_float(sample) * (1.0f / (float)format_max(format));
}

/* Clamped, with halves rounded up. NaN becomes 0. */
INLINE vint vec_to_sample(wick_format format, vfloat value)
{
    return vec_truncate(vec_clamp(value, 0, 1) * (float)format_max(format) + 0.5f);
}

/* The height, or the grey, that a colour stands for. */
INLINE vfloat vec_luma(vfloat red, vfloat green, vfloat blue)
{
    /* Written around green, so that a grey pixel gives exactly its own value. */
    return green + 0.2126f * (red - green) + 0.0722f * (blue - green);
}

#endif
