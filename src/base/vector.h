/* Single vectors, in double precision. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "wick.h"

#include <math.h>

static inline double vector_dot(wick_vector a, wick_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wick_vector vector_cross(wick_vector a, wick_vector b)
{
    return (wick_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline wick_vector vector_divided(wick_vector v, double divisor)
{
    return (wick_vector){v.x / divisor, v.y / divisor, v.z / divisor};
}

/* The size of its largest component. */
static inline double vector_extent(wick_vector v)
{
    return fmax(fmax(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* For any finite vector, however long or short. One of no length stays so. */
static inline wick_vector vector_unit(wick_vector v)
{
    const double extent = vector_extent(v);
    if (extent == 0)
        return v;
    v = vector_divided(v, extent);
    return vector_divided(v, sqrt(vector_dot(v, v)));
}

#endif
