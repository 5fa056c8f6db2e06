/* Ordered dither, fixed to the pixel grid. */
#ifndef KERNEL_SIMD_VEC_DITHER_H
#define KERNEL_SIMD_VEC_DITHER_H

#include "kernel/simd/vec.h"

/* The 4x4 Bayer matrix as thresholds between 0 and 1, for any vector of row `y`: each starts at a
 * multiple of 4. Its 17 patterns are the ones that pixel artists draw by hand. */
INLINE vfloat vec_dither_thresholds(int y)
{
    const vint mixed = vec_lane_numbers() ^ y;
    const vint rank = (mixed & 1) << 3 | (y & 1) << 2 | (mixed & 2) | (y & 2) >> 1;
    return (vec_to_float(rank) + 0.5f) * (1.0f / 16);
}

#endif
