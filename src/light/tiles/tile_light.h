/* Tile light as the renderer sees it: levels kept up to date, and enlarged to pixels. */
#ifndef LIGHT_TILES_TILE_LIGHT_H
#define LIGHT_TILES_TILE_LIGHT_H

#include "wick.h"

/* Holds all the working memory, so that nothing after its creation allocates. */
struct tile_light;

/* Validates and copies `tiles`. Any of `light_count` lights may turn out to be a glow. */
wick_status tile_light_create(wick_context *context, const wick_tiles *tiles, int light_count,
                              struct tile_light **made, wick_report *report);
void tile_light_free(struct tile_light *tiles);

wick_status tile_light_set_kind(struct tile_light *tiles, int index, const wick_tile_kind *kind,
                                wick_report *report);
wick_status tile_light_set_cell(struct tile_light *tiles, int column, int row, int kind,
                                wick_report *report);
/* Makes room for more lights. False when memory runs out. */
bool tile_light_reserve_glows(struct tile_light *tiles, int light_count);
/* A light that is not a glow clears its place. */
void tile_light_set_glow(struct tile_light *tiles, int index, const wick_light *light);

/* Solves what has changed, on the pool, and returns the pixels that may now look different. The
 * result depends only on the present settings, not on the way to them. */
wick_rect tile_light_update(struct tile_light *tiles);

/* Writes the red, green, blue and ultraviolet levels of `count` pixels, up to SPAN, from (x, y)
 * rightward; x is a multiple of MAX_LANES. `normal` is three planes of unit normals, y down, or
 * NULL for a flat surface. Planes have room for SPAN floats. Safe from many threads. */
void tile_light_span(const struct tile_light *tiles, int x, int y, int count,
                     const float *const *normal, float *const levels[4]);

#endif
