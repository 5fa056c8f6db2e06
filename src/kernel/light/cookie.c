/* Bilinear sampling along a span, which lies between two rows of the cookie. Where texels are no
 * closer than pixels, the rows are blended once and each pixel picks from the blend. Otherwise each
 * pixel fetches its own four texels, so that those in between cost nothing. */
#include "kernel/light/cookie.h"

#include "base/maths.h"
#include "base/rect.h"
#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_gather.h"
#include "kernel/simd/vec_pixels.h"

struct rows {
    const uint8_t *upper, *lower;
    float downward; /* the weight of the lower row */
    int width;
};

/* Along axis 0 or 1, where a whole number is the middle of a texel. */
INLINE double texel_at(const struct light_shape *shape, int axis, int pixel)
{
    const int texels = axis ? shape->cookie.height : shape->cookie.width;
    return (pixel - shape->position[axis]) * shape->cookie_step[axis] + 0.5 * (texels - 1);
}

INLINE struct rows rows_around(const struct light_shape *shape, int y)
{
    const wick_view cookie = shape->cookie;
    const double v = clamp_double(texel_at(shape, 1, y), 0, cookie.height - 1);
    const int row = (int)v;
    return (struct rows){view_row(cookie, row),
                         view_row(cookie, min_int(row + 1, cookie.height - 1)), (float)(v - row),
                         cookie.width};
}

INLINE int channels_of(wick_format format)
{
    return format_is_gray(format) ? 1 : 3;
}

/* Colour times alpha, 0..1. Grey has only the first channel. */
struct light {
    vfloat channel[3];
};

/* `weight` is of each whole texel. */
INLINE struct light mix_rows(wick_format format, const struct rows *rows, struct vsamples upper,
                             struct vsamples lower, vfloat weight)
{
    const float unit = 1.0f / (float)format_max(format);
    const float scale = format_has_alpha(format) ? unit * unit : unit;
    const float down = rows->downward * scale;
    vfloat upper_weight = weight * (scale - down), lower_weight = weight * down;
    if (format_has_alpha(format)) {
        upper_weight *= vec_to_float(upper.channel[3]);
        lower_weight *= vec_to_float(lower.channel[3]);
    }
    struct light mixed;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        mixed.channel[i] = vec_to_float(upper.channel[i]) * upper_weight +
                           vec_to_float(lower.channel[i]) * lower_weight;
    return mixed;
}

/* ---- Enlarged ---- */

enum {
    /* Places are in fixed point, so that rounding never makes a pixel skip a texel. */
    FRACTION_BITS = 23,
    WHOLE_TEXEL = 1 << FRACTION_BITS,
    /* A span's texels, and room to repeat the cookie's edge by whole vectors on either side. */
    BLEND_ROOM = SPAN + 3 * MAX_LANES
};

/* Column x of the span lies `start + x * step` past texel `origin`, which may be outside. */
struct stretch {
    int origin;
    uint32_t start, step;
};

INLINE struct stretch stretch_over(const struct light_shape *shape, const struct span *span)
{
    const double u = clamp_double(texel_at(shape, 0, span->x), -SPAN, shape->cookie.width - 1);
    const int64_t place = (int64_t)((u + SPAN) * WHOLE_TEXEL);
    return (struct stretch){(int)(place >> FRACTION_BITS) - SPAN, (uint32_t)place % WHOLE_TEXEL,
                            (uint32_t)(shape->cookie_step[0] * WHOLE_TEXEL + 0.5)};
}

INLINE uint32_t place_of(struct stretch stretch, int x)
{
    return stretch.start + (uint32_t)x * stretch.step;
}

INLINE void blend_vector(wick_format format, const struct rows *rows, int texel, int count,
                         float *blend)
{
    const ptrdiff_t at = (ptrdiff_t)texel * format_bytes(format);
    const struct light mixed =
        mix_rows(format, rows, vec_load_samples(format, rows->upper + at, count),
                 vec_load_samples(format, rows->lower + at, count), vec_splat(1));
#pragma GCC unroll 3
    for (ptrdiff_t channel = 0; channel < channels_of(format); channel++)
        vec_store(blend + channel * BLEND_ROOM, mixed.channel[channel]);
}

/* Of texels `first` to `last`. Those outside the cookie repeat its edge. */
INLINE void blend_rows(wick_format format, struct rows rows, int first, int last, float *at_first)
{
    const int end = max_int(last, 0) + 1;
    int texel = clamp_int(first, 0, rows.width - 1);
    for (; texel < min_int(end, rows.width - LANES + 1); texel += LANES)
        blend_vector(format, &rows, texel, LANES, at_first + (texel - first));
    if (texel < min_int(end, rows.width))
        blend_vector(format, &rows, texel, rows.width - texel, at_first + (texel - first));
#pragma GCC unroll 3
    for (int channel = 0; channel < channels_of(format); channel++) {
        float *blend = at_first + (ptrdiff_t)channel * BLEND_ROOM;
        for (int i = 0; i > first; i -= LANES)
            vec_store(blend + (i - LANES - first), vec_splat(blend[-first]));
        for (int i = rows.width; i < end; i += LANES)
            vec_store(blend + (i - first), vec_splat(blend[rows.width - 1 - first]));
    }
}

/* `blend` is at the stretch's origin. */
INLINE void pick_texels(int channels, const float *blend, struct stretch stretch,
                        struct range range, plane tint[3])
{
    const vuint lanes = (vuint)vec_lane_numbers();
    const vuint into_group = lanes % GROUP_LANES * stretch.step;
    vuint groups = place_of(stretch, range.begin) + lanes * stretch.step - into_group;
    for (int x = range.begin; x < range.end; x += LANES, groups += LANES * stretch.step) {
        const vint places = (vint)(groups % WHOLE_TEXEL + into_group);
        const vint lefts = places >> FRACTION_BITS;
        const vfloat weight = vec_to_float(places & (WHOLE_TEXEL - 1)) * (1.0f / WHOLE_TEXEL);
        size_t starts[GROUPS];
        for (int group = 0; group < GROUPS; group++)
            starts[group] = place_of(stretch, x + group * GROUP_LANES) >> FRACTION_BITS;
#pragma GCC unroll 3
        for (ptrdiff_t channel = 0; channel < channels; channel++) {
            const vfloat left = vec_pick(blend + channel * BLEND_ROOM, starts, lefts);
            const vfloat right = vec_pick(blend + channel * BLEND_ROOM + 1, starts, lefts);
            vec_store(tint[channel] + x, left + (right - left) * weight);
        }
    }
}

static void enlarge(struct span *span, struct range range, const struct light_shape *shape)
{
    alignas(64) float room[3 * BLEND_ROOM];
    float *blend = room + MAX_LANES;
    const struct stretch stretch = stretch_over(shape, span);
    const int first = (int)(place_of(stretch, range.begin) >> FRACTION_BITS);
    const int last = (int)(place_of(stretch, round_up(range.end, LANES) - 1) >> FRACTION_BITS) + 1;
    WITH_FORMAT(shape->cookie.format, blend_rows, rows_around(shape, span->y),
                stretch.origin + first, stretch.origin + last, blend + first);
    if (format_is_gray(shape->cookie.format))
        pick_texels(1, blend, stretch, range, span->tint);
    else
        pick_texels(3, blend, stretch, range, span->tint);
}

/* ---- Reduced ---- */

/* For each column, the texel to its left, and how far on to the next one it lies. */
struct choices {
    alignas(64) int32_t lefts[SPAN];
    float weights[SPAN];
};

/* Floats count from the first column and texel in reach, to keep their digits. */
static void choose_texels(const struct span *span, struct range range,
                          const struct light_shape *shape, struct choices *choices)
{
    const int first = (int)clamp_double(shape->position[0] - span->x - shape->radius, 0, SPAN);
    const double u = texel_at(shape, 0, span->x + first);
    const int base = (int)clamp_double(u, 0, shape->cookie.width - 2);
    const float start = (float)(u - base), step = (float)shape->cookie_step[0];
    const float highest = (float)(shape->cookie.width - 1 - base);
    vfloat columns = vec_counting_from(range.begin - first);
    for (int x = range.begin; x < range.end; x += LANES, columns += LANES) {
        const vfloat place = vec_clamp(start + columns * step, 0, highest);
        const vint left = vec_truncate(vec_min(place, vec_splat(highest - 1)));
        vec_store(choices->weights + x, place - vec_to_float(left));
        vec_store_int(choices->lefts + x, left + base);
    }
}

struct neighbours {
    struct vsamples left, right;
};

INLINE struct neighbours fetch_neighbours(wick_format format, const uint8_t *row,
                                          const int32_t lefts[LANES])
{
    const int bytes = format_bytes(format);
    const struct vwords left = vec_fetch_words(row, lefts, bytes, bytes > 4 ? bytes : 2 * bytes);
    struct vwords right = {left.high, {0}};
    if (bytes > 4)
        right = vec_fetch_words(row + bytes, lefts, bytes, bytes);
    else if (bytes < 4)
        right.low = left.low >> 8 * bytes | left.high << (32 - 8 * bytes);
    return (struct neighbours){samples_from_words(format, left), samples_from_words(format, right)};
}

INLINE void fetch_texels(wick_format format, struct rows rows, const struct choices *choices,
                         struct range range, plane tint[3])
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct neighbours upper = fetch_neighbours(format, rows.upper, choices->lefts + x);
        const struct neighbours lower = fetch_neighbours(format, rows.lower, choices->lefts + x);
        const vfloat weight = vec_load(choices->weights + x);
        const struct light left = mix_rows(format, &rows, upper.left, lower.left, 1 - weight);
        const struct light right = mix_rows(format, &rows, upper.right, lower.right, weight);
#pragma GCC unroll 3
        for (int channel = 0; channel < channels_of(format); channel++)
            vec_store(tint[channel] + x, left.channel[channel] + right.channel[channel]);
    }
}

static void reduce(struct span *span, struct range range, const struct light_shape *shape)
{
    const struct rows rows = rows_around(shape, span->y);
    struct choices choices;
    choose_texels(span, range, shape, &choices);
    WITH_FORMAT(shape->cookie.format, fetch_texels, rows, &choices, range, span->tint);
}

static void project(struct span *span, struct range range, const struct light_shape *shape)
{
    if (shape->cookie_step[0] <= 1)
        enlarge(span, range, shape);
    else
        reduce(span, range, shape);
}

DEFINE_KERNELS(cookie) = {project};
