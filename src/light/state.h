/* What a renderer holds. renderer.c changes it between frames, and a shader reads it. */
#ifndef LIGHT_STATE_H
#define LIGHT_STATE_H

#include "light/light_index.h"
#include "light/prepared_light.h"

struct wick_renderer {
    wick_context *context;
    wick_setup setup; /* settled; its lights, tiles and palette are no longer borrowed */

    struct prepared_light *lights;
    struct light_index index;
    uint32_t *caches;
    struct cached_range *cached_ranges;

    /* Each is NULL unless the setup calls for it. */
    struct normal_maker *normals;
    struct shadow_caster *shadows;
    struct tile_light *tiles;
    struct quantizer *quantizer;

    wick_rect edited; /* of the maps, since the last frame */
    /* What the target lacks: for each strip and column of spans, and round them all. */
    wick_rect *stale;
    wick_rect all_stale;
    bool wholly_stale;
    wick_view target;
};

/* Gives a light that casts shadows room for them wherever it moves. False when memory runs out. */
bool renderer_equip_shadows(wick_renderer *renderer, struct prepared_light *light);

#endif
