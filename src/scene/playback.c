/* Driving a renderer from a stage, as a game does. */
#include "scene/frame_state.h"

#include <string.h>

/* About thirty years, which keeps every count of cycles finite. */
#define MAX_SECONDS 1e9

/* It lives in the stage's arena. */
struct playback {
    struct frame_state state;
    wick_setup first_setup;
};

static wick_status make_ready(wick_stage *stage, wick_report *report)
{
    const wick_scene *scene = stage->scene;
    struct playback *playback = stage->playback = arena_get(&stage->arena, 1, sizeof *playback);
    wick_light *lights = arena_get(&stage->arena, (size_t)stage->lights.count, sizeof *lights);
    wick_tile_kind *kinds =
        arena_get(&stage->arena, (size_t)scene->tiles.kind_count, sizeof *kinds);
    if (!playback || !lights || !kinds)
        return report_no_memory(report, scene->path);
    playback->state = frame_state_over(stage, lights, kinds);
    wick_status status = stage_reserve_maps(stage, NULL, report);
    if (status == WICK_OK)
        status = stage_read_maps(stage, clock_at_frame(&stage->clock, 0), NULL, report);
    if (status != WICK_OK)
        return status;
    wick_stage_setup(stage);
    status = frame_state_setup(&playback->state, &playback->first_setup, report);
    /* A game may move the lights of even a still scene. */
    playback->first_setup.cache_bytes = stage->setup.cache_bytes;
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
    frame_state_set(&stage->playback->state, clock_at_frame(&stage->clock, 0));
    frame_state_use_largest_radii(&stage->playback->state);
    return &stage->playback->first_setup;
}

wick_timing wick_stage_timing(const wick_stage *stage)
{
    return stage->clock.timing;
}

static wick_status show(wick_stage *stage, struct instant instant, wick_renderer *renderer,
                        wick_report *report)
{
    const wick_status status = stage_read_maps(stage, instant, renderer, report);
    frame_state_set(&stage->playback->state, instant);
    return status == WICK_OK ? frame_state_apply(&stage->playback->state, renderer, report)
                             : status;
}

static const char bad_time[] = "the time to show must be from 0 to a billion seconds";

wick_status wick_stage_show_frame(wick_stage *stage, int frame, wick_renderer *renderer,
                                  wick_report *report)
{
    return frame >= 0 ? show(stage, clock_at_frame(&stage->clock, frame), renderer, report)
                      : report_misuse(report, bad_time);
}

wick_status wick_stage_show_time(wick_stage *stage, double seconds, wick_renderer *renderer,
                                 wick_report *report)
{
    return seconds >= 0 && seconds <= MAX_SECONDS
               ? show(stage, clock_at_time(&stage->clock, seconds), renderer, report)
               : report_misuse(report, bad_time);
}
