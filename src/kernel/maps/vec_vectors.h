/* Reading and writing a span of vectors, a register at a time. */
#ifndef KERNEL_MAPS_VEC_VECTORS_H
#define KERNEL_MAPS_VEC_VECTORS_H

#include "kernel/maps/vectors.h"
#include "kernel/simd/vec3.h"

INLINE struct vec3 span_get(const struct vector_span *span, int at)
{
    return (struct vec3){vec_load(span->x + at), vec_load(span->y + at), vec_load(span->z + at)};
}

INLINE void span_put(struct vector_span *span, int at, struct vec3 v)
{
    vec_store(span->x + at, v.x);
    vec_store(span->y + at, v.y);
    vec_store(span->z + at, v.z);
}

#endif
