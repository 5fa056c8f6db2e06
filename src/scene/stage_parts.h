/* What a stage holds, for the code that fills it and the code that reads it. */
#ifndef SCENE_STAGE_PARTS_H
#define SCENE_STAGE_PARTS_H

#include "scene/files.h"

struct wick_stage {
    wick_context *context;
    const wick_scene *scene;
    struct scene_assets *own;
    const struct scene_assets *shared; /* the same as `own` if the stage loaded everything */
    struct source *sources[WICK_MAP_COUNT];
    char *paths[WICK_MAP_COUNT];
    wick_setup setup; /* all but what changes with time */
    bool is_flat;     /* it is known that no map gives it normals */
    /* Only in a stage that wick_stage_create made: */
    struct frame_state now;
    wick_setup first_setup;
};

static inline const struct scene_assets *stage_assets_for(const wick_stage *stage,
                                                          const struct named_file *file)
{
    return file->needs_input ? stage->own : stage->shared;
}

wick_status stage_check_cover(const wick_stage *stage, wick_size picture, wick_report *report);

#endif
