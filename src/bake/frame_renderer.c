#include "bake/frame_renderer.h"

#include "bake/guides.h"
#include "base/bleed.h"
#include "base/rect.h"
#include "base/sample.h"
#include "base/view.h"

static wick_status create_renderer(struct frame_renderer *self, size_t cache_bytes,
                                   wick_report *report)
{
    const struct baking *baking = self->baking;
    wick_status status = frame_state_create(baking->stage, &self->state, report);
    if (status != WICK_OK)
        return status;
    frame_state_set(&self->state, clock_at_frame(&baking->stage->clock, baking->output.first));
    frame_state_use_largest_radii(&self->state);
    wick_setup setup;
    status = frame_state_setup(&self->state, &setup, report);
    if (status != WICK_OK)
        return status;
    setup.cache_bytes = cache_bytes;
    return wick_renderer_create(baking->context, &setup, &self->renderer, report);
}

static wick_status create_pictures(struct frame_renderer *self, wick_report *report)
{
    const struct baking *baking = self->baking;
    const struct image_info *info = &baking->info;
    const wick_bake_options *options = &baking->request->options;
    const wick_size size = stage_size(baking->stage);
    wick_status status = wick_image_create(baking->context, size.width, size.height, info->format,
                                           &self->images[0], report);
    if (status == WICK_OK && !baking->cells && (options->layer || options->guides))
        status = wick_image_create(baking->context, info->width, info->height, info->format,
                                   &self->images[1], report);
    self->picture = wick_image_view(self->images[0]);
    self->output = wick_image_view(self->images[self->images[1] != NULL]);
    return status;
}

wick_status frame_renderer_open(struct frame_renderer *self, const struct baking *baking,
                                int workers, wick_report *report)
{
    *self = (struct frame_renderer){baking};
    const wick_status status = create_pictures(self, report);
    if (status != WICK_OK)
        return status;
    const size_t cache_bytes =
        baking->output.count > workers ? baking->setup.cache_bytes / (size_t)workers : 0;
    if (!baking->cells)
        return create_renderer(self, cache_bytes, report);
    /* A cell's renderer can be kept only if nothing else changes its maps or its pixels. */
    const bool keeps = baking->output.kind != OUTPUT_SHEET && !stage_maps_change(baking->stage) &&
                       !baking->request->options.guides;
    return cell_renderer_open(&self->cells, baking, self->picture, keeps ? cache_bytes : 0, report);
}

/* The picture has the layer's own colours wherever the layer is visible at all. */
static void cut_out_layer(const struct frame_renderer *self, const struct placement *layer)
{
    const wick_view art = layer->maps->views[WICK_MAP_COLOR], to = self->output;
    view_copy(wick_view_crop(self->picture, layer->rect), to);
    for (int y = 0; format_has_alpha(to.format) && y < to.height; y++) {
        for (int x = 0; x < to.width; x++) {
            const uint8_t *from = view_at(art, layer->mirror_x ? art.width - 1 - x : x,
                                          layer->mirror_y ? art.height - 1 - y : y);
            const double alpha = (double)pixel_sample(art.format, from, 3) / format_max(art.format);
            if (alpha == 0)
                memset(view_at(to, x, y), 0, (size_t)format_bytes(to.format));
            pixel_set_sample(to.format, view_at(to, x, y), 3,
                             (int)(alpha * format_max(to.format) + 0.5));
        }
    }
    if (self->baking->bleeds && has_hidden_color(art))
        bleed_edges(self->baking->context, to, BLEED_LIGHTING_DISTANCE);
}

static void finish_frame(struct frame_renderer *self)
{
    const struct baking *baking = self->baking;
    const struct placement *layer = layers_isolated(&baking->stage->layers);
    if (layer) {
        cut_out_layer(self, layer);
    } else if (baking->bleeds) {
        self->changed = rect_intersect(rect_grow(self->changed, BLEED_LIGHTING_DISTANCE),
                                       view_bounds(self->picture));
        bleed_lighting(baking->context, baking->setup.maps[WICK_MAP_COLOR], self->picture,
                       self->changed, baking->setup.pass == WICK_PASS_LIGHT);
    }
    if (baking->request->options.guides) {
        view_copy(self->picture, self->output);
        draw_guides(&self->state, self->output);
    }
    if (self->images[1])
        self->changed = view_bounds(self->output);
}

wick_status frame_renderer_draw(struct frame_renderer *self, int frame, wick_report *report)
{
    const struct baking *baking = self->baking;
    const struct instant instant = clock_at_frame(&baking->stage->clock, max_int(frame, 0));
    wick_status status = wick_context_cancelled(baking->context) ? WICK_CANCELLED : WICK_OK;
    if (status == WICK_OK && stage_maps_change(baking->stage))
        status = stage_read_maps(baking->stage, instant, self->renderer, report);
    if (status != WICK_OK)
        return status;
    if (baking->cells) {
        self->changed = view_bounds(self->picture);
        return cell_renderer_draw(&self->cells, frame, report);
    }
    frame_state_set(&self->state, instant);
    status = frame_state_apply(&self->state, self->renderer, report);
    if (status == WICK_OK)
        status = wick_renderer_render(self->renderer, self->picture, &self->changed, report);
    if (status == WICK_OK)
        finish_frame(self);
    return status;
}

void frame_renderer_close(struct frame_renderer *self)
{
    cell_renderer_close(&self->cells);
    bake_free_renderer(self->baking, self->renderer);
    frame_state_free(&self->state);
    wick_image_free(self->images[0]);
    wick_image_free(self->images[1]);
}
