/* Reading and writing the stencils of kernel/maps/poisson.h. */
#ifndef KERNEL_MAPS_VEC_STENCIL_H
#define KERNEL_MAPS_VEC_STENCIL_H

#include "kernel/maps/poisson.h"
#include "kernel/simd/vec.h"

/* One value for each of a pixel's neighbours. */
struct sides {
    vfloat left, right, up, down;
};

/* `rows` are above, here and below. */
INLINE struct sides load_sides(const float *const rows[3], int x)
{
    return (struct sides){vec_load(rows[1] + x - 1), vec_load(rows[1] + x + 1),
                          vec_load(rows[0] + x), vec_load(rows[2] + x)};
}

INLINE vint stencil_part(vint stencil, enum stencil_field field)
{
    const vint shifted = (vint)((vuint)stencil >> (int)field);
    return field == STENCIL_GROUND ? shifted : shifted & STENCIL_WEIGHT_MASK;
}

/* From 0 to 1. */
INLINE struct sides stencil_weights(vint stencil)
{
    const float unit = 1.0f / STENCIL_WEIGHT_ONE;
    return (struct sides){vec_to_float(stencil_part(stencil, STENCIL_LEFT)) * unit,
                          vec_to_float(stencil_part(stencil, STENCIL_RIGHT)) * unit,
                          vec_to_float(stencil_part(stencil, STENCIL_UP)) * unit,
                          vec_to_float(stencil_part(stencil, STENCIL_DOWN)) * unit};
}

INLINE vint stencil_of(vint left, vint right, vint up, vint down, vint ground)
{
    return left << STENCIL_LEFT | right << STENCIL_RIGHT | up << STENCIL_UP | down << STENCIL_DOWN |
           (vint)((vuint)ground << STENCIL_GROUND);
}

#endif
