#include "batch/batch.h"

#include "base/context.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/report.h"
#include "batch/conflicts.h"
#include "batch/depfile.h"
#include "batch/folders.h"
#include "batch/frames.h"
#include "batch/levels.h"
#include "codec/codec.h"
#include "document/image_name.h"
#include "document/level/kept_trees.h"

#include <limits.h>

static const char *find_misuse(const wick_batch *batch)
{
    if (!batch->run || batch->input_count > INT_MAX)
        return "a batch needs a function to run, and fewer than 2^31 inputs";
    if ((unsigned)batch->folders > WICK_FOLDERS_PACKED)
        return "unknown choice of files from a folder";
    if (batch->in_place && batch->output)
        return "`in_place` is given instead of `output`, not with it";
    if (batch->in_place && batch->no_clobber)
        return "`in_place` replaces every file and `no_clobber` none; give only one";
    if (batch->in_place && !batch->input_count)
        return "`in_place` needs a file to replace";
    if (batch->output && !*batch->output)
        return "the output's name is empty";
    if (batch->output && batch->channels[1] && !strstr(batch->output, "{channel}"))
        return "each channel needs a file of its own; put {channel} in the output, as in "
               "'{name}_{channel}.png'";
    return NULL;
}

static wick_status validate(const wick_batch *batch, wick_report *report)
{
    const char *misuse = find_misuse(batch);
    if (misuse)
        return report_misuse(report, misuse);
    return batch->output ? pattern_refuse_typos(batch->output, report) : WICK_OK;
}

static bool is_walked(const wick_batch *batch, const char *input)
{
    return batch->folders && !path_is_stream(input) && system_file_facts(input).kind == FILE_FOLDER;
}

/* As with cp, a plain name that follows a folder is a folder, even if it does not exist yet. */
static bool output_is_folder(const wick_batch *batch)
{
    const char *output = batch->output;
    if (!output || path_is_stream(output))
        return false;
    const enum file_kind kind = system_file_facts(output).kind;
    return !*path_name(output) || kind == FILE_FOLDER ||
           (kind == FILE_MISSING && !strpbrk(output, "{%") && !*path_extension(output) &&
            batch->input_count && is_walked(batch, batch->inputs[0]));
}

static wick_status add_tasks(wick_plan *plan, struct watch *watch)
{
    const wick_batch *batch = plan->batch;
    plan->extension = batch->extension ? batch->extension : codec_default()->extensions[0];
    plan->output = batch->output;
    if (output_is_folder(batch)) {
        plan->output = arena_format(&plan->arena, "%s%s{name}%s", batch->output,
                                    *path_name(batch->output) ? "/" : "", plan->extension);
        plan->out_of_memory |= !plan->output;
    }
    if (!batch->input_count)
        plan_add_task(plan, NULL);
    for (size_t i = 0; i < batch->input_count && !plan->out_of_memory; i++) {
        if (!is_walked(batch, batch->inputs[i]))
            plan_add_task(plan, batch->inputs[i]);
        else if (plan_add_folder(plan, batch->inputs[i], watch) == WICK_CANCELLED)
            return WICK_CANCELLED;
    }
    if (batch->folders && !plan->out_of_memory)
        plan_split_levels(plan);
    return WICK_OK;
}

/* Only in its own format can all that a file holds be kept. */
static wick_status add_in_place(wick_plan *plan, wick_task *task, wick_report *report)
{
    const struct codec *codec = codec_of_extension(plan->extension);
    if (path_is_stream(task->input))
        return report_misuse(report,
                             "`in_place` cannot replace standard input; give `output` instead");
    if (strcmp(task->input, task->pattern.input) != 0)
        return report_fault(
            report, WICK_ERROR_USAGE, task->input,
            "is only part of a file, and `in_place` would lose the rest; give `output` instead");
    if (!text_ends_with(task->input, plan->extension) &&
        !(codec && codec == codec_of_path(task->input)))
        return report_fault(report, WICK_ERROR_FILE, task->input,
                            "only a %s file can be replaced in place; give `output` instead",
                            plan->extension);
    task->outputs[0].path = plan_add(plan, ROLE_OUTPUT, task->input);
    return WICK_OK;
}

static wick_status add_outputs(wick_plan *plan, wick_task *task, wick_report *report)
{
    const wick_batch *batch = plan->batch;
    for (int i = 0; i < WICK_BATCH_CHANNELS; i++)
        task->outputs[i] = (wick_sink){
            .compress = batch->compress, batch->no_clobber, .options = batch->output_options};
    if (batch->in_place)
        return add_in_place(plan, task, report);
    wick_pattern pattern = task->pattern;
    for (int i = 0; i < WICK_BATCH_CHANNELS && pattern.text && !batch->own_outputs; i++) {
        pattern.channel = batch->channels[i];
        if (i > 0 && !pattern.channel)
            continue;
        const wick_status status = plan_sink(plan, pattern, &task->outputs[i], report);
        if (status != WICK_OK)
            return status;
    }
    return WICK_OK;
}

/* Replaces a pattern, if there is one, with the name of the file that the task reads. */
static wick_status add_map(wick_plan *plan, const wick_task *task, const char **map,
                           wick_report *report)
{
    if (!*map)
        return WICK_OK;
    char name[WICK_PATH_BYTES];
    wick_pattern pattern = task->pattern;
    pattern.text = *map;
    const wick_status status = wick_pattern_expand(pattern, name, report);
    if (status != WICK_OK)
        return status;
    wick_plan_reads(plan, name);
    *map = arena_format(&plan->arena, "%s", name);
    plan->out_of_memory |= !*map;
    return WICK_OK;
}

static bool names_stream(const char *image)
{
    struct image_name name;
    if (image)
        image_name_parse(image, &name);
    return image && path_is_stream(name.file);
}

static wick_status add_files(wick_plan *plan, wick_task *task, wick_report *report)
{
    task->pattern.text = plan->output;
    task->pattern.input = task->input ? plan_add_image(plan, ROLE_INPUT, task->input) : NULL;
    if (plan->current->skipped || plan->out_of_memory)
        return WICK_OK;
    task->source = plan->batch->source;
    task->source.path = task->input;
    wick_status status = add_map(plan, task, &task->source.sheet.atlas, report);
    /* Maps that are channels of standard input share one read of it. */
    bool reads_stream = false;
    for (int i = 0; i < WICK_BATCH_MAPS && status == WICK_OK; i++) {
        task->maps[i] = plan->batch->maps[i];
        const bool is_stream = names_stream(task->maps[i]);
        if (!is_stream || !reads_stream)
            status = add_map(plan, task, &task->maps[i], report);
        reads_stream |= is_stream;
    }
    return status == WICK_OK ? add_outputs(plan, task, report) : status;
}

static wick_status make_plan(wick_plan *plan, struct watch *watch, wick_report *report)
{
    if (add_tasks(plan, watch) == WICK_CANCELLED)
        return WICK_CANCELLED;
    for (size_t i = 0; i < plan->task_count && !plan->out_of_memory; i++) {
        if (wick_context_cancelled(plan->arena.context))
            return WICK_CANCELLED;
        struct planned_task *planned = plan->current = &plan->tasks[i];
        if (planned->status == WICK_OK)
            planned->status = add_files(plan, &planned->task, &planned->report);
        if (planned->status == WICK_ERROR_USAGE) {
            report_move(report, &planned->report);
            return WICK_ERROR_USAGE;
        }
        if (planned->status == WICK_OK && !planned->skipped && plan->batch->describe &&
            !plan->out_of_memory)
            planned->status =
                plan->batch->describe(plan->batch->user, &planned->task, plan, &planned->report);
        /* A file that it failed to add might be another task's input or output. */
        plan->out_of_memory |= planned->status == WICK_ERROR_MEMORY;
    }
    return plan_identify(plan) ? WICK_OK : report_no_memory(report, NULL);
}

struct running {
    wick_plan *plan;
    struct progress progress;
};

static void run_task(void *data, int index, int slot)
{
    (void)slot;
    struct running *running = data;
    wick_context *context = running->plan->arena.context;
    const wick_batch *batch = running->plan->batch;
    struct planned_task *planned = &running->plan->tasks[index];
    if (planned->skipped || planned->up_to_date)
        return;
    if (batch->in_place)
        planned->task.outputs[0].in_place = file_version(system_file_facts(planned->task.input));
    if (wick_context_cancelled(context))
        planned->status = WICK_CANCELLED;
    else if (planned->status == WICK_OK)
        planned->status = batch->run(batch->user, context, &planned->task, &planned->report);
    progress_step(&running->progress);
}

/* Returns how many tasks were due. */
static size_t run_tasks(wick_plan *plan)
{
    size_t total = 0;
    for (size_t i = 0; i < plan->task_count; i++)
        total += !plan->tasks[i].skipped && !plan->tasks[i].up_to_date;
    struct running running = {plan};
    progress_begin(&running.progress, plan->arena.context, total);
    parallel_for(plan->arena.context, (int)plan->task_count, run_task, &running);
    progress_end(&running.progress);
    return total;
}

static wick_status gather_results(wick_plan *plan, wick_report *report)
{
    wick_status status = WICK_OK;
    for (size_t i = 0; i < plan->task_count; i++) {
        struct planned_task *planned = &plan->tasks[i];
        if (planned->skipped)
            continue;
        report_move(report, &planned->report);
        if (status == WICK_OK || planned->status == WICK_CANCELLED)
            status = planned->status;
    }
    return status;
}

/* A watch follows the files even of a plan that is refused, since a change may put it right. */
static wick_status run_plan(wick_plan *plan, struct watch *watch, wick_report *report)
{
    const char *depfile = plan->batch->depfile;
    wick_status status = conflicts_resolve(plan, report);
    if (watch_add_plan(watch, plan, status == WICK_OK ? report : NULL) != WICK_OK)
        return WICK_ERROR_USAGE;
    if (status == WICK_OK && depfile)
        status = depfile_validate(plan, report);
    if (status != WICK_OK)
        return status;
    const size_t run_count = run_tasks(plan);
    plan_remove_stale_frames(plan);
    watch_record(watch, plan);
    status = gather_results(plan, report);
    return status == WICK_OK && depfile && run_count ? depfile_save(plan, report) : status;
}

wick_status batch_run(wick_context *context, const wick_batch *batch, struct watch *watch,
                      wick_report *report)
{
    wick_status status = validate(batch, report);
    if (status != WICK_OK)
        return status;
    wick_plan plan = {batch, {context}};
    kept_trees_hold(context);
    status = make_plan(&plan, watch, report);
    if (status == WICK_OK)
        status = run_plan(&plan, watch, report);
    kept_trees_release(context);
    plan_free(&plan);
    return status;
}

wick_status wick_batch_run(wick_context *context, const wick_batch *batch, wick_report *report)
{
    return batch_run(context, batch, NULL, report);
}

static wick_status run_round(wick_context *context, const void *batch, struct watch *watch,
                             wick_report *report)
{
    return batch_run(context, batch, watch, report);
}

wick_status wick_batch_watch(wick_context *context, const wick_batch *batch,
                             wick_watch_callback *on_round, void *user, wick_report *report)
{
    return watch_run(context, run_round, batch, on_round, user, report);
}
