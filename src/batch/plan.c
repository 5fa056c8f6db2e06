#include "batch/plan.h"

#include "base/path.h"
#include "base/pool.h"
#include "document/image_name.h"

#include <stdlib.h>

enum {
    FILES_PER_STEP = 64
};

/* What one thread needs to identify files. */
struct identifier {
    struct arena arena;
    bool out_of_memory;
};

struct planned_task *plan_add_task(wick_plan *plan, const char *input)
{
    struct planned_task *tasks = memory_grow(plan->arena.context, plan->tasks, &plan->task_capacity,
                                             plan->task_count + 1, sizeof *tasks);
    plan->out_of_memory |= !tasks;
    if (!tasks)
        return NULL;
    plan->tasks = tasks;
    tasks[plan->task_count] = (struct planned_task){.task.input = input};
    return &tasks[plan->task_count++];
}

const char *plan_add(wick_plan *plan, enum file_role role, const char *path)
{
    if (role == ROLE_OUTPUT && strcmp(path, "/dev/null") == 0)
        return "/dev/null";
    struct planned_file *files = memory_grow(plan->arena.context, plan->files, &plan->file_capacity,
                                             plan->file_count + 1, sizeof *files);
    if (files)
        plan->files = files;
    const char *copy = arena_format(&plan->arena, "%s", path);
    if (!files || !copy) {
        plan->out_of_memory = true;
        return NULL;
    }
    files[plan->file_count++] = (struct planned_file){.role = role, plan->current, copy};
    return copy;
}

static void add_part(void *plan, const char *path)
{
    plan_add(plan, ROLE_PART, path);
}

const char *plan_add_image(wick_plan *plan, enum file_role role, const char *name)
{
    struct image_name parts;
    image_name_parse(name, &parts);
    if (role != ROLE_PROTECTED && !image_list_files(plan->arena.context, name, add_part, plan))
        plan->out_of_memory = true;
    return plan_add(plan, role, parts.file);
}

void wick_plan_reads(wick_plan *plan, const char *path)
{
    plan_add_image(plan, ROLE_READ, path);
}

void wick_plan_writes(wick_plan *plan, const char *path)
{
    plan_add(plan, ROLE_OUTPUT, path);
}

static bool identify(struct arena *arena, struct planned_file *file)
{
    if (!path_is_stream(file->path))
        return identity_find(arena, file->path, &file->identity);
    const bool written = file->role >= ROLE_OUTPUT;
    const struct file_facts facts = system_stream_facts(written ? stdout : stdin);
    /* One socket or terminal can be both streams, and then writing replaces nothing. */
    file->identity = (struct identity){facts, written || facts.kind == FILE_REGULAR ? "" : "-"};
    return true;
}

static void identify_some(void *data, int step, int slot)
{
    const wick_plan *plan = data;
    const size_t first = (size_t)step * FILES_PER_STEP;
    struct identifier *identifier = &plan->identifiers[slot];
    for (size_t i = first; i < first + FILES_PER_STEP && i < plan->file_count; i++)
        identifier->out_of_memory |= !identify(&identifier->arena, &plan->files[i]);
}

static int compare_files(const void *first, const void *second)
{
    const struct planned_file *a = first, *b = second;
    const int order = identity_compare(&a->identity, &b->identity);
    if (order)
        return order;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    return a->task != b->task ? (a->task < b->task ? -1 : 1) : strcmp(a->path, b->path);
}

/* In parallel, since on one thread the system calls take a tenth of a batch of sprites. */
bool plan_identify(wick_plan *plan)
{
    wick_context *context = plan->arena.context;
    const int steps = (int)(plan->file_count / FILES_PER_STEP + 1);
    const int slots = parallel_slots(context, steps);
    plan->identifiers = arena_get(&plan->arena, (size_t)slots, sizeof *plan->identifiers);
    if (!plan->identifiers || plan->out_of_memory)
        return false;
    for (; plan->identifier_count < slots; plan->identifier_count++)
        plan->identifiers[plan->identifier_count].arena.context = context;
    parallel_for(context, steps, identify_some, plan);
    for (int slot = 0; slot < slots; slot++)
        if (plan->identifiers[slot].out_of_memory)
            return false;
    if (plan->file_count)
        qsort(plan->files, plan->file_count, sizeof *plan->files, compare_files);
    return true;
}

void plan_free(wick_plan *plan)
{
    for (size_t i = 0; i < plan->task_count; i++)
        wick_report_clear(&plan->tasks[i].report);
    for (int i = 0; i < plan->identifier_count; i++)
        arena_free(&plan->identifiers[i].arena);
    memory_free(plan->arena.context, plan->tasks);
    memory_free(plan->arena.context, plan->files);
    memory_free(plan->arena.context, plan->folders.items);
    arena_free(&plan->arena);
}
