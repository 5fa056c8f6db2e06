/* Four floats, whatever the instruction set's width: the channels of one tile. */
#ifndef KERNEL_VEC_QUAD_H
#define KERNEL_VEC_QUAD_H

#include "kernel/vec.h"

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_mask __attribute__((vector_size(16)));

INLINE quad quad_splat(float value)
{
    return (quad){value, value, value, value};
}

INLINE quad quad_load(const float *from)
{
    quad value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void quad_store(float *to, quad value)
{
    memcpy(to, &value, sizeof value);
}

/* Neither may be NaN. */
INLINE quad quad_max(quad a, quad b)
{
#ifdef X86
    return _mm_max_ps(a, b);
#else
    return vmaxq_f32(a, b);
#endif
}

INLINE quad quad_keep(quad_mask mask, quad value)
{
    return (quad)(mask & (quad_mask)value);
}

INLINE bool quad_any(quad_mask mask)
{
#ifdef X86
    return _mm_movemask_ps((quad)mask) != 0;
#else
    return vminvq_s32(mask) != 0;
#endif
}

INLINE float quad_sum(quad value)
{
    return (value[0] + value[1]) + (value[2] + value[3]);
}

#endif
