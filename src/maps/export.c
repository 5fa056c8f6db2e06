/* wick_export: reading and writing, with nothing in between. */
#include "base/view.h"
#include "codec/image.h"
#include "job/operation.h"
#include "maps/storage.h"

const wick_field wick_export_fields[] = {
    WICK_FIELD(NUMBER, wick_export_options, fps,
               "frames a second, in place of the input's durations", .min = 0, .max = 1000),
    {0}};

wick_export_options wick_export_defaults(void)
{
    return (wick_export_options){0};
}

struct export
{
    wick_context *context;
    wick_depth depth;
};

static wick_status copy_band(void *data, const struct band *band, wick_report *report)
{
    const struct export *export = data;
    (void)report;
    view_convert(export->context, band->inputs[0], band->outputs[0]);
    return WICK_OK;
}

static wick_status copy_picture(void *data, const struct picture *picture, wick_report *report)
{
    const struct export *export = data;
    const struct image_info *info = source_info(picture->sources[0]);
    const wick_format format = format_of(format_channels(info->format),
                                         storage_depth(export->depth, format_depth(info->format)));
    const struct job job = {
        .sources = {picture->sources[0]},
        .outputs = {{{info->width, info->height, format, info->color}, picture->sinks[0]}},
        .output_count = 1,
        .compute = copy_band,
        .data = data};
    return job_run(export->context, &job, report);
}

wick_status wick_export(wick_context *context, wick_source image,
                        const wick_export_options *options, wick_sink sink, wick_report *report)
{
    const wick_export_options defaults = wick_export_defaults();
    options = options ? options : &defaults;
    struct operation operation = {context,
                                  .sinks = {sink},
                                  .run = copy_picture,
                                  .data = &(struct export){context, options->depth},
                                  .cells_are_frames = true,
                                  .fps = options->fps > 0 ? options->fps : 10};
    storage_clear_sink(sink);
    wick_status status = storage_validate(wick_export_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open_map(context, image, EVERY_LAYER, operation.sources, report);
    if (status == WICK_OK) {
        operation.color = source_info(operation.sources[0])->color;
        status = operation_prepare(&operation, image, report);
    }
    if (status == WICK_OK)
        operation.timeline.slice_count = source_timeline(operation.sources[0])->slice_count;
    if (options->fps > 0)
        operation.timeline.durations = NULL;
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}
