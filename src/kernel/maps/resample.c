#include "kernel/maps/resample.h"

#include "kernel/maps/vec_vectors.h"

static void premultiply(struct vector_span *span, int count)
{
    for (int at = 0; at < count; at += LANES)
        span_put(span, at, vec3_scale(span_get(span, at), vec_load(span->alpha + at)));
}

INLINE void add_plane(float *sum, const float *plane, int count, float weight, bool first)
{
    for (int at = 0; at < count; at += LANES) {
        const vfloat part = vec_load(plane + at) * weight;
        vec_store(sum + at, first ? part : vec_load(sum + at) + part);
    }
}

static void add(struct vector_span *sum, const struct vector_span *span, int count, float weight,
                bool first)
{
    add_plane(sum->x, span->x, count, weight, first);
    add_plane(sum->y, span->y, count, weight, first);
    add_plane(sum->z, span->z, count, weight, first);
    add_plane(sum->alpha, span->alpha, count, weight, first);
}

static void gather(struct vector_span *sum, const struct vector_span *row, const struct taps *taps,
                   int start, int count)
{
    for (int at = 0; at < count; at += LANES) {
        struct vec3 v = {{0}};
        vfloat alpha = {0};
        for (int tap = 0; tap < taps->count; tap++) {
            const int entry = tap * taps->stride + start + at;
            const vint places = vec_load_int(taps->places + entry);
            const vfloat weight = vec_load(taps->weights + entry);
            v.x += weight * vec_gather(row->x, places);
            v.y += weight * vec_gather(row->y, places);
            v.z += weight * vec_gather(row->z, places);
            alpha += weight * vec_gather(row->alpha, places);
        }
        span_put(sum, at, v);
        vec_store(sum->alpha + at, alpha);
    }
}

static void finish(struct vector_span *sum, int count, float total_weight)
{
    for (int at = 0; at < count; at += LANES) {
        const vfloat alpha = vec_load(sum->alpha + at);
        span_put(sum, at, vec3_scale(span_get(sum, at), vec_keep(alpha > 0, 1.0f / alpha)));
        vec_store(sum->alpha + at, alpha / total_weight);
    }
}

DEFINE_KERNELS(resample) = {premultiply, add, gather, finish};
