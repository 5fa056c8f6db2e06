#include "kernel/turn.h"

#include "base/rect.h"
#include "kernel/vec_pixels.h"

/* A pixel a word, or two words if it has over four bytes. */
struct tile {
    uint32_t low[TURN_TILE * TURN_TILE], high[TURN_TILE * TURN_TILE];
};

/* Where in a tile the output's first pixel is, and how far on its neighbours are. */
struct walk {
    int start, across, down;
};

/* The last pixels of a row go through a scratch buffer. */
INLINE struct vwords load_some_words(const uint8_t *from, int bytes, int count)
{
    if (__builtin_expect(count >= LANES, 1))
        return vec_load_words(from, bytes);
    uint8_t scratch[LANES * 8] = {0};
    return vec_load_words(memcpy(scratch, from, (size_t)count * (size_t)bytes), bytes);
}

INLINE void store_some_words(uint8_t *to, int bytes, int count, struct vwords words)
{
    uint8_t scratch[LANES * 8];
    vec_store_words(count >= LANES ? to : scratch, bytes, words);
    if (__builtin_expect(count < LANES, 0))
        memcpy(to, scratch, (size_t)count * (size_t)bytes);
}

INLINE void load_tile(wick_format format, wick_view from, struct tile *tile)
{
    for (int y = 0; y < from.height; y++)
        for (int x = 0; x < from.width; x += LANES) {
            const struct vwords words =
                load_some_words(view_row(from, y) + (ptrdiff_t)x * format_bytes(format),
                                format_bytes(format), from.width - x);
            vec_store_int(&tile->low[y * TURN_TILE + x], (vint)words.low);
            if (format_bytes(format) > 4)
                vec_store_int(&tile->high[y * TURN_TILE + x], (vint)words.high);
        }
}

INLINE void store_tile(wick_format format, const struct tile *tile, struct walk walk, wick_view to)
{
    for (int x = 0; x < to.width; x += LANES) {
        const vint columns = vec_lane_numbers() + x;
        vint places = walk.start + (columns & (columns < to.width)) * walk.across;
        for (int y = 0; y < to.height; y++, places += walk.down) {
            struct vwords words = {(vuint)vec_gather_int(tile->low, places)};
            if (format_bytes(format) > 4)
                words.high = (vuint)vec_gather_int(tile->high, places);
            store_some_words(view_row(to, y) + (ptrdiff_t)x * format_bytes(format),
                             format_bytes(format), to.width - x, words);
        }
    }
}

INLINE void move_tile(wick_format format, wick_view from, struct walk walk, wick_view to)
{
    struct tile tile;
    load_tile(format, from, &tile);
    store_tile(format, &tile, walk, to);
}

static void turn_tile(wick_view from, struct orientation orientation, int x, int y, wick_view to)
{
    wick_rect part = orientation.transpose ? (wick_rect){y, x, to.height, to.width}
                                           : (wick_rect){x, y, to.width, to.height};
    struct walk walk = {0, 1, TURN_TILE};
    if (orientation.reverse_columns) {
        part.x = from.width - part.x - part.width;
        walk.start += part.width - 1;
        walk.across = -1;
    }
    if (orientation.reverse_rows) {
        part.y = from.height - part.y - part.height;
        walk.start += (part.height - 1) * TURN_TILE;
        walk.down = -TURN_TILE;
    }
    if (orientation.transpose)
        walk = (struct walk){walk.start, walk.down, walk.across};
    WITH_FORMAT(from.format, move_tile, wick_view_crop(from, part), walk, to);
}

static void turn(wick_view from, struct orientation orientation, int x, int y, wick_view to)
{
    for (int top = 0; top < to.height; top += TURN_TILE)
        for (int left = 0; left < to.width; left += TURN_TILE) {
            const wick_rect tile =
                rect_intersect((wick_rect){left, top, TURN_TILE, TURN_TILE}, view_bounds(to));
            turn_tile(from, orientation, x + left, y + top, wick_view_crop(to, tile));
        }
}

DEFINE_KERNELS(turn) = {turn};
