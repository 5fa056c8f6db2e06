#include "base/context.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/report.h"
#include "batch/plan.h"

#include <limits.h>

static const char *extension_of(const wick_batch *batch)
{
    return batch->extension ? batch->extension : ".png";
}

static const char *misuse_of(const wick_batch *batch)
{
    if (!batch->run || batch->input_count > INT_MAX)
        return "a batch needs a function to run, and fewer than 2^31 inputs";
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
               "-o '{name}_{channel}.png'";
    return NULL;
}

static wick_status validate(const wick_batch *batch, wick_report *report)
{
    const char *misuse = misuse_of(batch);
    if (misuse)
        return report_misuse(report, misuse);
    return batch->output ? pattern_refuse_typos(batch->output, report) : WICK_OK;
}

static const char *output_pattern(wick_plan *plan)
{
    const char *output = plan->batch->output;
    if (!output || path_is_stream(output))
        return output;
    const bool separated = !*path_name(output);
    if (!separated && system_file_facts(output).kind != FILE_FOLDER)
        return output;
    const char *pattern = arena_format(&plan->arena, "%s%s{name}%s", output, separated ? "" : "/",
                                       extension_of(plan->batch));
    plan->out_of_memory |= !pattern;
    return pattern;
}

static wick_status claim_pattern(wick_plan *plan, enum claim_role role, wick_pattern pattern,
                                 const char **claimed)
{
    char path[WICK_PATH_BYTES];
    const wick_status status = wick_pattern_expand(pattern, path, &plan->current->report);
    if (status == WICK_OK)
        *claimed = plan_claim(plan, role, path);
    return status;
}

static wick_status claim_in_place(wick_plan *plan, wick_task *task)
{
    const char *extension = extension_of(plan->batch);
    if (path_is_stream(task->input))
        return report_fault(&plan->current->report, WICK_ERROR_USAGE, NULL,
                            "`in_place` cannot replace standard input; give `output` instead");
    if (!text_ends_with(task->input, extension))
        return report_fault(&plan->current->report, WICK_ERROR_FILE, task->input,
                            "only a %s file can be replaced in place; name an output with -o",
                            extension);
    task->outputs[0].path = plan_claim(plan, CLAIM_OUTPUT, task->input);
    return WICK_OK;
}

static wick_status claim_outputs(wick_plan *plan, wick_task *task)
{
    const wick_batch *batch = plan->batch;
    for (int i = 0; i < WICK_BATCH_CHANNELS; i++)
        task->outputs[i] = (wick_sink){.compress = batch->compress, batch->no_clobber};
    if (batch->in_place)
        return claim_in_place(plan, task);
    wick_status status = WICK_OK;
    for (int i = 0; i < WICK_BATCH_CHANNELS && status == WICK_OK; i++) {
        const wick_pattern pattern = {task->pattern.text, task->input, batch->channels[i]};
        if (pattern.text && !batch->own_outputs && (pattern.channel || i == 0))
            status = claim_pattern(plan, CLAIM_OUTPUT, pattern, &task->outputs[i].path);
    }
    return status;
}

static wick_status claim_files(wick_plan *plan, wick_task *task)
{
    if (task->input)
        plan_claim(plan, CLAIM_INPUT, task->input);
    wick_status status = claim_outputs(plan, task);
    for (int i = 0; i < WICK_BATCH_MAPS && status == WICK_OK; i++) {
        const wick_pattern pattern = {plan->batch->maps[i], task->input};
        if (pattern.text)
            status = claim_pattern(plan, CLAIM_MAP, pattern, &task->maps[i]);
    }
    return status;
}

static wick_status make_plan(wick_plan *plan, wick_report *report)
{
    const wick_batch *batch = plan->batch;
    const char *output = output_pattern(plan);
    for (size_t i = 0; i < plan->task_count && !plan->out_of_memory; i++) {
        if (wick_context_cancelled(plan->arena.context))
            return WICK_CANCELLED;
        struct planned_task *planned = plan->current = &plan->tasks[i];
        wick_task *task = &planned->task;
        task->input = batch->input_count ? batch->inputs[i] : NULL;
        task->pattern = (wick_pattern){output, task->input};
        planned->status = claim_files(plan, task);
        if (planned->status == WICK_ERROR_USAGE) {
            report_move(report, &planned->report);
            return WICK_ERROR_USAGE;
        }
        if (planned->status == WICK_OK && batch->describe && !plan->out_of_memory)
            planned->status = batch->describe(batch->user, task, plan, &planned->report);
        /* What it failed to state might be another task's input or output. */
        plan->out_of_memory |= planned->status == WICK_ERROR_MEMORY;
    }
    return plan_settle(plan, report);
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
    if (planned->passed_over)
        return;
    if (batch->in_place)
        planned->task.outputs[0].in_place = file_version(system_file_facts(planned->task.input));
    if (wick_context_cancelled(context))
        planned->status = WICK_CANCELLED;
    else if (planned->status == WICK_OK)
        planned->status = batch->run(batch->user, context, &planned->task, &planned->report);
    progress_step(&running->progress);
}

static void run_tasks(wick_plan *plan)
{
    size_t total = 0;
    for (size_t i = 0; i < plan->task_count; i++)
        total += !plan->tasks[i].passed_over;
    struct running running = {plan};
    progress_begin(&running.progress, plan->arena.context, total);
    parallel_for(plan->arena.context, (int)plan->task_count, run_task, &running);
    progress_end(&running.progress);
}

static wick_status gather_results(wick_plan *plan, wick_report *report)
{
    wick_status status = WICK_OK;
    for (size_t i = 0; i < plan->task_count; i++) {
        struct planned_task *planned = &plan->tasks[i];
        if (planned->passed_over)
            continue;
        report_move(report, &planned->report);
        if (status == WICK_OK || planned->status == WICK_CANCELLED)
            status = planned->status;
    }
    return status;
}

wick_status wick_batch_run(wick_context *context, const wick_batch *batch, wick_report *report)
{
    wick_status status = validate(batch, report);
    if (status != WICK_OK)
        return status;
    wick_plan plan = {batch, {context}, .task_count = batch->input_count ? batch->input_count : 1};
    plan.tasks = memory_zeroed(context, plan.task_count, sizeof *plan.tasks);
    if (!plan.tasks)
        return report_no_memory(report, NULL);
    status = make_plan(&plan, report);
    if (status == WICK_OK) {
        run_tasks(&plan);
        status = gather_results(&plan, report);
    }
    plan_free(&plan);
    return status;
}
