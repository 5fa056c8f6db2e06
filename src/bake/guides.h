/* Marks over a baked picture that show where the lights and walls are. */
#ifndef BAKE_GUIDES_H
#define BAKE_GUIDES_H

#include "scene/frame_state.h"

/* Draws the outline of the walls, and each light's position, radius, cone and number. `picture`
 * shows the state's `part`. */
void draw_guides(const struct frame_state *state, wick_view picture);

#endif
