#include "kernel/maps/vectors.h"

#include "kernel/maps/vec_vectors.h"
#include "kernel/simd/vec_pixels.h"
#include "kernel/simd/vec_power.h"

#include <float.h>

enum {
    TRIPLE_BYTES = 3 * sizeof(float)
};

INLINE vfloat rebuilt_z(vfloat x, vfloat y)
{
    return vec_sqrt(vec_max(1.0f - (x * x + y * y), vec_splat(0)));
}

static vfloat undo_gamma(wick_gamma gamma, vfloat level)
{
    return gamma == WICK_GAMMA_LIGHTENED ? vec_srgb_to_linear(level) : vec_srgb_from_linear(level);
}

INLINE vfloat component_of(wick_format format, vint sample, wick_gamma gamma)
{
    if (__builtin_expect(gamma != WICK_GAMMA_NONE, 0))
        return 2 * undo_gamma(gamma, vec_from_sample(format, sample)) - 1;
    return vec_from_sample(format, sample + sample - format_max(format));
}

/* Counted from the middle, where floats are finest, so that 0 lands exactly on flat. */
INLINE vint sample_of(wick_format format, vfloat component)
{
    const vfloat steps = vec_clamp(component, -1, 1) * (0.5f * (float)format_max(format));
    const vint whole = vec_truncate(steps);
    return whole + (vec_to_float(whole) > steps) + (format_max(format) + 1) / 2;
}

INLINE void load_as(wick_format format, struct vector_storage storage, const uint8_t *pixels,
                    int count, struct vector_span *span)
{
    const bool swizzled = storage.encoding == WICK_ENCODING_AG;
    for (int at = 0; at < count; at += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)at * format_bytes(format), count - at);
        /* An sRGB conversion leaves alpha alone. */
        const vfloat x = swizzled ? component_of(format, samples.channel[3], WICK_GAMMA_NONE)
                                  : component_of(format, samples.channel[0], storage.gamma);
        const vfloat y = component_of(format, samples.channel[1], storage.gamma);
        const vfloat z = storage.encoding == WICK_ENCODING_XYZ
                             ? component_of(format, samples.channel[2], storage.gamma)
                             : rebuilt_z(x, y);
        span_put(span, at, (struct vec3){x, y, z});
        if (storage.data_in_blue)
            vec_store(span->blue + at, component_of(format, samples.channel[2], storage.gamma));
        vec_store(span->alpha + at,
                  swizzled ? vec_splat(1) : vec_from_sample(format, samples.channel[3]));
    }
}

INLINE void store_as(wick_format format, struct vector_storage storage, uint8_t *pixels, int count,
                     const struct vector_span *span)
{
    const vint none = {0}, full = none + format_max(format);
    const wick_encoding encoding = storage.encoding;
    const float *blue = storage.data_in_blue            ? span->blue
                        : encoding == WICK_ENCODING_XYZ ? span->z
                                                        : NULL;
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vint x = sample_of(format, v.x), y = sample_of(format, v.y);
        struct vsamples samples = {{full, y, full, x}};
        if (encoding != WICK_ENCODING_AG)
            samples = (struct vsamples){{x, y, blue ? sample_of(format, vec_load(blue + at)) : none,
                                         vec_to_sample(format, vec_load(span->alpha + at))}};
        vec_store_samples(format, pixels + (ptrdiff_t)at * format_bytes(format), count - at,
                          samples);
    }
}

static void swap_bytes(float *plane, int count)
{
    for (int at = 0; at < count; at += LANES) {
        const vuint bits = (vuint)vec_load_int(plane + at);
        vec_store_int(plane + at, (vint)(bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) |
                                         bits >> 24));
    }
}

/* Compilers make shuffles of these two loops over the lanes, for any width. */
INLINE void load_triples(const uint8_t *restrict from, struct vector_span *restrict span, int at)
{
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        memcpy(span->x + at + lane, from + lane * TRIPLE_BYTES, 4);
        memcpy(span->y + at + lane, from + lane * TRIPLE_BYTES + 4, 4);
        memcpy(span->z + at + lane, from + lane * TRIPLE_BYTES + 8, 4);
    }
}

INLINE void store_triples(uint8_t *restrict to, const struct vector_span *restrict span, int at)
{
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        memcpy(to + lane * TRIPLE_BYTES, span->x + at + lane, 4);
        memcpy(to + lane * TRIPLE_BYTES + 4, span->y + at + lane, 4);
        memcpy(to + lane * TRIPLE_BYTES + 8, span->z + at + lane, 4);
    }
}

static void load_floats(const uint8_t *pixels, int count, bool swapped, struct vector_span *span)
{
    uint8_t scratch[LANES * TRIPLE_BYTES] = {0};
    for (int at = 0; at < count; at += LANES) {
        const uint8_t *from = pixels + (ptrdiff_t)at * TRIPLE_BYTES;
        if (count - at < LANES)
            from = memcpy(scratch, from, (size_t)(count - at) * TRIPLE_BYTES);
        load_triples(from, span, at);
        vec_store(span->alpha + at, vec_splat(1));
    }
    if (swapped) {
        swap_bytes(span->x, count);
        swap_bytes(span->y, count);
        swap_bytes(span->z, count);
    }
}

static void store_floats(uint8_t *pixels, int count, const struct vector_span *span)
{
    uint8_t scratch[LANES * TRIPLE_BYTES];
    for (int at = 0; at < count; at += LANES) {
        uint8_t *const to = pixels + (ptrdiff_t)at * TRIPLE_BYTES;
        store_triples(count - at < LANES ? scratch : to, span, at);
        if (count - at < LANES)
            memcpy(to, scratch, (size_t)(count - at) * TRIPLE_BYTES);
    }
}

static void load(struct vector_storage storage, const uint8_t *pixels, int count,
                 struct vector_span *span)
{
    WITH_FORMAT(storage.format, load_as, storage, pixels, count, span);
    if (storage.format == WICK_RGB_FLOAT)
        load_floats(pixels, count, storage.swapped, span);
}

static void store(struct vector_storage storage, uint8_t *pixels, int count,
                  const struct vector_span *span)
{
    WITH_FORMAT(storage.format, store_as, storage, pixels, count, span);
    if (storage.format == WICK_RGB_FLOAT)
        store_floats(pixels, count, span);
}

static int find_non_finite(const struct vector_span *span, int count)
{
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vint finite =
            (vec_abs(v.x) <= FLT_MAX) & (vec_abs(v.y) <= FLT_MAX) & (vec_abs(v.z) <= FLT_MAX);
        if (vec_all(finite))
            continue;
        for (int lane = 0; lane < LANES; lane++)
            if (!finite[lane])
                return at + lane;
    }
    return -1;
}

static void transform(struct vector_span *span, int count, const struct matrix *matrix)
{
    const struct matrix m = *matrix;
    for (int at = 0; at < count; at += LANES)
        span_put(span, at, vec3_transform(m.rows, span_get(span, at)));
}

static void rebuild_z(struct vector_span *span, int count)
{
    for (int at = 0; at < count; at += LANES)
        vec_store(span->z + at, rebuilt_z(vec_load(span->x + at), vec_load(span->y + at)));
}

static void flatten_hidden(struct vector_span *span, int count)
{
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vfloat squared = vec3_dot(v, v);
        const vint kept = (vec_load(span->alpha + at) > 0) |
                          ((squared > SHORTEST_VALID_SQUARED) & (squared < LONGEST_VALID_SQUARED));
        span_put(span, at, vec3_select(kept, v, (struct vec3){.z = vec_splat(1)}));
    }
}

/* Dividing by the largest component first keeps the squares of any finite vector in range. */
INLINE struct vec3 unit_or_flat(struct vec3 v, float least)
{
    const vfloat largest = vec3_largest(vec3_abs(v));
    const struct vec3 unit = vec3_unit((struct vec3){v.x / largest, v.y / largest, v.z / largest});
    return vec3_select(largest > least, unit, (struct vec3){.z = vec_splat(1)});
}

static void normalize(struct vector_span *span, int count, float tolerance, float least)
{
    const float low = (1 - tolerance) * (1 - tolerance), high = (1 + tolerance) * (1 + tolerance);
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vfloat squared = vec3_dot(v, v);
        const vint close_enough = (squared >= low) & (squared <= high);
        if (!vec_all(close_enough))
            span_put(span, at, vec3_select(close_enough, v, unit_or_flat(v, least)));
    }
}

static void steepen(struct vector_span *span, int count, float factor, float least)
{
    for (int at = 0; at < count; at += LANES) {
        struct vec3 v = span_get(span, at);
        v.x = vec_keep(vec_abs(v.x) > least, v.x) * factor;
        v.y = vec_keep(vec_abs(v.y) > least, v.y) * factor;
        span_put(span, at, unit_or_flat(v, least));
    }
}

/* The shortest turn from (0, 0, 1) to the base is a half turn about their sum, after a half turn
 * about Z. */
static void reorient(struct vector_span *base, const struct vector_span *detail, int count)
{
    for (int at = 0; at < count; at += LANES) {
        const vfloat alpha = vec_load(detail->alpha + at);
        struct vec3 axis = span_get(base, at), v = vec3_scale(span_get(detail, at), alpha);
        v = (struct vec3){-v.x, -v.y, v.z + (1.0f - alpha)};
        axis.z += 1.0f;
        /* A base that points straight back has no shortest turn; any axis across Z serves. */
        axis.x = vec_select(vec3_dot(axis, axis) > 1e-12f, axis.x, vec_splat(1));
        axis = vec3_scale(axis, 2.0f * vec3_dot(axis, v) / vec3_dot(axis, axis));
        span_put(base, at, vec3_unit((struct vec3){axis.x - v.x, axis.y - v.y, axis.z - v.z}));
    }
}

DEFINE_KERNELS(vectors) = {load,           store,     find_non_finite, transform, rebuild_z,
                           flatten_hidden, normalize, steepen,         reorient};
