/* Lights the frames of an animation or a sheet, as job/frames.h asks for them. */
#include "bake/frame_renderer.h"

#include "base/memory.h"
#include "job/frames.h"

struct frame_renderers {
    const struct baking *baking;
    struct frame_renderer *each; /* one for each worker, opened when it first draws */
    int count;
};

static wick_status begin(void *data, int workers, wick_report *report)
{
    struct frame_renderers *renderers = data;
    if (renderers->each)
        return WICK_OK;
    renderers->each =
        memory_zeroed(renderers->baking->context, (size_t)workers, sizeof *renderers->each);
    if (!renderers->each)
        return report_no_memory(report, NULL);
    renderers->count = workers;
    return bake_read_maps(renderers->baking, report);
}

static bool keeps_layout(const struct baking *baking)
{
    return baking->cells && baking->output.kind == OUTPUT_SHEET;
}

static wick_status draw(void *data, int worker, int frame, struct drawn_frame *drawn,
                        wick_report *report)
{
    const struct frame_renderers *renderers = data;
    const struct baking *baking = renderers->baking;
    struct frame_renderer *renderer = &renderers->each[worker];
    wick_status status = renderer->baking
                             ? WICK_OK
                             : frame_renderer_open(renderer, baking, renderers->count, report);
    if (status == WICK_OK)
        status = frame_renderer_draw(renderer, keeps_layout(baking) ? OWN_TIMES : frame, report);
    *drawn = (struct drawn_frame){renderer->output, renderer->changed};
    return status;
}

wick_status bake_frames(const struct baking *baking, wick_report *report)
{
    struct frame_renderers renderers = {baking};
    const struct frame_series series = {
        .info = baking->info,
        .timeline = baking->timeline,
        .fps = baking->stage->clock.timing.fps,
        .output = baking->output,
        .layout = keeps_layout(baking) ? baking->cells : NULL,
        .omits_json = baking->request->is_preview,
        .draws_in_parallel = !stage_maps_change(baking->stage),
        .begin = begin,
        .draw = draw,
        .data = &renderers,
    };
    const wick_status status = frames_write(baking->context, &series, baking->sink, report);
    for (int i = 0; i < renderers.count; i++)
        frame_renderer_close(&renderers.each[i]);
    memory_free(baking->context, renderers.each);
    return status;
}
