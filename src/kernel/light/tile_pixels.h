/* From the levels of tiles to those of pixels.
 *
 * A Dual Kawase blur halves a picture several times and then doubles it back. Tile levels are the
 * halved picture already, so only the last halving's filter is left to run. The doublings are taken
 * in closed form, as the quadratic B-spline that their bilinear taps tend to, which needs no
 * picture in between and suits any size of tile.
 *
 * Both steps weigh only the neighbours that a tile sees. An open tile sees open ones, and never
 * between two solid ones, so no light crosses a wall. A solid tile sees them all. */
#ifndef KERNEL_LIGHT_TILE_PIXELS_H
#define KERNEL_LIGHT_TILE_PIXELS_H

#include "kernel/simd/vec_quad.h"

/* A tile and its neighbours, a bit each, in reading order. */
enum {
    NEAR_UP_LEFT = 1 << 0,
    NEAR_UP = 1 << 1,
    NEAR_UP_RIGHT = 1 << 2,
    NEAR_LEFT = 1 << 3,
    NEAR_SELF = 1 << 4,
    NEAR_RIGHT = 1 << 5,
    NEAR_DOWN_LEFT = 1 << 6,
    NEAR_DOWN = 1 << 7,
    NEAR_DOWN_RIGHT = 1 << 8
};

struct tile_neighbours {
    uint16_t linked;    /* those whose light it blends with */
    uint16_t occluding; /* the solid ones, if it is open */
};

struct tile_sample {
    quad level;
    quad toward; /* x and y toward the light, up to 1 long; then 1, to add up the weights */
};

/* Its arrays have one tile of border, all zero. */
struct tile_picture {
    quad *levels;
    struct tile_neighbours *neighbours;
    struct tile_sample *samples;
    ptrdiff_t stride;
    int columns, rows, size;
    bool smooth;
    float occlusion, relief;
};

struct tile_pixels_kernels {
    /* Makes the samples of `area` from the levels, and returns the bounds of those that changed. */
    wick_rect (*sample)(const struct tile_picture *picture, wick_rect area);
    /* As tile_light_span. */
    void (*span)(const struct tile_picture *picture, int x, int y, int count,
                 const float *const *normal, float *const levels[4]);
};

DECLARE_KERNELS(tile_pixels);

#endif
