/* Baking a scene's colour maps as a batch. */
#include "batch/batch.h"

#include "bake/baking.h"
#include "base/path.h"

struct bake_batch {
    const wick_bake_order *order;
    const wick_scene *scene;
    struct scene_assets *assets;
};

struct map_paths {
    char text[WICK_MAP_COUNT][WICK_PATH_BYTES];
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

/* A scene knows only an input's own path. For an input from a subfolder, or one level of a project,
 * the maps on the command line are therefore expanded here, just as the output is. */
static void expand_overrides(const struct bake_batch *bake, const wick_task *task,
                             struct map_paths *paths, wick_source maps[WICK_MAP_COUNT])
{
    wick_pattern pattern = task->pattern;
    if (!pattern.name && !(pattern.subfolder && *pattern.subfolder))
        return;
    for (int map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++) {
        pattern.text = bake->order->overrides.maps[map];
        if (pattern.text && !text_same(pattern.text, "auto") &&
            wick_pattern_expand(pattern, paths->text[map], NULL) == WICK_OK)
            maps[map].path = paths->text[map];
    }
}

/* The request borrows `paths`. */
static struct stage_request stage_request_of(const struct bake_batch *bake, const wick_task *task,
                                             struct map_paths *paths)
{
    struct stage_request request = {bake->scene, bake->assets, {task->source}};
    request.maps[WICK_MAP_COLOR].path = color_of(bake, task);
    expand_overrides(bake, task, paths, request.maps);
    /* With a tag, a sheet is read as the animation of that tag's cells. */
    request.is_sheet = !task->source.tag && atlas_wanted(&task->source.sheet);
    return request;
}

static void note_pipe(void *has_pipe, const char *path)
{
    *(bool *)has_pipe |= path_is_stream(path) || system_file_facts(path).kind == FILE_SPECIAL;
}

/* Animated maps set the frames, so they are opened to count those, unless one is a pipe. */
static int count_frames(void *user, const wick_task *task)
{
    const struct bake_batch *bake = user;
    struct map_paths paths;
    const struct stage_request request = stage_request_of(bake, task, &paths);
    bool has_pipe = false;
    wick_stage *stage = NULL;
    scene_list_files(bake->scene, color_of(bake, task), note_pipe, &has_pipe);
    if (!has_pipe && !bake->scene->sets_frames)
        stage_open(bake->scene->arena.context, &request, &stage, NULL);
    const int frames = (stage ? stage->clock.timing : bake->scene->timing).frames;
    wick_stage_free(stage);
    return frames;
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
    struct map_paths paths;
    const struct stage_request request = stage_request_of(bake, task, &paths);
    for (int map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++)
        if (request.maps[map].path)
            wick_plan_reads(plan, request.maps[map].path);
    (void)report;
    return WICK_OK;
}

static wick_status bake_task(void *user, wick_context *context, const wick_task *task,
                             wick_report *report)
{
    const struct bake_batch *bake = user;
    struct map_paths paths;
    struct bake_request request = {
        .stage = stage_request_of(bake, task, &paths),
        .options = bake->order->options,
        .sink = task->outputs[0],
    };
    request.options.cells = request.stage.is_sheet ? task->source.sheet : (wick_sheet_options){0};
    return bake_run(context, &request, report);
}

static wick_status run_batch(wick_context *context, struct bake_batch *bake, struct watch *watch,
                             wick_report *report)
{
    const wick_bake_order *order = bake->order;
    const char *own_color = bake->scene->color_path;
    const wick_batch batch = {
        .inputs = order->color_count ? order->colors : &own_color,
        .input_count = order->color_count ? order->color_count : own_color != NULL,
        .output = order->output,
        .no_clobber = order->no_clobber,
        .compress = order->compress,
        .source = {.tag = order->tag,
                   .has_key = order->has_key,
                   .key = order->key,
                   .sheet = order->options.cells},
        .output_options = bake_output_options(&order->options, order->output_options),
        .writes_frames = true,
        .count_frames = count_frames,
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
    wick_bake_options options = order->options;
    options.cells = order->tag ? (wick_sheet_options){0} : options.cells;
    const wick_sink sink = {.options = bake_output_options(&order->options, order->output_options)};
    status = bake_validate(scene, &options, sink, report);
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
