/* Scene files, and their animation. */
#ifndef WICK_SCENE_H
#define WICK_SCENE_H

#include "light.h"

WICK_BEGIN_API

/* A scene is a file of lights and their animation, as wick-scene(5) describes. A stage is a scene
 * with its maps and other files in memory, ready to drive a renderer:
 *
 *     wick_scene_load(context, "cave.json", NULL, &scene, &report);
 *     wick_stage_create(context, scene, NULL, &stage, &report);
 *     wick_renderer_create(context, wick_stage_setup(stage), &renderer, &report);
 *     ...
 *     wick_stage_show_time(stage, seconds, renderer, &report);
 *     wick_renderer_render(renderer, target, &changed, &report); */

/* What replaces a scene's own settings. Zeroed, it replaces nothing. */
typedef struct wick_scene_overrides {
    /* Relative to the working folder, and may have {name} and {dir}. The normal, height, specular
     * and occlusion maps may be "auto".
     */
    const char *maps[WICK_MAP_COUNT];
    bool flip_green;
    const char *ambient; /* as typed, since only a #colour is decoded in a linear scene */
    int frames;
    double fps;
    wick_pass pass;
    double exposure;
    const char *solo;    /* the name or number of the one light to leave on */
    const char *palette; /* a file, "art" or "ega" */
    const char *ramps;   /* "auto" or "none" */
} wick_scene_overrides;

/* Every member but the colour map, which a command takes as its input. */
extern const wick_field wick_scene_override_fields[];

typedef struct wick_timing {
    bool animated; /* if not, `frames` is 1 */
    int frames;
    double fps;
    bool loop;
} wick_timing;

/* It never changes once loaded. */
typedef struct wick_scene wick_scene;

/* Reports every fault, not only the first, and opens no file that the scene names. `path` may be
 * "-", and `overrides` NULL. */
wick_status wick_scene_load(wick_context *context, const char *path,
                            const wick_scene_overrides *overrides, wick_scene **scene,
                            wick_report *report);
/* The same for text in memory, as if it were the content of `path`. */
wick_status wick_scene_parse(wick_context *context, const char *path, const char *text,
                             size_t bytes, const wick_scene_overrides *overrides,
                             wick_scene **scene, wick_report *report);
void wick_scene_free(wick_scene *scene);
wick_timing wick_scene_timing(const wick_scene *scene);

/* Writes a JSON Schema for scenes, piece by piece. */
void wick_scene_schema(void (*write)(void *user, const char *text), void *user);

typedef struct wick_stage wick_stage;

/* Reads the files that the scene names. `maps` is NULL or has WICK_MAP_COUNT entries, and each that
 * is not zeroed stands in for the scene's. The scene and those views stay borrowed. */
wick_status wick_stage_create(wick_context *context, const wick_scene *scene,
                              const wick_source *maps, wick_stage **stage, wick_report *report);
/* Only after the renderers that were made from it. */
void wick_stage_free(wick_stage *stage);
/* The first frame, but with each light at its largest radius: show a frame before rendering. It
 * lasts until a frame is shown. */
const wick_setup *wick_stage_setup(wick_stage *stage);

/* The scene's timing, unless its maps are animated and it sets no number of frames. Then the frames
 * are those of the maps, and `fps` is their mean rate. */
wick_timing wick_stage_timing(const wick_stage *stage);

/* Both set the lights, the ambient light and the tiles of a renderer that was made from the stage's
 * setup. A scene that loops starts again after its last frame. They allocate only to decode a new
 * frame of an animated map. Maps that change belong to the stage, so it can then drive only one
 * renderer. */
wick_status wick_stage_show_frame(wick_stage *stage, int frame, wick_renderer *renderer,
                                  wick_report *report);
wick_status wick_stage_show_time(wick_stage *stage, double seconds, wick_renderer *renderer,
                                 wick_report *report);

WICK_END_API

#endif
