/* Draws a bake's frames, in any order, into one picture of its own. It serves one thread. */
#ifndef BAKE_CAMERA_H
#define BAKE_CAMERA_H

#include "bake/cells.h"

struct camera {
    const struct baking *baking;
    struct moment moment;
    wick_renderer *renderer;
    struct cell_painter cells; /* in place of those two, if the maps are sheets */
    wick_image *image;
    wick_view picture;
    wick_rect changed; /* by the last frame */
};

/* The maps must have been read. `cameras` is how many share the memory for caches. Close it whether
 * this fails or not. */
wick_status camera_open(struct camera *camera, const struct baking *baking, int cameras,
                        wick_report *report);
wick_status camera_shoot(struct camera *camera, int frame, wick_report *report);
void camera_close(struct camera *camera);

#endif
