#include "kernel/light/material.h"

#include "kernel/light/vec_span.h"

/* What glass, paint, stone and other non-metals reflect head on. */
#define DIELECTRIC_REFLECTANCE 0.04f

/* The Blinn exponent that matches a microfacet surface whose alpha is the roughness squared. */
INLINE vfloat gloss_of(vfloat roughness)
{
    const vfloat alpha = roughness * roughness;
    return vec_clamp(2 / vec_max(alpha * alpha, vec_splat(1e-6f)) - 2, 1, 255);
}

/* Lanes past the range repeat the first. */
INLINE vint load_indices(const uint8_t *indices, struct range range, int x)
{
    const vint loaded =
        vec_load_samples(WICK_GRAY8, indices + (x - range.begin), range.end - x).channel[0];
    return vec_select_int(lanes_before(range.end, x), loaded, (vint){0} + loaded[0]);
}

/* `member` is that of the table's first entry. Most vectors lie within one material. */
INLINE vfloat look_up(const float *member, vint indices)
{
    const int floats = sizeof(struct material_entry) / sizeof(float);
    if (vec_all(indices == indices[0]))
        return vec_splat(member[(ptrdiff_t)indices[0] * floats]);
    return vec_gather(member, indices * floats);
}

static void fill_gloss(struct span *span, struct range range, float plain,
                       const struct material_entry *table, const uint8_t *indices)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vfloat given = vec_load(span->half_gloss + x);
        const vfloat roughness = vec_load(span->roughness + x);
        vfloat half = indices ? look_up(&table->half_gloss, load_indices(indices, range, x))
                              : vec_splat(plain);
        half = vec_select(roughness == NO_VALUE, half, 0.5f * gloss_of(roughness));
        vec_store(span->half_gloss + x, vec_select(given == NO_VALUE, half, given));
    }
}

static void split_metal(struct span *span, struct range range, bool has_specular, float *metal)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vfloat fraction = vec_load(metal + x), roughness = vec_load(span->roughness + x);
        vec3_store(span->diffuse, x, vec3_scale(vec3_load(span->diffuse, x), 1 - fraction));
        if (!has_specular)
            continue;
        /* A smooth surface gathers the same energy into a smaller highlight. */
        const vint known = roughness != NO_VALUE;
        const vfloat shine = vec_load(span->shine + x) *
                             vec_select(known, gloss_of(roughness) * 0.125f + 1, vec_splat(1));
        const vfloat white = vec_select(known, vec_splat(DIELECTRIC_REFLECTANCE), vec_splat(1));
        vec_store(metal + x, shine * fraction);
        vec_store(span->shine + x, shine * white * (1 - fraction));
    }
}

INLINE void weigh(plane sums[3], int x, const float color[3], vint indices)
{
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++)
        vec_store(sums[channel] + x,
                  vec_load(sums[channel] + x) * look_up(color + channel, indices));
}

static void weigh_sums(struct span *span, struct range range, bool has_specular,
                       const struct material_entry *table, const uint8_t *indices)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vint index = load_indices(indices, range, x);
        weigh(span->ambient, x, table->ambient, index);
        weigh(span->diffuse, x, table->diffuse, index);
        if (has_specular)
            weigh(span->specular, x, table->specular, index);
    }
}

DEFINE_KERNELS(material) = {fill_gloss, split_metal, weigh_sums};
