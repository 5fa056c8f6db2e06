/* What the names under a scene's "level" cover: its walls, and its grid for tile light. */
#ifndef SCENE_LEVEL_TILES_H
#define SCENE_LEVEL_TILES_H

#include "document/level/level.h"
#include "scene/scene.h"

/* Sets to 255 each pixel of `mask`, which has the level's size, that any of the names covers.
 * `cell_size` is as for level_mark_for_grid, or 0. */
wick_status level_mark_all(struct level *level, const struct level_names *names, wick_view mask,
                           int cell_size, wick_report *report);

/* Fills in the map and the size of `tiles` for a level of `size`. The cells are in `arena`. */
wick_status level_make_tiles(struct level *level, wick_size size, const wick_scene *scene,
                             struct arena *arena, wick_tiles *tiles, wick_report *report);

#endif
