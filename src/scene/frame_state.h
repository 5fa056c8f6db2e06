/* The values of a stage at one time, ready for a renderer. */
#ifndef SCENE_FRAME_STATE_H
#define SCENE_FRAME_STATE_H

#include "scene/stage.h"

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
/* The same in the caller's arrays, which have room for the stage's lights and kinds of tile. */
struct frame_state frame_state_over(const wick_stage *stage, wick_light *lights,
                                    wick_tile_kind *kinds);

/* Evaluates every keyframe and flicker. It does not allocate, and does not wrap round a loop. */
void frame_state_set(struct frame_state *state, struct instant instant);
/* One light at any time, which leaves the state as it is. */
wick_light frame_state_light(const struct frame_state *state, int index, struct instant instant);
/* Gives each light its largest radius, so that a renderer made from it never allocates again. */
void frame_state_use_largest_radii(struct frame_state *state);

/* The mask of the walls in the state's `part`; zeroed if there are none. */
wick_view frame_state_walls(const struct frame_state *state);
/* A setup that borrows the state's values and the stage's whole maps; for a frame of a sheet, put
 * that frame's views in their place. Its size is that of `part`, and a still scene has no cache.
 * Refuses tiles that do not cover the picture. */
wick_status frame_state_setup(const struct frame_state *state, wick_setup *setup,
                              wick_report *report);
/* Sets a renderer's lights, ambient light and tile kinds. */
wick_status frame_state_apply(const struct frame_state *state, wick_renderer *renderer,
                              wick_report *report);

#endif
