/* A picture read as heights, and their slopes in stored levels per pixel. */
#ifndef MAPS_NORMAL_SLOPES_H
#define MAPS_NORMAL_SLOPES_H

#include "base/plane.h"
#include "base/view.h"
#include "kernel/maps/slope.h"

enum {
    /* A span, with room on both sides for a narrow blur. */
    SLOPES_MAX_COUNT = SPAN + 4 * MAX_LANES
};

struct height_map {
    wick_context *context;
    wick_view rows; /* those that are in memory, at their full width */
    int top;        /* the row of the picture that they start at */
    int height;     /* of the whole picture */
    wick_channel channel;
    wick_gradient gradient;
    bool wrap_x, wrap_y;
    bool open_edges;    /* the art goes on past the edges that do not wrap */
    bool reads_heights; /* instead of their slopes, as copy_heights gives them */
};

/* Alpha is coverage, which marks where the art is, unless it is taken for the height. */
static inline bool height_map_has_coverage(const struct height_map *map)
{
    return format_has_alpha(map->rows.format) && map->channel != WICK_CHANNEL_ALPHA;
}

/* Fills `alpha` with 0..1 and returns it, or returns NULL for a map without coverage. */
const float *height_map_coverage(const struct height_map *map, int x, int y, int count,
                                 float *alpha);

/* Whether every pixel along the picture's four edges is at least half opaque. */
bool height_map_fills_border(const struct height_map *map);

/* The smallest rectangle that holds all the pixels which are not fully transparent. */
wick_rect height_map_bounds(const struct height_map *map);

/* A plane of the map's size and edges, with no values. */
static inline struct plane height_map_plane(const struct height_map *map)
{
    const enum edge_mode edge = map->open_edges ? EDGE_CLAMP : EDGE_ZERO;
    return (struct plane){map->rows.width, map->height, map->wrap_x ? EDGE_WRAP : edge,
                          map->wrap_y ? EDGE_WRAP : edge};
}

/* Reads down a strip of a map, and converts each row of pixels only once. The strip and its rows
 * may lie past the edges, where there is the other side of the map or nothing. */
struct slope_reader {
    const struct height_map *map;
    const struct slope_kernels *kernels;
    wick_rect strip;
    int next_y, loaded_y; /* the next row of slopes to read, and of heights to load */
    _Alignas(64) float heights[4][SLOPES_MAX_COUNT + 3 * MAX_LANES];
};

/* `strip` is up to SLOPES_MAX_COUNT wide. */
void slope_reader_start(struct slope_reader *reader, const struct height_map *map, wick_rect strip);
/* Each of the strip's rows in turn. */
void slope_reader_read(struct slope_reader *reader, struct slopes slopes);

#endif
