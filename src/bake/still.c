/* One picture: each band is lit as soon as it is decoded, and compressed as soon as it is lit. */
#include "bake/baking.h"

#include "job/job.h"
#include "light/renderer.h"

static wick_status light_band(void *renderer, const struct band *band, wick_report *report)
{
    (void)report;
    renderer_draw_band(renderer, band->top, band->outputs[0], band->slot);
    return WICK_OK;
}

static wick_status stream_picture(const struct baking *baking, wick_renderer *renderer,
                                  wick_sink sink, wick_report *report)
{
    struct job job = {.rows_around = 1,
                      .outputs = {{baking->info, sink}},
                      .output_count = 1,
                      .compute = light_band,
                      .data = renderer};
    if (renderer_needs_whole_maps(renderer)) {
        const wick_status status = bake_read_maps(baking, report);
        if (status != WICK_OK)
            return status;
    } else {
        for (int map = 0; map < WICK_MAP_COUNT; map++)
            job.sources[map] = stage_sources(baking->stage)[map];
    }
    renderer_prepare(renderer);
    return job_run(baking->context, &job, report);
}

wick_status bake_still(const struct baking *baking, wick_sink sink, wick_report *report)
{
    wick_setup setup = baking->setup;
    setup.cache_bytes = 0;
    wick_renderer *renderer = NULL;
    wick_status status = wick_renderer_create(baking->context, &setup, &renderer, report);
    if (status == WICK_OK)
        status = stream_picture(baking, renderer, sink, report);
    wick_renderer_free(renderer);
    return status;
}
