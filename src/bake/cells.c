#include "bake/cells.h"

#include "bake/guides.h"
#include "base/bleed.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "job/sheet_job.h"

/* The renderer of a smaller cell would take more memory than its pixels. */
enum {
    SMALLEST_KEPT_PIXELS = 64 * 64
};

static struct instant instant_of_cell(const struct cell_renderer *self,
                                      const struct atlas_frame *cell)
{
    const wick_scene *scene = self->baking->request->stage.scene;
    if (self->frame != OWN_TIMES)
        return clock_at_frame(&self->baking->stage->clock, self->frame);
    return instant_in_loop(self->baking->cells->timeline.durations
                               ? instant_of_time(scene, cell->seconds_before)
                               : instant_of_frame(scene, cell->frames_before));
}

/* A cell that is turned or padded is a temporary copy, so its renderer cannot be kept. */
static bool is_worth_keeping(const struct cell_renderer *self, const struct sheet_cell *cell)
{
    const wick_rect place = cell->frame->place;
    return self->renderers && rect_area(place) >= SMALLEST_KEPT_PIXELS &&
           cell->output.pixels == view_at(self->sheet, place.x, place.y);
}

static wick_status create_renderer(const struct cell_renderer *self, const struct sheet_cell *cell,
                                   const struct frame_state *state, wick_renderer **renderer,
                                   wick_report *report)
{
    wick_setup setup;
    const wick_status status = frame_state_setup(state, &setup, report);
    if (status != WICK_OK)
        return status;
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        setup.maps[map] = cell->inputs[map];
    setup.cache_bytes =
        is_worth_keeping(self, cell) ? self->cache_bytes / (size_t)self->baking->cells->count : 0;
    return wick_renderer_create(self->baking->context, &setup, renderer, report);
}

static wick_status light_cell(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct cell_renderer *self = data;
    wick_renderer *temporary = NULL;
    wick_renderer **renderer =
        is_worth_keeping(self, cell) ? &self->renderers[cell->index] : &temporary;
    struct frame_state state = {0};
    wick_status status = frame_state_create(self->baking->stage, &state, report);
    if (status == WICK_OK) {
        state.picture = cell->frame->sprite;
        state.part = cell->window;
        frame_state_set(&state, instant_of_cell(self, cell->frame));
        status = *renderer ? frame_state_apply(&state, *renderer, report)
                           : create_renderer(self, cell, &state, renderer, report);
    }
    if (status == WICK_OK)
        status = wick_renderer_render(*renderer, cell->output, NULL, report);
    if (status == WICK_OK && self->baking->bleeds)
        bleed_lighting(self->baking->context, cell->inputs[WICK_MAP_COLOR], cell->output,
                       view_bounds(cell->output), self->baking->setup.pass == WICK_PASS_LIGHT);
    if (status == WICK_OK && self->baking->request->options.guides)
        draw_guides(&state, cell->output);
    bake_free_renderer(self->baking, temporary);
    frame_state_free(&state);
    return status;
}

wick_status cell_renderer_draw(struct cell_renderer *self, int frame, wick_report *report)
{
    const struct baking *baking = self->baking;
    /* Tiles and dither are fixed to the corner of the untrimmed sprite. Derived normals need one
     * transparent pixel round a trimmed frame, or it would be taken for a texture. */
    const bool anchored = baking->setup.tiles.map.cells || baking->setup.style.dither;
    struct sheet_job job = {baking->cells, .output = self->sheet,
                            .margin = anchored ? WICK_MAX_SIDE : baking->setup.derive_normals,
                            .compute = light_cell, .data = self};
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        job.inputs[map] = baking->setup.maps[map];
    self->frame = frame;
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

wick_status cell_renderer_open(struct cell_renderer *self, const struct baking *baking,
                               wick_view sheet, size_t cache_bytes, wick_report *report)
{
    *self = (struct cell_renderer){baking, sheet, .cache_bytes = cache_bytes};
    if (cache_bytes) {
        self->renderers =
            memory_zeroed(baking->context, (size_t)baking->cells->count, sizeof(wick_renderer *));
        if (!self->renderers)
            return report_no_memory(report, NULL);
    }
    return atlas_has_gaps(baking->cells) ? draw_unlit(baking, sheet, report) : WICK_OK;
}

void cell_renderer_close(struct cell_renderer *self)
{
    if (!self->renderers)
        return;
    for (int i = 0; i < self->baking->cells->count; i++)
        bake_free_renderer(self->baking, self->renderers[i]);
    memory_free(self->baking->context, self->renderers);
}
