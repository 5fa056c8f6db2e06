#include "batch/frames.h"

#include "base/file.h"
#include "base/report.h"
#include "base/stamp.h"
#include "job/operation.h"
#include "job/sheet_json.h"

static wick_status frame_path(wick_sink sink, int frame, char path[WICK_PATH_BYTES],
                              wick_report *report)
{
    return frame_output_sink(sink, frame, path, &sink, report);
}

/* Only an unbroken run of files counts, from frame 0 on. Another number, as in hero_64.png, is not
 * known to be a frame. */
static void add_stale_frames(wick_plan *plan, wick_sink sink, int count)
{
    char path[WICK_PATH_BYTES], target[SYSTEM_PATH_BYTES];
    for (int frame = 0; frame < WICK_MAX_FRAMES; frame++) {
        if (frame_path(sink, frame, path, NULL) != WICK_OK ||
            system_file_facts(path).kind == FILE_MISSING)
            return;
        if (frame >= count && !system_read_link(path, target) && stamp_is_intact(path))
            plan_add(plan, ROLE_STALE, path);
    }
}

/* The most that any of the task's images has; -1 if memory runs out. */
static int count_frames(const wick_plan *plan)
{
    const wick_batch *batch = plan->batch;
    const wick_task *task = &plan->current->task;
    if (batch->count_frames)
        return batch->count_frames(batch->user, task);
    int most = 0;
    for (int i = -1; i < WICK_BATCH_MAPS && most >= 0; i++) {
        wick_source source = task->source;
        source.path = i < 0 ? task->input : task->maps[i];
        const int count = source.path ? operation_count_frames(plan->arena.context, source) : 0;
        most = count < 0 || count > most ? count : most;
    }
    return most;
}

/* A frame that does not exist is left for the task itself to report. */
static wick_status plan_numbered(wick_plan *plan, wick_sink sink, wick_report *report)
{
    const int count = count_frames(plan);
    struct frame_output output;
    char path[WICK_PATH_BYTES];
    if (count < 0)
        return report_no_memory(report, NULL);
    if (frame_output_choose(sink, count, true, "", &output, NULL) != WICK_OK)
        return WICK_OK;
    for (int frame = output.first; frame < output.first + output.count; frame++) {
        const wick_status status = frame_path(sink, frame, path, report);
        if (status != WICK_OK)
            return status;
        plan_add(plan, ROLE_OUTPUT, path);
    }
    if (!sink.options.has_frame && output.count == count && !sink.no_clobber)
        add_stale_frames(plan, sink, count);
    return WICK_OK;
}

wick_status plan_sink(wick_plan *plan, wick_pattern pattern, wick_sink *sink, wick_report *report)
{
    char path[WICK_PATH_BYTES], json[WICK_PATH_BYTES] = "";
    wick_status status = wick_pattern_expand(pattern, path, report);
    if (status != WICK_OK)
        return status;
    if (plan->batch->writes_frames && wick_pattern_has_number(plan->batch->output)) {
        wick_pattern *numbered = arena_get(&plan->arena, 1, sizeof *numbered);
        sink->path = arena_format(&plan->arena, "%s", path);
        if (!numbered || !sink->path)
            return report_no_memory(report, NULL);
        *numbered = pattern;
        sink->numbered = numbered;
        status = frame_output_validate(*sink, report);
        return status == WICK_OK ? plan_numbered(plan, *sink, report) : status;
    }
    sink->path = plan_add(plan, ROLE_OUTPUT, path);
    status = frame_output_validate(*sink, report);
    if (status == WICK_OK && sink->options.sheet)
        status = sheet_json_path(path, json, report);
    if (status == WICK_OK && *json)
        plan_add(plan, ROLE_SIDECAR, json);
    return status;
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
