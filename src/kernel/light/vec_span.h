/* A span's planes as vectors. */
#ifndef KERNEL_LIGHT_VEC_SPAN_H
#define KERNEL_LIGHT_VEC_SPAN_H

#include "base/view.h"
#include "kernel/light/span.h"
#include "kernel/simd/vec3.h"
#include "kernel/simd/vec_pixels.h"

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
