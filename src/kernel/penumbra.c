#include "kernel/penumbra.h"

#include "kernel/vec_levels.h"
#include "kernel/vec_words.h"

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

INLINE vfloat link_between(const struct penumbra_strip *strip, int i, int line)
{
    const uint16_t *levels = strip->levels + i * strip->level_stride + line;
    const vint rise = vec_load_levels(levels) - vec_load_levels(levels - strip->level_stride);
    const vfloat cliff = vec_abs(vec_to_float(rise)) * strip->level_height;
    return vec_clamp((sheer_cliff - cliff) * (1 / (sheer_cliff - lowest_cliff)), 0, 1);
}

/* Fills the scratch, and lends radii forward. */
static void unpack(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    vfloat lent[VECTORS] = {{0}};
    for (int i = 0; i < strip.length; i++)
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            const vint code = load_bytes(strip.bytes[i].codes + line);
            const vint borrowed = code >= PENUMBRA_BORROWED;
            const vint seen = strip.hard ? borrowed & 255 : load_bytes(strip.bytes[i].seen + line);
            const vint own = (strip.hard ? code & ~borrowed : code) & PENUMBRA_WIDEST;
            const vfloat root = vec_to_float(own) * (1.0f / PENUMBRA_CODES_PER_ROOT);
            const vfloat link = i > 0 ? link_between(&strip, i, line) : vec_splat(0);
            /* Counted from 1, since a value that fades to 0 turns subnormal, and slow. */
            vec_store(strip.scratch[i].seen + line, vec_to_float(seen + 1));
            vec_store(strip.scratch[i].radius + line, lend_radius(&lent[v], borrowed, root * root));
            vec_store(strip.scratch[i].link + line, link);
        }
}

/* The share of a neighbour that gives one run of the filter this standard deviation. */
INLINE vfloat feedback(vfloat deviation)
{
    const vfloat variance = deviation * deviation;
    return variance / (variance + 0.5f + vec_sqrt(variance + 0.25f));
}

/* Lends radii backward, records them, and turns each link into the filter's feedback. */
static void weigh_links(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    vfloat lent[VECTORS] = {{0}}, after[VECTORS] = {{0}};
    for (int i = strip.length - 1; i >= 0; i--)
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            uint8_t *codes = strip.bytes[i].codes + line;
            const vint borrowed = load_bytes(codes) >= PENUMBRA_BORROWED;
            const vfloat radius =
                lend_radius(&lent[v], borrowed, vec_load(strip.scratch[i].radius + line));
            store_bytes(codes, vec_round(vec_sqrt(radius) * PENUMBRA_CODES_PER_ROOT) |
                                   (borrowed & PENUMBRA_BORROWED));
            if (i + 1 < strip.length) {
                float *link = strip.scratch[i + 1].link + line;
                vec_store(link,
                          vec_load(link) * feedback(vec_min(radius, after[v]) * strip.spread));
            }
            after[v] = radius;
        }
}

/* `way` is 1 or -1. */
INLINE void filter(struct strip_pixels *pixels, int length, int way)
{
    struct strip_pixels *pixel = way > 0 ? pixels : pixels + length - 1;
    vfloat carried[VECTORS];
    memcpy(carried, pixel->seen, sizeof carried);
    for (int i = 1; i < length; i++) {
        pixel += way;
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int line = v * LANES;
            const vfloat own = vec_load(pixel->seen + line);
            carried[v] = own + (carried[v] - own) * vec_load(pixel[way < 0].link + line);
            vec_store(pixel->seen + line, carried[v]);
        }
    }
}

static void pack(const struct penumbra_strip *given)
{
    const struct penumbra_strip strip = *given;
    for (int i = 0; i < strip.length; i++)
        for (int line = 0; line < STRIP_LINES; line += LANES)
            store_bytes(strip.bytes[i].seen + line,
                        vec_round(vec_load(strip.scratch[i].seen + line)) - 1);
}

static void blur(const struct penumbra_strip *strip)
{
    unpack(strip);
    weigh_links(strip);
    filter(strip->scratch, strip->length, 1);
    filter(strip->scratch, strip->length, -1);
    pack(strip);
}

DEFINE_KERNELS(penumbra) = {blur};
