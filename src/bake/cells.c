/* Lights each cell of a sheet as a picture of its own. */
#include "bake/baking.h"

#include "job/sheet.h"

struct lighting {
    const struct baking *baking;
    int frame;
};

static wick_status render_once(wick_context *context, wick_setup setup, wick_view target,
                               wick_report *report)
{
    setup.cache_bytes = 0;
    wick_renderer *renderer = NULL;
    wick_status status = wick_renderer_create(context, &setup, &renderer, report);
    if (status == WICK_OK)
        status = wick_renderer_render(renderer, target, NULL, report);
    wick_renderer_free(renderer);
    return status;
}

static struct instant instant_of_cell(const struct lighting *lighting,
                                      const struct atlas_frame *cell)
{
    const wick_scene *scene = lighting->baking->request->stage.scene;
    if (lighting->frame != OWN_TIMES)
        return instant_of_frame(scene, lighting->frame);
    return instant_in_loop(scene, lighting->baking->cells->timed
                                      ? instant_of_time(scene, cell->seconds_before)
                                      : instant_of_frame(scene, cell->frames_before));
}

static wick_status light_cell(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct lighting *lighting = data;
    struct moment moment = {0};
    wick_setup setup;
    wick_status status = moment_create(lighting->baking->stage, &moment, report);
    if (status == WICK_OK) {
        moment.picture = cell->frame->sprite;
        moment.part = cell->window;
        moment_set(&moment, instant_of_cell(lighting, cell->frame));
        status = stage_setup(&moment, &setup, report);
    }
    if (status == WICK_OK) {
        for (int map = 0; map < WICK_MAP_COUNT; map++)
            setup.maps[map] = cell->inputs[map];
        status = render_once(lighting->baking->context, setup, cell->output, report);
    }
    moment_free(&moment);
    return status;
}

wick_status bake_cells(const struct baking *baking, int frame, wick_view sheet, wick_report *report)
{
    struct lighting lighting = {baking, frame};
    /* Tiles and dither are fixed to the corner of the untrimmed sprite. */
    const bool anchored = baking->setup.tiles.map.cells || baking->setup.style.dither;
    struct sheet_job job = {baking->cells, .output = sheet, .margin = anchored ? WICK_MAX_SIDE : 0,
                            .compute = light_cell, .data = &lighting};
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        job.inputs[map] = baking->setup.maps[map];
    return sheet_run(baking->context, &job, report);
}

/* Full ambient light and nothing else gives the colour map back, in the output's format. */
wick_status bake_between_cells(const struct baking *baking, wick_view sheet, wick_report *report)
{
    if (!baking->request->options.cells.atlas)
        return WICK_OK;
    wick_setup setup = wick_setup_defaults();
    setup.size = stage_size(baking->stage);
    setup.maps[WICK_MAP_COLOR] = baking->setup.maps[WICK_MAP_COLOR];
    setup.ambient = (wick_color){1, 1, 1};
    setup.style.palette = baking->setup.style.palette;
    setup.pass = baking->setup.pass;
    return render_once(baking->context, setup, sheet, report);
}
