/* A scene, resolved for one input. A batch goes:
 *
 *     scene_assets_load                                  once
 *     scene_list_files                            for each input, to plan
 *     stage_open, then stage_read_maps or _reserve_maps      for each input
 *     frame_state_create                               for each renderer that runs at one time
 *     frame_state_set, then frame_state_setup or frame_state_apply for each frame
 *
 * Everything here that is taken as const may be shared between threads. */
#ifndef SCENE_STAGE_H
#define SCENE_STAGE_H

#include "base/report.h"
#include "job/source.h"

/* ---- Scenes ---- */

/* Like wick_scene_load, but a scene whose JSON parses comes back even with faults, for the caller
 * to free. It is good only for listing its files and for finding more faults with stage_open. */
wick_status scene_load_with_faults(wick_context *context, const char *path,
                                   const wick_scene_overrides *overrides, wick_scene **scene,
                                   wick_report *report);
/* Whether JSON is meant as a scene: an object with any scene key, or a list with any light. */
struct cJSON;
bool scene_recognize(const struct cJSON *root);

bool scene_flips_green(const wick_scene *scene);
wick_model scene_model(const wick_scene *scene);
/* Where the scene gives a map (only the file, if it gives none), for a fault. */
struct location scene_map_location(const wick_scene *scene, wick_map map);

/* ---- Files ---- */

/* The scene's own colour map, as it was found on loading; NULL if there is none to find. */
const char *scene_color_path(const wick_scene *scene);
/* Whether a map is a file that exists, when there is no input but that colour map. */
bool scene_map_path(const wick_scene *scene, wick_map map, char path[WICK_PATH_BYTES]);

typedef void file_visitor(void *user, const char *path);

/* Tells `visit` of each file that `input` (a colour map, or NULL for the scene's) is lit with, but
 * not of the scene's own: maps, cookies, the palette and the tile image. A list's candidates are
 * told up to the first that exists. It opens nothing, and leaves the faults for stage_open. */
void scene_list_files(const wick_scene *scene, const char *input, file_visitor *visit, void *user);
/* The maps that exist of those which the scene itself names, whatever has been put in their place:
 * for its own colour map, and for `input` if that is not NULL. */
void scene_list_own_maps(const wick_scene *scene, const char *input, file_visitor *visit,
                         void *user);

/* The cookies, palette and tile image that are the same for every input. */
struct scene_assets;

wick_status scene_assets_load(wick_context *context, const wick_scene *scene,
                              struct scene_assets **assets, wick_report *report);
void scene_assets_free(struct scene_assets *assets);

/* ---- Stages ---- */

struct stage_request {
    const wick_scene *scene;
    const struct scene_assets *assets; /* borrowed; NULL for the stage to load its own */
    /* Each that is not zeroed stands in for the scene's map; a path is taken as it is. The colour
     * map, from here or from the scene, is what {name} and {dir} stand for. */
    wick_source maps[WICK_MAP_COUNT];
    /* For checking: what a command line could still supply is no fault, and so the stage may have
     * no size. */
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

/* ---- Moments ---- */

struct instant {
    double seconds;
    double frame; /* the same time in frames, which need not be whole */
};

struct instant instant_of_frame(const wick_scene *scene, int frame);
struct instant instant_of_time(const wick_scene *scene, double seconds);
/* Past the last frame of a loop, the time starts again. */
struct instant instant_in_loop(const wick_scene *scene, struct instant instant);

/* The plain values of a stage at one time. */
struct frame_state {
    const wick_stage *stage;
    wick_size picture; /* what percentages are of */
    wick_rect part;    /* what is drawn of the picture; positions count from its corner */
    wick_light *lights;
    int light_count;
    wick_tile_kind *kinds;
    int kind_count;
    wick_color ambient;
};

/* `picture` and `part` start as the whole of the stage. Change them, for a frame of a sheet, before
 * any frame_state_set. A zeroed state may be freed. */
wick_status frame_state_create(const wick_stage *stage, struct frame_state *state,
                               wick_report *report);
void frame_state_free(struct frame_state *state);

/* The one function that knows about time. It does not allocate, and does not wrap round a loop. */
void frame_state_set(struct frame_state *state, struct instant instant);
/* One light at any time, which leaves the state as it is. */
wick_light frame_state_light(const struct frame_state *state, int index, struct instant instant);
/* Then gives each light its largest radius, for a renderer that must never allocate again. */
void frame_state_use_largest_radii(struct frame_state *state);

/* A setup that borrows the state's values and the stage's whole maps; for a frame of a sheet, put
 * that frame's views in their place. Its size is that of `part`, and a still scene has no cache.
 * Refuses tiles that do not cover the picture. */
wick_status frame_state_setup(const struct frame_state *state, wick_setup *setup,
                              wick_report *report);
/* Sets a renderer's lights, ambient light and tile kinds. */
wick_status frame_state_apply(const struct frame_state *state, wick_renderer *renderer,
                              wick_report *report);

#endif
