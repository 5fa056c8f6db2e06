#include "kernel/pixels/turn.h"

#include "base/rect.h"
#include "kernel/simd/vec_pixels.h"

#define FOUR_LANES(f, first) f(first), f((first) + 1), f((first) + 2), f((first) + 3)
#if LANES == 4
#define EACH_LANE(f) FOUR_LANES(f, 0)
#elif LANES == 8
#define EACH_LANE(f) FOUR_LANES(f, 0), FOUR_LANES(f, 4)
#else
#define EACH_LANE(f) FOUR_LANES(f, 0), FOUR_LANES(f, 4), FOUR_LANES(f, 8), FOUR_LANES(f, 12)
#endif

/* Lane i becomes lane f(i) of `a` followed by `b`. */
#ifdef __clang__
#define SHUFFLE(a, b, f) __builtin_shufflevector(a, b, EACH_LANE(f))
#else
#define SHUFFLE(a, b, f) __builtin_shuffle(a, b, (vuint){EACH_LANE(f)})
#endif
#define BACKWARD(i) (LANES - 1 - (i))
#define ZIP_FRONT(i) ((i) / 2 + (i) % 2 * LANES)
#define ZIP_BACK(i) (ZIP_FRONT(i) + LANES / 2)

/* As many perfect shuffles as a lane's number has bits swap it with the row's. */
INLINE void transpose(vuint rows[LANES])
{
#pragma GCC unroll 4
    for (int bit = 1; bit < LANES; bit *= 2) {
        vuint zipped[LANES];
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i += 2) {
            zipped[i] = SHUFFLE(rows[i / 2], rows[(i + LANES) / 2], ZIP_FRONT);
            zipped[i + 1] = SHUFFLE(rows[i / 2], rows[(i + LANES) / 2], ZIP_BACK);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
            rows[i] = zipped[i];
    }
}

/* A swizzle, for a pixel's first four bytes. */
struct recolor {
    bool exchange;
    uint32_t inversion;
};

INLINE vuint recolored(wick_format format, struct recolor recolor, vuint word)
{
    if (recolor.exchange) {
        const vuint difference =
            (word ^ word >> format_depth(format)) & (uint32_t)format_max(format);
        word ^= difference | difference << format_depth(format);
    }
    return word ^ recolor.inversion;
}

INLINE void move_rows(wick_format format, wick_view from, bool backward, struct recolor recolor,
                      wick_view to)
{
    from.format = to.format = format;
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x += LANES) {
            const int count = min_int(to.width - x, LANES);
            struct vwords words =
                vec_load_some_words(view_at(from, backward ? to.width - x - count : x, y),
                                    format_bytes(format), count, backward ? LANES - count : 0);
            if (backward)
                words = (struct vwords){SHUFFLE(words.low, words.low, BACKWARD),
                                        SHUFFLE(words.high, words.high, BACKWARD)};
            words.low = recolored(format, recolor, words.low);
            vec_store_some_words(view_at(to, x, y), format_bytes(format), count, words);
        }
}

/* The square of up to LANES pixels a side that starts at (x, y) of `to`. */
INLINE void transpose_square(wick_view from, struct recolor recolor, int x, int y, wick_view to)
{
    const int width = min_int(to.width - x, LANES), height = min_int(to.height - y, LANES);
    const int bytes = format_bytes(to.format);
    vuint low[LANES], high[LANES];
    for (int i = 0; i < LANES; i++) {
        const struct vwords words =
            vec_load_some_words(view_at(from, y, x + min_int(i, width - 1)), bytes, height, 0);
        low[i] = recolored(to.format, recolor, words.low);
        high[i] = words.high;
    }
    transpose(low);
    if (bytes > 4)
        transpose(high);
    for (int i = 0; i < height; i++)
        vec_store_some_words(view_at(to, x, y + i), bytes, width, (struct vwords){low[i], high[i]});
}

INLINE void transpose_rows(wick_format format, wick_view from, struct recolor recolor, wick_view to)
{
    from.format = to.format = format;
    for (int top = 0; top < to.height; top += TURN_TILE)
        for (int x = 0; x < to.width; x += LANES)
            for (int y = top; y < min_int(top + TURN_TILE, to.height); y += LANES)
                transpose_square(from, recolor, x, y, to);
}

static wick_view upside_down(wick_view view)
{
    return (wick_view){view_row(view, view.height - 1), view.width, view.height, -view.stride,
                       view.format};
}

static void turn(wick_view from, struct orientation orientation, struct swizzle swizzle, int x,
                 int y, wick_view to)
{
    const uint32_t red = (uint32_t)format_max(to.format);
    const uint32_t green = red << format_depth(to.format) % 32;
    const struct recolor recolor = {swizzle.exchange, (swizzle.invert_red ? red : 0) |
                                                          (swizzle.invert_green ? green : 0)};
    wick_rect part = orientation.transpose ? (wick_rect){y, x, to.height, to.width}
                                           : (wick_rect){x, y, to.width, to.height};
    if (orientation.reverse_columns)
        part.x = from.width - part.x - part.width;
    from = wick_view_crop(orientation.reverse_rows ? upside_down(from) : from, part);
    if (orientation.transpose) {
        to = orientation.reverse_columns ? upside_down(to) : to;
        WITH_FORMAT(to.format, transpose_rows, from, recolor, to);
    } else {
        WITH_FORMAT(to.format, move_rows, from, orientation.reverse_columns, recolor, to);
    }
}

DEFINE_KERNELS(turn) = {turn};
