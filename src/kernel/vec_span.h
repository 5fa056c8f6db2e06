/* A span's planes as vectors. */
#ifndef KERNEL_VEC_SPAN_H
#define KERNEL_VEC_SPAN_H

#include "base/view.h"
#include "kernel/span.h"
#include "kernel/vec_pixels.h"

/* Not const, since C before C23 cannot add const to a pointer to arrays. */
INLINE struct vec3 vec3_load(plane planes[3], int x)
{
    return (struct vec3){vec_load(planes[0] + x), vec_load(planes[1] + x), vec_load(planes[2] + x)};
}

INLINE void vec3_store(plane planes[3], int x, struct vec3 value)
{
    vec_store(planes[0] + x, value.x);
    vec_store(planes[1] + x, value.y);
    vec_store(planes[2] + x, value.z);
}

INLINE struct vec3 vec3_splat(const float values[3])
{
    return (struct vec3){vec_splat(values[0]), vec_splat(values[1]), vec_splat(values[2])};
}

INLINE struct vec3 vec3_add(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE struct vec3 vec3_multiply(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE struct vec3 vec3_select(vint mask, struct vec3 yes, struct vec3 no)
{
    return (struct vec3){vec_select(mask, yes.x, no.x), vec_select(mask, yes.y, no.y),
                         vec_select(mask, yes.z, no.z)};
}

/* x, x + 1, ... */
INLINE vfloat vec_columns(int x)
{
    return vec_to_float(vec_lane_numbers() + x);
}

/* Maps are read a span at a time, with pauses between that the CPU's own prefetcher does not
 * follow, so this asks for the next span. That may lie past the map, where no pointer may point. */
INLINE struct vsamples vec_load_map(wick_format format, const uint8_t *pixels, int count)
{
    const uintptr_t next = (uintptr_t)pixels + (uintptr_t)format_bytes(format) * SPAN;
    __builtin_prefetch((const void *)next, 0, 2); // NOLINT(performance-no-int-to-ptr)
    return vec_load_samples(format, pixels, count);
}

/* Of a vector of pixels. */
INLINE ptrdiff_t vec_bytes(wick_format format)
{
    return (ptrdiff_t)LANES * format_bytes(format);
}

#endif
