#include "job/sheet_job.h"

#include "base/context.h"
#include "base/first_failure.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "document/atlas_extrusion.h"
#include "kernel/pixels/turn.h"

#include <string.h>

enum {
    /* Enough that no thread is left waiting for long at the end. */
    RUNS_PER_SLOT = 32,
    SMALL_FRAME_BYTES = 64 << 10,
    CACHE_LINE = 64
};

/* For a sheet of polygons: copies just the pixels that the frame owns. */
static void copy_polygon(const struct atlas *atlas, const struct atlas_frame *frame,
                         wick_view sheet, wick_view upright, bool to_sheet)
{
    const wick_rect place = frame->place;
    const size_t bytes = (size_t)format_bytes(sheet.format);
    for (int y = 0; y < place.height; y++) {
        const int *owners = atlas->owners + (size_t)(place.y + y) * (size_t)sheet.width + place.x;
        for (int x = 0; x < place.width; x++) {
            uint8_t *stored = view_at(sheet, place.x + x, place.y + y);
            uint8_t *own =
                frame->rotated ? view_at(upright, y, place.width - 1 - x) : view_at(upright, x, y);
            if (owners[x] == frame->original + 1)
                memcpy(to_sheet ? stored : own, to_sheet ? own : stored, bytes);
        }
    }
}

/* Copies between the sheet and `view`, which shows `window` of the upright sprite. */
static void copy_frame(const struct atlas *atlas, const struct atlas_frame *frame, wick_view sheet,
                       wick_rect window, wick_view view, bool to_sheet)
{
    const wick_rect trimmed = frame->trimmed;
    const wick_view stored = wick_view_crop(sheet, frame->place);
    const wick_view upright =
        wick_view_crop(view, (wick_rect){trimmed.x - window.x, trimmed.y - window.y, trimmed.width,
                                         trimmed.height});
    const wick_view from = to_sheet ? upright : stored, to = to_sheet ? stored : upright;
    const struct orientation quarter_turn = {!to_sheet, to_sheet, .transpose = true};
    if (atlas->owners)
        copy_polygon(atlas, frame, sheet, upright, to_sheet);
    else if (frame->rotated)
        KERNELS(atlas->arena.context, turn)
            ->turn(from, quarter_turn, (struct swizzle){0}, 0, 0, to);
    else
        view_copy(from, to);
}

void sheet_copy_sprite(const struct atlas *atlas, int index, wick_view sheet, wick_view sprite)
{
    if (!rect_empty(atlas->frames[index].place))
        copy_frame(atlas, &atlas->frames[index], sheet, view_bounds(sprite), sprite, false);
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
    bool has_memory =
        !job->output.pixels || blank_view(context, cell->window, job->output.format, &cell->output);
    for (int i = 0; has_memory && i < SHEET_MAX_INPUTS; i++) {
        const wick_view sheet = job->inputs[i];
        if (!sheet.pixels)
            continue;
        has_memory = blank_view(context, cell->window, sheet.format, &cell->inputs[i]);
        if (has_memory)
            copy_frame(job->atlas, cell->frame, sheet, cell->window, cell->inputs[i], false);
    }
    const wick_status status =
        has_memory ? job->compute(job->data, cell, report) : report_no_memory(report, NULL);
    if (status == WICK_OK && job->output.pixels)
        copy_frame(job->atlas, cell->frame, job->output, cell->window, cell->output, true);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        memory_free(context, cell->inputs[i].pixels);
    memory_free(context, cell->output.pixels);
    return status;
}

/* A processor prefetches along rows, but a small frame's rows are too short for that. Unless this
 * is inlined, GCC takes it for a call with no effect. */
static inline __attribute__((always_inline)) void prefetch(wick_view view)
{
    const size_t bytes = view_row_bytes(view);
    if (!view.pixels || bytes * (size_t)view.height > SMALL_FRAME_BYTES)
        return;
    for (int y = 0; y < view.height; y++)
        for (size_t at = 0; at < bytes; at += CACHE_LINE)
            __builtin_prefetch(view_row(view, y) + bytes - 1 - at);
}

static wick_status compute_frame(wick_context *context, const struct sheet_job *job, int index,
                                 wick_report *report)
{
    const struct atlas_frame *frame = &job->atlas->frames[index];
    const wick_rect sprite = {0, 0, frame->sprite.width, frame->sprite.height};
    struct sheet_cell cell = {index, frame,
                              rect_intersect(rect_grow(frame->trimmed, job->margin), sprite)};
    if (wick_context_cancelled(context))
        return WICK_CANCELLED;
    if (frame->original != index || rect_empty(frame->place))
        return WICK_OK;
    if (frame->rotated || job->atlas->owners || rect_area(cell.window) != rect_area(frame->trimmed))
        return compute_on_copies(context, job, &cell, report);
    for (int i = 0; i < SHEET_MAX_INPUTS; i++) {
        cell.inputs[i] = wick_view_crop(job->inputs[i], frame->place);
        prefetch(cell.inputs[i]);
    }
    cell.output = wick_view_crop(job->output, frame->place);
    prefetch(cell.output);
    return job->compute(job->data, &cell, report);
}

struct sheet_work {
    wick_context *context;
    const struct sheet_job *job;
    int run_length;
    struct progress progress;
    struct first_failure failure;
};

/* Neighbouring frames share cache lines, so a thread takes a run of them. */
static void run_frames(void *data, int run, int slot)
{
    struct sheet_work *work = data;
    const int end = min_int((run + 1) * work->run_length, work->job->atlas->count);
    wick_report report = {0};
    (void)slot;
    for (int index = run * work->run_length;
         index < end && !first_failure_precedes(&work->failure, index); index++) {
        const wick_status status = compute_frame(work->context, work->job, index, &report);
        first_failure_note(&work->failure, index, status, &report);
        progress_step(&work->progress);
    }
}

/* Gives the output the extruded borders that the first input has. */
static wick_status extrude_frames(const struct sheet_job *job, wick_report *report)
{
    const struct atlas *atlas = job->atlas;
    int input = 0, width = 0;
    while (input < SHEET_MAX_INPUTS && !job->inputs[input].pixels)
        input++;
    if (input < SHEET_MAX_INPUTS && !atlas_find_extrusion(atlas, job->inputs[input], &width))
        return report_no_memory(report, NULL);
    for (int i = 0; width && i < atlas->count; i++)
        if (atlas->frames[i].original == i && !rect_empty(atlas->frames[i].place))
            extrude_edges(job->output, atlas->frames[i].place, width);
    return WICK_OK;
}

wick_status sheet_run(wick_context *context, const struct sheet_job *job, wick_report *report)
{
    const int count = job->atlas->count, slots = parallel_slots(context, count);
    struct sheet_work work = {context, job, count / (slots * RUNS_PER_SLOT) + 1,
                              .failure = FIRST_FAILURE_NONE};
    progress_begin(&work.progress, context, (size_t)count);
    parallel_for(context, divide_up(count, work.run_length), run_frames, &work);
    progress_end(&work.progress);
    const wick_status status = first_failure_finish(&work.failure, report);
    return status == WICK_OK && job->output.pixels ? extrude_frames(job, report) : status;
}
