/* Light that fades into walls, so that their faces show. */
#ifndef LIGHT_SHADOW_WALLS_H
#define LIGHT_SHADOW_WALLS_H

#include "light/shadow/levels.h"

/* The scratch memory that a fade needs for an area of this size. */
size_t wall_fade_bytes(wick_size size);

/* `visibility` covers `area`, which lies in the window of `walls`. Each wall pixel gets the most
 * that any open pixel has, less 1 / (depth + 1) for each pixel of the way there. */
void wall_fade(const struct shadow_levels *walls, double depth, uint16_t *scratch, wick_rect area,
               wick_view visibility);

#endif
