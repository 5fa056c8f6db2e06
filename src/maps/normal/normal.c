/* wick_normal. */
#include "base/report.h"
#include "codec/image.h"
#include "job/operation.h"
#include "maps/normal/bevel.h"
#include "maps/normal/layers.h"
#include "maps/normal/surface.h"
#include "maps/storage.h"

/* The sources. The last two are those layers of the first, where it has them. */
enum {
    ART,
    PAINTED_HEIGHT,
    PAINTED_NORMAL,
    SOURCE_COUNT
};

struct request {
    wick_context *context;
    const wick_normal_options *options;
    struct source *source;
    struct job_output output;
};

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

static wick_status run_on_painted_height(struct request request,
                                         const wick_view views[SOURCE_COUNT], wick_report *report)
{
    const wick_view art = views[ART];
    wick_image *heights = NULL;
    struct source *source = NULL;
    wick_status status = image_allocate(request.context, art.width, art.height, art.format,
                                        source_name(request.source), &heights, report);
    if (status == WICK_OK) {
        layer_to_heights(request.context, views[PAINTED_HEIGHT], art, wick_image_view(heights));
        status =
            source_open(request.context, wick_from_view(wick_image_view(heights)), &source, report);
    }
    request.source = source;
    if (status == WICK_OK)
        status = run_picture(&request, report);
    source_close(source);
    wick_image_free(heights);
    return status;
}

/* Painted heights stand in for the art's, and painted normals go over those that are made. */
static wick_status run_with_layers(struct request request, const struct picture *picture,
                                   wick_report *report)
{
    wick_view views[SOURCE_COUNT];
    wick_image *normals = NULL;
    wick_status status = sources_read_whole(picture->sources, SOURCE_COUNT, views, report);
    request.output.sink = wick_to_image(&normals);
    if (status == WICK_OK)
        status = views[PAINTED_HEIGHT].pixels ? run_on_painted_height(request, views, report)
                                              : run_picture(&request, report);
    if (status == WICK_OK && views[PAINTED_NORMAL].pixels)
        layer_over_normals(request.context, views[PAINTED_NORMAL], request.options->flip_green,
                           wick_image_view(normals));
    if (status == WICK_OK)
        status = storage_deliver(request.context, &normals, picture->sinks[0], report);
    wick_image_free(normals);
    return status;
}

static wick_status make_normals(void *data, const struct picture *picture, wick_report *report)
{
    struct request request = *(const struct request *)data;
    wick_normal_options options = *request.options;
    if (picture->is_background)
        options.relief = (wick_relief){.channel = options.relief.channel};
    request.options = &options;
    request.source = picture->sources[ART];
    const struct image_info *info = source_info(request.source);
    const bool copies_alpha =
        format_has_alpha(info->format) && options.relief.channel != WICK_CHANNEL_ALPHA;
    const wick_format format = format_of(copies_alpha ? 4 : 3, storage_depth(options.depth, 8));
    request.output = (struct job_output){{info->width, info->height, format}, picture->sinks[0]};
    return picture->sources[PAINTED_HEIGHT] || picture->sources[PAINTED_NORMAL]
               ? run_with_layers(request, picture, report)
               : run_picture(&request, report);
}

/* The padding that a trimmed frame needs to come out as the untrimmed sprite would. Otherwise, what
 * is transparent and what is past an edge are alike. */
static int margin_for(const wick_relief *relief, wick_format format)
{
    const bool border_counts = relief->automatic || relief->wrap != WICK_WRAP_NONE ||
                               relief->channel == WICK_CHANNEL_ALPHA;
    return border_counts && format_has_alpha(format) ? relief_reach(relief) + BEVEL_GAP : 0;
}

static wick_status open_sources(wick_context *context, wick_source from, struct source **sources,
                                wick_report *report)
{
    wick_status status = source_open_map(context, from, WICK_MAP_COLOR, &sources[ART], report);
    if (status == WICK_OK && source_has_map(sources[ART], WICK_MAP_HEIGHT))
        status =
            source_open_beside(sources[ART], WICK_MAP_HEIGHT, &sources[PAINTED_HEIGHT], report);
    if (status == WICK_OK && source_has_map(sources[ART], WICK_MAP_NORMAL))
        status =
            source_open_beside(sources[ART], WICK_MAP_NORMAL, &sources[PAINTED_NORMAL], report);
    return status;
}

wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report)
{
    const wick_normal_options defaults = wick_normal_defaults();
    options = options ? options : &defaults;
    struct operation operation = {context, .sinks = {normal}, .run = make_normals,
                                  .data = &(struct request){context, options}};
    storage_clear_sink(normal);
    if ((unsigned)options->depth > WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "depth is not one of wick_depth");
    if (atlas_wanted(&options->sheet))
        height.sheet = options->sheet;
    wick_status status = open_sources(context, height, operation.sources, report);
    if (status == WICK_OK)
        status = relief_validate(&options->relief, source_info(operation.sources[ART])->format,
                                 source_name(operation.sources[ART]), report);
    if (status == WICK_OK) {
        operation.margin =
            margin_for(&options->relief, source_info(operation.sources[ART])->format);
        status = operation_prepare(&operation, height, report);
    }
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}
