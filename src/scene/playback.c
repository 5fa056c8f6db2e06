/* Driving a renderer from a stage, as a game does. */
#include "scene/stage_parts.h"

#include <string.h>

/* About thirty years, which keeps every count of cycles finite. */
#define LONGEST_SECONDS 1e9

wick_status frame_state_apply(const struct frame_state *state, wick_renderer *renderer,
                              wick_report *report)
{
    wick_status status = wick_renderer_set_ambient(renderer, state->ambient, report);
    for (int i = 0; i < state->light_count && status == WICK_OK; i++)
        status = wick_renderer_set_light(renderer, i, &state->lights[i], report);
    for (int i = 0; i < state->kind_count && status == WICK_OK; i++)
        status = wick_renderer_set_tile_kind(renderer, i, &state->kinds[i], report);
    return status;
}

static wick_status make_ready(wick_stage *stage, wick_report *report)
{
    wick_status status = stage_read_maps(stage, report);
    if (status == WICK_OK)
        status = frame_state_create(stage, &stage->now, report);
    if (status != WICK_OK)
        return status;
    wick_stage_setup(stage);
    status = frame_state_setup(&stage->now, &stage->first_setup, report);
    /* A game may move the lights of even a still scene. */
    stage->first_setup.cache_bytes = stage->setup.cache_bytes;
    return status;
}

wick_status wick_stage_create(wick_context *context, const wick_scene *scene,
                              const wick_source *maps, wick_stage **stage, wick_report *report)
{
    struct stage_request request = {scene};
    if (maps)
        memcpy(request.maps, maps, sizeof request.maps);
    wick_status status = stage_open(context, &request, stage, report);
    if (status == WICK_OK)
        status = make_ready(*stage, report);
    if (status != WICK_OK) {
        wick_stage_free(*stage);
        *stage = NULL;
    }
    return status;
}

const wick_setup *wick_stage_setup(wick_stage *stage)
{
    frame_state_set(&stage->now, instant_of_frame(stage->scene, 0));
    frame_state_use_largest_radii(&stage->now);
    return &stage->first_setup;
}

static wick_status show(wick_stage *stage, struct instant instant, wick_renderer *renderer,
                        wick_report *report)
{
    if (!(instant.seconds >= 0 && instant.seconds <= LONGEST_SECONDS))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the time to show must be from 0 to a billion seconds");
    frame_state_set(&stage->now, instant_in_loop(stage->scene, instant));
    return frame_state_apply(&stage->now, renderer, report);
}

wick_status wick_stage_show_frame(wick_stage *stage, int frame, wick_renderer *renderer,
                                  wick_report *report)
{
    return show(stage, instant_of_frame(stage->scene, frame), renderer, report);
}

wick_status wick_stage_show_time(wick_stage *stage, double seconds, wick_renderer *renderer,
                                 wick_report *report)
{
    return show(stage, instant_of_time(stage->scene, seconds), renderer, report);
}
