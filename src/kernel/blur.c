#include "kernel/blur.h"

#include "kernel/vec3.h"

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

static void convolve(struct slopes from, ptrdiff_t step, const float *taps, int radius, int count,
                     struct slopes to)
{
    for (int x = 0; x < count; x += LANES) {
        const float *centre = from.first + x;
        struct vec3 sum = {{0}, {0}, {0}};
        for (int i = radius; i > 0; i--)
            sum = add_weighted(sum,
                               vec3_add(load_planes(centre - i * step, from.pitch),
                                        load_planes(centre + i * step, from.pitch)),
                               taps[i]);
        store_planes(to.first + x, to.pitch,
                     add_weighted(sum, load_planes(centre, from.pitch), taps[0]));
    }
}

static void give(struct slopes from, int count, const struct blur_links *links)
{
    const ptrdiff_t pitch = links->pitch;
    for (int i = 0; i < BLUR_LINKS; i++) {
        float *const row = links->rows[i];
        const float weight = links->weights[i];
        for (int x = 0; x < count; x += LANES)
            store_planes(row + x, pitch,
                         add_weighted(load_planes(row + x, pitch),
                                      load_planes(from.first + x, from.pitch), weight));
    }
}

static void take(const struct blur_links *links, int count, struct slopes to)
{
    for (int x = 0; x < count; x += LANES) {
        struct vec3 sum = {{0}, {0}, {0}};
        for (int i = 0; i < BLUR_LINKS; i++)
            sum =
                add_weighted(sum, load_planes(links->rows[i] + x, links->pitch), links->weights[i]);
        store_planes(to.first + x, to.pitch, sum);
    }
}

static void divide(struct slopes sums, int count, const float *alpha)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vec3 sum = load_planes(sums.first + x, sums.pitch);
        const vint there = (alpha ? vec_load(alpha + x) : sum.z) > 0.0f;
        store_planes(sums.first + x, sums.pitch,
                     (struct vec3){vec_keep(there, sum.x / sum.z), vec_keep(there, sum.y / sum.z),
                                   vec_keep(there, vec_splat(1))});
    }
}

DEFINE_KERNELS(blur) = {convolve, give, take, divide};
