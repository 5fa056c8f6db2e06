#include "batch/watch.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/path_list.h"
#include "base/report.h"
#include "document/image_name.h"

#include <math.h>
#include <stdlib.h>

static const double min_poll_seconds = 0.02;
/* With many files, polls are spaced out so that they take no more than this of one core. */
static const double max_poll_load = 0.05;

struct outcome {
    uint64_t version; /* of a task's files */
    wick_status status;
};

struct watch {
    struct arena arena;
    struct path_list paths;
    uint64_t version, shared_version; /* of all the paths; of those that every task uses */
    struct outcome *outcomes;         /* of the last round's tasks, sorted by version */
    size_t outcome_count;
    bool out_of_memory;
};

/* The versions of files are summed, so that their order does not matter. */
static uint64_t version_of(const char *path)
{
    return hash_add(hash_text(path), file_version(system_file_facts(path)));
}

static uint64_t add(struct watch *watch, const char *path)
{
    const uint64_t version = version_of(path);
    watch->version += version;
    watch->out_of_memory |= !path_list_add(watch->arena.context, &watch->paths,
                                           arena_format(&watch->arena, "%s", path));
    return version;
}

void watch_add_shared(void *watch, const char *path)
{
    if (!watch)
        return;
    struct image_name name;
    image_name_parse(path, &name);
    ((struct watch *)watch)->shared_version += add(watch, name.file);
}

void watch_add_folder(struct watch *watch, const char *path)
{
    if (watch)
        add(watch, path);
}

static int compare_outcomes(const void *first, const void *second)
{
    const struct outcome *a = first, *b = second;
    return (a->version > b->version) - (a->version < b->version);
}

/* A task that failed is not tried again either, since its temporary file would change a watched
 * folder and so start another round. */
static void recall(const struct watch *watch, struct planned_task *task)
{
    const struct outcome key = {task->version += watch->shared_version};
    const struct outcome *last =
        watch->outcome_count
            ? bsearch(&key, watch->outcomes, watch->outcome_count, sizeof key, compare_outcomes)
            : NULL;
    task->up_to_date = last && task->status == WICK_OK;
    if (!task->up_to_date)
        return;
    task->status = last->status;
    wick_report_clear(&task->report);
}

wick_status watch_add_plan(struct watch *watch, wick_plan *plan, wick_report *report)
{
    if (!watch)
        return WICK_OK;
    if (plan->batch->in_place || plan->batch->no_clobber)
        return report_misuse(
            report,
            plan->batch->in_place
                ? "`watch` would change each file again and again under `in_place`; give `output`"
                : "`watch` replaces the output, which `no_clobber` forbids");
    for (size_t i = 0; i < plan->file_count; i++) {
        const struct planned_file *file = &plan->files[i];
        if (path_is_stream(file->path))
            return report_misuse(report, "`watch` needs files, not standard input or output");
        if (file->role <= ROLE_PART && !file->task->skipped)
            file->task->version += add(watch, file->path);
    }
    for (size_t i = 0; i < plan->task_count; i++)
        recall(watch, &plan->tasks[i]);
    for (size_t i = 0; i < plan->file_count; i++) {
        const struct planned_file *file = &plan->files[i];
        if (file->role == ROLE_OUTPUT && !identity_exists(&file->identity) &&
            file->task->status == WICK_OK)
            file->task->up_to_date = false;
    }
    return WICK_OK;
}

void watch_record(struct watch *watch, const wick_plan *plan)
{
    if (!watch)
        return;
    memory_free(watch->arena.context, watch->outcomes);
    watch->outcomes = memory_get(watch->arena.context, plan->task_count, sizeof *watch->outcomes);
    watch->outcome_count = 0;
    if (!watch->outcomes)
        return;
    for (const struct planned_task *task = plan->tasks; task < plan->tasks + plan->task_count;
         task++)
        if (!task->skipped)
            watch->outcomes[watch->outcome_count++] = (struct outcome){task->version, task->status};
    qsort(watch->outcomes, watch->outcome_count, sizeof *watch->outcomes, compare_outcomes);
}

/* Returns once the files have changed and then stayed the same for one poll, so that a save has
 * time to finish. */
static void wait_for_change(const struct watch *watch)
{
    double pause = min_poll_seconds;
    for (uint64_t last = watch->version; !wick_context_cancelled(watch->arena.context);) {
        system_sleep(pause);
        const double start = system_seconds();
        uint64_t now = 0;
        for (size_t i = 0; i < watch->paths.count; i++)
            now += version_of(watch->paths.items[i]);
        if (now != watch->version && now == last)
            return;
        pause = fmin(fmax((system_seconds() - start) / max_poll_load, min_poll_seconds), 1);
        last = now;
    }
}

wick_status watch_run(wick_context *context, watch_round *round, const void *work,
                      wick_watch_callback *on_round, void *user, wick_report *report)
{
    struct watch watch = {{context}};
    wick_status status = WICK_OK;
    for (bool first = true; !wick_context_cancelled(context); first = false) {
        arena_free(&watch.arena);
        watch.paths.count = watch.version = watch.shared_version = 0;
        status = round(context, work, &watch, report);
        if (watch.out_of_memory)
            status = report_no_memory(report, NULL);
        if (status == WICK_CANCELLED || watch.out_of_memory ||
            (first && status == WICK_ERROR_USAGE))
            break;
        on_round(user, status);
        wait_for_change(&watch);
    }
    memory_free(context, watch.paths.items);
    memory_free(context, watch.outcomes);
    arena_free(&watch.arena);
    return wick_context_cancelled(context) ? WICK_CANCELLED : status;
}
