/* wick_normal: one picture band by band, or a sheet frame by frame. */
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "codec/image.h"
#include "job/job.h"
#include "job/sheet_job.h"
#include "maps/normal/bevel.h"
#include "maps/normal/surface.h"
#include "maps/storage.h"

struct request {
    wick_context *context;
    const wick_normal_options *options;
    struct source *source;
    struct job_output output;
};

/* ---- One picture ---- */

struct picture_work {
    struct surface surface;
    bool green_down;
};

static wick_status compute_band(void *data, const struct band *band, wick_report *report)
{
    const struct picture_work *work = data;
    struct surface surface = work->surface;
    (void)report;
    if (band->inputs[0].pixels) {
        surface.map.rows = band->inputs[0];
        surface.map.top = band->inputs_top;
    }
    surface_write_rows(&surface,
                       (struct normal_rows){band->outputs[0], band->top, work->green_down},
                       band->scratch);
    return WICK_OK;
}

static wick_status run_picture(const struct request *request, wick_report *report)
{
    const wick_relief *relief = &request->options->relief;
    const struct image_info *info = source_info(request->source);
    const bool streams = relief_streams(relief);
    wick_view picture = view_packed(NULL, info->width, info->height, info->format);
    wick_status status =
        streams ? WICK_OK : sources_read_whole(&request->source, 1, &picture, report);
    if (status != WICK_OK)
        return status;

    struct picture_work work = {.green_down = request->options->flip_green};
    if (surface_init(&work.surface, request->context, picture, relief, false)) {
        if (!streams)
            surface_update(&work.surface, view_bounds(picture));
        const struct job job = {.sources = {streams ? request->source : NULL},
                                .rows_around = streams ? relief_reach(relief) + BEVEL_GAP : 0,
                                .outputs = {request->output},
                                .output_count = 1,
                                .compute = compute_band,
                                .data = &work,
                                .scratch_bytes = surface_scratch_bytes(&work.surface)};
        status = job_run(request->context, &job, report);
        if (status == WICK_OK && relief->bevel != 0 && !relief->automatic && !work.surface.rounded)
            report_warning(report, WICK_REASON_OTHER, source_name(request->source),
                           "is opaque and tiles both ways, so it has no edge for `bevel` to round; "
                           "leave out `wrap` to bevel its border");
    } else {
        status = report_no_memory(report, source_name(request->source));
    }
    surface_release(&work.surface);
    return status;
}

/* ---- A sheet ---- */

/* Frames mostly have one size, so each slot keeps its surface until that changes. */
struct sheet_work {
    const struct request *request;
    const wick_relief *relief;
    struct surface *surfaces;
};

static wick_status compute_cell(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct sheet_work *work = data;
    const struct request *request = work->request;
    const wick_view picture = cell->inputs[0];
    struct surface *surface = &work->surfaces[cell->slot];
    if (surface->map.rows.width != picture.width || surface->map.height != picture.height) {
        surface_release(surface);
        if (!surface_init(surface, request->context, picture, work->relief, false))
            return report_no_memory(report, source_name(request->source));
    }
    surface->map.rows = picture;
    surface_update(surface, view_bounds(picture));
    surface_write(surface, (struct normal_rows){cell->output, 0, request->options->flip_green});
    return WICK_OK;
}

/* What no frame covers is flat, under its own alpha. */
static wick_status flatten(const struct request *request, wick_view input, wick_view output,
                           wick_report *report)
{
    const wick_relief no_relief = {.channel = request->options->relief.channel};
    struct surface surface = {0};
    const wick_status status =
        compute_cell(&(struct sheet_work){request, &no_relief, &surface},
                     &(struct sheet_cell){.inputs = {input}, .output = output}, report);
    surface_release(&surface);
    return status;
}

/* The padding that a trimmed frame needs to come out as the untrimmed sprite would. Otherwise, what
 * is transparent and what is past an edge are alike. */
static int margin_for(const wick_relief *relief, wick_format format)
{
    const bool border_counts = relief->automatic || relief->wrap != WICK_WRAP_NONE ||
                               relief->channel == WICK_CHANNEL_ALPHA;
    return border_counts && format_has_alpha(format) ? relief_reach(relief) + BEVEL_GAP : 0;
}

static wick_status compute_sheet(const struct request *request, const struct atlas *atlas,
                                 wick_view input, wick_view output, wick_report *report)
{
    const wick_relief *relief = &request->options->relief;
    const int slots = parallel_slots(request->context, atlas->count);
    struct sheet_work work = {
        request, relief, memory_zeroed(request->context, (size_t)slots, sizeof *work.surfaces)};
    if (!work.surfaces)
        return report_no_memory(report, source_name(request->source));
    const struct sheet_job job = {atlas,        {input}, output, margin_for(relief, input.format),
                                  compute_cell, &work};
    const wick_status status = sheet_run(request->context, &job, report);
    for (int slot = 0; slot < slots; slot++)
        surface_release(&work.surfaces[slot]);
    memory_free(request->context, work.surfaces);
    return status;
}

static wick_status run_sheet(const struct request *request, wick_report *report)
{
    const struct image_info *info = &request->output.info;
    const wick_sink sink = request->output.sink;
    struct atlas *atlas = NULL;
    wick_image *image = NULL;
    wick_view input = {0};
    wick_status status = atlas_load(request->context, &request->options->sheet,
                                    (wick_size){info->width, info->height},
                                    source_name(request->source), &atlas, report);
    if (status == WICK_OK)
        status = sources_read_whole(&request->source, 1, &input, report);
    if (status == WICK_OK)
        status = image_allocate(request->context, info->width, info->height, info->format, NULL,
                                &image, report);
    if (status == WICK_OK && atlas_has_gaps(atlas))
        status = flatten(request, input, wick_image_view(image), report);
    if (status == WICK_OK)
        status = compute_sheet(request, atlas, input, wick_image_view(image), report);
    if (status == WICK_OK)
        status = storage_deliver(request->context, &image, sink, report);
    wick_image_free(image);
    atlas_free(atlas);
    return status;
}

wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report)
{
    const wick_normal_options defaults = wick_normal_defaults();
    struct request request = {context, options ? options : &defaults};
    const wick_relief *relief = &request.options->relief;
    storage_clear_sink(normal);
    if ((unsigned)request.options->depth > WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "depth is not one of wick_depth");
    wick_status status = source_open(context, height, &request.source, report);
    if (status != WICK_OK)
        return status;
    const struct image_info *info = source_info(request.source);
    const bool copies_alpha =
        format_has_alpha(info->format) && relief->channel != WICK_CHANNEL_ALPHA;
    const int depth = storage_depth(request.options->depth, 8);
    request.output = (struct job_output){
        {info->width, info->height, format_of(copies_alpha ? 4 : 3, depth)}, normal};
    status = relief_validate(relief, info->format, source_name(request.source), report);
    if (status == WICK_OK)
        status = atlas_wanted(&request.options->sheet) ? run_sheet(&request, report)
                                                       : run_picture(&request, report);
    source_close(request.source);
    return status;
}
