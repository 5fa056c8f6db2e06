/* A stage is a scene with its files open, for one colour map. A batch calls:
 *
 *     scene_assets_load                                        once
 *     stage_open, then stage_read_maps or stage_reserve_maps   for each input
 *     frame_state_create                                       for each renderer
 *     frame_state_set, then frame_state_apply                  for each frame
 *
 * Everything here that is taken as const may be shared between threads. */
#ifndef SCENE_STAGE_H
#define SCENE_STAGE_H

#include "job/source.h"
#include "scene/assets.h"

struct wick_stage {
    wick_context *context;
    const wick_scene *scene;
    struct arena arena;
    struct scene_assets *own;
    const struct scene_assets *shared;      /* the same as `own` if the stage loaded everything */
    struct source *sources[WICK_MAP_COUNT]; /* NULL where there is no such map */
    wick_setup setup;          /* without the lights and other values that change with time */
    bool is_flat;              /* it is known that no map gives it normals */
    struct playback *playback; /* only if wick_stage_create made it */
};

struct stage_request {
    const wick_scene *scene;
    const struct scene_assets *assets; /* borrowed; NULL for the stage to load its own */
    /* Each that is not zeroed stands in for the scene's map; a path is taken as it is. The colour
     * map, from here or from the scene, is what {name} and {dir} stand for. */
    wick_source maps[WICK_MAP_COUNT];
    /* For `wick check`: a map that a command line could still supply may be missing, so the stage
     * may have no size. */
    bool open_ended;
    bool is_sheet; /* the maps hold many pictures, so the tiles need not cover them all */
};

/* Opens the maps, reading only their headers, and reports every fault that it can find. */
wick_status stage_open(wick_context *context, const struct stage_request *request,
                       wick_stage **stage, wick_report *report);
/* Of the maps, or else of the tiles. */
wick_size stage_size(const wick_stage *stage);
/* WICK_MAP_COUNT entries, NULL where there is no such map. They are the stage's to close. */
struct source *const *stage_sources(const wick_stage *stage);

/* Either gives the maps their views. The first decodes them; after the second, their rows arrive as
 * a job runs on the stage's sources. */
wick_status stage_read_maps(wick_stage *stage, wick_report *report);
wick_status stage_reserve_maps(wick_stage *stage, wick_report *report);

/* Refuses tiles that do not cover a picture of that size. */
wick_status stage_check_cover(const wick_stage *stage, wick_size picture, wick_report *report);

static inline const struct scene_assets *stage_assets_for(const wick_stage *stage,
                                                          const struct named_file *file)
{
    return file->needs_input ? stage->own : stage->shared;
}

#endif
