#include "kernel/light/blockers.h"

#include "base/rect.h"
#include "kernel/light/vec_levels.h"
#include "kernel/simd/vec_pixels.h"

static void heights(const float *gray, const float *const alphas[2], bool raised, int count,
                    uint16_t *levels)
{
    for (int x = 0; x < count; x += LANES) {
        vint level = vec_to_sample(WICK_GRAY16, vec_load(gray + x) * (float)raised);
        level -= level == LEVEL_CLEAR;
        for (int i = 0; i < 2; i++)
            if (alphas[i])
                level &= vec_load(alphas[i] + x) > 0;
        vec_store_samples(WICK_GRAY16, (uint8_t *)(levels + x), count - x,
                          (struct vsamples){{level}});
    }
}

static void walls(const float *gray, const float *alpha, int count, uint16_t *levels)
{
    for (int x = 0; x < count; x += LANES) {
        vint wall = vec_load(gray + x) >= 0.5f;
        if (alpha)
            wall &= vec_load(alpha + x) > 0;
        vec_store_samples(WICK_GRAY16, (uint8_t *)(levels + x), count - x,
                          (struct vsamples){{(wall & LEVEL_WALL) | LEVEL_FLOOR}});
    }
}

/* Whether the cell, the rows on either side and two columns on either side are all one level. */
INLINE bool cell_is_flat(const uint16_t *cell, ptrdiff_t stride)
{
    const int level = cell[0];
    vint differs = {0};
#pragma GCC unroll 3
    for (ptrdiff_t row = -1; row <= 1; row++)
#pragma GCC unroll 4
        for (int x = 0; x < CELL_WIDTH; x += LANES)
            differs |= (vec_load_levels(cell + row * stride + x - 2) ^ level) |
                       (vec_load_levels(cell + row * stride + x + 2) ^ level);
    return !vec_any(differs != 0);
}

INLINE bool cell_is_gentle(const uint16_t *cell, ptrdiff_t stride, struct least_fall fall)
{
    for (int x = 0; x < CELL_WIDTH; x += LANES) {
        vfloat high = vec_splat(0), low = vec_splat(LEVEL_WALL);
#pragma GCC unroll 5
        for (int aside = -2; aside <= 2; aside++) {
            if (aside >= -1 && aside <= 1)
                high = vec_max(high, vec_to_float(vec_load_levels(cell + x + aside)));
            low = vec_min(low, vec_to_float(vec_load_levels(cell + stride + x + aside)));
        }
        if (vec_any(vec_max(high - low, vec_splat(0)) >= fall.top - high * fall.nearness))
            return false;
    }
    return true;
}

static void mark(const uint16_t *levels, ptrdiff_t stride, struct least_fall fall, int count,
                 uint8_t *marks)
{
    for (int i = 0; i < count; i++, levels += CELL_WIDTH)
        marks[i] = !cell_is_flat(levels, stride) && !cell_is_gentle(levels, stride, fall);
}

static void count_to_visibility(uint8_t *hidden, const uint8_t *more, int samples, int count)
{
    const float step = 1 / (float)samples;
    for (int x = 0; x < count; x += LANES) {
        const vint left = samples - vec_load_samples(WICK_GRAY8, hidden + x, count - x).channel[0] -
                          vec_load_samples(WICK_GRAY8, more + x, count - x).channel[0];
        const vint sample = vec_to_sample(WICK_GRAY8, vec_to_float(left) * step);
        vec_store_samples(WICK_GRAY8, hidden + x, count - x, (struct vsamples){{sample}});
    }
}

INLINE void store_light(uint16_t *to, int count, vint light)
{
    vec_store_samples(WICK_GRAY16, (uint8_t *)to, count, (struct vsamples){{light}});
}

static void start_fade(const uint8_t *visibility, const uint16_t *levels, int count,
                       uint16_t *light)
{
    for (int x = 0; x < count; x += LANES) {
        const vint value = vec_load_samples(WICK_GRAY8, visibility + x, count - x).channel[0];
        store_light(light + x, count - x, value << 8 & (vec_load_levels(levels + x) != LEVEL_WALL));
    }
}

INLINE vfloat load_light(const uint16_t *from)
{
    return vec_to_float(vec_load_levels(from));
}

static void carry_fade(const uint16_t *levels, const uint16_t *before, struct fade_loss loss,
                       int count, int way, uint16_t *light)
{
    const int last = (count - 1) / LANES * LANES;
    for (int x = way > 0 ? 0 : last; x >= 0 && x <= last; x += way * LANES) {
        const vint wall = (vec_load_levels(levels + x) == LEVEL_WALL) & lanes_before(count, x);
        if (!vec_any(wall))
            continue;
        const vfloat own = load_light(light + x);
        const vfloat diagonal = vec_max(load_light(before + x - 1), load_light(before + x + 1));
        const vfloat most = vec_max(vec_max(own, load_light(before + x) - (float)loss.straight),
                                    diagonal - (float)loss.diagonal);
        const int lanes = min_int(LANES, count - x), first = way > 0 ? x : x + lanes - 1;
        int carried = light[first - way];
        if (carried == 0 && !vec_any(most > 0))
            continue;
        store_light(light + x, lanes, vec_truncate(vec_select(wall, most, own)));
        for (int i = 0, at = first; i < lanes; i++, at += way) {
            carried = max_int(light[at], levels[at] == LEVEL_WALL ? carried - loss.straight : 0);
            light[at] = (uint16_t)carried;
        }
    }
}

static void finish_fade(const uint16_t *light, int count, uint8_t *visibility)
{
    for (int x = 0; x < count; x += LANES)
        vec_store_samples(WICK_GRAY8, visibility + x, count - x,
                          (struct vsamples){{(vec_load_levels(light + x) + 128) >> 8}});
}

DEFINE_KERNELS(blockers) = {heights,    walls,      mark,       count_to_visibility,
                            start_fade, carry_fade, finish_fade};
