#include "kernel/maps/blur.h"

#include "kernel/simd/vec3.h"

enum {
    GROUP = 4
};

INLINE struct vec3 load_planes(const float *first, ptrdiff_t pitch)
{
    return (struct vec3){vec_load(first), vec_load(first + pitch), vec_load(first + 2 * pitch)};
}

INLINE void store_planes(float *first, ptrdiff_t pitch, struct vec3 value)
{
    vec_store(first, value.x);
    vec_store(first + pitch, value.y);
    vec_store(first + 2 * pitch, value.z);
}

INLINE struct vec3 add_weighted(struct vec3 sum, struct vec3 value, float weight)
{
    return vec3_add(sum, vec3_scale(value, vec_splat(weight)));
}

/* Several sums at once, since each addition waits for the last. */
INLINE void convolve_vectors(int vectors, const float *from, ptrdiff_t step, const float *taps,
                             int radius, float *to)
{
    vfloat sums[GROUP] = {{0}};
    const float *before = from - radius * step, *after = from + radius * step;
    for (int i = radius; i > 0; i--, before += step, after -= step) {
#pragma GCC unroll 4
        for (ptrdiff_t k = 0; k < vectors; k++)
            sums[k] += (vec_load(before + k * LANES) + vec_load(after + k * LANES)) * taps[i];
    }
#pragma GCC unroll 4
    for (ptrdiff_t k = 0; k < vectors; k++)
        vec_store(to + k * LANES, sums[k] + vec_load(from + k * LANES) * taps[0]);
}

static void convolve(const float *from, ptrdiff_t step, const float *taps, int radius, int count,
                     float *to)
{
    int x = 0;
    for (; x + (GROUP - 1) * LANES < count; x += GROUP * LANES)
        convolve_vectors(GROUP, from + x, step, taps, radius, to + x);
    for (; x < count; x += LANES)
        convolve_vectors(1, from + x, step, taps, radius, to + x);
}

static void scatter(struct slopes from, int count, const struct coarse_taps *coarse)
{
    const struct coarse_taps own = *coarse;
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 value = load_planes(from.first + x, from.pitch);
        for (int i = 0; i < COARSE_TAPS; i++)
            store_planes(
                own.rows[i] + x, own.pitch,
                add_weighted(load_planes(own.rows[i] + x, own.pitch), value, own.weights[i]));
    }
}

static void gather(const struct coarse_taps *coarse, int count, struct slopes to)
{
    for (int x = 0; x < count; x += LANES) {
        struct vec3 sum = {{0}, {0}, {0}};
        for (int i = 0; i < COARSE_TAPS; i++)
            sum = add_weighted(sum, load_planes(coarse->rows[i] + x, coarse->pitch),
                               coarse->weights[i]);
        store_planes(to.first + x, to.pitch, sum);
    }
}

static void divide(struct slopes sums, int count, const float *alpha, struct slopes means)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 sum = load_planes(sums.first + x, sums.pitch);
        const vint there = (alpha ? vec_load(alpha + x) : sum.z) > 0.0f;
        store_planes(means.first + x, means.pitch,
                     (struct vec3){vec_keep(there, sum.x / sum.z), vec_keep(there, sum.y / sum.z),
                                   vec_keep(there, vec_splat(1))});
    }
}

DEFINE_KERNELS(blur) = {convolve, scatter, gather, divide};
