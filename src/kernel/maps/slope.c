#include "kernel/maps/slope.h"

#include "kernel/simd/vec3.h"
#include "kernel/simd/vec_pixels.h"

#include <math.h>

INLINE vfloat height_of(wick_format format, struct vsamples samples, wick_channel channel)
{
    const vfloat red = vec_to_float(samples.channel[0]), green = vec_to_float(samples.channel[1]);
    const vfloat blue = vec_to_float(samples.channel[2]);
    if (format_is_gray(format))
        return red;
    if (channel == WICK_CHANNEL_LUMA)
        return vec_luma(red, green, blue);
    return channel == WICK_CHANNEL_RED ? red : channel == WICK_CHANNEL_GREEN ? green : blue;
}

INLINE void load_heights_as(wick_format format, const uint8_t *pixels, int count,
                            wick_channel channel, float *heights)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x);
        vfloat height = height_of(format, samples, channel);
        if (format_has_alpha(format))
            height = channel == WICK_CHANNEL_ALPHA
                         ? vec_to_float(samples.channel[3])
                         : vec_select(samples.channel[3] == 0, vec_splat(NAN), height);
        vec_store(heights + x, height);
    }
}

static void load_heights(wick_format format, const uint8_t *pixels, int count, wick_channel channel,
                         float *heights)
{
    WITH_FORMAT(format, load_heights_as, pixels, count, channel, heights);
}

INLINE vint is_number(vfloat value)
{
    return vec_abs(value) >= 0.0f;
}

/* Three heights in a line along the axis that is measured. */
struct line {
    vfloat before, at, after;
};

/* From whichever two of the three are there; NaN if fewer. */
INLINE vfloat line_slope(struct line line)
{
    const vfloat central = (line.after - line.before) * 0.5f, forward = line.after - line.at;
    return vec_select(is_number(central), central,
                      vec_select(is_number(forward), forward, line.at - line.before));
}

/* The weights of the outer lines and of the middle one, which add up to 1. */
struct weights {
    float outer, middle;
};

INLINE vfloat full_slope(struct line first, struct line middle, struct line last,
                         struct weights weights)
{
    return ((first.after - first.before) + (last.after - last.before)) * (weights.outer / 2) +
           (middle.after - middle.before) * (weights.middle / 2);
}

/* The weighted mean of the lines that have a slope. The outer ones always stand in for a middle
 * one that has none, so that the tip of a shape lies in the same plane as the rest. */
INLINE vfloat partial_slope(struct line first, struct line middle, struct line last,
                            struct weights weights)
{
    const vfloat a = line_slope(first), b = line_slope(middle), c = line_slope(last);
    const vint has_a = is_number(a), has_b = is_number(b), has_c = is_number(c);
    const vfloat outer = vec_select(has_b, vec_splat(weights.outer), vec_splat(1));
    const vfloat sum =
        (vec_keep(has_a, a) + vec_keep(has_c, c)) * outer + vec_keep(has_b, b) * weights.middle;
    const vfloat total = vec_keep(has_a, outer) + vec_keep(has_c, outer) +
                         vec_keep(has_b, vec_splat(weights.middle));
    return sum / vec_max(total, vec_splat(0.125f));
}

INLINE struct line load_line(const float *at)
{
    return (struct line){vec_load(at - 1), vec_load(at), vec_load(at + 1)};
}

static void measure(const float *const rows[3], int count, wick_gradient gradient,
                    struct slopes slopes)
{
    static const struct weights all_weights[] = {{0.25f, 0.5f}, {0, 1}, {0.1875f, 0.625f}};
    const struct weights weights = all_weights[gradient];
    const float *const above = rows[0], *const here = rows[1], *const below = rows[2];
    for (int x = 0; x < count; x += LANES) {
        const struct line top = load_line(above + x), row = load_line(here + x);
        const struct line bottom = load_line(below + x);
        const struct line left = {top.before, row.before, bottom.before};
        const struct line column = {top.at, row.at, bottom.at};
        const struct line right = {top.after, row.after, bottom.after};
        vfloat across = full_slope(top, row, bottom, weights);
        vfloat down = full_slope(left, column, right, weights);
        const vint there = is_number(row.at), surrounded = is_number(across + down);
        if (vec_any(there & ~surrounded)) {
            across = vec_select(surrounded, across, partial_slope(top, row, bottom, weights));
            down = vec_select(surrounded, down, partial_slope(left, column, right, weights));
        }
        vec_store(slopes.first + x, vec_keep(there, across));
        vec_store(slopes.first + slopes.pitch + x, vec_keep(there, down));
        vec_store(slopes.first + 2 * slopes.pitch + x, vec_keep(there, vec_splat(1)));
    }
}

static void copy_heights(const float *heights, int count, struct slopes slopes)
{
    for (int x = 0; x < count; x += LANES) {
        const vfloat height = vec_load(heights + x);
        vec_store(slopes.first + x, vec_keep(is_number(height), height));
        vec_store(slopes.first + slopes.pitch + x, vec_splat(0));
        vec_store(slopes.first + 2 * slopes.pitch + x, vec_keep(is_number(height), vec_splat(1)));
    }
}

INLINE struct vec3 normal_at(struct slopes slopes, struct slope_terms terms, int x)
{
    vfloat across = vec_load(slopes.first + x) * terms.scale;
    vfloat down = vec_load(slopes.first + slopes.pitch + x) * terms.scale;
    if (terms.added[0]) {
        const vint there = vec_load(slopes.first + 2 * slopes.pitch + x) > 0.0f;
        across += vec_keep(there, vec_load(terms.added[0] + x));
        down += vec_keep(there, vec_load(terms.added[1] + x));
    }
    const vfloat z = 1.0f / vec_sqrt(across * across + down * down + 1.0f);
    return (struct vec3){-across * z, -down * z, z};
}

static void normals(struct slopes slopes, int count, const struct slope_terms *terms,
                    float *const normal[3])
{
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 unit = normal_at(slopes, *terms, x);
        vec_store(normal[0] + x, unit.x);
        vec_store(normal[1] + x, unit.y);
        vec_store(normal[2] + x, unit.z);
    }
}

static void nearest(float *const normal[3], int count, const float (*directions)[3],
                    int direction_count, int32_t *indices)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 v = {vec_load(normal[0] + x), vec_load(normal[1] + x),
                               vec_load(normal[2] + x)};
        vfloat best = vec_splat(-2);
        vint index = {0};
        for (int i = 0; i < direction_count; i++) {
            const vfloat cosine = vec3_dot(v, vec3_splat(directions[i]));
            index = vec_select_int(cosine > best, (vint){0} + i, index);
            best = vec_max(cosine, best);
        }
        vec_store_int(indices + x, index);
    }
}

INLINE void store_as(wick_format format, struct slopes slopes, int count, struct slope_terms terms,
                     bool green_down, uint8_t *pixels)
{
    const float half = (float)format_max(format) / 2, green = green_down ? half : -half;
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 unit = normal_at(slopes, terms, x);
        struct vsamples samples = {{vec_truncate(unit.x * half + (half + 0.5f)),
                                    vec_truncate(unit.y * green + (half + 0.5f)),
                                    vec_truncate(unit.z * half + (half + 0.5f))}};
        if (format_has_alpha(format))
            samples.channel[3] = vec_to_sample(format, vec_load(terms.alpha + x));
        vec_store_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x, samples);
    }
}

static void store(struct slopes slopes, int count, const struct slope_terms *terms, bool green_down,
                  wick_format format, uint8_t *pixels)
{
    if (format == WICK_RGB8)
        store_as(WICK_RGB8, slopes, count, *terms, green_down, pixels);
    else if (format == WICK_RGBA8)
        store_as(WICK_RGBA8, slopes, count, *terms, green_down, pixels);
    else if (format == WICK_RGB16)
        store_as(WICK_RGB16, slopes, count, *terms, green_down, pixels);
    else
        store_as(WICK_RGBA16, slopes, count, *terms, green_down, pixels);
}

DEFINE_KERNELS(slope) = {load_heights, measure, copy_heights, normals, nearest, store};
