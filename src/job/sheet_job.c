#include "job/sheet_job.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "kernel/pixels/turn.h"

enum {
    /* Enough that no thread is left waiting for long at the end. */
    RUNS_A_SLOT = 32,
    SMALL_FRAME_BYTES = 64 << 10,
    CACHE_LINE = 64
};

/* The part of one of a cell's views that the sheet stores. */
static wick_view stored_part(const struct sheet_cell *cell, wick_view view)
{
    wick_rect stored = cell->frame->trimmed;
    stored.x -= cell->window.x;
    stored.y -= cell->window.y;
    return wick_view_crop(view, stored);
}

static void copy_frame(wick_context *context, const struct atlas_frame *frame,
                       struct orientation if_rotated, wick_view from, wick_view to)
{
    if (frame->rotated)
        KERNELS(context, turn)->turn(from, if_rotated, (struct swizzle){0}, 0, 0, to);
    else
        view_copy(from, to);
}

static bool blank_view(wick_context *context, wick_rect size, wick_format format, wick_view *view)
{
    void *pixels = memory_zeroed(context, rect_area(size), (size_t)format_bytes(format));
    *view = view_packed(pixels, size.width, size.height, format);
    return pixels != NULL;
}

static wick_status compute_on_copies(wick_context *context, const struct sheet_job *job,
                                     struct sheet_cell *cell, wick_report *report)
{
    const struct orientation anticlockwise = {.reverse_columns = true, .transpose = true};
    const struct orientation clockwise = {.reverse_rows = true, .transpose = true};
    const struct atlas_frame *frame = cell->frame;
    bool has_memory = blank_view(context, cell->window, job->output.format, &cell->output);
    for (int i = 0; has_memory && i < SHEET_MAX_INPUTS; i++) {
        const wick_view sheet = job->inputs[i];
        if (!sheet.pixels)
            continue;
        has_memory = blank_view(context, cell->window, sheet.format, &cell->inputs[i]);
        if (has_memory)
            copy_frame(context, frame, anticlockwise, wick_view_crop(sheet, frame->place),
                       stored_part(cell, cell->inputs[i]));
    }
    const wick_status status =
        has_memory ? job->compute(job->data, cell, report) : report_no_memory(report, NULL);
    if (status == WICK_OK)
        copy_frame(context, frame, clockwise, stored_part(cell, cell->output),
                   wick_view_crop(job->output, frame->place));
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        memory_free(context, cell->inputs[i].pixels);
    memory_free(context, cell->output.pixels);
    return status;
}

/* A processor fetches ahead along rows, but a small frame's are too short for that. Unless it is
 * inlined, GCC takes this for a call with no effect. */
static inline __attribute__((always_inline)) void fetch_ahead(wick_view view)
{
    const size_t bytes = view_row_bytes(view);
    if (!view.pixels || bytes * (size_t)view.height > SMALL_FRAME_BYTES)
        return;
    for (int y = 0; y < view.height; y++)
        for (size_t at = 0; at < bytes; at += CACHE_LINE)
            __builtin_prefetch(view_row(view, y) + bytes - 1 - at);
}

static wick_status compute_frame(wick_context *context, const struct sheet_job *job, int index,
                                 int slot, wick_report *report)
{
    const struct atlas_frame *frame = &job->atlas->frames[index];
    const wick_rect sprite = {0, 0, frame->sprite.width, frame->sprite.height};
    struct sheet_cell cell = {
        index, frame, rect_intersect(rect_grow(frame->trimmed, job->margin), sprite), .slot = slot};
    if (frame->repeat || rect_empty(frame->place))
        return WICK_OK;
    if (frame->rotated || rect_area(cell.window) != rect_area(frame->trimmed))
        return compute_on_copies(context, job, &cell, report);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        cell.inputs[i] = wick_view_crop(job->inputs[i], frame->place);
    cell.output = wick_view_crop(job->output, frame->place);
    fetch_ahead(cell.output);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        fetch_ahead(cell.inputs[i]);
    return job->compute(job->data, &cell, report);
}

/* A slot stops at its first failure. */
struct failure {
    int frame;
    wick_status status;
    wick_report report;
};

struct sheet_work {
    wick_context *context;
    const struct sheet_job *job;
    int run_length;
    struct progress progress;
    struct failure *failures;
};

/* Neighbouring frames share cache lines, so a thread takes a run of them. */
static void run_frames(void *data, int run, int slot)
{
    struct sheet_work *work = data;
    struct failure *failure = &work->failures[slot];
    const int end = min_int((run + 1) * work->run_length, work->job->atlas->count);
    for (int index = run * work->run_length; index < end && failure->status == WICK_OK; index++) {
        const wick_status status =
            wick_context_cancelled(work->context)
                ? WICK_CANCELLED
                : compute_frame(work->context, work->job, index, slot, &failure->report);
        if (status != WICK_OK) {
            failure->frame = index;
            failure->status = status;
        }
        progress_step(&work->progress);
    }
}

wick_status sheet_run(wick_context *context, const struct sheet_job *job, wick_report *report)
{
    const int count = job->atlas->count, slots = parallel_slots(context, count);
    struct sheet_work work = {context, job, count / (slots * RUNS_A_SLOT) + 1};
    work.failures = memory_zeroed(context, (size_t)slots, sizeof *work.failures);
    if (!work.failures)
        return report_no_memory(report, NULL);
    progress_begin(&work.progress, context, (size_t)count);
    parallel_for(context, divide_up(count, work.run_length), run_frames, &work);
    progress_end(&work.progress);

    struct failure *first = NULL;
    for (struct failure *failure = work.failures; failure < work.failures + slots; failure++)
        if (failure->status != WICK_OK && (!first || failure->frame < first->frame))
            first = failure;
    const wick_status status = first ? first->status : WICK_OK;
    if (first)
        report_move(report, &first->report);
    for (int slot = 0; slot < slots; slot++)
        wick_report_clear(&work.failures[slot].report);
    memory_free(context, work.failures);
    return status;
}
