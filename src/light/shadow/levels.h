/* A window onto a height map or a wall mask, as 16-bit levels. It is kept both by rows and by
 * columns, so that a sweep in any direction reads memory in order. */
#ifndef LIGHT_SHADOW_LEVELS_H
#define LIGHT_SHADOW_LEVELS_H

#include "wick.h"

/* Lines of levels, with the margins and the slack that kernel/light/horizon.h asks for. */
struct level_plane {
    uint16_t *levels;
    int stride, length;
};

static inline uint16_t *level_plane_at(struct level_plane plane, int line, int index)
{
    return plane.levels + (ptrdiff_t)line * plane.stride + index;
}

/* The views stay borrowed. A pixel that is fully transparent in either blocks nothing. */
struct level_source {
    wick_view map;
    wick_view color; /* may be zeroed */
    double height;   /* the z of white */
    bool is_mask;    /* each pixel counts as black or white, whichever is nearer */
};

struct shadow_levels {
    wick_context *context;
    struct level_source source;
    double level_height; /* the z from one level to the next */
    wick_rect window;    /* in the map; the planes count from its corner */
    wick_rect stale;     /* in the map */
    struct level_plane by_row, by_column;
};

/* Makes room for any window up to the size `largest`. False when memory runs out. Either way, it
 * needs shadow_levels_free. */
bool shadow_levels_init(struct shadow_levels *levels, wick_context *context,
                        struct level_source source, wick_size largest);
void shadow_levels_free(struct shadow_levels *levels);
/* The maps have changed within `rect`. */
void shadow_levels_invalidate(struct shadow_levels *levels, wick_rect rect);
/* If the window is the same as last time, only what was invalidated is read again. */
void shadow_levels_load(struct shadow_levels *levels, wick_rect window);

#endif
