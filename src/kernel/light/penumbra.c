#include "kernel/light/penumbra.h"

#include "base/rect.h"
#include "kernel/light/vec_levels.h"
#include "kernel/simd/vec_words.h"

enum {
    VECTORS = STRIP_LINES / LANES
};

/* How much of a borrowed radius is lost with each pixel from the shadow that lent it. */
static const float radius_loss = 0.25f;
/* Between neighbours, in pixels. Light is not blurred up or down a cliff, or over a wall. */
static const float lowest_cliff = 1, sheer_cliff = 2;

INLINE vint load_bytes(const uint8_t *from)
{
    return (vint)vec_load_words(from, 1).low;
}

INLINE void store_bytes(uint8_t *to, vint value)
{
    vec_store_words(to, 1, (struct vwords){(vuint)value});
}

/* Carries the widest radius along a line. A lit pixel takes it. A hidden one keeps its own, so that
 * a shadow stays sharp where it meets its blocker. */
INLINE vfloat lend_radius(vfloat *carried, vint borrowed, vfloat own)
{
    *carried = vec_max(own, *carried - radius_loss);
    return vec_select(borrowed, *carried, own);
}

INLINE vint is_borrowed(const struct strip_bytes *bytes, int line)
{
    return load_bytes(bytes->codes + line) >= PENUMBRA_BORROWED;
}

static void lend_backward(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    vfloat lent[VECTORS] = {{0}};
    for (int i = strip.length - 1; i >= 0; i--)
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            const vint code = load_bytes(strip.bytes[i].codes + line);
            const vint borrowed = is_borrowed(&strip.bytes[i], line);
            const vint own = (strip.hard ? code & ~borrowed : code) & PENUMBRA_WIDEST;
            const vfloat root = vec_to_float(own) * (1.0f / PENUMBRA_CODES_PER_ROOT);
            vec_store(strip.scratch[i].radius + line, lend_radius(&lent[v], borrowed, root * root));
        }
}

/* 0..1: how freely light passes to the pixel before. */
INLINE vfloat link_between(const struct penumbra_strip *strip, int i, int line)
{
    const uint16_t *levels = strip->levels + i * strip->level_stride + line;
    const vint rise = vec_load_levels(levels) - vec_load_levels(levels - strip->level_stride);
    const vfloat cliff = vec_abs(vec_to_float(rise)) * strip->level_height;
    return vec_clamp((sheer_cliff - cliff) * (1 / (sheer_cliff - lowest_cliff)), 0, 1);
}

/* The share of a neighbour that gives one run of the filter this standard deviation. */
INLINE vfloat feedback(vfloat deviation)
{
    const vfloat variance = deviation * deviation;
    return variance / (variance + 0.5f + vec_sqrt(variance + 0.25f));
}

/* Records the radii, and leaves for each pixel the lesser of its own and the one before. */
static void lend_forward(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    vfloat lent[VECTORS] = {{0}}, before[VECTORS] = {{0}};
    for (int i = 0; i < strip.length; i++)
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            float *kept = strip.scratch[i].radius + line;
            const vint borrowed = is_borrowed(&strip.bytes[i], line);
            const vfloat radius = lend_radius(&lent[v], borrowed, vec_load(kept));
            store_bytes(strip.bytes[i].codes + line,
                        vec_round(vec_sqrt(radius) * PENUMBRA_CODES_PER_ROOT) |
                            (borrowed & PENUMBRA_BORROWED));
            vec_store(kept, vec_min(radius, before[v]));
            before[v] = radius;
        }
}

INLINE bool has_radius(const struct strip_pixels *pixels)
{
    vint any = {0};
#pragma GCC unroll 8
    for (int line = 0; line < STRIP_LINES; line += LANES)
        any |= vec_load_int(pixels->radius + line);
    return vec_any(any != 0);
}

/* Puts the filter's feedback in place of the radii. Away from shadows both are 0. */
static void weigh_links(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    for (int i = 1; i < strip.length; i++) {
        struct strip_pixels *pixels = &strip.scratch[i];
        if (!has_radius(pixels))
            continue;
        const uint16_t *ahead =
            strip.levels + min_int(i + 24, strip.length - 1) * strip.level_stride;
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead + STRIP_LINES - 1);
#pragma GCC unroll 8
        for (int line = 0; line < STRIP_LINES; line += LANES)
            vec_store(pixels->feedback + line,
                      link_between(&strip, i, line) *
                          feedback(vec_load(pixels->radius + line) * strip.spread));
    }
}

INLINE vfloat follow(vfloat *carried, vfloat own, const float *share)
{
    *carried = own + (*carried - own) * vec_load(share);
    return *carried;
}

/* Values count from 1, since one that fades to 0 turns subnormal, and slow. */
static void filter_forward(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    vfloat carried[VECTORS] = {{0}};
    for (int i = 0; i < strip.length; i++)
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            const vint seen = strip.hard ? is_borrowed(&strip.bytes[i], line) & 255
                                         : load_bytes(strip.bytes[i].seen + line);
            vec_store(strip.scratch[i].seen + line, follow(&carried[v], vec_to_float(seen + 1),
                                                           strip.scratch[i].feedback + line));
        }
}

/* The first pixel has no feedback, and so stands in for the one past the last. */
static void filter_backward(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    const struct strip_pixels *after = strip.scratch;
    vfloat carried[VECTORS] = {{0}};
    for (int i = strip.length - 1; i >= 0; after = &strip.scratch[i--])
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            const vfloat seen =
                follow(&carried[v], vec_load(strip.scratch[i].seen + line), after->feedback + line);
            store_bytes(strip.bytes[i].seen + line, vec_round(seen) - 1);
        }
}

static void blur(const struct penumbra_strip *strip)
{
    lend_backward(strip);
    lend_forward(strip);
    weigh_links(strip);
    filter_forward(strip);
    filter_backward(strip);
}

DEFINE_KERNELS(penumbra) = {blur};
