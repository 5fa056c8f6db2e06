/* One picture: each band is lit as soon as it is decoded, and compressed as soon as it is lit. */
#include "bake/baking.h"

#include "base/bleed.h"
#include "base/rect.h"
#include "base/view.h"
#include "job/job.h"
#include "light/renderer.h"

struct still {
    const struct baking *baking;
    const wick_renderer *renderer;
};

/* A hidden pixel may take its light from another band, so those rows are lit here too. */
static wick_status light_and_bleed(const struct still *still, const struct band *band,
                                   wick_report *report)
{
    const struct baking *baking = still->baking;
    const wick_view art = baking->setup.maps[WICK_MAP_COLOR], output = band->outputs[0];
    wick_rect rows = {0, band->top, output.width, output.height};
    const wick_rect around =
        rect_intersect(rect_grow(rows, BLEED_LIGHTING_DISTANCE), view_bounds(art));
    wick_image *image;
    const wick_status status = wick_image_create(baking->context, around.width, around.height,
                                                 output.format, &image, report);
    if (status != WICK_OK)
        return status;
    const wick_view lit = wick_image_view(image);
    rows.y -= around.y;
    renderer_draw_band(still->renderer, around.y, lit, band->slot);
    bleed_lighting(baking->context, wick_view_crop(art, around), lit, rows,
                   baking->setup.pass == WICK_PASS_LIGHT);
    view_copy(wick_view_crop(lit, rows), output);
    wick_image_free(image);
    return WICK_OK;
}

static wick_status light_band(void *data, const struct band *band, wick_report *report)
{
    const struct still *still = data;
    const wick_view output = band->outputs[0];
    const wick_rect rows = {0, band->top, output.width, output.height};
    if (still->baking->bleeds &&
        has_hidden_color(wick_view_crop(still->baking->setup.maps[WICK_MAP_COLOR], rows)))
        return light_and_bleed(still, band, report);
    renderer_draw_band(still->renderer, band->top, output, band->slot);
    return WICK_OK;
}

static wick_status stream_picture(const struct baking *baking, wick_renderer *renderer,
                                  wick_report *report)
{
    struct job job = {.rows_around = 1 + (baking->bleeds ? BLEED_LIGHTING_DISTANCE : 0),
                      .outputs = {{baking->info, baking->sink}},
                      .output_count = 1,
                      .compute = light_band,
                      .data = &(struct still){baking, renderer}};
    if (renderer_needs_whole_maps(renderer) || !stage_streams(baking->stage)) {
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

wick_status bake_still(const struct baking *baking, wick_report *report)
{
    wick_setup setup = baking->setup;
    setup.cache_bytes = 0;
    wick_renderer *renderer = NULL;
    wick_status status = wick_renderer_create(baking->context, &setup, &renderer, report);
    if (status == WICK_OK)
        status = stream_picture(baking, renderer, report);
    bake_free_renderer(baking, renderer);
    return status;
}
