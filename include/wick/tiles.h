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
