#include "maps/storage.h"

#include "base/report.h"
#include "job/finish.h"
#include "job/job.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"

const char *const storage_encoding_names[] = {"xyz", "xy", "ag", NULL};
const char *const storage_wrap_names[] = {"none", "x", "y", "xy", NULL};
const char *const wick_green_names[] = {"", "opengl", "directx", NULL};

const struct matrix storage_green_flip = {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}};

wick_status storage_validate(const wick_field *fields, const void *settings, wick_depth depth,
                             wick_report *report)
{
    if ((unsigned)depth > WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the depth is not a wick_depth");
    return wick_fields_validate(fields, settings, report);
}

bool storage_is_gray(wick_context *context, wick_view view)
{
    _Alignas(64) float planes[4][SPAN];
    float *const rgba[4] = {planes[0], planes[1], planes[2], planes[3]};
    for (int y = 0; y < view.height && !format_is_gray(view.format); y++)
        for (int x = 0; x < view.width; x += SPAN) {
            const int count = min_int(view.width - x, SPAN);
            KERNELS(context, pixel)->load(view.format, view_at(view, x, y), count, rgba);
            if (!KERNELS(context, channel)->is_gray(rgba, count))
                return false;
        }
    return true;
}

wick_status storage_refuse_color(const char *name, wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, name,
                        "is coloured, but one grey map is needed; add :r, :g, :b or :a to its name "
                        "for one channel, or :luma for its brightness");
}

wick_status storage_run(wick_context *context, wick_source from, wick_map map, wick_sink sink,
                        picture_function *run, void *data, wick_report *report)
{
    struct operation operation = {context, .sinks = {sink}, .run = run, .data = data};
    wick_status status = source_open_map(context, from, map, operation.sources, report);
    if (status == WICK_OK)
        status = operation_prepare(&operation, from, report);
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}

wick_status storage_deliver(wick_context *context, wick_image **image, wick_sink sink,
                            wick_report *report)
{
    if (sink.path || finish_is_needed(&sink.options))
        return wick_image_write(context, wick_image_view(*image), sink, report);
    const wick_status status = sink_validate(sink, report);
    if (status == WICK_OK) {
        *sink.image = *image;
        *image = NULL;
    }
    return status;
}

wick_status storage_validate_source(const struct source *source, wick_encoding encoding,
                                    wick_report *report)
{
    if (encoding != WICK_ENCODING_AG || format_has_alpha(source_info(source)->format))
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, source_name(source),
                        "has no alpha, where the ag encoding keeps X; try xyz or xy");
}

wick_status storage_refuse_class(enum map_class kind, const char *name, wick_report *report)
{
    const char *const is = class_description(kind);
    switch (kind) {
    case CLASS_SWIZZLED:
    case CLASS_TWO_CHANNEL:
        return report_fault(report, WICK_ERROR_DATA, name,
                            "is %s; convert it with `from` %s, or give `force` to take it as it is",
                            is, kind == CLASS_SWIZZLED ? "ag" : "xy");
    case CLASS_LIGHTENED:
    case CLASS_DARKENED:
        return report_fault(
            report, WICK_ERROR_DATA, name,
            "is %s; convert it with `undo_gamma` %s, or give `force` to take it as it is", is,
            kind == CLASS_LIGHTENED ? "lightened" : "darkened");
    default:
        return report_fault(report, WICK_ERROR_DATA, name,
                            "is %s, not a normal map; make one from it with wick normal, or give "
                            "`force` to take it as it is",
                            is);
    }
}
