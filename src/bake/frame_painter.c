#include "bake/frame_painter.h"

#include "base/view.h"

static wick_status create_renderer(struct frame_painter *painter, size_t cache_bytes,
                                   wick_report *report)
{
    const struct baking *baking = painter->baking;
    const struct bake_request *request = baking->request;
    wick_status status = moment_create(baking->stage, &painter->moment, report);
    if (status != WICK_OK)
        return status;
    moment_set(&painter->moment, instant_of_frame(request->stage.scene, request->form.first));
    moment_widen(&painter->moment);
    wick_setup setup;
    status = stage_setup(&painter->moment, &setup, report);
    if (status != WICK_OK)
        return status;
    setup.cache_bytes = cache_bytes;
    return wick_renderer_create(baking->context, &setup, &painter->renderer, report);
}

wick_status frame_painter_open(struct frame_painter *painter, const struct baking *baking,
                               int painters, wick_report *report)
{
    const struct image_info *info = &baking->info;
    *painter = (struct frame_painter){baking};
    const wick_status status = wick_image_create(baking->context, info->width, info->height,
                                                 info->format, &painter->image, report);
    if (status != WICK_OK)
        return status;
    painter->picture = wick_image_view(painter->image);
    const bool reused = baking->request->form.count > painters;
    const size_t cache_bytes = reused ? baking->setup.cache_bytes / (size_t)painters : 0;
    if (baking->cells)
        return cell_painter_open(&painter->cells, baking, painter->picture, cache_bytes, report);
    return create_renderer(painter, cache_bytes, report);
}

wick_status frame_painter_draw(struct frame_painter *painter, int frame, wick_report *report)
{
    const struct baking *baking = painter->baking;
    if (wick_context_cancelled(baking->context))
        return WICK_CANCELLED;
    if (baking->cells) {
        painter->changed = view_bounds(painter->picture);
        return cell_painter_draw(&painter->cells, frame, report);
    }
    moment_set(&painter->moment, instant_of_frame(baking->request->stage.scene, frame));
    const wick_status status = moment_show(&painter->moment, painter->renderer, report);
    if (status != WICK_OK)
        return status;
    return wick_renderer_render(painter->renderer, painter->picture, &painter->changed, report);
}

void frame_painter_close(struct frame_painter *painter)
{
    cell_painter_close(&painter->cells);
    wick_renderer_free(painter->renderer);
    moment_free(&painter->moment);
    wick_image_free(painter->image);
}
