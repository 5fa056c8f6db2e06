/* Why a picture may be dark. `wick bake` and `wick check` both warn from here. */
#ifndef SCENE_LIGHT_WARNINGS_H
#define SCENE_LIGHT_WARNINGS_H

#include "scene/frame_state.h"

/* Warns of each light that is of no use in any frame, and of a stencil that is off everywhere.
 * `state` gives the picture's size, which is zeroed while no map has given one. Of `maps`, only
 * the height, stencil and packed maps are read. */
void warn_of_dead_lights(const struct frame_state *state, const wick_view maps[WICK_MAP_COUNT],
                         wick_report *report);

#endif
