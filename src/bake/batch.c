/* Baking a scene's colour maps as a batch. */
#include "batch/batch.h"

#include "bake/baking.h"
#include "base/path.h"
#include "batch/frames.h"

enum {
    ATLAS = 0 /* among a task's maps */
};

struct bake_batch {
    const wick_bake_order *order;
    const wick_scene *scene;
    struct form form;
    struct scene_assets *assets;
};

/* NULL where the task's input is only the scene's own colour map, there to give {name}. */
static const char *color_of(const struct bake_batch *bake, const wick_task *task)
{
    return bake->order->color_count ? task->input : NULL;
}

static void add_read(void *data, const char *path)
{
    wick_plan *plan = data;
    if (path != plan->current->task.input)
        wick_plan_reads(plan, path);
}

static void add_protected(void *plan, const char *path)
{
    plan_add_image(plan, ROLE_PROTECTED, path);
}

static wick_status add_outputs(const struct bake_batch *bake, const wick_task *task,
                               wick_plan *plan, wick_report *report)
{
    const struct form form = bake->form;
    const wick_bake_options *options = &bake->order->options;
    const bool whole =
        options->frame == WICK_ALL_FRAMES && form.count == wick_scene_timing(bake->scene).frames;
    if (form.kind == FORM_NUMBERED)
        return plan_frames(plan, form.first, form.count, whole, report);
    char image[WICK_PATH_BYTES], json[WICK_PATH_BYTES];
    wick_status status = form_image_path(form, task->pattern, form.first, image, report);
    if (status != WICK_OK)
        return status;
    wick_plan_writes(plan, image);
    status = form_json_path(form, image, json, report);
    if (status == WICK_OK && *json)
        plan_add(plan, ROLE_SIDECAR, json);
    return status;
}

static wick_status describe_task(void *user, const wick_task *task, wick_plan *plan,
                                 wick_report *report)
{
    const struct bake_batch *bake = user;
    /* A scene on standard input has been read already, once for all the tasks. */
    if (!path_is_stream(bake->order->scene))
        wick_plan_reads(plan, bake->order->scene);
    scene_list_own_maps(bake->scene, color_of(bake, task), add_protected, plan);
    scene_list_files(bake->scene, color_of(bake, task), add_read, plan);
    return add_outputs(bake, task, plan, report);
}

static wick_status bake_task(void *user, wick_context *context, const wick_task *task,
                             wick_report *report)
{
    const struct bake_batch *bake = user;
    struct bake_request request = {
        .stage = {bake->scene, bake->assets},
        .options = bake->order->options,
        .form = bake->form,
        .output = task->pattern,
        .sink = task->outputs[0],
    };
    request.stage.maps[WICK_MAP_COLOR].path = color_of(bake, task);
    request.options.cells.atlas = task->maps[ATLAS];
    return bake_run(context, &request, report);
}

static wick_status run_batch(wick_context *context, struct bake_batch *bake, struct watch *watch,
                             wick_report *report)
{
    const wick_bake_order *order = bake->order;
    const char *own_color = scene_color_path(bake->scene);
    const wick_batch batch = {
        .inputs = order->color_count ? order->colors : &own_color,
        .input_count = order->color_count ? order->color_count : own_color != NULL,
        .output = order->output,
        .no_clobber = order->no_clobber,
        .compress = order->compress,
        .maps = {[ATLAS] = order->options.cells.atlas},
        .own_outputs = true,
        .describe = describe_task,
        .run = bake_task,
        .user = bake,
        .depfile = order->depfile,
        .folders = order->color_count ? WICK_FOLDERS_ART : WICK_FOLDERS_NONE,
    };
    return batch_run(context, &batch, watch, report);
}

static wick_status bake_scene(wick_context *context, const void *work, struct watch *watch,
                              wick_report *report)
{
    const wick_bake_order *order = work;
    if (!order->output)
        return report_misuse(report, "no output is named");
    wick_scene *scene = NULL;
    watch_add_shared(watch, order->scene);
    wick_status status = wick_scene_load(context, order->scene, &order->overrides, &scene, report);
    if (status != WICK_OK)
        return status;
    if (watch)
        scene_list_files(scene, NULL, watch_add_shared, watch);
    struct bake_batch bake = {order, scene};
    status = form_choose(scene, &order->options, order->output, &bake.form, report);
    if (status == WICK_OK)
        status = scene_assets_load(context, scene, &bake.assets, report);
    if (status == WICK_OK)
        status = run_batch(context, &bake, watch, report);
    scene_assets_free(bake.assets);
    wick_scene_free(scene);
    return status;
}

wick_status wick_bake_files(wick_context *context, const wick_bake_order *order,
                            wick_report *report)
{
    return bake_scene(context, order, NULL, report);
}

wick_status wick_bake_watch(wick_context *context, const wick_bake_order *order,
                            wick_watch_callback *on_round, void *user, wick_report *report)
{
    if (path_is_stream(order->scene))
        return report_misuse(report, "`watch` needs files, not standard input or output");
    return watch_run(context, bake_scene, order, on_round, user, report);
}
