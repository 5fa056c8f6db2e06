/* Shadows from a height map. */
#ifndef LIGHT_SHADOW_H
#define LIGHT_SHADOW_H

#include "wick.h"

enum {
    /* A change to the maps that is further than this from the square round a light's radius leaves
     * its shadows as they were, whatever its size. */
    SHADOW_MARGIN = 18
};

/* What blocks light. The views stay borrowed. */
struct shadow_terrain {
    wick_view height; /* its fully transparent pixels block nothing */
    wick_view color;  /* nor do this one's; may be zeroed */
    double height_scale;
};

/* Holds all the working memory, so that casting allocates nothing. */
struct shadow_caster;

/* NULL when memory runs out. It reads no pixels until the first cast. */
struct shadow_caster *shadow_caster_create(wick_context *context, struct shadow_terrain terrain);
void shadow_caster_free(struct shadow_caster *caster);
/* The maps have changed within `rect`. */
void shadow_caster_invalidate(struct shadow_caster *caster, wick_rect rect);

/* Writes how much of a point, spot or directional light each pixel of `area` sees, 0..255, to
 * `seen`, a GRAY8 view of the area's size. `area` lies in the image and holds all the pixels that
 * the light reaches. Those outside the square round its radius get 0. Runs on the pool. */
void shadow_cast(struct shadow_caster *caster, const wick_light *light, wick_rect area,
                 wick_view seen);

#endif
