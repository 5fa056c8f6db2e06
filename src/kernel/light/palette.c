#include "kernel/light/palette.h"

#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_dither.h"
#include "kernel/simd/vec_gather.h"
#include "kernel/simd/vec_pixels.h"
#include "kernel/simd/vec_power.h"

/* Mixing distant colours is grainy: at this squared distance, a better mean counts for half. */
#define GRAIN 0.3f
/* Another hue catches the eye more than another lightness does, above all as specks. So the axes of
 * colour are stretched this much; otherwise EGA's nearest to a middle grey is cyan. */
#define CHROMA 1.5f
#define DITHER_CHROMA 3.0f

INLINE struct vec3 unpack_color(vint color)
{
    return (struct vec3){vec_from_sample(WICK_GRAY8, color & 255),
                         vec_from_sample(WICK_GRAY8, color >> 8 & 255),
                         vec_from_sample(WICK_GRAY8, color >> 16 & 255)};
}

/* The matrices are those of Björn Ottosson's definition. */
static struct vec3 to_oklab(vint color)
{
    static const float to_cones[3][3] = {{0.4122214708f, 0.5363325363f, 0.0514459929f},
                                         {0.2119034982f, 0.6806995451f, 0.1073969566f},
                                         {0.0883024619f, 0.2817188376f, 0.6299787005f}};
    static const float to_lab[3][3] = {{0.2104542553f, 0.7936177850f, -0.0040720468f},
                                       {1.9779984951f, -2.4285922050f, 0.4505937099f},
                                       {0.0259040371f, 0.7827717662f, -0.8086757660f}};
    const struct vec3 stored = unpack_color(color);
    const struct vec3 cones = vec3_transform(to_cones, (struct vec3){vec_srgb_to_linear(stored.x),
                                                                     vec_srgb_to_linear(stored.y),
                                                                     vec_srgb_to_linear(stored.z)});
    return vec3_transform(to_lab, (struct vec3){vec_cube_root(cones.x), vec_cube_root(cones.y),
                                                vec_cube_root(cones.z)});
}

INLINE struct vec3 locate(const struct swatches *swatches, vint color)
{
    const struct vec3 lab = to_oklab(color);
    const float chroma = swatches->dither ? DITHER_CHROMA : CHROMA;
    return (struct vec3){lab.x, lab.y * chroma, lab.z * chroma};
}

INLINE struct vec3 from_swatch(const struct swatches *swatches, int index, struct vec3 to)
{
    return (struct vec3){to.x - swatches->lab[0][index], to.y - swatches->lab[1][index],
                         to.z - swatches->lab[2][index]};
}

static vint find_nearest(const struct swatches *swatches, struct vec3 lab)
{
    vfloat least = vec_splat(1e9f);
    vint nearest = {0};
    for (int i = 0; i < swatches->count; i++) {
        const struct vec3 gap = from_swatch(swatches, i, lab);
        const vfloat distance = vec3_dot(gap, gap);
        nearest = vec_select_int(distance < least, (vint){0} + i, nearest);
        least = vec_min(distance, least);
    }
    return nearest;
}

/* The swatch that mixes best with the nearest, and its weight. The pair is ordered by index, so the
 * pattern does not flip where the other one becomes the nearest. */
static vint find_mixture(const struct swatches *swatches, struct vec3 lab, vint nearest)
{
    const struct vec3 from = {vec_gather(swatches->lab[0], nearest),
                              vec_gather(swatches->lab[1], nearest),
                              vec_gather(swatches->lab[2], nearest)};
    const struct vec3 miss = {from.x - lab.x, from.y - lab.y, from.z - lab.z};
    vfloat best_gain = {0}, best_weight = {0};
    vint partner = nearest;
    for (int i = 0; i < swatches->count; i++) {
        const struct vec3 way = from_swatch(swatches, i, from);
        const vfloat along = vec3_dot(miss, way), length = vec3_dot(way, way);
        const vfloat weight = vec_clamp(along / length, 0, 0.5f);
        /* Mixing in a near swatch always helps. A distant one is penalised for its grain. */
        const vfloat gain = weight * along / (1 + length * length * (1 / (GRAIN * GRAIN)));
        const vint better = gain > best_gain;
        partner = vec_select_int(better, (vint){0} + i, partner);
        best_weight = vec_select(better, weight, best_weight);
        best_gain = vec_max(gain, best_gain);
    }
    const vint swap = partner < nearest;
    const vint weight = vec_round(vec_select(swap, 1 - best_weight, best_weight) * 127);
    return vec_select_int(swap, partner | nearest << 12, nearest | partner << 12) | weight << 24;
}

/* Repeating the top bits below keeps black and white as they are. */
INLINE vint key_of(vint color, bool coarse)
{
    return coarse ? (color & 0xfcfcfc) | (color >> 6 & 0x030303) : color;
}

static void measure(struct swatches *swatches)
{
    for (int i = 0; i < swatches->count; i += LANES) {
        const struct vec3 lab = locate(swatches, vec_load_int(swatches->colors + i));
        vec_store(swatches->lab[0] + i, lab.x);
        vec_store(swatches->lab[1] + i, lab.y);
        vec_store(swatches->lab[2] + i, lab.z);
    }
    swatches->coarse = true;
    for (int i = 0; i < swatches->count && swatches->coarse; i += LANES) {
        const vint color = vec_load_int(swatches->colors + i);
        const vint nearest = find_nearest(swatches, locate(swatches, key_of(color, true)));
        swatches->coarse = !vec_any((vec_gather_int(swatches->colors, nearest) != color) &
                                    lanes_before(swatches->count, i));
    }
}

INLINE vint search(const struct swatches *swatches, vint key)
{
    const struct vec3 lab = locate(swatches, key);
    const vint nearest = find_nearest(swatches, lab);
    const vint color = vec_gather_int(swatches->colors, nearest);
    if (!swatches->dither)
        return color;
    const vint pure = key_of(color, swatches->coarse) == (key & 0xffffff);
    return vec_select_int(pure, nearest, find_mixture(swatches, lab, nearest));
}

/* A span's cache keys and matches, and the columns that missed the cache. */
struct lookup {
    alignas(64) uint32_t keys[SPAN], matches[SPAN];
    int32_t slots[SPAN];
    uint32_t missed_keys[SPAN + LANES];
    int missed_columns[SPAN], missed_count;
};

/* Similar colours get slots near each other, and so share the CPU's cache lines. */
INLINE vuint slot_of(vuint color, int bits, bool coarse)
{
    vuint slot = (color >> 2 & 0x3f) | (color >> 4 & 0xfc0) | (color >> 6 & 0x3f000);
    if (!coarse)
        slot ^= (color & 0x030303) * 0x9e3779b1u >> 14;
    return (slot ^ slot >> bits) & ((1u << bits) - 1);
}

static void make_keys(struct span *span, struct range range, int bits, bool coarse,
                      struct lookup *lookup)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vec3 lit = vec3_load(span->diffuse, x);
        const vint color = vec_to_sample(WICK_GRAY8, lit.x) |
                           vec_to_sample(WICK_GRAY8, lit.y) << 8 |
                           vec_to_sample(WICK_GRAY8, lit.z) << 16;
        vec_store_int(lookup->keys + x, key_of(color, coarse) | 1 << 24);
        vec_store_int(lookup->slots + x, (vint)slot_of((vuint)color, bits, coarse));
    }
}

/* Lists the columns that it misses, so that they can be searched for in full vectors. */
static void read_cache(struct range range, struct palette_cache cache, struct lookup *lookup)
{
    int count = 0;
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vwords known =
            vec_fetch_words((const uint8_t *)cache.entries, lookup->slots + x,
                            sizeof *cache.entries, sizeof *cache.entries);
        const vint missed =
            ((vint)known.low != vec_load_int(lookup->keys + x)) & lanes_before(range.end, x);
        vec_store_int(lookup->matches + x, (vint)known.high);
        if (!vec_any(missed))
            continue;
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++) {
            lookup->missed_columns[count] = x + lane;
            count -= missed[lane];
        }
    }
    lookup->missed_count = count;
}

static void search_missed(const struct swatches *swatches, struct palette_cache cache,
                          struct lookup *lookup)
{
    uint32_t *open = lookup->missed_keys;
    for (int i = 0; i < lookup->missed_count; i++)
        open[i] = lookup->keys[lookup->missed_columns[i]];
    vec_store_int(open + lookup->missed_count, (vint){0});
    for (int i = 0; i < lookup->missed_count; i += LANES)
        vec_store_int(open + i, search(swatches, vec_load_int(open + i)));
    for (int i = 0; i < lookup->missed_count; i++) {
        const int x = lookup->missed_columns[i];
        lookup->matches[x] = open[i];
        cache.entries[lookup->slots[x]] = (struct palette_entry){lookup->keys[x], open[i]};
    }
}

static void quantize(struct span *span, struct range range, const struct swatches *swatches,
                     struct palette_cache cache, bool has_alpha)
{
    struct lookup lookup;
    make_keys(span, range, cache.bits, swatches->coarse, &lookup);
    read_cache(range, cache, &lookup);
    search_missed(swatches, cache, &lookup);
    const vfloat threshold = vec_dither_thresholds(span->y) * 127;
    for (int x = range.begin; x < range.end; x += LANES) {
        vint match = vec_load_int(lookup.matches + x);
        if (swatches->dither) {
            const vint second = vec_to_float(match >> 24) > threshold;
            match = vec_gather_int(swatches->colors,
                                   vec_select_int(second, match >> 12, match) & 0xfff);
        }
        if (has_alpha)
            match &= vec_to_sample(WICK_GRAY8, vec_load(span->alpha + x)) > 0;
        vec3_store(span->diffuse, x, unpack_color(match));
    }
}

DEFINE_KERNELS(palette) = {measure, quantize};
