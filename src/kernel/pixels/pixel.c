#include "kernel/pixels/pixel.h"

#include "kernel/simd/vec_pixels.h"

INLINE void load_as(wick_format format, const uint8_t *pixels, int count, float *const planes[4])
{
    float *const to[4] = {planes[0], planes[1], planes[2], planes[3]};
    for (int x = 0; x < count; x += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            if (to[channel])
                vec_store(to[channel] + x, vec_from_sample(format, samples.channel[channel]));
    }
}

static void load(wick_format format, const uint8_t *pixels, int count, float *const planes[4])
{
    WITH_FORMAT(format, load_as, pixels, count, planes);
}

INLINE void load_luma_as(wick_format format, const uint8_t *pixels, int count, float *plane)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x);
        vfloat value = vec_from_sample(format, samples.channel[0]);
        if (!format_is_gray(format))
            value = vec_luma(value, vec_from_sample(format, samples.channel[1]),
                             vec_from_sample(format, samples.channel[2]));
        vec_store(plane + x, value);
    }
}

static void load_luma(wick_format format, const uint8_t *pixels, int count, float *plane)
{
    WITH_FORMAT(format, load_luma_as, pixels, count, plane);
}

INLINE void store_as(wick_format format, uint8_t *pixels, int count, const float *const planes[4])
{
    const float *const from[4] = {planes[0], planes[1], planes[2], planes[3]};
    for (int x = 0; x < count; x += LANES) {
        struct vsamples samples;
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            samples.channel[channel] =
                vec_to_sample(format, from[channel] ? vec_load(from[channel] + x) : vec_splat(1));
        vec_store_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x, samples);
    }
}

static void store(wick_format format, uint8_t *pixels, int count, const float *const planes[4])
{
    WITH_FORMAT(format, store_as, pixels, count, planes);
}

DEFINE_KERNELS(pixel) = {load, load_luma, store};
