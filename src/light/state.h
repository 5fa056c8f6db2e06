/* What a renderer holds. It changes between frames, and the shaders only read it. */
#ifndef LIGHT_STATE_H
#define LIGHT_STATE_H

#include "base/rect.h"
#include "kernel/light/material.h"
#include "light/prepared_light.h"
#include "light/target.h"

enum {
    /* The buffers that a game may draw into by turns. */
    TARGETS = 2,
    /* More edits than this in one frame are merged. */
    MAX_EDITS = 32
};

struct edit {
    wick_rect rect;
    bool of_walls; /* rather than of the maps */
};

/* For when there are too many lights for each to keep its shadows. They are then cast a group at a
 * time into `shadows`, and the sums of the earlier groups wait in `sums`. */
struct overflow {
    uint8_t *shadows;
    size_t shadow_bytes;
    float *sums;
};

struct wick_renderer {
    wick_context *context;
    /* Completed by setup_complete. Only its views still point to the caller's memory. */
    wick_setup setup;

    struct prepared_light *lights;
    int *found_lights; /* room for light_index_find */
    int light_capacity;
    int first_free;    /* no place before this one is free */
    int casting_count; /* of the lights with shadows */
    struct light_index index;
    size_t shadow_bytes, cache_bytes; /* that the lights hold */
    struct overflow overflow;

    /* Each is NULL unless the setup calls for it. */
    struct normal_maker *normals;
    struct shadow_caster *shadows;
    struct tile_light *tiles;
    struct quantizer *quantizer;
    struct ramp_mapper *ramps;
    struct material_entry *materials;

    struct edit edits[MAX_EDITS]; /* since the last frame */
    int edit_count;
    struct target targets[TARGETS]; /* the one last drawn comes first */
    uint64_t frame;                 /* how many have been prepared */
    int first_unsummed;             /* the lights before this one are in the overflow's sums */
    float *peaks;                   /* of a light map, for each thread */
};

static inline wick_rect renderer_bounds(const wick_renderer *renderer)
{
    return (wick_rect){0, 0, renderer->setup.size.width, renderer->setup.size.height};
}

/* With ramps, a pixel's colour depends on the light of the pixels beside it. */
static inline wick_rect renderer_with_neighbours(const wick_renderer *renderer, wick_rect rect)
{
    return rect_intersect(rect_grow(rect, renderer->ramps != NULL), renderer_bounds(renderer));
}

static inline void renderer_mark_stale(wick_renderer *renderer, wick_rect rect)
{
    for (int i = 0; i < TARGETS; i++)
        target_mark_stale(&renderer->targets[i], renderer_with_neighbours(renderer, rect));
}

#endif
