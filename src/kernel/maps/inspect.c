#include "kernel/maps/inspect.h"

#include "kernel/maps/vec_vectors.h"
#include "kernel/simd/vec_pixels.h"

static int narrow(const float *plane, struct bounds bounds, int count, bool from_all,
                  int32_t *chosen)
{
    vint left = {0};
    for (int x = 0; x < count; x += LANES) {
        const vfloat value = vec_load(plane + x);
        const vint earlier = from_all ? ~(vint){0} : vec_load_int(chosen + x);
        const vint kept =
            earlier & lanes_before(count, x) & (value >= bounds.low) & (value <= bounds.high);
        vec_store_int(chosen + x, kept);
        left -= kept;
    }
    return (int)vec_sum_lanes((vuint)left);
}

static void weigh(float *plane, const float *weights, int count)
{
    for (int x = 0; x < count; x += LANES)
        vec_store(plane + x, vec_load(plane + x) * vec_load(weights + x));
}

static uint32_t add_gaps(const float *plane, const float *other, int count, uint32_t *gaps)
{
    vuint sums = {0};
    for (int x = 0; x < count; x += LANES) {
        const vfloat distance = vec_abs(vec_load(plane + x) - vec_load(other + x));
        const vuint gap = (vuint)vec_round(vec_keep(lanes_before(count, x), distance) * 65535.0f);
        vec_store_int(gaps + x, (vint)((vuint)vec_load_int(gaps + x) + gap));
        sums += gap;
    }
    return vec_sum_lanes(sums);
}

INLINE void hash_as(wick_format format, const uint8_t *pixels, int count, uint32_t first,
                    vuint *sums)
{
    for (int x = 0; x < count; x += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x);
        const vint clear = lanes_before(count, x) & (samples.channel[3] <= format_max(format) / 2);
        vuint mixed = ((vuint)vec_lane_numbers() + (first + (uint32_t)x + 1)) * 0x9E3779B1u;
        mixed = (mixed ^ (mixed >> 15)) * 0x85EBCA6Bu;
        *sums += (mixed ^ (mixed >> 13)) & (vuint)clear;
    }
}

static uint32_t hash_silhouette(wick_format format, const uint8_t *pixels, int count,
                                uint32_t first)
{
    vuint sums = {0};
    WITH_FORMAT(format, hash_as, pixels, count, first, &sums);
    return vec_sum_lanes(sums);
}

DEFINE_KERNELS(inspect) = {narrow, weigh, add_gaps, hash_silhouette};
