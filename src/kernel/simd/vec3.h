/* Arithmetic on triples, one in each lane. */
#ifndef KERNEL_SIMD_VEC3_H
#define KERNEL_SIMD_VEC3_H

#include "kernel/simd/vec.h"

/* A direction or a colour. */
struct vec3 {
    vfloat x, y, z;
};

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

INLINE vfloat vec3_dot(struct vec3 a, struct vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE struct vec3 vec3_scale(struct vec3 v, vfloat factor)
{
    return (struct vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* A vector of no length stays so. */
INLINE struct vec3 vec3_unit(struct vec3 v)
{
    return vec3_scale(v, 1.0f / vec_sqrt(vec_max(vec3_dot(v, v), vec_splat(1e-30f))));
}

INLINE vfloat vec3_largest(struct vec3 v)
{
    return vec_max(vec_max(v.x, v.y), v.z);
}

INLINE struct vec3 vec3_abs(struct vec3 v)
{
    return (struct vec3){vec_abs(v.x), vec_abs(v.y), vec_abs(v.z)};
}

INLINE struct vec3 vec3_transform(const float rows[3][3], struct vec3 v)
{
    return (struct vec3){vec3_dot(vec3_splat(rows[0]), v), vec3_dot(vec3_splat(rows[1]), v),
                         vec3_dot(vec3_splat(rows[2]), v)};
}

#endif
