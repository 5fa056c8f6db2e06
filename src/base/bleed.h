/* Colour under fully transparent pixels. A GPU's filter blends it into the visible pixels beside
 * them, so it must match those, or the sprite gets a halo. */
#ifndef BASE_BLEED_H
#define BASE_BLEED_H

#include "wick.h"

enum {
    BLEED_MAX_DISTANCE = 64,
    /* How far bleed_lighting reaches: enough for bilinear filtering and the first two mipmaps. */
    BLEED_LIGHTING_DISTANCE = 4
};

/* Gives each fully transparent pixel the colour of the nearest visible one, if there is one within
 * `distance` pixels along both axes. Alpha stays, and a view without alpha is left alone. */
void bleed_edges(wick_context *context, wick_view view, int distance);

/* Whether any fully transparent pixel of `art` has a colour other than black. */
bool has_hidden_color(wick_view art);

/* `lit` is `art` after lighting. Within `area`, gives each hidden colour the light that the nearest
 * visible pixel got, so that art whose edges were bled stays so. Hidden black is left alone.
 * `is_light_map` says that `lit` was lit as if the art were white. */
void bleed_lighting(wick_context *context, wick_view art, wick_view lit, wick_rect area,
                    bool is_light_map);

#endif
