/* A picture read as heights, and their slopes in stored levels a pixel. */
#ifndef MAPS_SLOPES_H
#define MAPS_SLOPES_H

#include "base/rect.h"
#include "base/view.h"
#include "kernel/maps/slope.h"

enum {
    /* A span, with room on both sides for a narrow blur. */
    SLOPES_MAX_COUNT = SPAN + 4 * MAX_LANES
};

struct height_map {
    wick_context *context;
    wick_view rows; /* those that are at hand, at their full width */
    int top;        /* the row of the picture that they start at */
    int height;     /* of the whole picture */
    wick_channel channel;
    wick_gradient gradient;
    bool wrap_x, wrap_y;
};

/* Alpha says where the pixels are, unless it is taken for the height. */
static inline bool height_map_has_coverage(const struct height_map *map)
{
    return format_has_alpha(map->rows.format) && map->channel != WICK_CHANNEL_ALPHA;
}

/* Fills `alpha` with 0..1 and returns it, or returns NULL for a map without coverage. */
const float *height_map_coverage(const struct height_map *map, int x, int y, int count,
                                 float *alpha);

/* Whether every pixel along the picture's four edges is at least half opaque. */
bool height_map_fills_border(const struct height_map *map);

/* Never a large power of two, at which rows would crowd each other out of the cache. */
static inline int plane_pitch(int width)
{
    return round_up(width, MAX_LANES) | MAX_LANES;
}

/* Copies `count` values from column `x` on, out of a row of 32-bit values as wide as the map. Past
 * its edges lies its other side, or zeros. */
void height_map_extend(const struct height_map *map, const void *row, int x, int count, void *line);

/* From 0 up to `size`, for any `index`. */
static inline int wrap_index(int index, int size)
{
    return index >= 0 && index < size ? index : (index % size + size) % size;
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
