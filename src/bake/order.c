#include "bake/order.h"

#include "bake/baking.h"
#include "bake/depfile.h"
#include "base/path.h"
#include "batch/plan.h"

#include <pthread.h>

enum {
    ATLAS = 0 /* among a task's maps */
};

struct batching {
    const wick_bake_order *order;
    const wick_scene *scene;
    struct form form;
    struct scene_assets *assets; /* to bake */
    struct order_files *files;   /* to list */
    pthread_mutex_t lock;        /* for `files` */
};

/* Hears of a task's files. */
struct visitors {
    file_visitor *read, *image, *json;
    void *user;
};

/* NULL where the task's input is only the scene's own colour map, there to give {name}. */
static const char *color_of(const struct batching *batching, const wick_task *task)
{
    return batching->order->color_count ? task->input : NULL;
}

static wick_status visit_files(const struct batching *batching, const wick_task *task,
                               struct visitors visit, wick_report *report)
{
    const struct form form = batching->form;
    scene_list_files(batching->scene, color_of(batching, task), visit.read, visit.user);
    char image[WICK_PATH_BYTES], json[WICK_PATH_BYTES];
    for (int i = 0; i < (form.kind == FORM_NUMBERED ? form.count : 1); i++) {
        const wick_status status =
            form_image_path(form, task->pattern, form.first + i, image, report);
        if (status != WICK_OK)
            return status;
        visit.image(visit.user, image);
    }
    const wick_status status = form_json_path(form, image, json, report);
    if (status == WICK_OK && *json)
        visit.json(visit.user, json);
    return status;
}

struct planning {
    wick_plan *plan;
    const char *input; /* which the plan has already */
};

static void plan_read(void *user, const char *path)
{
    const struct planning *planning = user;
    if (path != planning->input)
        wick_plan_reads(planning->plan, path);
}

static void plan_spare(void *plan, const char *path)
{
    plan_claim(plan, CLAIM_SPARED, path);
}

static void plan_write(void *user, const char *path)
{
    wick_plan_writes(((const struct planning *)user)->plan, path);
}

static wick_status describe_task(void *user, const wick_task *task, wick_plan *plan,
                                 wick_report *report)
{
    const struct batching *batching = user;
    struct planning planning = {plan, task->input};
    /* A scene on standard input has been read, once for all the tasks. */
    if (!path_is_stream(batching->order->scene))
        wick_plan_reads(plan, batching->order->scene);
    scene_list_own_maps(batching->scene, color_of(batching, task), plan_spare, plan);
    return visit_files(batching, task,
                       (struct visitors){plan_read, plan_write, plan_write, &planning}, report);
}

static wick_status run_batch(wick_context *context, struct batching *batching,
                             wick_status (*run)(void *, wick_context *, const wick_task *,
                                                wick_report *),
                             wick_report *report)
{
    const wick_bake_order *order = batching->order;
    const char *own_color = scene_color_path(batching->scene);
    const wick_batch batch = {
        .inputs = order->color_count ? order->colors : &own_color,
        .input_count = order->color_count ? order->color_count : own_color != NULL,
        .output = order->output,
        .no_clobber = order->no_clobber,
        .compress = order->compress,
        .maps = {[ATLAS] = order->options.cells.atlas},
        .own_outputs = true,
        .describe = describe_task,
        .run = run,
        .user = batching,
    };
    return wick_batch_run(context, &batch, report);
}

static wick_status choose_form(struct batching *batching, wick_report *report)
{
    const wick_bake_order *order = batching->order;
    if (!order->output)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "no output is named");
    return form_choose(batching->scene, &order->options, order->output, &batching->form, report);
}

/* ---- Listing ---- */

static void list_read(void *files, const char *path)
{
    order_files_add(files, &((struct order_files *)files)->reads, path);
}

static void list_image(void *files, const char *path)
{
    order_files_add(files, &((struct order_files *)files)->images, path);
}

static void list_json(void *files, const char *path)
{
    order_files_add(files, &((struct order_files *)files)->json, path);
}

static void list_own_map(void *files, const char *path)
{
    order_files_add(files, &((struct order_files *)files)->own_maps, path);
}

static wick_status list_task(void *user, wick_context *context, const wick_task *task,
                             wick_report *report)
{
    (void)context;
    struct batching *batching = user;
    struct order_files *files = batching->files;
    pthread_mutex_lock(&batching->lock);
    scene_list_own_maps(batching->scene, color_of(batching, task), list_own_map, batching->files);
    if (task->maps[ATLAS])
        list_read(files, task->maps[ATLAS]);
    const wick_status status = visit_files(
        batching, task, (struct visitors){list_read, list_image, list_json, files}, report);
    pthread_mutex_unlock(&batching->lock);
    return status;
}

wick_status order_list_files(wick_context *context, const wick_bake_order *order,
                             const wick_scene *scene, struct order_files *files,
                             wick_report *report)
{
    struct batching batching = {order, scene, .files = files, .lock = PTHREAD_MUTEX_INITIALIZER};
    list_read(files, order->scene);
    wick_status status = choose_form(&batching, report);
    if (status == WICK_OK)
        status = run_batch(context, &batching, list_task, report);
    pthread_mutex_destroy(&batching.lock);
    path_list_settle(&files->reads);
    path_list_settle(&files->images);
    if (files->incomplete)
        return report_no_memory(report, NULL);
    return status;
}

/* ---- Baking ---- */

static wick_status bake_task(void *user, wick_context *context, const wick_task *task,
                             wick_report *report)
{
    const struct batching *batching = user;
    struct bake_request request = {
        .stage = {batching->scene, batching->assets},
        .options = batching->order->options,
        .form = batching->form,
        .output = task->pattern,
        .sink = task->outputs[0],
    };
    request.stage.maps[WICK_MAP_COLOR].path = color_of(batching, task);
    request.options.cells.atlas = task->maps[ATLAS];
    return bake_run(context, &request, report);
}

static wick_status bake_all(wick_context *context, const wick_bake_order *order,
                            const wick_scene *scene, wick_report *report)
{
    struct batching batching = {order, scene};
    wick_status status = choose_form(&batching, report);
    if (status == WICK_OK)
        status = scene_assets_load(context, scene, &batching.assets, report);
    if (status == WICK_OK)
        status = run_batch(context, &batching, bake_task, report);
    scene_assets_free(batching.assets);
    return status;
}

static wick_status bake_with_depfile(wick_context *context, const wick_bake_order *order,
                                     const wick_scene *scene, wick_report *report)
{
    struct order_files files = {{context}};
    wick_status status = order_list_files(context, order, scene, &files, report);
    if (status == WICK_OK)
        status = depfile_plan(context, order->depfile, &files, report);
    if (status == WICK_OK)
        status = bake_all(context, order, scene, report);
    if (status == WICK_OK)
        status = depfile_save(context, order->depfile, &files, report);
    order_files_clear(&files);
    return status;
}

wick_status wick_bake_files(wick_context *context, const wick_bake_order *order,
                            wick_report *report)
{
    wick_scene *scene = NULL;
    wick_status status = wick_scene_load(context, order->scene, &order->overrides, &scene, report);
    if (status == WICK_OK)
        status = (order->depfile ? bake_with_depfile : bake_all)(context, order, scene, report);
    wick_scene_free(scene);
    return status;
}
