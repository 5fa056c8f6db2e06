#include "kernel/codec/indexed.h"

#include "kernel/simd/vec_gather.h"

/* Some lane must be set. */
INLINE int first_lane_of(vint mask)
{
    int lane = 0;
    while (!mask[lane])
        lane++;
    return lane;
}

/* From the right, so that no index is overwritten before it is read. */
INLINE int expand_to(int bytes, const struct color_table *table, uint8_t *row, int width)
{
    const int first = table->first, count = table->count;
    for (int x = (width - 1) / LANES * LANES; x >= 0; x -= LANES) {
        const vint indices = (vint)vec_load_some_words(row + x, 1, width - x, 0).low;
        const vint stray = lanes_before(width, x) & ((indices < first) | (indices >= count));
        if (vec_any(stray))
            return indices[first_lane_of(stray)];
        vec_store_some_words(row + (ptrdiff_t)x * bytes, bytes, width - x,
                             vec_fetch(table->colors, indices, 4, 4));
    }
    return -1;
}

static int expand(const struct color_table *table, wick_format format, uint8_t *row, int width)
{
    return format == WICK_RGBA8 ? expand_to(4, table, row, width) : expand_to(3, table, row, width);
}

INLINE vuint load_colors(const struct color_index *index, wick_format format, const uint8_t *row,
                         ptrdiff_t x, int width)
{
    if (format == WICK_RGB8)
        return vec_load_some_words(row + 3 * x, 3, width - (int)x, 0).low | 0xff000000u;
    vuint colors = vec_load_some_words(row + 4 * x, 4, width - (int)x, 0).low;
    if (format == WICK_BGRA8)
        colors = vec_swap_red_blue(colors);
    return index->exact ? colors : colors & (vuint)(colors >> 24 != 0);
}

/* Where in the hash table each colour is, or else would go, and what is there. */
struct finds {
    vuint places, entries;
};

INLINE struct finds find(const struct color_index *index, vuint colors)
{
    vuint places = colors * 0x9e3779b1u >> (32 - INDEX_HASH_BITS);
    for (;;) {
        const vuint entries = vec_fetch(index->places, (vint)places, 2, 2).low;
        const vuint there =
            vec_fetch(index->colors, (vint)((entries - 1) % INDEX_MAX_COLORS), 4, 4).low;
        const vint taken = (entries != 0) & (there != colors);
        if (!vec_any(taken))
            return (struct finds){places, entries};
        places = (places - (vuint)taken) % (1u << INDEX_HASH_BITS);
    }
}

static bool add(struct color_index *index, wick_format format, const uint8_t *row, int width)
{
    for (int x = 0; x < width;) {
        const vuint colors = load_colors(index, format, row, x, width);
        const struct finds finds = find(index, colors);
        const vint missing = lanes_before(width, x) & (finds.entries == 0);
        if (!vec_any(missing)) {
            x += LANES;
            continue;
        }
        if (index->count == INDEX_MAX_COLORS)
            return false;
        const int lane = first_lane_of(missing);
        index->colors[index->count++] = colors[lane];
        index->places[finds.places[lane]] = (uint16_t)index->count;
    }
    return true;
}

static bool look_up(const struct color_index *index, wick_format format, const uint8_t *row,
                    int width, uint8_t *indices)
{
    for (int x = 0; x < width; x += LANES) {
        const vuint entries = find(index, load_colors(index, format, row, x, width)).entries;
        if (vec_any(lanes_before(width, x) & (entries == 0)))
            return false;
        vec_store_some_words(indices + x, 1, width - x, (struct vwords){entries - 1});
    }
    return true;
}

DEFINE_KERNELS(indexed) = {expand, add, look_up};
