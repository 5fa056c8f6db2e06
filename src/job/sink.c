#include "job/sink.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"

wick_sink wick_to_file(const char *path)
{
    return (wick_sink){.path = path};
}

wick_sink wick_to_image(wick_image **image)
{
    return (wick_sink){.image = image};
}

wick_status sink_validate(wick_sink sink, wick_report *report)
{
    static const char *const extensions[] = {".png", ".apng", NULL};
    if (!sink.path == !sink.image)
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "the sink needs either a path or an image");
    if ((unsigned)sink.compress > WICK_COMPRESS_SMALL)
        return report_fault(report, WICK_ERROR_USAGE, sink.path, "unknown level of compression");
    const char *extension = sink.path ? path_extension(sink.path) : "";
    if (extension[0] && text_find(extension, extensions) < 0 &&
        system_file_facts(sink.path).kind != FILE_SPECIAL)
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "cannot write %s files; images are written as PNG, so name it .png",
                            extension);
    return WICK_OK;
}

wick_status sink_open_output(wick_context *context, wick_sink sink, struct output **output,
                             wick_report *report)
{
    return output_open_sink(context, sink, OUTPUT_BINARY, output, report);
}

struct copy {
    wick_context *context;
    wick_view view;
    const struct color_index *index;
};

static wick_status copy_band(void *data, const struct band *band, wick_report *report)
{
    const struct copy *copy = data;
    const wick_view to = band->outputs[0];
    const wick_view from =
        wick_view_crop(copy->view, (wick_rect){0, band->top, to.width, to.height});
    if (!copy->index)
        view_copy(from, to);
    else if (!color_index_apply(copy->context, copy->index, from, to))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "a frame has a colour or an alpha that is not in the palette");
    return WICK_OK;
}

wick_status sink_copy(wick_context *context, wick_view view, struct destination destination,
                      wick_report *report)
{
    struct copy copy = {context, view, destination.writer ? destination.writer->index : NULL};
    const struct job job = {
        .outputs = {{.info = {view.width, view.height, copy.index ? WICK_GRAY8 : view.format}}},
        .output_count = 1,
        .compute = copy_band,
        .data = &copy};
    return runner_run(context, &job, &destination, report);
}

wick_status sink_validate_format(wick_format format, const char *path, wick_report *report)
{
    if (format == WICK_RGB_FLOAT)
        return report_fault(report, WICK_ERROR_USAGE, path,
                            "a PNG cannot hold vectors; wick_encode makes an image of them");
    return WICK_OK;
}

wick_status sink_write_png(wick_context *context, wick_view view, const struct image_info *info,
                           wick_compress compress, struct output *output, wick_report *report)
{
    wick_status status = sink_validate_format(view.format, output_path(output), report);
    if (status != WICK_OK || output_is_kept(output))
        return status;
    struct png_writer *writer = png_writer_create(context, output, compress);
    if (!writer)
        return report_no_memory(report, output_path(output));
    const struct image_info written = {view.width, view.height, view.format,
                                       info ? info->color : NULL};
    struct color_index index;
    const bool indexed = info && info->palette.count && color_index_suits(view.format) &&
                         color_index_of_picture(context, &index, info->palette, view);
    status = png_writer_begin(writer, &written, indexed ? &index : NULL, report);
    if (status == WICK_OK)
        status = sink_copy(context, view, (struct destination){.writer = writer}, report);
    if (status == WICK_OK)
        status = png_writer_end(writer, report);
    memory_free(context, writer);
    return status;
}

static wick_status copy_to_image(wick_context *context, wick_view view, wick_image **image,
                                 wick_report *report)
{
    const wick_status status =
        image_allocate(context, view.width, view.height, view.format, NULL, image, report);
    if (status == WICK_OK)
        view_copy(view, wick_image_view(*image));
    return status;
}

wick_status job_write_view(wick_context *context, wick_view view, const struct image_info *info,
                           wick_sink sink, wick_report *report)
{
    if (sink.image)
        *sink.image = NULL;
    wick_status status = sink_validate(sink, report);
    if (status == WICK_OK)
        status = view_validate(view, sink.path, report);
    if (status != WICK_OK)
        return status;
    if (sink.image)
        return copy_to_image(context, view, sink.image, report);
    struct output *output;
    status = sink_open_output(context, sink, &output, report);
    if (status == WICK_OK)
        status = sink_write_png(context, view, info, sink.compress, output, report);
    if (status == WICK_OK)
        status = output_commit(output, report);
    output_close(output);
    return status;
}

wick_status wick_image_write(wick_context *context, wick_view view, wick_sink sink,
                             wick_report *report)
{
    return job_write_view(context, view, NULL, sink, report);
}
