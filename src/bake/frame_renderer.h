/* Draws a bake's frames, in any order, into one picture of its own. It serves one thread. */
#ifndef BAKE_FRAME_RENDERER_H
#define BAKE_FRAME_RENDERER_H

#include "bake/cells.h"

struct frame_renderer {
    const struct baking *baking;
    struct frame_state state;
    wick_renderer *renderer;
    struct cell_renderer cells; /* in place of those two, if the maps are sheets */
    wick_image *images[2];
    wick_view picture; /* that the renderer keeps up to date */
    wick_view output;  /* the same, or a copy with only one layer or with guides */
    wick_rect changed; /* in the output, by the last frame */
};

/* The maps must have been read. `workers` is how many share the memory for caches. Close it
 * whether this fails or not. */
wick_status frame_renderer_open(struct frame_renderer *self, const struct baking *baking,
                                int workers, wick_report *report);
wick_status frame_renderer_draw(struct frame_renderer *self, int frame, wick_report *report);
void frame_renderer_close(struct frame_renderer *self);

#endif
