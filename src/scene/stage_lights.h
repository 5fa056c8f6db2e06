/* The lights of a stage: the scene's own, and then one for each object of a level that has one. */
#ifndef SCENE_STAGE_LIGHTS_H
#define SCENE_STAGE_LIGHTS_H

#include "document/level/level.h"
#include "scene/scene.h"

struct stage_lights {
    struct arena arena;
    /* A light that is not enabled keeps its number, but has a radius of 0 and nothing else. */
    struct scene_light *items;
    int count;
    size_t capacity;
    bool flickers;
};

/* `level` may be NULL. Free the list even after a failure. */
wick_status stage_lights_create(struct stage_lights *list, wick_context *context,
                                const wick_scene *scene, const struct level *level,
                                wick_report *report);
/* Takes a zeroed one too. */
void stage_lights_free(struct stage_lights *list);

#endif
