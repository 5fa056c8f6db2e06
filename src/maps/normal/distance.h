/* Exact Euclidean distances from the silhouette, in time that depends on the picture's size alone.
 */
#ifndef MAPS_NORMAL_DISTANCE_H
#define MAPS_NORMAL_DISTANCE_H

#include "base/memory.h"
#include "maps/normal/slopes.h"

enum {
    DISTANCE_BAND_ROWS = 32
};

struct distance_field {
    struct plane plane;               /* as kernel/maps/distance_transform.h describes */
    struct distance_scratch *scratch; /* one for each slot */
    int slot_count;
};

/* False means no memory. Either way, the caller frees `plane`. */
bool distance_field_init(struct distance_field *field, const struct height_map *map,
                         struct arena *arena);
/* Runs on the pool, and returns the greatest distance. */
float distance_field_update(struct distance_field *field, const struct height_map *map);

#endif
