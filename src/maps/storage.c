#include "maps/storage.h"

#include "base/report.h"
#include "job/job.h"

const char *const storage_encoding_names[] = {"xyz", "xy", "ag", NULL};
const char *const wick_green_names[] = {"", "opengl", "directx", NULL};

const struct matrix storage_green_flip = {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}};

wick_status storage_validate(const wick_field *fields, const void *settings, wick_depth depth,
                             wick_report *report)
{
    if ((unsigned)depth > WICK_DEPTH_16)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the depth is not a wick_depth");
    return wick_fields_validate(fields, settings, report);
}

wick_status storage_deliver(wick_context *context, wick_image **image, wick_sink sink,
                            wick_report *report)
{
    if (sink.path)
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
