/* Tile maps for tests, and their levels by plain repetition of the equation. */
#ifndef SUPPORT_TILE_MAPS_H
#define SUPPORT_TILE_MAPS_H

#include "support/support.h"

/* A map that a test may edit. It lasts until the test ends. */
struct test_map {
    wick_tile_map map;
    uint16_t *cells;
    wick_tile_kind *kinds;
};

/* The kinds of a blank map. Air and the white lamp have the default opacity. */
enum {
    AIR,
    WALL, /* solid and opaque */
    LAMP,
    BLANK_KINDS
};

wick_tile_kind kind_of_opacity(double opacity);
struct test_map blank_map(int columns, int rows);
/* Of any opacity, 0 and 1 among them; solid or not; now and then a light. */
wick_tile_kind random_kind(bool reflects);
/* Mostly air, with `kind_count` - 1 random kinds strewn about. */
struct test_map random_map(int columns, int rows, int kind_count, bool reflects);

static inline uint16_t *cell_at(struct test_map map, int column, int row)
{
    return &map.cells[row * map.map.columns + column];
}

/* Four a tile, with the bounce and the lit edges. */
double *reference_tile_levels(const wick_tile_map *map);

#endif
