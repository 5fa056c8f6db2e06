#include "kernel/light/transpose.h"

#include "base/rect.h"
#include "kernel/simd/vec_block.h"

/* Interleaving the top half of a square with its bottom half, once for each halving of its side,
 * transposes it. Strides are in bytes. */
INLINE void turn_square(int size, const uint8_t *from, ptrdiff_t from_stride, uint8_t *to,
                        ptrdiff_t to_stride)
{
    const int side = BLOCK_BYTES / size;
    vblock_bytes lines[2][BLOCK_BYTES];
    const int rounds = size == 1 ? 4 : 3;
    int now = 0;
#pragma GCC unroll 16
    for (int i = 0; i < side; i++)
        memcpy(&lines[now][i], from + i * from_stride, BLOCK_BYTES);
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++, now = !now)
#pragma GCC unroll 16
        for (int i = 0; i < side; i++)
            lines[!now][i] =
                block_interleave(lines[now][i / 2], lines[now][i / 2 + side / 2], size, i % 2);
#pragma GCC unroll 16
    for (int i = 0; i < side; i++)
        memcpy(to + i * to_stride, &lines[now][i], BLOCK_BYTES);
}

/* The last square of a row or a column overlaps the one before it. */
INLINE void turn(int size, const uint8_t *from, ptrdiff_t from_stride, int width, int height,
                 uint8_t *to, ptrdiff_t to_stride)
{
    const int side = BLOCK_BYTES / size;
    if (width < side || height < side) {
        for (ptrdiff_t y = 0; y < height; y++)
            for (ptrdiff_t x = 0; x < width; x++)
                memcpy(to + x * to_stride + y * size, from + y * from_stride + x * size,
                       (size_t)size);
        return;
    }
    for (int top = 0; top < height; top += side)
        for (int left = 0; left < width; left += side) {
            const ptrdiff_t x = min_int(left, width - side), y = min_int(top, height - side);
            turn_square(size, from + y * from_stride + x * size, from_stride,
                        to + x * to_stride + y * size, to_stride);
        }
}

static void bytes(const uint8_t *from, ptrdiff_t from_stride, int width, int height, uint8_t *to,
                  ptrdiff_t to_stride)
{
    turn(1, from, from_stride, width, height, to, to_stride);
}

static void levels(const uint16_t *from, ptrdiff_t from_stride, int width, int height, uint16_t *to,
                   ptrdiff_t to_stride)
{
    turn(2, (const uint8_t *)from, 2 * from_stride, width, height, (uint8_t *)to, 2 * to_stride);
}

DEFINE_KERNELS(transpose) = {bytes, levels};
