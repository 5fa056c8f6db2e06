#include "kernel/light/surface.h"

#include "base/rect.h"
#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_pixels.h"

static void fill(float *to, struct range range, float value)
{
    for (int x = range.begin; x < range.end; x += LANES)
        vec_store(to + x, vec_splat(value));
}

INLINE void load_height_as(wick_format format, const uint8_t *pixels, struct range range,
                           float scale, float *to)
{
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        vfloat height = vec_from_sample(format, samples.channel[0]);
        if (!format_is_gray(format))
            height = vec_luma(height, vec_from_sample(format, samples.channel[1]),
                              vec_from_sample(format, samples.channel[2]));
        if (format_has_alpha(format))
            height = vec_keep(samples.channel[3] != 0, height);
        vec_store(to + x, height * scale);
    }
}

static void load_height(wick_format format, const uint8_t *pixels, struct range range, float scale,
                        float *to)
{
    WITH_FORMAT(format, load_height_as, pixels, range, scale, to);
}

INLINE void load_channel_of(wick_format format, const uint8_t *pixels, struct range range,
                            int channel, struct channel_use use, float *to)
{
    const float factor = use.full / (float)format_max(format);
    const int least_alpha = !use.alpha_is_data;
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        vfloat value = vec_to_float(samples.channel[channel]) * factor;
        if (format_has_alpha(format))
            value =
                vec_select(samples.channel[3] >= least_alpha, value, vec_splat(use.transparent));
        vec_store(to + x, value);
    }
}

INLINE void load_channel_as(wick_format format, const uint8_t *pixels, struct range range,
                            struct channel_use use, float *to)
{
    if (use.channel == 0 || format_is_gray(format))
        load_channel_of(format, pixels, range, 0, use, to);
    else if (use.channel == 1)
        load_channel_of(format, pixels, range, 1, use, to);
    else
        load_channel_of(format, pixels, range, 2, use, to);
}

static void load_channel(wick_format format, const uint8_t *pixels, struct range range,
                         struct channel_use use, float *to)
{
    WITH_FORMAT(format, load_channel_as, pixels, range, use, to);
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
        const vfloat length = vec_sqrt(vec3_dot(stored, stored));
        struct vec3 normal = vec3_scale(stored, 1 / length);
        if (format_has_alpha(format)) {
            /* Alpha may be data, such as height, so a valid normal counts even under alpha 0. */
            const vint valid = (vec_abs(length - middle) < 0.2f * middle) & (stored.z > -1.0f);
            normal = vec3_select(valid | (samples.channel[3] != 0), normal,
                                 (struct vec3){vec_splat(0), vec_splat(0), vec_splat(1)});
        }
        vec3_store(span->normal, x, normal);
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

DEFINE_KERNELS(surface) = {fill,         load_height,  load_channel,
                           load_normals, load_stencil, face_camera};
