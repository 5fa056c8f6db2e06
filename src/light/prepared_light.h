/* A light in the form that the kernels take, with what is kept for it between frames. */
#ifndef LIGHT_PREPARED_LIGHT_H
#define LIGHT_PREPARED_LIGHT_H

#include "kernel/light/respond.h"
#include "light/response_cache.h"

/* All zeros for a place in the list that has no light. */
struct prepared_light {
    struct light_shape shape;
    /* The pixels that it may reach, from a multiple of MAX_LANES. Its shadows and its cache are
     * laid out over this, in rows of whole MAX_LANES. */
    wick_rect area;

    /* The colours of the three terms, with the light's and the material's multiplied in. */
    float ambient[3], diffuse[3], specular[3];
    float ags_ambient[3]; /* added evenly wherever the light reaches, with no falloff */
    bool adds_ambient, adds_direct;
    bool tinted; /* by a coloured cookie */
    /* Weights are packed unless the light is so strong that 16 bits would show. `diffuse` and
     * `specular` are then for one step of them. */
    bool packs;

    bool exists, casts;
    uint8_t *visibility;  /* in this frame: `own_shadows`, or a part of the renderer's overflow */
    uint8_t *own_shadows; /* NULL past the budget */
    size_t shadow_bytes;
    wick_rect cast_area; /* where `own_shadows` is up to date */

    struct response_cache cache;
    uint64_t moved_at; /* the renderer's frame count when its response last changed */

    wick_light settings;
};

/* Sets all that follows from the light's settings alone. `setup` is complete. */
void light_prepare(struct prepared_light *light, const wick_light *settings,
                   const wick_setup *setup);

/* Whether the two have the same response and shadows, and whether they give it the same colours. */
bool light_same_response(const struct prepared_light *a, const struct prepared_light *b);
bool light_same_colors(const struct prepared_light *a, const struct prepared_light *b);

/* The largest that `area` gets, wherever the light moves. Its width is in whole MAX_LANES. */
wick_size light_largest_area(const struct prepared_light *light, const wick_setup *setup);

/* Whether it has stayed put since before `frame`, counted from 1. Keeping more of a light that
 * moves in every frame would only slow it down. */
static inline bool light_is_steady(const struct prepared_light *light, uint64_t frame)
{
    return frame > light->moved_at + 1;
}

#endif
