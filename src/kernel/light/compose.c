#include "kernel/light/compose.h"

#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_dither.h"
#include "kernel/simd/vec_pixels.h"
#include "kernel/simd/vec_power.h"

/* The soft tone leaves values below this alone, and brings all above it in under 1. */
#define KNEE 0.6f

INLINE struct vec3 clamp_color(struct vec3 color, float high)
{
    return (struct vec3){vec_clamp(color.x, 0, high), vec_clamp(color.y, 0, high),
                         vec_clamp(color.z, 0, high)};
}

INLINE struct vec3 color_of(wick_format format, struct vsamples samples, bool linear)
{
    const struct vec3 color = {vec_from_sample(format, samples.channel[0]),
                               vec_from_sample(format, samples.channel[1]),
                               vec_from_sample(format, samples.channel[2])};
    if (!linear)
        return color;
    return (struct vec3){vec_srgb_to_linear(color.x), vec_srgb_to_linear(color.y),
                         vec_srgb_to_linear(color.z)};
}

static void quantize_bands(const struct span *span, struct range range, plane light[3],
                           const float *factor, float steps, bool dithered)
{
    const vfloat threshold = dithered ? vec_dither_thresholds(span->y) : vec_splat(0.5f);
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vec3 color = vec3_load(light, x);
        vfloat level = vec3_largest(color) * steps;
        if (factor)
            level *= vec_load(factor + x);
        level = vec_clamp(level, 1e-6f, 1e6f);
        const vfloat band = vec_to_float(vec_truncate(level + threshold));
        vec3_store(light, x, vec3_scale(color, band / level));
    }
}

INLINE void apply_color_as(wick_format format, const uint8_t *pixels, struct range range,
                           struct color_mode mode, struct span *span)
{
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        struct vec3 color = vec3_load(span->diffuse, x);
        if (!mode.white)
            color = vec3_multiply(color, color_of(format, samples, mode.linear));
        if (mode.has_specular)
            color = vec3_add(color,
                             vec3_scale(vec3_load(span->specular, x), vec_load(span->shine + x)));
        vec3_store(span->diffuse, x, color);
        if (format_has_alpha(format))
            vec_store(span->alpha + x, vec_from_sample(format, samples.channel[3]));
    }
}

static void apply_color(wick_format format, const uint8_t *pixels, struct range range,
                        struct color_mode mode, struct span *span)
{
    WITH_FORMAT(format, apply_color_as, pixels, range, mode, span);
}

INLINE void add_emission_as(wick_format format, const uint8_t *pixels, struct range range,
                            bool linear, const float *factor, struct span *span)
{
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        vfloat weight = vec_from_sample(format, samples.channel[3]);
        if (factor)
            weight *= vec_load(factor + x);
        vec3_store(span->diffuse, x,
                   vec3_add(vec3_load(span->diffuse, x),
                            vec3_scale(color_of(format, samples, linear), weight)));
    }
}

static void add_emission(wick_format format, const uint8_t *pixels, struct range range, bool linear,
                         const float *factor, struct span *span)
{
    WITH_FORMAT(format, add_emission_as, pixels, range, linear, factor, span);
}

static void find_brightness(struct span *span, struct range range, bool has_alpha, bool has_stencil,
                            float *brightness)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        vint lit = lanes_before(range.end, x);
        if (has_alpha)
            lit &= vec_load(span->alpha + x) > 0;
        if (has_stencil)
            lit &= vec_load(span->stencil + x) != 0;
        const vfloat value = vec_max(vec3_largest(vec3_load(span->diffuse, x)), vec_splat(0));
        vec_store(brightness + x, vec_select(lit, value, vec_splat(NO_VALUE)));
    }
}

static float largest(const float *values, struct range range)
{
    vfloat lanes = {0};
    for (int x = range.begin; x < range.end; x += LANES)
        lanes = vec_max(vec_load(values + x), lanes);
    float most = 0;
    for (int lane = 0; lane < LANES; lane++)
        most = lanes[lane] > most ? lanes[lane] : most;
    return most;
}

/* All three channels shrink by one factor, which is what keeps the hue. */
INLINE struct vec3 roll_off(struct vec3 color)
{
    const vfloat peak = vec_max(vec3_largest(color), vec_splat(KNEE)), over = peak - KNEE;
    const vfloat room = over + (1 - KNEE);
    return vec3_scale(color, (KNEE * room + (1 - KNEE) * over) / (room * peak));
}

static void tonemap(struct span *span, struct range range, float exposure, wick_tone tone,
                    bool linear)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        struct vec3 color = vec3_scale(vec3_load(span->diffuse, x), vec_splat(exposure));
        if (tone == WICK_TONE_SOFT)
            color = roll_off(clamp_color(color, 1e15f));
        if (linear) {
            color = clamp_color(color, 1);
            color = (struct vec3){vec_srgb_from_linear(color.x), vec_srgb_from_linear(color.y),
                                  vec_srgb_from_linear(color.z)};
        }
        vec3_store(span->diffuse, x, color);
    }
}

static void round_as_ags(struct span *span, struct range range)
{
    for (int channel = 0; channel < 3; channel++) {
        float *values = span->diffuse[channel];
        /* The bias keeps a whole level that a float holds slightly short from rounding down. */
        for (int x = range.begin; x < range.end; x += LANES) {
            const vint level = vec_truncate(vec_clamp(vec_load(values + x) * 255 + 1e-3f, 8, 255));
            vec_store(values + x, vec_from_sample(WICK_GRAY8, level));
        }
    }
}

INLINE void restore_color_as(wick_format format, const uint8_t *pixels, struct range range,
                             const float *mask, struct span *span)
{
    for (int x = range.begin; x < range.end; x += LANES, pixels += vec_bytes(format)) {
        const struct vsamples samples = vec_load_map(format, pixels, range.end - x);
        vec3_store(span->diffuse, x,
                   vec3_select(vec_load(mask + x) == 0, color_of(format, samples, false),
                               vec3_load(span->diffuse, x)));
    }
}

static void restore_color(wick_format format, const uint8_t *pixels, struct range range,
                          const float *mask, struct span *span)
{
    WITH_FORMAT(format, restore_color_as, pixels, range, mask, span);
}

static void dither(struct span *span, struct range range, float step)
{
    const vfloat offset = (vec_dither_thresholds(span->y) - 0.5f) * step;
    for (int x = range.begin; x < range.end; x += LANES)
        vec3_store(span->diffuse, x,
                   vec3_add(vec3_load(span->diffuse, x), (struct vec3){offset, offset, offset}));
}

static void show_normals(struct span *span, struct range range)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vec3 normal = vec3_load(span->normal, x);
        vec3_store(
            span->diffuse, x,
            (struct vec3){0.5f + 0.5f * normal.x, 0.5f - 0.5f * normal.y, 0.5f + 0.5f * normal.z});
    }
}

DEFINE_KERNELS(compose) = {quantize_bands, apply_color, add_emission, find_brightness,
                           largest,        tonemap,     round_as_ags, restore_color,
                           dither,         show_normals};
