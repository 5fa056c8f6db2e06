/* Writing lit stills, animations and sheets. */
#ifndef WICK_BAKE_H
#define WICK_BAKE_H

#include "batch.h"
#include "scene.h"

WICK_BEGIN_API

/* ---- Baking ----
 *
 * The output's form follows from the scene, the options and the output's name:
 *
 *     a path with %d or %03d       one picture a frame
 *     `sheet`                      one picture of all the frames, and beside it their JSON
 *     a still scene, or `frame`    one picture
 *     anything else                an animation
 *
 * A frame has the same pixels in every form. */

#define WICK_ALL_FRAMES (-1)

typedef struct wick_bake_options {
    int frame; /* from 0, or WICK_ALL_FRAMES */
    wick_range range;
    bool sheet;
    int columns; /* of a sheet; 0 to make it near square */
    /* How the maps divide into pictures, each lit alone. With `sheet`, that layout is the output's,
     * and each picture is lit at its own time. */
    wick_sheet_options cells;
    wick_depth depth;  /* the colour map's by default */
    const char *layer; /* the name of a layer of the scene to write alone, at its own size */
    bool guides;       /* draw where the lights and walls are */
} wick_bake_options;

/* The members from `frame` to `columns`, `layer` and `guides`. */
extern const wick_field wick_bake_fields[];

wick_bake_options wick_bake_defaults(void);

/* Lights a scene. `maps` is as for wick_stage_create. A sink that is an image takes a still or a
 * sheet. If numbered frames fail part of the way, those that are whole stay. */
wick_status wick_bake(wick_context *context, const wick_scene *scene, const wick_source *maps,
                      const wick_bake_options *options, wick_sink sink, wick_report *report);

/* All that `wick bake` is told. */
typedef struct wick_bake_order {
    const char *scene;
    wick_scene_overrides overrides;
    wick_bake_options options; /* the atlas may have {name} and {dir} */
    const char *const *colors; /* each is lit in place of the scene's colour map */
    size_t color_count;
    const char *output; /* as in a wick_batch */
    bool no_clobber;
    wick_compress compress;
    const char *depfile; /* for Make and Ninja, written once all has succeeded; may be NULL */
    wick_output_options output_options; /* as in a sink */
    const char *tag;                    /* these three are as in a source, for the colour maps */
    bool has_key;
    wick_color key;
} wick_bake_order;

/* Bakes as a batch, so that no output replaces a file that is read. */
wick_status wick_bake_files(wick_context *context, const wick_bake_order *order,
                            wick_report *report);

/* Bakes now, and again whenever a file that is read changes, until the context is cancelled. After
 * each bake `on_round` gets its status, with its faults in `report`, which it should clear. Only
 * wrong usage in the first bake ends the watch. */
wick_status wick_bake_watch(wick_context *context, const wick_bake_order *order,
                            wick_watch_callback *on_round, void *user, wick_report *report);

/* ---- Previews ---- */

typedef struct wick_preview_options {
    wick_source color; /* zeroed for white, in the normal map's own silhouette */
    bool flip_green;
    bool contact; /* a still of 3x3 pictures, each lit from its own side of the sheet */
    bool enlarge; /* scale a tiny sprite up, unless the sink has a scale of its own */
} wick_preview_options;

/* Makes an animation of a light that circles a normal map. */
wick_status wick_preview(wick_context *context, wick_source normal,
                         const wick_preview_options *options, wick_sink sink, wick_report *report);

WICK_END_API

#endif
