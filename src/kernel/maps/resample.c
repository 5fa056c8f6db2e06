#include "kernel/maps/resample.h"

#include "kernel/simd/vec.h"

INLINE void scale_by_alpha(struct vector_span *span, int planes, int count, bool divide)
{
    for (int at = 0; at < count; at += LANES) {
        const vfloat weight = vec_load(span->alpha + at) + 1e-12f;
        const vfloat factor = divide ? 1.0f / weight : weight;
        for (int plane = 0; plane < planes; plane++)
            if (plane != SPAN_ALPHA)
                vec_store(span->planes[plane] + at, vec_load(span->planes[plane] + at) * factor);
    }
}

static void premultiply(struct vector_span *span, int planes, int count)
{
    scale_by_alpha(span, planes, count, false);
}

static void unpremultiply(struct vector_span *span, int planes, int count)
{
    scale_by_alpha(span, planes, count, true);
}

static void add(struct vector_span *sum, const struct vector_span *span, int planes, int count,
                float weight, bool first)
{
    for (int plane = 0; plane < planes; plane++)
        for (int at = 0; at < count; at += LANES) {
            const vfloat part = vec_load(span->planes[plane] + at) * weight;
            vec_store(sum->planes[plane] + at,
                      first ? part : vec_load(sum->planes[plane] + at) + part);
        }
}

static void gather(struct vector_span *sum, const struct vector_span *row, int planes,
                   const struct taps *taps, int start, int count)
{
    for (int plane = 0; plane < planes; plane++)
        for (int at = 0; at < count; at += LANES) {
            vfloat total = {0};
            for (int tap = 0; tap < taps->count; tap++) {
                const int entry = tap * taps->stride + start + at;
                total += vec_load(taps->weights + entry) *
                         vec_gather(row->planes[plane], vec_load_int(taps->offsets + entry));
            }
            vec_store(sum->planes[plane] + at, total);
        }
}

DEFINE_KERNELS(resample) = {premultiply, unpremultiply, add, gather};
