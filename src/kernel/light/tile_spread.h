/* Spreading light through a grid of tiles, with a tile's four channels in one vector.
 *
 * Sweeps in reading order and against it take turns, and each visits only the chunks of a row in
 * which a neighbour has brightened.
 *
 * Levels are logarithms in fixed point, so a step subtracts. That makes paths of the same steps tie
 * exactly. With rounded products they would differ in the last place, and open tiles would be swept
 * again and again. This way the result is the same whatever the order of the work. */
#ifndef KERNEL_LIGHT_TILE_SPREAD_H
#define KERNEL_LIGHT_TILE_SPREAD_H

#include "kernel/simd/vec_quad.h"

enum {
    /* A level rises by 1 << OCTAVE_BITS as the light doubles. */
    OCTAVE_BITS = 25,
    /* Level 0 is this many halvings under full light. It reads as dark, and no level is lower. */
    DARK_OCTAVES = 14,
    CHUNK_TILES = 8,
    WORD_CHUNKS = 64
};

/* A cell is its kind, shifted up, and these flags. */
enum {
    CELL_SOLID = 1,
    CELL_EDGE = 2,    /* solid, beside a tile that is not */
    CELL_UP_LEFT = 4, /* light may take that diagonal */
    CELL_UP_RIGHT = 8,
    CELL_DOWN_LEFT = 16,
    CELL_DOWN_RIGHT = 32,
    CELL_KIND_SHIFT = 6
};

/* What a kind of tile does to light. */
struct tile_optics {
    quad_int side, diagonal; /* what a level loses by each kind of step in */
    quad_int light;
    quad_int reflection; /* what a level loses by it; negative for a gain */
};

/* Rows hold whole chunks, and a border of tiles that take no light surrounds them. */
struct tile_cells {
    uint32_t *at;
    struct tile_optics *optics;
    ptrdiff_t stride; /* of cells and of levels */
    int chunks;       /* a row */
};

/* The chunks that one direction of sweep has yet to visit. It has a border too. */
struct tile_worklist {
    uint64_t *chunks; /* a bit each */
    bool *rows;       /* whether any of the row's bits may be set */
    ptrdiff_t stride;
};

struct tile_spread {
    struct tile_cells cells;
    quad_int *levels;
    struct tile_worklist forward, backward;
};

struct tile_spread_kernels {
    /* Puts `count` tiles from index `first` back to their own light or, given the `direct` levels,
     * to what the tiles beside them reflect. */
    void (*seed)(const struct tile_spread *spread, const quad_int *direct, ptrdiff_t first,
                 int count);
    /* Sweeps rows `top` up to `bottom` until their worklists are empty. It reads the levels of the
     * row on either side, and adds to those rows' worklists. */
    void (*converge)(const struct tile_spread *spread, int top, int bottom);
    /* Writes the sum of both spreads, with lit edges. `bounce` may be NULL. */
    void (*read)(const struct tile_spread *direct, const quad_int *bounce, ptrdiff_t first,
                 int count, float *output);
};

DECLARE_KERNELS(tile_spread);

#endif
