/* Bilinear sampling in two steps, since a span lies along one row: blend the cookie's two rows,
 * a window at a time, then pick from the blend for each pixel. */
#include "kernel/cookie.h"

#include "base/maths.h"
#include "base/rect.h"
#include "kernel/vec_pixels.h"
#include "kernel/vec_span.h"

/* Texel coordinates along a span. */
struct stretch {
    const uint8_t *upper, *lower;
    float downward; /* the share of the lower row */
    int base;       /* the first texel in reach, from which the floats count to keep their digits */
    int first;      /* the column that `start` is for */
    float start, step, highest;
};

INLINE struct stretch stretch_over(const struct beam *beam, const struct span *span)
{
    const wick_view cookie = beam->cookie;
    /* A light narrower than this has one pixel at most, wherever that samples. */
    const double side = 2 * (beam->radius > 1e-3 ? beam->radius : 1e-3);
    const double across = 1 / side;
    const double u = ((span->x - beam->position[0]) * across + 0.5) * cookie.width - 0.5;
    const double v = clamp_double(
        ((span->y - beam->position[1]) * across + 0.5) * cookie.height - 0.5, 0, cookie.height - 1);
    const int row = (int)v;
    const double step = cookie.width * across;
    const int first = (int)clamp_double(beam->position[0] - span->x - side / 2, 0, SPAN);
    const int base = (int)clamp_double(u + first * step, 0, cookie.width - 1);
    return (struct stretch){view_row(cookie, row),
                            view_row(cookie, min_int(row + 1, cookie.height - 1)),
                            (float)(v - row),
                            base,
                            first,
                            (float)(u + first * step - base),
                            (float)step,
                            (float)(cookie.width - 1 - base)};
}

/* `columns` count from the stretch's first. */
INLINE vfloat texel_positions(const struct stretch *stretch, vfloat columns)
{
    return vec_clamp(stretch->start + columns * stretch->step, 0, stretch->highest);
}

INLINE int texel_at(const struct stretch *stretch, int x)
{
    const vfloat position = texel_positions(stretch, vec_splat((float)(x - stretch->first)));
    return stretch->base + vec_truncate(position)[0];
}

INLINE void blend_rows(wick_format format, const struct stretch *stretch, int first, int count,
                       int width, plane blend[3])
{
    const int channels = format_is_gray(format) ? 1 : 3;
    const float unit = 1.0f / (float)format_max(format);
    const float scale = format_has_alpha(format) ? unit * unit : unit;
    const float down = stretch->downward * scale, up = scale - down;
    for (int i = 0; i < count; i += LANES) {
        const ptrdiff_t at = (ptrdiff_t)(first + i) * format_bytes(format);
        const struct vsamples upper =
            vec_load_samples(format, stretch->upper + at, width - first - i);
        const struct vsamples lower =
            vec_load_samples(format, stretch->lower + at, width - first - i);
        vfloat upper_share = vec_splat(up), lower_share = vec_splat(down);
        if (format_has_alpha(format)) {
            upper_share *= vec_to_float(upper.channel[3]);
            lower_share *= vec_to_float(lower.channel[3]);
        }
#pragma GCC unroll 3
        for (int channel = 0; channel < channels; channel++)
            vec_store(blend[channel] + i, vec_to_float(upper.channel[channel]) * upper_share +
                                              vec_to_float(lower.channel[channel]) * lower_share);
    }
}

/* For each column, the texel of the blend to its left, and how far on to the next one it lies. */
struct picks {
    int32_t lefts[SPAN + MAX_LANES];
    plane shares;
};

/* The blend holds `count` texels from `first`. Lanes past the range get any of them. */
INLINE void choose_texels(struct range range, struct stretch stretch, int first, int count,
                          struct picks *picks)
{
    stretch.highest = (float)(first + count - 1 - stretch.base);
    vfloat columns = vec_counting_from(range.begin - stretch.first);
    for (int x = range.begin; x < range.end; x += LANES, columns += LANES) {
        const vfloat position = texel_positions(&stretch, columns);
        const vint left = vec_truncate(position);
        vec_store(picks->shares + x, position - vec_to_float(left));
        vec_store_int(picks->lefts + x, left + (stretch.base - first));
    }
}

INLINE vfloat pick(const float *blend, const struct picks *picks, int x, bool magnified)
{
    const int32_t *lefts = picks->lefts + x;
    const vfloat a =
        magnified ? vec_gather_near(blend, lefts) : vec_gather(blend, vec_load_int(lefts));
    const vfloat b =
        magnified ? vec_gather_near(blend + 1, lefts) : vec_gather(blend + 1, vec_load_int(lefts));
    return a + (b - a) * vec_load(picks->shares + x);
}

/* With `dims`, the one channel multiplies the reach. */
INLINE void pick_texels(struct span *span, struct range range, struct stretch stretch, int first,
                        int count, int channels, bool magnified, bool dims)
{
    alignas(64) struct picks picks;
    choose_texels(range, stretch, first, count, &picks);
    for (int x = range.begin; x < range.end; x += LANES) {
        const vfloat red = pick(span->scratch[1], &picks, x, magnified);
        if (dims)
            vec_store(span->reach + x, vec_load(span->reach + x) * red);
        else if (channels == 1)
            vec_store(span->tint[0] + x, red);
        else
            vec3_store(span->tint, x,
                       (struct vec3){red, pick(span->scratch[2], &picks, x, magnified),
                                     pick(span->scratch[3], &picks, x, magnified)});
    }
}

/* Blends the texels that a range needs. Returns how many, from `first`. */
static int blend_window(struct span *span, struct range range, const struct stretch *stretch,
                        wick_view cookie, int *first)
{
    const int last = texel_at(stretch, range.end - 1);
    *first = texel_at(stretch, range.begin);
    const int count = min_int(last + 2, cookie.width) - *first;
    /* One more, since the last texel's neighbour has a weight of 0 but must be a number. */
    WITH_FORMAT(cookie.format, blend_rows, stretch, *first, count + 1, cookie.width,
                span->scratch + 1);
    return count;
}

static void project(struct span *span, struct range range, const struct beam *beam)
{
    const struct stretch stretch = stretch_over(beam, span);
    const bool gray = format_is_gray(beam->cookie.format);
    const int end = round_up(range.end, LANES);
    int first;
    /* Magnified, with room for rounding: a whole span's texels fit one plane. */
    if (stretch.step < 0.98f) {
        const int count =
            blend_window(span, (struct range){range.begin, end}, &stretch, beam->cookie, &first);
        if (gray)
            pick_texels(span, range, stretch, first, count, 1, true, true);
        else
            pick_texels(span, range, stretch, first, count, 3, true, false);
        return;
    }
    /* A window's last vector runs into the next window, which writes over it. So a grey cookie
     * waits in the tint, and dims the reach only at the end. */
    const int width = max_int((int)((SPAN - 5) / stretch.step), 1);
    for (int x = range.begin; x < end; x += width) {
        const struct range window = {x, min_int(x + width, end)};
        const int count = blend_window(span, window, &stretch, beam->cookie, &first);
        pick_texels(span, window, stretch, first, count, gray ? 1 : 3, false, false);
    }
    for (int x = range.begin; x < range.end && gray; x += LANES)
        vec_store(span->reach + x, vec_load(span->reach + x) * vec_load(span->tint[0] + x));
}

DEFINE_KERNELS(cookie) = {project};
