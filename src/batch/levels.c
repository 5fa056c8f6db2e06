#include "batch/levels.h"

#include "document/document.h"
#include "document/image_name.h"

#include <string.h>

static void add_copy(wick_plan *plan, const struct planned_task *original)
{
    struct planned_task *copy = plan_add_task(plan, NULL);
    if (copy)
        *copy = *original;
}

/* A level's name comes from a file, so it must not be able to choose the output's folder. */
static const char *safe_name(wick_plan *plan, const char *level, size_t length)
{
    char *name = arena_format(&plan->arena, "%.*s", (int)length, level);
    plan->out_of_memory |= !name;
    for (char *letter = name; letter && *letter; letter++)
        if (strchr("/\\:", *letter) || (*letter == '.' && letter == name))
            *letter = '_';
    return name;
}

static void add_levels(wick_plan *plan, struct planned_task task, const struct image_name *name,
                       const struct path_list *levels)
{
    if (levels->count > 1 && !*name->part) {
        const char *selectors = name->text + strlen(name->file);
        for (size_t i = 0; i < levels->count; i++) {
            const char *level = levels->items[i];
            task.task.input = arena_format(&plan->arena, "%s#%s%s", name->file, level, selectors);
            task.task.pattern.name = safe_name(plan, level, strlen(level));
            plan->out_of_memory |= !task.task.input;
            add_copy(plan, &task);
            task.report = (wick_report){0}; /* the first copy owns it */
        }
        return;
    }
    const size_t length = strcspn(name->part, "/"); /* a layer's name may follow */
    for (size_t i = 0; i < levels->count && length; i++)
        if (strlen(levels->items[i]) == length && !strncmp(levels->items[i], name->part, length))
            task.task.pattern.name = safe_name(plan, name->part, length);
    add_copy(plan, &task);
}

/* A file that cannot be opened stays one task, which reports the fault when it runs. */
static void split_task(wick_plan *plan, const struct planned_task *task)
{
    struct image_name name;
    image_name_parse(task->task.input, &name);
    const struct document_reader *reader = document_reader_by_name(name.file);
    struct document *document = NULL;
    plan->out_of_memory |=
        reader && reader->holds_pictures &&
        image_open_if_level(plan->arena.context, &name, &document) == WICK_ERROR_MEMORY;
    if (document)
        add_levels(plan, *task, &name, &document->pictures);
    else
        add_copy(plan, task);
    document_close(document);
}

void plan_split_levels(wick_plan *plan)
{
    struct planned_task *tasks = plan->tasks;
    const size_t count = plan->task_count;
    plan->tasks = NULL;
    plan->task_count = plan->task_capacity = 0;
    for (struct planned_task *task = tasks; task < tasks + count; task++) {
        const size_t before = plan->task_count;
        if (task->task.input && !task->skipped)
            split_task(plan, task);
        else
            add_copy(plan, task);
        if (plan->task_count == before)
            wick_report_clear(&task->report);
    }
    memory_free(plan->arena.context, tasks);
}
