#include "bake/frame_renderer.h"

#include "base/bleed.h"
#include "base/rect.h"
#include "base/view.h"

static wick_status create_renderer(struct frame_renderer *self, size_t cache_bytes,
                                   wick_report *report)
{
    const struct baking *baking = self->baking;
    const struct bake_request *request = baking->request;
    wick_status status = frame_state_create(baking->stage, &self->state, report);
    if (status != WICK_OK)
        return status;
    frame_state_set(&self->state, instant_of_frame(request->stage.scene, baking->output.first));
    frame_state_use_largest_radii(&self->state);
    wick_setup setup;
    status = frame_state_setup(&self->state, &setup, report);
    if (status != WICK_OK)
        return status;
    setup.cache_bytes = cache_bytes;
    return wick_renderer_create(baking->context, &setup, &self->renderer, report);
}

wick_status frame_renderer_open(struct frame_renderer *self, const struct baking *baking,
                                int workers, wick_report *report)
{
    const struct image_info *info = &baking->info;
    *self = (struct frame_renderer){baking};
    const wick_status status = wick_image_create(baking->context, info->width, info->height,
                                                 info->format, &self->image, report);
    if (status != WICK_OK)
        return status;
    self->picture = wick_image_view(self->image);
    self->bleeds = baking->bleeds && has_hidden_color(baking->setup.maps[WICK_MAP_COLOR]);
    const bool reused =
        baking->output.count > workers && !(baking->cells && baking->output.kind == OUTPUT_SHEET);
    const size_t cache_bytes = reused ? baking->setup.cache_bytes / (size_t)workers : 0;
    if (baking->cells)
        return cell_renderer_open(&self->cells, baking, self->picture, cache_bytes, report);
    return create_renderer(self, cache_bytes, report);
}

wick_status frame_renderer_draw(struct frame_renderer *self, int frame, wick_report *report)
{
    const struct baking *baking = self->baking;
    if (wick_context_cancelled(baking->context))
        return WICK_CANCELLED;
    if (baking->cells) {
        self->changed = view_bounds(self->picture);
        return cell_renderer_draw(&self->cells, frame, report);
    }
    frame_state_set(&self->state, instant_of_frame(baking->request->stage.scene, frame));
    wick_status status = frame_state_apply(&self->state, self->renderer, report);
    if (status == WICK_OK)
        status = wick_renderer_render(self->renderer, self->picture, &self->changed, report);
    if (status == WICK_OK && self->bleeds) {
        self->changed = rect_intersect(rect_grow(self->changed, BLEED_LIGHTING_DISTANCE),
                                       view_bounds(self->picture));
        bleed_lighting(baking->context, baking->setup.maps[WICK_MAP_COLOR], self->picture,
                       self->changed, baking->setup.pass == WICK_PASS_LIGHT);
    }
    return status;
}

void frame_renderer_close(struct frame_renderer *self)
{
    cell_renderer_close(&self->cells);
    wick_renderer_free(self->renderer);
    frame_state_free(&self->state);
    wick_image_free(self->image);
}
