#include "bake/camera.h"

#include "base/view.h"

static wick_status create_renderer(struct camera *camera, size_t cache_bytes, wick_report *report)
{
    const struct baking *baking = camera->baking;
    const struct bake_request *request = baking->request;
    wick_status status = moment_create(baking->stage, &camera->moment, report);
    if (status != WICK_OK)
        return status;
    moment_set(&camera->moment, instant_of_frame(request->stage.scene, request->form.first));
    moment_widen(&camera->moment);
    wick_setup setup;
    status = stage_setup(&camera->moment, &setup, report);
    if (status != WICK_OK)
        return status;
    setup.cache_bytes = cache_bytes;
    return wick_renderer_create(baking->context, &setup, &camera->renderer, report);
}

wick_status camera_open(struct camera *camera, const struct baking *baking, int cameras,
                        wick_report *report)
{
    const struct image_info *info = &baking->info;
    *camera = (struct camera){baking};
    const wick_status status = wick_image_create(baking->context, info->width, info->height,
                                                 info->format, &camera->image, report);
    if (status != WICK_OK)
        return status;
    camera->picture = wick_image_view(camera->image);
    const bool reused = baking->request->form.count > cameras;
    const size_t cache_bytes = reused ? baking->setup.cache_bytes / (size_t)cameras : 0;
    if (baking->cells)
        return cell_painter_open(&camera->cells, baking, camera->picture, cache_bytes, report);
    return create_renderer(camera, cache_bytes, report);
}

wick_status camera_shoot(struct camera *camera, int frame, wick_report *report)
{
    const struct baking *baking = camera->baking;
    if (wick_context_cancelled(baking->context))
        return WICK_CANCELLED;
    if (baking->cells) {
        camera->changed = view_bounds(camera->picture);
        return cell_painter_draw(&camera->cells, frame, report);
    }
    moment_set(&camera->moment, instant_of_frame(baking->request->stage.scene, frame));
    const wick_status status = moment_show(&camera->moment, camera->renderer, report);
    if (status != WICK_OK)
        return status;
    return wick_renderer_render(camera->renderer, camera->picture, &camera->changed, report);
}

void camera_close(struct camera *camera)
{
    cell_painter_close(&camera->cells);
    wick_renderer_free(camera->renderer);
    moment_free(&camera->moment);
    wick_image_free(camera->image);
}
