#include "codec/image.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"

struct wick_image {
    wick_context *context;
    wick_view view;
};

wick_status image_allocate(wick_context *context, int width, int height, wick_format format,
                           const char *name, wick_image **image, wick_report *report)
{
    *image = NULL;
    if (!format_is_known(format))
        return report_fault(report, WICK_ERROR_USAGE, name, "unknown pixel format");
    const wick_status status = size_validate(width, height, name, report);
    if (status != WICK_OK)
        return status;
    void *pixels =
        memory_get(context, (size_t)width * (size_t)height, (size_t)format_bytes(format));
    *image = pixels ? memory_get(context, 1, sizeof **image) : NULL;
    if (!*image) {
        memory_free(context, pixels);
        return report_no_memory(report, name);
    }
    **image = (wick_image){context, view_packed(pixels, width, height, format)};
    return WICK_OK;
}

wick_status wick_image_create(wick_context *context, int width, int height, wick_format format,
                              wick_image **image, wick_report *report)
{
    const wick_status status = image_allocate(context, width, height, format, NULL, image, report);
    if (status == WICK_OK)
        view_clear((*image)->view);
    return status;
}

wick_view wick_image_view(const wick_image *image)
{
    return image ? image->view : (wick_view){0};
}

void wick_image_free(wick_image *image)
{
    if (!image)
        return;
    memory_free(image->context, image->view.pixels);
    memory_free(image->context, image);
}

void view_convert(wick_context *context, wick_view from, wick_view to)
{
    if (from.format == to.format) {
        view_copy(from, to);
        return;
    }
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    float samples[4][SPAN];
    float *const planes[4] = {samples[0], samples[1], samples[2], samples[3]};
    for (int y = 0; y < from.height; y++) {
        for (int x = 0; x < from.width; x += SPAN) {
            const int count = min_int(SPAN, from.width - x);
            kernels->load(from.format, view_at(from, x, y), count, planes);
            kernels->store(to.format, view_at(to, x, y), count, (const float *const *)planes);
        }
    }
}
