#include "job/sheet_job.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"

#include <string.h>

/* A frame's pixels on the sheet, as a walk in its upright order. */
struct walk {
    uint8_t *first;
    ptrdiff_t right, down;
};

static struct walk walk_of(wick_view view, bool rotated)
{
    const ptrdiff_t bytes = format_bytes(view.format);
    if (rotated)
        return (struct walk){view_at(view, view.width - 1, 0), view.stride, -bytes};
    return (struct walk){view.pixels, bytes, view.stride};
}

/* With a constant `bytes`, each pixel is one move. */
static inline void copy_line(uint8_t *to, ptrdiff_t to_step, const uint8_t *from,
                             ptrdiff_t from_step, int count, size_t bytes)
{
    for (int x = 0; x < count; x++)
        memcpy(to + x * to_step, from + x * from_step, bytes);
}

static void copy_pixels(struct walk from, struct walk to, wick_rect size, wick_format format)
{
    const int bytes = format_bytes(format);
    for (int y = 0; y < size.height; y++) {
        const uint8_t *source = from.first + y * from.down;
        uint8_t *target = to.first + y * to.down;
        if (from.right == bytes && to.right == bytes)
            memcpy(target, source, (size_t)size.width * (size_t)bytes);
        else if (bytes == 4)
            copy_line(target, to.right, source, from.right, size.width, 4);
        else
            copy_line(target, to.right, source, from.right, size.width, (size_t)bytes);
    }
}

static struct walk stored_pixels(const struct sheet_cell *cell, wick_view sheet)
{
    return walk_of(wick_view_crop(sheet, cell->frame->place), cell->frame->rotated);
}

static struct walk upright_pixels(const struct sheet_cell *cell, wick_view view)
{
    wick_rect stored = cell->frame->trimmed;
    stored.x -= cell->window.x;
    stored.y -= cell->window.y;
    return walk_of(wick_view_crop(view, stored), false);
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
    const wick_rect size = cell->frame->trimmed;
    bool has_memory = blank_view(context, cell->window, job->output.format, &cell->output);
    for (int i = 0; has_memory && i < SHEET_MAX_INPUTS; i++) {
        const wick_view sheet = job->inputs[i];
        if (!sheet.pixels)
            continue;
        has_memory = blank_view(context, cell->window, sheet.format, &cell->inputs[i]);
        if (has_memory)
            copy_pixels(stored_pixels(cell, sheet), upright_pixels(cell, cell->inputs[i]), size,
                        sheet.format);
    }
    const wick_status status =
        has_memory ? job->compute(job->data, cell, report) : report_no_memory(report, NULL);
    if (status == WICK_OK)
        copy_pixels(upright_pixels(cell, cell->output), stored_pixels(cell, job->output), size,
                    job->output.format);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        memory_free(context, cell->inputs[i].pixels);
    memory_free(context, cell->output.pixels);
    return status;
}

static wick_status compute_frame(wick_context *context, const struct sheet_job *job, int index,
                                 wick_report *report)
{
    const struct atlas_frame *frame = &job->atlas->frames[index];
    const wick_rect sprite = {0, 0, frame->sprite.width, frame->sprite.height};
    struct sheet_cell cell = {index, frame,
                              rect_intersect(rect_grow(frame->trimmed, job->margin), sprite)};
    if (frame->repeat || rect_empty(frame->place))
        return WICK_OK;
    if (frame->rotated || rect_area(cell.window) != rect_area(frame->trimmed))
        return compute_on_copies(context, job, &cell, report);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        cell.inputs[i] = wick_view_crop(job->inputs[i], frame->place);
    cell.output = wick_view_crop(job->output, frame->place);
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
    struct progress progress;
    struct failure *failures;
};

static void run_frame(void *data, int index, int slot)
{
    struct sheet_work *work = data;
    struct failure *failure = &work->failures[slot];
    if (failure->status != WICK_OK)
        return;
    failure->frame = index;
    failure->status = wick_context_cancelled(work->context)
                          ? WICK_CANCELLED
                          : compute_frame(work->context, work->job, index, &failure->report);
    progress_step(&work->progress);
}

wick_status sheet_run(wick_context *context, const struct sheet_job *job, wick_report *report)
{
    const int count = job->atlas->count, slots = parallel_slots(context, count);
    struct sheet_work work = {context, job};
    work.failures = memory_zeroed(context, (size_t)slots, sizeof *work.failures);
    if (!work.failures)
        return report_no_memory(report, NULL);
    progress_begin(&work.progress, context, (size_t)count);
    parallel_for(context, count, run_frame, &work);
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
