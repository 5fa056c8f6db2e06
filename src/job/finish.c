#include "job/finish.h"

#include "base/bleed.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/pixel_color.h"
#include "kernel/pixels/pixel.h"

#include <string.h>

enum {
    ALPHA = 3,
    PIXELS_PER_TASK = 1 << 17,
    WIDEST_PIXEL = 8
};

const wick_field wick_output_fields[] = {
    WICK_FIELD(INTEGER, wick_output_options, scale, "enlarge each pixel to N by N", .min = 1,
               .max = WICK_MAX_SIDE, .optional = true),
    WICK_FIELD(CUSTOM, wick_output_options, background, "flatten onto this colour",
               .value_name = "COLOR", .parse = pixel_color_parse),
    WICK_FIELD(INTEGER, wick_output_options, bleed, "spread edge colour N pixels under alpha 0",
               .max = BLEED_MAX_DISTANCE),
    {0}};

wick_status finish_validate(const wick_output_options *options, const struct image_info *info,
                            const char *path, wick_report *report)
{
    const int64_t scale = finish_scale(options);
    const wick_status status = wick_fields_validate(wick_output_fields, options, report);
    if (status != WICK_OK)
        return status;
    if (finish_is_needed(options) && info->format == WICK_RGB_FLOAT)
        return report_misuse(report, "`scale`, `background` and `bleed` do not apply to vectors");
    return size_validate(info->width * scale, info->height * scale, path, report);
}

struct image_info finish_info(const wick_output_options *options, struct image_info info)
{
    const wick_color color = options->background;
    info.width *= finish_scale(options);
    info.height *= finish_scale(options);
    info.scale = max_int(info.scale, 1) * finish_scale(options);
    if (!format_has_alpha(info.format))
        return info;
    if (options->has_background) {
        const bool gray = format_is_gray(info.format) && color.r == color.g && color.g == color.b;
        /* A grey picture's colour profile does not suit colours. */
        if (gray != format_is_gray(info.format))
            info.color = NULL;
        info.format = format_of(gray ? 1 : 3, format_depth(info.format));
    }
    /* Both make pixels that the palette lacks. */
    if (options->has_background || options->bleed)
        info.palette = (wick_palette){0};
    return info;
}

/* Blends the stored values, as browsers and image editors do. */
static void flatten(wick_context *context, wick_color color, wick_view from, wick_view to)
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    const float behind[] = {(float)color.r, (float)color.g, (float)color.b};
    _Alignas(MAX_LANES * sizeof(float)) float planes[4][SPAN] = {0};
    kernels->load(from.format, from.pixels, from.width,
                  (float *const[]){planes[0], planes[1], planes[2], planes[ALPHA]});
    for (int i = 0; i < ALPHA; i++)
        for (int x = 0; x < SPAN; x++)
            planes[i][x] = behind[i] + (planes[i][x] - behind[i]) * planes[ALPHA][x];
    kernels->store(to.format, to.pixels, to.width,
                   (const float *const[]){planes[0], planes[1], planes[2], NULL});
}

/* Inlined with a constant `bytes`, each copy is a single move. */
static inline void repeat_pixels(const uint8_t *from, int count, size_t bytes, int scale,
                                 uint8_t *to)
{
    for (int x = 0; x < count; x++, from += bytes)
        for (int copy = 0; copy < scale; copy++, to += bytes)
            memcpy(to, from, bytes);
}

/* `from` is one row, and `to` is `scale` times as wide and high. */
static void enlarge(wick_view from, int scale, wick_view to)
{
    const size_t bytes = (size_t)format_bytes(from.format);
    if (scale == 1)
        memcpy(to.pixels, from.pixels, view_row_bytes(to));
    else if (bytes == 4)
        repeat_pixels(from.pixels, from.width, 4, scale, to.pixels);
    else if (bytes == 3)
        repeat_pixels(from.pixels, from.width, 3, scale, to.pixels);
    else
        repeat_pixels(from.pixels, from.width, bytes, scale, to.pixels);
    for (int y = 1; y < scale; y++)
        memcpy(view_row(to, y), to.pixels, view_row_bytes(to));
}

static wick_rect scaled(wick_rect rect, int scale)
{
    return (wick_rect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

struct finishing {
    wick_context *context;
    const wick_output_options *options;
    wick_view from, to;
    int rows_per_task;
};

static void finish_rows(void *data, int task, int slot)
{
    const struct finishing *work = data;
    const int scale = finish_scale(work->options);
    const int end = min_int((task + 1) * work->rows_per_task, work->from.height);
    uint8_t flat[SPAN * WIDEST_PIXEL];
    (void)slot;
    for (int y = task * work->rows_per_task; y < end; y++)
        for (int x = 0; x < work->from.width; x += SPAN) {
            const wick_rect part = {x, y, min_int(work->from.width - x, SPAN), 1};
            wick_view span = wick_view_crop(work->from, part);
            if (span.format != work->to.format) {
                const wick_view flattened = view_packed(flat, span.width, 1, work->to.format);
                flatten(work->context, work->options->background, span, flattened);
                span = flattened;
            }
            enlarge(span, scale, wick_view_crop(work->to, scaled(part, scale)));
        }
}

wick_rect finish_apply(wick_context *context, const wick_output_options *options, wick_view from,
                       wick_rect changed, wick_view to)
{
    if (rect_empty(changed))
        return changed;
    if (options->bleed)
        changed = view_bounds(from);
    const int scale = finish_scale(options);
    const wick_rect result = scaled(changed, scale);
    struct finishing work = {context, options, wick_view_crop(from, changed),
                             wick_view_crop(to, result),
                             PIXELS_PER_TASK / result.width / scale + 1};
    parallel_for(context, divide_up(changed.height, work.rows_per_task), finish_rows, &work);
    if (options->bleed)
        bleed_edges(context, to, options->bleed);
    return result;
}
