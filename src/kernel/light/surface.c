#include "kernel/light/surface.h"

#include "base/rect.h"
#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_pixels.h"

static void fill(float *to, struct range range, float value)
{
    for (int x = range.begin; x < range.end; x += LANES)
        vec_store(to + x, vec_splat(value));
}

static void scale(float *values, struct range range, float factor)
{
    for (int x = range.begin; x < range.end; x += LANES)
        vec_store(values + x, vec_load(values + x) * factor);
}

INLINE void load_channel_of(wick_format format, const uint8_t *pixels, struct range range,
                            int channel, float full, float *to)
{
    const float factor = full / (float)format_max(format);
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const vint sample = vec_load_map(format, pixels, range.end - x).channel[channel];
        vec_store(to + x, vec_to_float(sample) * factor);
    }
}

INLINE void load_channel_as(wick_format format, const uint8_t *pixels, struct range range,
                            int channel, float full, float *to)
{
    if (channel == 0 || format_is_gray(format))
        load_channel_of(format, pixels, range, 0, full, to);
    else if (channel == 1)
        load_channel_of(format, pixels, range, 1, full, to);
    else
        load_channel_of(format, pixels, range, 2, full, to);
}

static void load_channel(wick_format format, const uint8_t *pixels, struct range range, int channel,
                         float full, float *to)
{
    WITH_FORMAT(format, load_channel_as, pixels, range, channel, full, to);
}

INLINE void load_normals_as(wick_format format, const uint8_t *pixels, struct range range,
                            bool green_down, struct span *span)
{
    /* The middle is never a whole sample, so no stored vector is of no length. */
    const float middle = (float)format_max(format) / 2, down = green_down ? 1 : -1;
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        const struct vec3 stored = {vec_to_float(samples.channel[0]) - middle,
                                    (vec_to_float(samples.channel[1]) - middle) * down,
                                    vec_to_float(samples.channel[2]) - middle};
        vec3_store(span->normal, x, vec3_scale(stored, 1 / vec_sqrt(vec3_dot(stored, stored))));
    }
}

static void load_normals(wick_format format, const uint8_t *pixels, struct range range,
                         bool green_down, struct span *span)
{
    WITH_FORMAT(format, load_normals_as, pixels, range, green_down, span);
}

INLINE void load_stencil_as(wick_format format, const uint8_t *pixels, struct range range,
                            bool alpha_cuts, struct span *span, struct range *open)
{
    const int least_alpha = alpha_cuts;
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        const vint on =
            (samples.channel[2] > format_max(format) / 2) & (samples.channel[3] >= least_alpha);
        vec_store(span->stencil + x, vec_keep(on, vec_splat(1)));
        if (vec_any(on))
            *open = (struct range){min_int(open->begin, x & -MAX_LANES), (x | (MAX_LANES - 1)) + 1};
    }
}

static struct range load_stencil(wick_format format, const uint8_t *pixels, struct range range,
                                 bool alpha_cuts, struct span *span)
{
    struct range open = {range.end, range.begin};
    WITH_FORMAT(format, load_stencil_as, pixels, range, alpha_cuts, span, &open);
    return (struct range){open.begin, min_int(open.end, range.end)};
}

static void face_camera(struct span *span, struct range range, const float camera[3])
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vec3 away = {camera[0] - vec_counting_from(x), vec_splat(camera[1]),
                                  camera[2] - vec_load(span->height + x)};
        vec3_store(span->to_camera, x, vec3_unit(away));
    }
}

DEFINE_KERNELS(surface) = {fill, scale, load_channel, load_normals, load_stencil, face_camera};
