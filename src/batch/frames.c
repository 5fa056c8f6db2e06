#include "batch/frames.h"

#include "base/file.h"
#include "base/stamp.h"

static wick_status frame_path(const wick_plan *plan, int frame, char path[WICK_PATH_BYTES],
                              wick_report *report)
{
    wick_pattern pattern = plan->current->task.pattern;
    pattern.numbered = true;
    pattern.number = frame;
    return wick_pattern_expand(pattern, path, report);
}

/* Only an unbroken run of files counts, from frame 0 on. Another number, as in hero_64.png, is not
 * known to be a frame. */
static void add_stale_frames(wick_plan *plan, int count)
{
    char path[WICK_PATH_BYTES], target[SYSTEM_PATH_BYTES];
    for (int frame = 0; frame < WICK_MAX_FRAMES; frame++) {
        if (frame_path(plan, frame, path, NULL) != WICK_OK ||
            system_file_facts(path).kind == FILE_MISSING)
            return;
        if (frame >= count && !system_read_link(path, target) && stamp_is_intact(path))
            plan_add(plan, ROLE_STALE, path);
    }
}

wick_status plan_frames(wick_plan *plan, int first, int count, bool whole, wick_report *report)
{
    char path[WICK_PATH_BYTES];
    for (int frame = first; frame < first + count; frame++) {
        const wick_status status = frame_path(plan, frame, path, report);
        if (status != WICK_OK)
            return status;
        plan_add(plan, ROLE_OUTPUT, path);
    }
    if (whole && !plan->batch->no_clobber)
        add_stale_frames(plan, count);
    return WICK_OK;
}

/* The stamp is checked again, in case someone has edited the frame since the plan was made. */
void plan_remove_stale_frames(wick_plan *plan)
{
    for (size_t i = 0; i < plan->file_count; i++) {
        const struct planned_file *file = &plan->files[i];
        struct planned_task *task = file->task;
        if (file->role == ROLE_STALE && !task->skipped && task->status == WICK_OK &&
            stamp_is_intact(file->path) && !system_remove(file->path))
            task->status = file_fault(&task->report, file->path, "remove this stale frame");
    }
}
