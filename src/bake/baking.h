/* One bake of one colour map, and the steps that make its output. */
#ifndef BAKE_BAKING_H
#define BAKE_BAKING_H

#include "bake/form.h"
#include "document/atlas.h"
#include "scene/frame_state.h"

struct bake_request {
    struct stage_request stage;
    wick_bake_options options;
    struct form form;
    wick_pattern output; /* with no text, the sink is used as it is */
    wick_sink sink;
    bool is_preview; /* its sheet has no JSON, and its user no options */
};

/* Nothing here changes once the work starts, so threads share it. */
struct baking {
    wick_context *context;
    const struct bake_request *request;
    wick_stage *stage;
    struct atlas *cells;        /* NULL if the maps are one picture */
    struct frame_state opening; /* the first frame of the first picture */
    wick_setup setup;           /* of that state, with the whole maps */
    struct image_info info;     /* of one frame of the output */
    bool bleeds;                /* hidden colours get the light of the visible pixels beside them */
};

/* bake.c */
wick_status bake_run(wick_context *context, const struct bake_request *request,
                     wick_report *report);
/* Decodes all of the maps. */
wick_status bake_read_maps(const struct baking *baking, wick_report *report);
/* Where a frame goes, or the one image. The sink may borrow `path`. */
wick_status bake_sink(const struct baking *baking, int frame, char path[WICK_PATH_BYTES],
                      wick_sink *sink, wick_report *report);

/* still.c */
wick_status bake_still(const struct baking *baking, wick_sink sink, wick_report *report);

/* frames.c */
wick_status bake_movie(const struct baking *baking, wick_sink sink, wick_report *report);
wick_status bake_frame_files(const struct baking *baking, wick_report *report);
/* Reads the maps, and calls `take` with each of the form's frames: in order for a movie, and else
 * maybe on many threads at once. */
typedef wick_status frame_taker(const void *data, int frame, wick_view picture, wick_rect changed,
                                wick_report *report);
wick_status bake_each_frame(const struct baking *baking, frame_taker *take, const void *data,
                            wick_report *report);

/* sheet.c */
wick_status bake_sheet(const struct baking *baking, wick_sink sink, wick_report *report);

#endif
