/* Powers, as minimax polynomials: libm has no vectors, and differs between systems. */
#ifndef KERNEL_SIMD_VEC_POWER_H
#define KERNEL_SIMD_VEC_POWER_H

#include "kernel/simd/vec.h"

enum {
    MANTISSA = (1 << 23) - 1
};

/* Logarithms here count in units of a float's last bit, so that they add straight to its bits. */
#define OCTAVE 8388608.0f

/* log2(top / bottom), within 4.2e-5 of its size. Its one division does for the ratio too. */
INLINE vfloat vec_log_of_ratio(vfloat top, vfloat bottom)
{
    const vuint octaves = ((vuint)top - (vuint)bottom + (1u << 22)) & ~(uint32_t)MANTISSA;
    const vfloat near = (vfloat)((vuint)top - octaves);
    const vfloat s = (near - bottom) / (near + bottom);
    return vec_to_float((vint)octaves) +
           s * (2.88526909f * OCTAVE + 0.985644375f * OCTAVE * (s * s));
}

/* 2 to the power of a logarithm that is at most a few octaves, within 8.6e-5 of its size and exact
 * at 0. It stops at 2^-60, also for NaN, so that no product of it is a slow subnormal. */
INLINE vfloat vec_from_log(vfloat log)
{
    const vint fixed = vec_truncate(vec_max(log, vec_splat(-60 * OCTAVE)));
    const vfloat f = vec_to_float(fixed & MANTISSA);
    const float a = 0.695117105f / OCTAVE, b = 0.227643581f / OCTAVE / OCTAVE;
    const float c = 0.0770683384f / OCTAVE / OCTAVE / OCTAVE;
    return (vfloat)((vuint)(1 + f * (a + f * (b + f * c))) + (vuint)(fixed & ~MANTISSA));
}

INLINE vfloat vec_cube_root(vfloat value)
{
    return vec_from_log(vec_log_of_ratio(value, vec_splat(1)) * (1.0f / 3));
}

/* 1 + c[0] (t - 1) + c[1] (t - 1)^2 ... */
INLINE vfloat vec_series_around_one(vfloat t, const float c[6])
{
    const vfloat u = t - 1, u2 = u * u;
    return 1 + u * ((c[0] + u * c[1]) + u2 * ((c[2] + u * c[3]) + u2 * (c[4] + u * c[5])));
}

/* The sRGB curves, for 0..1. There and back returns every 16-bit sample. */
INLINE vfloat vec_srgb_to_linear(vfloat stored)
{
    static const float power_0_8[] = {0.799936167f,   -0.0817909647f, 0.0158726303f,
                                      -0.0811553938f, -0.105213176f,  -0.093836591f};
    const vfloat base = stored * (1 / 1.055f) + 0.055f / 1.055f;
    return vec_select(stored <= 0.04045f, stored * (1 / 12.92f),
                      base * base * vec_series_around_one(vec_sqrt(base), power_0_8));
}

INLINE vfloat vec_srgb_from_linear(vfloat linear)
{
    static const float from_fourth_root[] = {1.75844284f,   0.588603243f,  -0.0465413768f,
                                             0.0832725325f, 0.0857856992f, 0.0662299804f};
    return vec_select(linear <= 0.0031308f, linear * 12.92f,
                      vec_series_around_one(vec_sqrt(vec_sqrt(linear)), from_fourth_root));
}

#endif
