#include "kernel/codec/filter.h"

#include "base/view.h"
#include "kernel/codec/paeth.h"
#include "kernel/simd/vec_words.h"

struct rows {
    const uint8_t *row, *above;
    size_t bytes, pixel_bytes;
    vbyte has_above;
};

struct neighbours {
    vbyte here, left, up, corner;
};

static void swap_bytes(wick_format format, const uint8_t *from, size_t bytes, uint8_t *to)
{
    if (format_depth(format) == 16) {
        for (size_t at = 0; at < bytes; at += VECTOR_BYTES) {
            const vpair samples = (vpair)bytes_load(from + at);
            bytes_store(to + at, (vbyte)(samples << 8 | samples >> 8));
        }
    } else if (format == WICK_BGRA8) {
        for (size_t at = 0; at < bytes; at += VECTOR_BYTES)
            bytes_store(to + at, (vbyte)vec_swap_red_blue((vuint)bytes_load(from + at)));
    }
}

/* What lies outside the picture counts as zero. */
INLINE struct neighbours neighbours_at(struct rows rows, size_t at)
{
    struct neighbours near = {bytes_load(rows.row + at),
                              bytes_load(rows.row + at - rows.pixel_bytes),
                              bytes_load(rows.above + at) & rows.has_above,
                              bytes_load(rows.above + at - rows.pixel_bytes) & rows.has_above};
    if (__builtin_expect(at == 0, 0)) {
        near.left &= ~bytes_first(rows.pixel_bytes);
        near.corner &= ~bytes_first(rows.pixel_bytes);
    }
    return near;
}

INLINE vbyte difference(enum filter filter, struct neighbours near)
{
    switch (filter) {
    case FILTER_SUB:
        return near.here - near.left;
    case FILTER_UP:
        return near.here - near.up;
    case FILTER_AVERAGE:
        return near.here - bytes_mean(near.left, near.up);
    case FILTER_PAETH:
        return near.here - paeth(near.left, near.up, near.corner);
    default:
        return near.here;
    }
}

INLINE void add_costs(struct neighbours near, vbyte inside, vuint costs[FILTER_COUNT])
{
#pragma GCC unroll 5
    for (enum filter filter = FILTER_NONE; filter < FILTER_COUNT; filter++) {
        const vbyte value = difference(filter, near) & inside;
        costs[filter] += bytes_partial_sums(bytes_min(value, -value));
    }
}

/* By the least sum of absolute differences, as the PNG specification advises. */
INLINE enum filter best_filter(struct rows rows, uint32_t *least_cost)
{
    vuint costs[FILTER_COUNT] = {{0}};
    size_t at = 0;
    for (; at + VECTOR_BYTES < rows.bytes; at += VECTOR_BYTES)
        add_costs(neighbours_at(rows, at), ~(vbyte){0}, costs);
    add_costs(neighbours_at(rows, at), bytes_first(rows.bytes - at), costs);

    enum filter best = FILTER_NONE;
    uint32_t least = UINT32_MAX;
#pragma GCC unroll 5
    for (enum filter filter = FILTER_NONE; filter < FILTER_COUNT; filter++) {
        const uint32_t cost = vec_sum_lanes(costs[filter]);
        best = cost < least ? filter : best;
        least = cost < least ? cost : least;
    }
    *least_cost = least;
    return best;
}

static uint32_t filter_row(const uint8_t *row, const uint8_t *above, size_t bytes,
                           size_t pixel_bytes, uint8_t *filtered)
{
    const struct rows rows = {row, above ? above : row, bytes, pixel_bytes,
                              above ? ~(vbyte){0} : (vbyte){0}};
    uint32_t cost;
    const enum filter filter = best_filter(rows, &cost);
    *filtered++ = (uint8_t)filter;
    for (size_t at = 0; at < bytes; at += VECTOR_BYTES)
        bytes_store(filtered + at, difference(filter, neighbours_at(rows, at)));
    return cost;
}

DEFINE_KERNELS(filter) = {swap_bytes, filter_row};
