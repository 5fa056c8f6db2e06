#include "kernel/codec/quantize.h"

#include "kernel/simd/vec3.h"
#include "kernel/simd/vec_words.h"

#include <float.h>

static unsigned threshold_alpha(uint32_t *colors, int count)
{
    vint transparent = {0}, translucent = {0};
    for (int x = 0; x < count; x += LANES) {
        uint8_t *at = (uint8_t *)(colors + x);
        const vuint color = vec_load_some_words(at, 4, count - x, 0).low, alpha = color >> 24;
        const vint opaque = alpha >= 128;
        transparent |= lanes_before(count, x) & ~opaque;
        translucent |= (alpha != 0) & (alpha != 255);
        vec_store_some_words(at, 4, count - x,
                             (struct vwords){(color | 0xff000000u) & (vuint)opaque});
    }
    return (vec_any(transparent) ? ALPHA_TRANSPARENT : 0u) |
           (vec_any(translucent) ? ALPHA_TRANSLUCENT : 0u);
}

INLINE struct vec3 splat_color(uint32_t color)
{
    return (struct vec3){vec_splat((float)(color & 255)), vec_splat((float)(color >> 8 & 255)),
                         vec_splat((float)(color >> 16 & 255))};
}

/* From `origin` to the entries that start at `first`. */
INLINE struct vec3 offsets(const struct palette_planes *palette, int first, struct vec3 origin)
{
    return (struct vec3){vec_load(palette->samples[0] + first) - origin.x,
                         vec_load(palette->samples[1] + first) - origin.y,
                         vec_load(palette->samples[2] + first) - origin.z};
}

/* Puts each entry's index in the lowest bits of its cost, which must be above 0. The least cost
 * then carries its index along, and ties fall the same way with any number of lanes. */
INLINE vfloat tag_with_index(vfloat cost, int first)
{
    return (vfloat)(((vint)cost & -INDEX_MAX_COLORS) | (vec_lane_numbers() + first));
}

/* Positive floats are in the same order as their bits. */
INLINE int index_of_least(vfloat costs)
{
    int32_t bits[LANES], least = INT32_MAX;
    vec_store_int(bits, (vint)costs);
    for (int lane = 0; lane < LANES; lane++)
        least = bits[lane] < least ? bits[lane] : least;
    return least % INDEX_MAX_COLORS;
}

static int nearest(const struct palette_planes *palette, uint32_t color)
{
    const struct vec3 wanted = splat_color(color);
    vfloat least = vec_splat(FLT_MAX);
    for (int first = 0; first < INDEX_MAX_COLORS; first += LANES) {
        const struct vec3 offset = offsets(palette, first, wanted);
        least = vec_min(least, tag_with_index(vec3_dot(offset, offset) + 1.0f, first));
    }
    return index_of_least(least);
}

/* Let e lead from the nearest entry to the colour, and d to another entry. With weight w, mixing in
 * a fraction t of that entry costs |e - td|^2 + w t (1 - t) |d|^2. This is least at
 * t = u / ((1 - w) |d|^2), where u = e.d - w |d|^2 / 2, and the saving grows with u^2 / |d|^2. */
static struct color_mix mix(const struct palette_planes *palette, uint32_t color,
                            float noise_weight)
{
    const int base = nearest(palette, color);
    const struct vec3 origin = {vec_splat(palette->samples[0][base]),
                                vec_splat(palette->samples[1][base]),
                                vec_splat(palette->samples[2][base])};
    const struct vec3 wanted = splat_color(color);
    const struct vec3 error = {wanted.x - origin.x, wanted.y - origin.y, wanted.z - origin.z};
    float pulls[INDEX_MAX_COLORS], lengths[INDEX_MAX_COLORS];
    vfloat least = vec_splat(FLT_MAX);
    for (int first = 0; first < INDEX_MAX_COLORS; first += LANES) {
        const struct vec3 step = offsets(palette, first, origin);
        const vfloat length = vec_max(vec3_dot(step, step), vec_splat(1));
        const vfloat pull =
            vec_max(vec3_dot(error, step) - noise_weight / 2 * length, vec_splat(1e-6f));
        vec_store(pulls + first, pull);
        vec_store(lengths + first, length);
        least = vec_min(least, tag_with_index(length / (pull * pull), first));
    }
    const int other = index_of_least(least);
    const float fraction = pulls[other] / ((1 - noise_weight) * lengths[other]);
    /* Shades less than 2 levels apart look alike, and finer patterns compress far worse. */
    int shades = 1;
    while (shades < 16 && lengths[other] >= (float)(16 * shades * shades))
        shades *= 2;
    const int amount = shades > 1 ? (int)(fraction * (float)shades + 0.5f) * 256 / shades : 0;
    return (struct color_mix){(uint8_t)base, (uint8_t)other, (uint8_t)amount};
}

DEFINE_KERNELS(quantize) = {threshold_alpha, nearest, mix};
