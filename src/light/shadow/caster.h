/* Shadows from a height map and from walls. */
#ifndef LIGHT_SHADOW_CASTER_H
#define LIGHT_SHADOW_CASTER_H

#include "wick.h"

enum {
    /* A change further than this from the square round a light's radius leaves its shadows alone.
     */
    SHADOW_MARGIN = 24
};

/* What blocks light: a height map, walls or both. The views stay borrowed. */
struct shadow_terrain {
    wick_view height; /* its fully transparent pixels block nothing */
    wick_view color;  /* nor do the heights under this one's; may be zeroed */
    double height_scale;
    wick_walls walls;
};

/* Holds all the working memory, so that casting allocates nothing. */
struct shadow_caster;

/* NULL when memory runs out. It reads no pixels until the first cast. */
struct shadow_caster *shadow_caster_create(wick_context *context, struct shadow_terrain terrain);
void shadow_caster_free(struct shadow_caster *caster);
/* The maps have changed within `rect`. */
void shadow_caster_invalidate(struct shadow_caster *caster, wick_rect rect);
/* A rectangle round the pixels whose view of the light can change if the height map does within
 * `rect`, or with `of_walls` if the wall mask does. */
wick_rect shadow_caster_affected(const struct shadow_caster *caster, const wick_light *light,
                                 wick_rect rect, bool of_walls);

/* Asks how much of a point, spot or directional light each pixel of `area` sees, as 0..255. Pixels
 * outside the square round its radius get 0. */
struct shadow_request {
    wick_light light;
    wick_rect area;
    wick_view visibility; /* GRAY8, of the area's size */
};

/* Runs on the pool. No pixel depends on which area was asked for. */
void shadow_cast(struct shadow_caster *caster, const struct shadow_request *requests, int count);

#endif
