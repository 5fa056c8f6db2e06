#include "bake/cells.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "job/sheet_job.h"

/* The renderer of a smaller cell would take more memory than its pixels. */
enum {
    SMALLEST_KEPT_PIXELS = 64 * 64
};

static struct instant instant_of_cell(const struct cell_painter *painter,
                                      const struct atlas_frame *cell)
{
    const wick_scene *scene = painter->baking->request->stage.scene;
    if (painter->frame != OWN_TIMES)
        return instant_of_frame(scene, painter->frame);
    return instant_in_loop(scene, painter->baking->cells->timed
                                      ? instant_of_time(scene, cell->seconds_before)
                                      : instant_of_frame(scene, cell->frames_before));
}

/* A cell that is turned or padded is a copy, which its renderer must not outlive. */
static bool is_worth_keeping(const struct cell_painter *painter, const struct sheet_cell *cell)
{
    const wick_rect place = cell->frame->place;
    return painter->renderers && rect_area(place) >= SMALLEST_KEPT_PIXELS &&
           cell->output.pixels == view_at(painter->sheet, place.x, place.y);
}

static wick_status create_renderer(const struct cell_painter *painter,
                                   const struct sheet_cell *cell, const struct moment *moment,
                                   wick_renderer **renderer, wick_report *report)
{
    wick_setup setup;
    const wick_status status = stage_setup(moment, &setup, report);
    if (status != WICK_OK)
        return status;
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        setup.maps[map] = cell->inputs[map];
    setup.cache_bytes = is_worth_keeping(painter, cell)
                            ? painter->cache_bytes / (size_t)painter->baking->cells->count
                            : 0;
    return wick_renderer_create(painter->baking->context, &setup, renderer, report);
}

static wick_status light_cell(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct cell_painter *painter = data;
    wick_renderer *passing = NULL;
    wick_renderer **renderer =
        is_worth_keeping(painter, cell) ? &painter->renderers[cell->index] : &passing;
    struct moment moment = {0};
    wick_status status = moment_create(painter->baking->stage, &moment, report);
    if (status == WICK_OK) {
        moment.picture = cell->frame->sprite;
        moment.part = cell->window;
        moment_set(&moment, instant_of_cell(painter, cell->frame));
        status = *renderer ? moment_show(&moment, *renderer, report)
                           : create_renderer(painter, cell, &moment, renderer, report);
    }
    if (status == WICK_OK)
        status = wick_renderer_render(*renderer, cell->output, NULL, report);
    wick_renderer_free(passing);
    moment_free(&moment);
    return status;
}

wick_status cell_painter_draw(struct cell_painter *painter, int frame, wick_report *report)
{
    const struct baking *baking = painter->baking;
    /* Tiles and dither are fixed to the corner of the untrimmed sprite. */
    const bool anchored = baking->setup.tiles.map.cells || baking->setup.style.dither;
    struct sheet_job job = {baking->cells, .output = painter->sheet,
                            .margin = anchored ? WICK_MAX_SIDE : 0, .compute = light_cell,
                            .data = painter};
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        job.inputs[map] = baking->setup.maps[map];
    painter->frame = frame;
    return sheet_run(baking->context, &job, report);
}

/* Full ambient light and nothing else gives the colour map back, in the output's format. */
static wick_status draw_unlit(const struct baking *baking, wick_view sheet, wick_report *report)
{
    wick_setup setup = wick_setup_defaults();
    setup.size = stage_size(baking->stage);
    setup.maps[WICK_MAP_COLOR] = baking->setup.maps[WICK_MAP_COLOR];
    setup.ambient = (wick_color){1, 1, 1};
    setup.style.palette = baking->setup.style.palette;
    setup.pass = baking->setup.pass;
    setup.cache_bytes = 0;
    wick_renderer *renderer = NULL;
    wick_status status = wick_renderer_create(baking->context, &setup, &renderer, report);
    if (status == WICK_OK)
        status = wick_renderer_render(renderer, sheet, NULL, report);
    wick_renderer_free(renderer);
    return status;
}

wick_status cell_painter_open(struct cell_painter *painter, const struct baking *baking,
                              wick_view sheet, size_t cache_bytes, wick_report *report)
{
    *painter = (struct cell_painter){baking, sheet, .cache_bytes = cache_bytes};
    if (cache_bytes) {
        painter->renderers =
            memory_zeroed(baking->context, (size_t)baking->cells->count, sizeof(wick_renderer *));
        if (!painter->renderers)
            return report_no_memory(report, NULL);
    }
    /* A grid leaves no pixel out. */
    return baking->request->options.cells.atlas ? draw_unlit(baking, sheet, report) : WICK_OK;
}

void cell_painter_close(struct cell_painter *painter)
{
    if (!painter->renderers)
        return;
    for (int i = 0; i < painter->baking->cells->count; i++)
        wick_renderer_free(painter->renderers[i]);
    memory_free(painter->baking->context, painter->renderers);
}
