/* The inside of a tile grid, for the files of this folder. */
#ifndef LIGHT_TILES_GRID_H
#define LIGHT_TILES_GRID_H

#include "base/rect.h"
#include "kernel/light/tile_spread.h"
#include "wick.h"

enum {
    /* Edits are remembered by square blocks of this many tiles a side. */
    BLOCK_TILES = 32,
    /* The rows that one thread sweeps at a time. */
    BAND_ROWS = 4 * BLOCK_TILES
};

/* The most steps that light can take before it is dark. */
struct tile_reach {
    int direct, bounce;
};

struct wick_tile_grid {
    wick_context *context;
    int columns, rows, kind_count, glow_count;
    wick_tile_kind *kinds;
    wick_tile_glow *glows;
    struct tile_cells cells;
    struct tile_worklist forward, backward;
    quad_int *direct, *bounce;
    bool bounces; /* until then, `bounce` is left untouched and so takes no real memory */

    int block_columns, block_rows;
    uint64_t *block_kinds;   /* bit `kind % 64` for every kind that a block has ever held */
    uint64_t changed_kinds;  /* the same bits, since the last solve */
    bool *stale;             /* a block each */
    bool edited;             /* since the last solve */
    struct tile_reach reach; /* at the last solve */
    bool *band_seeded;       /* and not yet swept */
    int *band_queue;
    void *memory; /* of all the arrays but the glows */
};

static inline ptrdiff_t tile_index(const wick_tile_grid *grid, int column, int row)
{
    return row * grid->cells.stride + column;
}

static inline bool tile_is_solid(const wick_tile_grid *grid, int column, int row)
{
    return grid->cells.at[tile_index(grid, column, row)] & CELL_SOLID;
}

/* The first optics are the border's. */
static inline int cell_kind(uint32_t cell)
{
    return (int)(cell >> CELL_KIND_SHIFT) - 1;
}

static inline bool *tile_stale(const wick_tile_grid *grid, int column, int row)
{
    return &grid->stale[row / BLOCK_TILES * grid->block_columns + column / BLOCK_TILES];
}

static inline wick_rect tile_grid_bounds(const wick_tile_grid *grid)
{
    return (wick_rect){0, 0, grid->columns, grid->rows};
}

static inline wick_rect tile_block_area(const wick_tile_grid *grid, int block)
{
    const wick_rect whole = {block % grid->block_columns * BLOCK_TILES,
                             block / grid->block_columns * BLOCK_TILES, BLOCK_TILES, BLOCK_TILES};
    return rect_intersect(whole, tile_grid_bounds(grid));
}

static inline struct tile_spread tile_grid_spread(const wick_tile_grid *grid, quad_int *levels)
{
    return (struct tile_spread){grid->cells, levels, grid->forward, grid->backward};
}

/* The fraction of light that enters a tile of that opacity from a diagonal neighbour. */
double tile_diagonal_transmittance(double opacity);
int32_t tile_level_of(double light);
struct tile_optics tile_optics_of(const wick_tile_kind *kind);

/* Sets `levels` to 0, with its border. */
void tile_levels_clear(const wick_tile_grid *grid, quad_int *levels);

/* New glows are dark. False when memory runs out. */
bool tile_grid_reserve_glows(wick_tile_grid *grid, int count);

bool tile_glow_is_lit(const wick_tile_glow *glow);
/* The tiles that a glow seeds: up to two by two. */
wick_rect tile_glow_area(const wick_tile_grid *grid, const wick_tile_glow *glow);
/* Raises the direct levels of those tiles. */
void tile_glow_seed(wick_tile_grid *grid, const wick_tile_glow *glow);

#endif
