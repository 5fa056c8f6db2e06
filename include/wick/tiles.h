/* Light that spreads through a grid of tiles. */
#ifndef WICK_TILES_H
#define WICK_TILES_H

#include "base.h"

WICK_BEGIN_API

/* ---- Tile light ---- */

/* One entry of a legend. The four channels are red, green, blue and ultraviolet. */
typedef struct wick_tile_kind {
    double opacity[4];
    double light[4];
    wick_color reflectance;
    bool solid;
} wick_tile_kind;

typedef struct wick_tile_map {
    int columns, rows;
    const uint16_t *cells; /* row by row, each an index into `kinds`; NULL for no tiles */
    const wick_tile_kind *kinds;
    int kind_count;
} wick_tile_map;

/* A map, and how its levels become pixels. */
typedef struct wick_tiles {
    wick_tile_map map;
    int size; /* pixels a tile */
    bool smooth;
    double occlusion, relief;
} wick_tiles;

wick_tile_kind wick_tile_kind_defaults(void);
wick_tiles wick_tiles_defaults(void);

/* ---- Bare tile levels ----
 *
 * For a game that draws its own tiles: edit a grid, solve it, and read the part on screen. Edits
 * take effect at the next solve, whose result depends on the present state alone and not on the way
 * to it. Nothing allocates after creation. wick-scene(5) has the equation. */

#define WICK_MAX_TILE_KINDS 65536
#define WICK_MAX_TILE_LIGHT 1e6

/* A source that moves freely, on the grid or off it. */
typedef struct wick_tile_glow {
    double x, y;     /* in tiles: the middle of the first is (0.5, 0.5) */
    double light[4]; /* all 0 for none */
} wick_tile_glow;

typedef struct wick_tile_grid wick_tile_grid;

/* Copies `map`, and makes room for `glow_count` glows, all dark. Opacities are 0..1; light and
 * reflectance are 0..WICK_MAX_TILE_LIGHT. */
wick_status wick_tile_grid_create(wick_context *context, const wick_tile_map *map, int glow_count,
                                  wick_tile_grid **grid, wick_report *report);
void wick_tile_grid_free(wick_tile_grid *grid);

/* Setting what is already there costs nothing. */
wick_status wick_tile_grid_set_cell(wick_tile_grid *grid, int column, int row, int kind,
                                    wick_report *report);
wick_status wick_tile_grid_set_kind(wick_tile_grid *grid, int index, const wick_tile_kind *kind,
                                    wick_report *report);
wick_status wick_tile_grid_set_glow(wick_tile_grid *grid, int index, const wick_tile_glow *glow,
                                    wick_report *report);

/* Works out the levels as far as light can carry from each edit, and returns a rectangle round
 * those tiles. Light under 1/16384 counts as none. */
wick_rect wick_tile_grid_solve(wick_tile_grid *grid);

/* Writes red, green, blue and ultraviolet for each tile of `area`, with the bounce and the lit
 * edges. `stride` is the floats from a row to the next: at least 4 * area.width. */
wick_status wick_tile_grid_read(const wick_tile_grid *grid, wick_rect area, float *levels,
                                size_t stride, wick_report *report);

WICK_END_API

#endif
