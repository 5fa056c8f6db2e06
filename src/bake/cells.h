/* Lights each cell of a sheet as a picture of its own. */
#ifndef BAKE_CELLS_H
#define BAKE_CELLS_H

#include "bake/baking.h"

enum {
    /* For `frame`: each cell at the time when it starts. */
    OWN_TIMES = -1
};

struct cell_renderer {
    const struct baking *baking;
    wick_view sheet;
    /* One for each cell, kept from frame to frame where that pays; NULL to keep none. */
    wick_renderer **renderers;
    size_t cache_bytes; /* for all of them */
    int frame;
};

/* Draws the pixels that are in no cell. The maps must have been read. `cache_bytes` is 0 for a
 * single frame. Close it whether this fails or not; a zeroed one may be closed too. */
wick_status cell_renderer_open(struct cell_renderer *self, const struct baking *baking,
                               wick_view sheet, size_t cache_bytes, wick_report *report);
wick_status cell_renderer_draw(struct cell_renderer *self, int frame, wick_report *report);
void cell_renderer_close(struct cell_renderer *self);

#endif
