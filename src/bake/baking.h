/* One bake of one colour map, and the steps that make its output. */
#ifndef BAKE_BAKING_H
#define BAKE_BAKING_H

#include "bake/options.h"
#include "document/atlas.h"
#include "scene/frame_state.h"

#include <stdatomic.h>

struct bake_request {
    struct stage_request stage;
    wick_bake_options options;
    wick_sink sink;  /* its options choose the frames */
    bool is_preview; /* its sheet has no JSON, and its user no options */
    bool enlarges;   /* a tiny picture is scaled up, unless the sink has a scale */
};

/* Threads share it, unless the stage's maps change from frame to frame. */
struct baking {
    wick_context *context;
    const struct bake_request *request;
    wick_stage *stage;
    wick_sink sink;
    struct timeline timeline; /* of the output */
    struct frame_output output;
    struct atlas *cells;        /* NULL if the maps are one picture */
    struct frame_state opening; /* the first frame of the first picture */
    wick_setup setup;           /* of that state, with the whole maps */
    struct image_info info;     /* of one frame of the output */
    bool bleeds;                /* hidden colours get the light of the visible pixels beside them */
    atomic_int *peak;           /* the brightest light in a light map so far, in 8-bit levels */
};

/* Decodes all of the maps, for the first frame that is wanted. */
static inline wick_status bake_read_maps(const struct baking *baking, wick_report *report)
{
    return stage_read_maps(
        baking->stage, clock_at_frame(&baking->stage->clock, baking->output.first), NULL, report);
}

/* bake.c */
wick_status bake_run(wick_context *context, const struct bake_request *request,
                     wick_report *report);

/* still.c */
wick_status bake_still(const struct baking *baking, wick_report *report);

/* frames.c */
wick_status bake_frames(const struct baking *baking, wick_report *report);

/* warnings.c */
/* Notes how bright the renderer's light map got, and frees it. Takes NULL. */
void bake_free_renderer(const struct baking *baking, wick_renderer *renderer);
void bake_warn(const struct baking *baking, wick_report *report);

#endif
