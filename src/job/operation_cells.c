#include "job/operation_cells.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "document/atlas_extrusion.h"
#include "job/source_state.h"

wick_status pass_run_picture(const struct operation_pass *pass, struct picture *picture,
                             wick_image **result, wick_report *report)
{
    *result = NULL;
    if (pass->sink >= 0)
        picture->sinks[pass->sink] = wick_to_image(result);
    return pass->run(pass->data, picture, report);
}

wick_status pass_run_views(const struct operation_pass *pass, const wick_view *views,
                           struct picture picture, wick_image **result, wick_report *report)
{
    struct source parts[SHEET_MAX_INPUTS];
    for (int i = 0; i < SHEET_MAX_INPUTS; i++) {
        if (!pass->operation->sources[i])
            continue;
        parts[i] = source_part(pass->operation->sources[i], views[i]);
        picture.sources[i] = &parts[i];
    }
    return pass_run_picture(pass, &picture, result, report);
}

struct cell_work {
    const struct operation_pass *pass;
    const wick_view *sheets;
    wick_view output;
    struct grid grid; /* of the output */
    bool resizes;
};

static bool is_divided(const struct atlas *atlas, wick_view sheet)
{
    return sheet.width == atlas->size.width && sheet.height == atlas->size.height;
}

static wick_status run_cell(const struct cell_work *work, const struct sheet_cell *cell,
                            wick_image **result, wick_report *report)
{
    wick_view views[SHEET_MAX_INPUTS];
    for (int i = 0; i < SHEET_MAX_INPUTS; i++) {
        const wick_rect corner = {0, 0, cell->window.width, cell->window.height};
        const wick_view whole = work->sheets[i];
        views[i] = cell->inputs[i].pixels
                       ? cell->inputs[i]
                       : wick_view_crop(whole, rect_intersect(corner, view_bounds(whole)));
    }
    return pass_run_views(work->pass, views, (struct picture){.cell = cell->index}, result, report);
}

static wick_status compute_cell(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct cell_work *work = data;
    wick_image *image;
    wick_status status = run_cell(work, cell, &image, report);
    const wick_view result = wick_image_view(image);
    const wick_view to = work->resizes
                             ? wick_view_crop(work->output, grid_cell(work->grid, cell->index))
                             : cell->output;
    if (image && (result.width != to.width || result.height != to.height))
        status =
            report_fault(report, WICK_ERROR_DATA, source_name(work->pass->operation->sources[0]),
                         "frame %d would change from %dx%d to %dx%d, and no longer fit its "
                         "place; give `sheet` and `columns` to lay the frames out anew",
                         cell->index, to.width, to.height, result.width, result.height);
    else if (image)
        view_copy(result, to);
    wick_image_free(image);
    return status;
}

/* Tries the first cell of a grid, to learn the size and format of them all. */
static wick_status create_grid(struct cell_work *work, const wick_view *divided, wick_image **sheet,
                               wick_report *report)
{
    const struct atlas *atlas = work->pass->operation->atlas;
    const wick_rect first = atlas->frames[0].place;
    struct sheet_cell trial = {.window = first};
    wick_image *image;
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        trial.inputs[i] = wick_view_crop(divided[i], first);
    const wick_status status = run_cell(work, &trial, &image, report);
    const wick_view cell = wick_image_view(image);
    wick_image_free(image);
    if (!image)
        return status;
    work->grid.cell = (wick_size){cell.width, cell.height};
    work->resizes = cell.width != first.width || cell.height != first.height;
    if (!work->resizes && atlas_has_gaps(atlas))
        return WICK_OK;
    const int64_t width =
        atlas->size.width + (int64_t)atlas->grid.columns * (cell.width - first.width);
    const int64_t height =
        atlas->size.height + (int64_t)atlas->grid.rows * (cell.height - first.height);
    if (size_validate(width, height, NULL, report) != WICK_OK)
        return WICK_ERROR_LIMIT;
    return wick_image_create(atlas->arena.context, (int)width, (int)height, cell.format, sheet,
                             report);
}

static wick_status extrude_new_grid(const struct cell_work *work, wick_report *report)
{
    const struct atlas *atlas = work->pass->operation->atlas;
    int width;
    if (!atlas_find_extrusion(atlas, work->sheets[0], &width))
        return report_no_memory(report, NULL);
    for (int i = 0; i < atlas->count; i++)
        extrude_edges(work->output, grid_cell(work->grid, i), width);
    return WICK_OK;
}

wick_status pass_run_cells(const struct operation_pass *pass, const wick_view *sheets,
                           wick_image **result, struct grid *grid, wick_report *report)
{
    const struct operation *operation = pass->operation;
    const struct atlas *atlas = operation->atlas;
    struct cell_work work = {pass, sheets, .grid = atlas->grid};
    struct sheet_job job = {atlas, .margin = operation->margin, compute_cell, &work};
    for (int i = 0; i < SHEET_MAX_INPUTS; i++)
        job.inputs[i] = is_divided(atlas, sheets[i]) ? sheets[i] : (wick_view){0};
    *result = NULL;
    if (pass->sink < 0)
        return sheet_run(operation->context, &job, report);
    wick_status status = atlas->json ? WICK_OK : create_grid(&work, job.inputs, result, report);
    if (status == WICK_OK && !*result)
        status =
            pass_run_views(pass, sheets, (struct picture){.is_background = true}, result, report);
    if (status != WICK_OK || !*result)
        return status;
    *grid = work.grid;
    work.output = wick_image_view(*result);
    if (!work.resizes)
        job.output = work.output;
    status = sheet_run(operation->context, &job, report);
    return status == WICK_OK && work.resizes ? extrude_new_grid(&work, report) : status;
}
