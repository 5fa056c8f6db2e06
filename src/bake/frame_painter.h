/* Draws a bake's frames, in any order, into one picture of its own. It serves one thread. */
#ifndef BAKE_FRAME_PAINTER_H
#define BAKE_FRAME_PAINTER_H

#include "bake/cells.h"

struct frame_painter {
    const struct baking *baking;
    struct moment moment;
    wick_renderer *renderer;
    struct cell_painter cells; /* in place of those two, if the maps are sheets */
    wick_image *image;
    wick_view picture;
    wick_rect changed; /* by the last frame */
};

/* The maps must have been read. `painters` is how many share the memory for caches. Close it
 * whether this fails or not. */
wick_status frame_painter_open(struct frame_painter *painter, const struct baking *baking,
                               int painters, wick_report *report);
wick_status frame_painter_draw(struct frame_painter *painter, int frame, wick_report *report);
void frame_painter_close(struct frame_painter *painter);

#endif
