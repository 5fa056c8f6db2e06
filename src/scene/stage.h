/* A stage is a scene with its files open, for one colour map. A batch calls:
 *
 *     scene_assets_load                                        once
 *     stage_open, then stage_reserve_maps                      for each input
 *     frame_state_create                                       for each renderer
 *     stage_read_maps, frame_state_set, frame_state_apply      for each frame
 *
 * Everything here that is taken as const may be shared between threads. */
#ifndef SCENE_STAGE_H
#define SCENE_STAGE_H

#include "document/atlas.h"
#include "scene/art_colors.h"
#include "scene/assets.h"
#include "scene/clock.h"
#include "scene/layers.h"
#include "scene/stage_lights.h"
#include "scene/walls.h"

struct wick_stage {
    wick_context *context;
    const wick_scene *scene;
    struct arena arena;
    struct scene_assets *own;
    const struct scene_assets *shared; /* the same as `own` if the stage loaded everything */
    struct map_set maps;
    struct layers layers;
    struct walls walls;
    struct art_colors colors;
    struct stage_lights lights;
    struct clock clock;
    wick_size picture; /* what percentages are of; for sheets, the largest sprite */
    wick_rect canvas; /* what the setup's maps cover, which may go beyond the picture for `layer` */
    wick_setup setup; /* without the lights and other values that change with time */
    bool is_flat;     /* it is known that no map gives it normals */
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
    const char *layer; /* the name of a layer that is wanted alone, or NULL */
    bool is_sheet;     /* the maps hold many pictures, so the tiles need not cover them all */
};

/* Opens the maps, reading only their headers, and reports every fault that it can find. */
wick_status stage_open(wick_context *context, const struct stage_request *request,
                       wick_stage **stage, wick_report *report);
/* Of the maps, or else of the tiles; and with a `layer`, once the maps are reserved, of the canvas.
 */
wick_size stage_size(const wick_stage *stage);
/* WICK_MAP_COUNT entries, NULL where there is no such map. They are the stage's to close. */
struct source *const *stage_sources(const wick_stage *stage);

/* Completes the setup with the views of the maps and walls. `cells` is NULL unless the maps are
 * sheets, and stays borrowed. */
wick_status stage_reserve_maps(wick_stage *stage, const struct atlas *cells, wick_report *report);
/* Does only the walls' part of that. */
wick_status stage_draw_walls(wick_stage *stage, wick_report *report);
/* Whether the views are the sources' own, so that a job on those may fill them band by band, in
 * place of stage_read_maps. */
bool stage_streams(const wick_stage *stage);
/* Brings the maps to a time, and tells `renderer`, unless it is NULL, what has changed. */
wick_status stage_read_maps(wick_stage *stage, struct instant instant, wick_renderer *renderer,
                            wick_report *report);
/* If not, the maps need reading only once, and threads may share the stage after that. */
bool stage_maps_change(const wick_stage *stage);

/* Refuses tiles that do not cover a picture of that size. */
wick_status stage_check_cover(const wick_stage *stage, wick_size picture, wick_report *report);

static inline const struct scene_assets *stage_assets_for(const wick_stage *stage,
                                                          const struct named_file *file)
{
    return file->needs_input ? stage->own : stage->shared;
}

#endif
