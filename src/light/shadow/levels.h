/* The terrain as 16-bit levels, kept both by rows and by columns so that a sweep in any direction
 * reads memory in order. It is converted a tile at a time, when a light first needs that tile. */
#ifndef LIGHT_SHADOW_LEVELS_H
#define LIGHT_SHADOW_LEVELS_H

#include "light/shadow.h"

/* Lines of levels, with the margins and the slack that kernel/light/horizon.h asks for. */
struct level_plane {
    uint16_t *levels;
    int stride, length;
};

static inline uint16_t *level_plane_at(struct level_plane plane, int line, int index)
{
    return plane.levels + (ptrdiff_t)line * plane.stride + index;
}

struct shadow_levels {
    wick_context *context;
    struct shadow_terrain terrain;
    double lowest, level_height; /* the z of level 0, and of each level above it */
    struct level_plane by_row, by_column;
    bool *tile_is_fresh;
    int tiles_across;
};

/* False when memory runs out. Either way, it needs shadow_levels_free. */
bool shadow_levels_init(struct shadow_levels *levels, wick_context *context,
                        struct shadow_terrain terrain);
void shadow_levels_free(struct shadow_levels *levels);
void shadow_levels_invalidate(struct shadow_levels *levels, wick_rect rect);
/* Brings at least `rect` up to date. */
void shadow_levels_refresh(struct shadow_levels *levels, wick_rect rect);

#endif
