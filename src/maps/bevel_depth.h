/* Exact Euclidean distances from the silhouette, in time that follows the picture's size alone. */
#ifndef MAPS_BEVEL_DEPTH_H
#define MAPS_BEVEL_DEPTH_H

#include "base/memory.h"
#include "maps/slopes.h"

enum {
    DEPTH_BAND_ROWS = 32
};

struct depth_plane {
    float *depths; /* as kernel/maps/distance_transform.h has them, and a last row of zeros */
    ptrdiff_t pitch;
    struct depth_scratch *scratch; /* one for each slot */
    int slot_count;
};

/* A plane of 32-bit values with that last row, for memory_free. */
void *depth_plane_memory(const struct height_map *map);

/* False means no memory. Either way, `depths` is the caller's to free. */
bool depth_plane_init(struct depth_plane *plane, const struct height_map *map, struct arena *arena);
/* On the pool. Returns the greatest depth. */
float depth_plane_update(struct depth_plane *plane, const struct height_map *map);

/* Which row of a plane stands for `y`: past an edge that does not wrap, the last one, of zeros. */
static inline ptrdiff_t depth_row_index(const struct height_map *map, int y)
{
    return map->wrap_y || (y >= 0 && y < map->height) ? wrap_index(y, map->height) : map->height;
}

#endif
