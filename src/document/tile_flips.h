/* The eight ways to lay a tile down, as Aseprite, Tiled and LDtk all describe them. */
#ifndef DOCUMENT_TILE_FLIPS_H
#define DOCUMENT_TILE_FLIPS_H

#include "base/view.h"

/* The diagonal flip, which swaps x and y, is applied first. */
enum tile_flips {
    FLIP_X = 1,
    FLIP_Y = 2,
    FLIP_DIAGONAL = 4
};

/* A flipped tile's pixel (x, y) is at first + x * across + y * down. */
struct flipped_tile {
    const uint8_t *first;
    ptrdiff_t across, down;
    int width, height;
};

static inline struct flipped_tile tile_flip(wick_view tile, unsigned flips)
{
    const ptrdiff_t pixel = format_bytes(tile.format);
    struct flipped_tile flipped =
        flips & FLIP_DIAGONAL
            ? (struct flipped_tile){tile.pixels, tile.stride, pixel, tile.height, tile.width}
            : (struct flipped_tile){tile.pixels, pixel, tile.stride, tile.width, tile.height};
    if (flips & FLIP_X) {
        flipped.first += (flipped.width - 1) * flipped.across;
        flipped.across = -flipped.across;
    }
    if (flips & FLIP_Y) {
        flipped.first += (flipped.height - 1) * flipped.down;
        flipped.down = -flipped.down;
    }
    return flipped;
}

#endif
