/* PNG's filters, for the kernels that apply and undo them. */
#ifndef KERNEL_CODEC_PAETH_H
#define KERNEL_CODEC_PAETH_H

#include "kernel/simd/vec_bytes.h"

/* The neighbour nearest to left + up - corner, without leaving 8 bits. The corner wins only where
 * it lies in the middle third between the other two. Otherwise the one further from it does. */
INLINE vbyte paeth(vbyte left, vbyte up, vbyte corner)
{
    const vbyte low = bytes_min(left, up), high = bytes_max(left, up);
    const vbyte to_high = bytes_excess(high, corner), to_low = bytes_excess(corner, low);
    const vbyte low_or_corner =
        bytes_if_at_most(to_high, bytes_excess(to_low, to_high), low, corner);
    return bytes_if_at_most(to_low, bytes_excess(to_high, to_low), high, low_or_corner);
}

#endif
