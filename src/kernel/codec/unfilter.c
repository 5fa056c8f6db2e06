/* A filtered pixel depends on its neighbours to the left and above, so a row cannot be undone a
 * vector at a time. Instead each lane takes a row, and runs one pixel behind the lane above it: all
 * that a lane needs is then in the result of the step before. */
#include "kernel/codec/unfilter.h"

#include "kernel/codec/paeth.h"
#include "kernel/simd/vec_rows.h"

/* Masks of the lanes whose rows use each filter. */
struct lane_filters {
    vbyte sub, up, average, paeth;
};

/* What one step leaves for the next. */
struct wavefront {
    vbyte left, corner;
};

INLINE vuint undo_step(struct wavefront *front, struct lane_filters filters, vuint difference,
                       const uint8_t *above_first_lane)
{
    uint32_t above;
    memcpy(&above, above_first_lane, sizeof above);
    const vbyte left = front->left, up = (vbyte)vec_push_lane((vuint)left, above);
    const vbyte simple =
        (left & filters.sub) | (up & filters.up) | (bytes_mean(left, up) & filters.average);
    front->left = ((vbyte)difference + simple) + (paeth(left, up, front->corner) & filters.paeth);
    front->corner = up;
    return (vuint)front->left;
}

INLINE void undo_diagonally(int bytes, const struct unfilter_rows *rows, vint types)
{
    const struct lane_filters filters = {(vbyte)(types == FILTER_SUB), (vbyte)(types == FILTER_UP),
                                         (vbyte)(types == FILTER_AVERAGE),
                                         (vbyte)(types == FILTER_PAETH)};
    const ptrdiff_t from_step = rows->row_bytes + 1 - bytes, to_step = rows->to_stride - bytes;
    const uint8_t *from = rows->from + 1, *above = rows->to - rows->to_stride;
    uint8_t *to = rows->to;
    const int steps = rows->row_bytes / bytes + rows->count - 1;
    struct wavefront low = {{0}}, high = {{0}};
    for (int x = 0; x < steps; x += 4, from += (ptrdiff_t)4 * bytes, to += (ptrdiff_t)4 * bytes) {
        struct vwords pixels[4];
        vec_load_columns(from, from_step, bytes, pixels);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, above += bytes) {
            /* A lane stays at zero until it reaches its row's first pixel. */
            const vuint started = (vuint)(vec_lane_numbers() <= x + i);
            pixels[i].low = undo_step(&low, filters, pixels[i].low & started, above);
            if (bytes > 4)
                pixels[i].high = undo_step(&high, filters, pixels[i].high & started, above + 4);
        }
        vec_store_columns(to, to_step, bytes, pixels);
    }
}

/* For rows that do not look to the left, as in most indexed pictures. */
static void undo_vertically(const struct unfilter_rows *rows)
{
    const uint8_t *from = rows->from;
    const size_t bytes = (size_t)rows->row_bytes;
    for (int y = 0; y < rows->count; y++, from += bytes + 1) {
        uint8_t *to = rows->to + y * rows->to_stride;
        const uint8_t *above = to - rows->to_stride;
        const vbyte uses_above = from[0] == FILTER_UP ? ~(vbyte){0} : (vbyte){0};
        for (size_t at = 0; at < bytes; at += VECTOR_BYTES)
            bytes_store(to + at, bytes_load(from + 1 + at) + (bytes_load(above + at) & uses_above));
    }
}

static void undo_lanes(const struct unfilter_rows *rows)
{
    int32_t numbers[LANES] = {0};
    for (int y = 0; y < rows->count; y++)
        numbers[y] = rows->from[(ptrdiff_t)y * (rows->row_bytes + 1)];
    const vint types = vec_load_int(numbers);
    if (!vec_any((types != FILTER_NONE) & (types != FILTER_UP)))
        undo_vertically(rows);
    else if (rows->pixel_bytes == 1)
        undo_diagonally(1, rows, types);
    else if (rows->pixel_bytes == 2)
        undo_diagonally(2, rows, types);
    else if (rows->pixel_bytes == 3)
        undo_diagonally(3, rows, types);
    else if (rows->pixel_bytes == 4)
        undo_diagonally(4, rows, types);
    else if (rows->pixel_bytes == 6)
        undo_diagonally(6, rows, types);
    else
        undo_diagonally(8, rows, types);
}

static void unfilter(const struct unfilter_rows *rows)
{
    for (int y = 0; y < rows->count; y += LANES) {
        struct unfilter_rows some = *rows;
        some.from += (ptrdiff_t)y * (rows->row_bytes + 1);
        some.to += y * rows->to_stride;
        some.count = rows->count - y < LANES ? rows->count - y : LANES;
        undo_lanes(&some);
    }
}

INLINE void unpack_depth(int depth, const uint8_t *from, int width, uint32_t scale, uint8_t *to)
{
    const int samples = 8 / depth;
    for (int x = 0; x < width; x += samples * LANES, from += LANES) {
        const vuint packed = vec_load_words(from, 1).low;
        vuint words[2] = {{0}};
#pragma GCC unroll 8
        for (int i = 0; i < samples; i++)
            words[i / 4] |= (packed >> (8 - depth * (i + 1)) & ((1u << depth) - 1)) << 8 * (i % 4);
        vec_store_words(to + x, samples, (struct vwords){words[0] * scale, words[1] * scale});
    }
}

static void unpack(const uint8_t *from, int width, int depth, uint32_t scale, uint8_t *to)
{
    if (depth == 1)
        unpack_depth(1, from, width, scale, to);
    else if (depth == 2)
        unpack_depth(2, from, width, scale, to);
    else
        unpack_depth(4, from, width, scale, to);
}

/* From the right, so that no pixel is overwritten before it is read. */
INLINE void widen(int bytes, int new_bytes, uint64_t key, uint8_t *row, int width)
{
    const uint64_t alpha = (((uint64_t)1 << 8 * (new_bytes - bytes)) - 1) << 8 * bytes;
    for (int x = (width - 1) / LANES * LANES; x >= 0; x -= LANES) {
        struct vwords pixels = vec_load_some_words(row + (ptrdiff_t)x * bytes, bytes, width - x, 0);
        const vuint opaque =
            (vuint)((pixels.low != (uint32_t)key) | (pixels.high != (uint32_t)(key >> 32)));
        pixels.low |= opaque & (uint32_t)alpha;
        pixels.high |= opaque & (uint32_t)(alpha >> 32);
        vec_store_some_words(row + (ptrdiff_t)x * new_bytes, new_bytes, width - x, pixels);
    }
}

static void add_alpha(wick_format format, uint64_t key, uint8_t *row, int width)
{
    if (format == WICK_GRAY_ALPHA8)
        widen(1, 2, key, row, width);
    else if (format == WICK_GRAY_ALPHA16)
        widen(2, 4, key, row, width);
    else if (format == WICK_RGBA8)
        widen(3, 4, key, row, width);
    else
        widen(6, 8, key, row, width);
}

DEFINE_KERNELS(unfilter) = {unfilter, unpack, add_alpha};
