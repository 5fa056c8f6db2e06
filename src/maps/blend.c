/* Laying one normal map over another. */
#include "base/rect.h"
#include "base/report.h"
#include "job/operation.h"
#include "maps/normal_stats.h"
#include "maps/storage.h"

#include <string.h>

enum {
    BASE,
    DETAIL
};

const wick_field wick_blend_fields[] = {
    WICK_FIELD(NUMBER, wick_blend_options, strength, "multiply the detail's slopes",
               .value_name = "S", .max = 1e5),
    WICK_FIELD(FLAG, wick_blend_options, force,
               "blend images that do not look like matching normal maps"),
    {0}};

wick_blend_options wick_blend_defaults(void)
{
    return (wick_blend_options){.strength = 1};
}

struct blending {
    wick_context *context;
    const struct vectors_kernels *kernels;
    float strength;
    wick_view maps[2];
    struct vector_storage stored[2], result;
};

/* `count` pixels of a row that repeats, from column `x` on. They are copied to `spare` if they are
 * not in one piece. */
static const uint8_t *repeated_pixels(wick_view view, int x, int y, int count, uint8_t *spare)
{
    const size_t bytes = (size_t)format_bytes(view.format);
    const int start = x % view.width, tail = view.width - start;
    if (count <= tail)
        return view_at(view, start, y);
    int filled = min_int(view.width, count);
    memcpy(spare, view_at(view, start, y), (size_t)tail * bytes);
    memcpy(spare + (size_t)tail * bytes, view_row(view, y), (size_t)(filled - tail) * bytes);
    for (; filled < count; filled *= 2)
        memcpy(spare + (size_t)filled * bytes, spare,
               (size_t)min_int(filled, count - filled) * bytes);
    return spare;
}

static void load_unit(const struct vectors_kernels *kernels, struct vector_storage storage,
                      const uint8_t *pixels, int count, float strength, struct vector_span *span)
{
    kernels->load(storage, pixels, count, span);
    kernels->steepen(span, count, strength, storage_no_slope(storage.format));
}

static wick_status blend_band(void *data, const struct band *band, wick_report *report)
{
    const struct blending *blending = data;
    const struct vectors_kernels *kernels = blending->kernels;
    const wick_view detail = blending->maps[DETAIL], blended = band->outputs[0];
    struct vector_span below, above;
    uint8_t spare[SPAN * 8];
    (void)report;
    for (int y = band->top; y < band->top + blended.height; y++)
        for (int x = 0; x < blended.width; x += SPAN) {
            const int count = min_int(blended.width - x, SPAN);
            load_unit(kernels, blending->stored[BASE], view_at(blending->maps[BASE], x, y), count,
                      1, &below);
            load_unit(kernels, blending->stored[DETAIL],
                      repeated_pixels(detail, x, y % detail.height, count, spare), count,
                      blending->strength, &above);
            kernels->reorient(&below, &above, count);
            kernels->store(blending->result, view_at(blended, x, y - band->top), count, &below);
        }
    return WICK_OK;
}

static wick_status accept_maps(struct source *const sources[2],
                               const struct classification classified[2], wick_report *report)
{
    for (int map = BASE; map <= DETAIL; map++)
        if (!classified[map].could_be[WICK_ENCODING_XYZ] && !classified[map].blue_is_data)
            return storage_refuse_class(classified[map].kind, source_name(sources[map]), report);
    const wick_green base = classified[BASE].green, detail = classified[DETAIL].green;
    if (!base || !detail || base == detail)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, source_name(sources[DETAIL]),
                        "its green is %s but that of %s is %s; convert it with `to_green` %s to "
                        "make it match, or give `force` to blend it anyway",
                        wick_green_names[detail], source_name(sources[BASE]),
                        wick_green_names[base], wick_green_names[base]);
}

/* Reads both maps, and learns how each stores its vectors. */
static wick_status read_maps(wick_context *context, struct source *const sources[2], bool force,
                             struct blending *blending, wick_report *report)
{
    const wick_status status = sources_read_whole(sources, 2, blending->maps, report);
    if (status != WICK_OK)
        return status;
    struct classification classified[2];
    for (int map = BASE; map <= DETAIL; map++) {
        classified[map] = classify_view(context, blending->maps[map], STATS_QUICK);
        blending->stored[map] = storage_of_normals(blending->maps[map].format, &classified[map]);
    }
    return force ? WICK_OK : accept_maps(sources, classified, report);
}

static wick_status blend_picture(void *data, const struct picture *picture, wick_report *report)
{
    struct blending blending = *(const struct blending *)data;
    const wick_status status = sources_read_whole(picture->sources, 2, blending.maps, report);
    const wick_view base = blending.maps[BASE];
    if (picture->is_background)
        blending.strength = 0;
    const struct job job = {
        .outputs = {{{base.width, base.height, blending.result.format}, picture->sinks[0]}},
        .output_count = 1,
        .compute = blend_band,
        .data = &blending};
    return status == WICK_OK ? job_run(blending.context, &job, report) : status;
}

/* The first frame shows what kind of maps they are. */
static wick_status blend_sources(struct operation *operation, const wick_blend_options *options,
                                 wick_report *report)
{
    wick_context *context = operation->context;
    struct source *const *sources = operation->sources;
    const struct image_info *base = source_info(sources[BASE]);
    const struct image_info *detail = source_info(sources[DETAIL]);
    if (detail->width > base->width || detail->height > base->height)
        return report_fault(report, WICK_ERROR_DATA, source_name(sources[DETAIL]),
                            "is %dx%d but the base, %s, is only %dx%d; swap them, or convert the "
                            "detail with `resize` to shrink it",
                            detail->width, detail->height, source_name(sources[BASE]), base->width,
                            base->height);
    struct blending blending = {context, KERNELS(context, vectors), (float)options->strength};
    const wick_status status = read_maps(context, sources, options->force, &blending, report);
    if (status != WICK_OK)
        return status;
    const int deepest = max_int(format_depth(base->format), format_depth(detail->format));
    blending.result.data_in_blue = blending.stored[BASE].data_in_blue;
    blending.result.format =
        format_of(3 + format_has_alpha(base->format), storage_depth(options->depth, deepest));
    operation->data = &blending;
    return operation_run(operation, report);
}

wick_status wick_blend(wick_context *context, wick_source base, wick_source detail,
                       const wick_blend_options *options, wick_sink blended, wick_report *report)
{
    const wick_blend_options defaults = wick_blend_defaults();
    options = options ? options : &defaults;
    struct operation operation = {context, .sinks = {blended}, .run = blend_picture};
    detail.sheet = (wick_sheet_options){0};
    storage_clear_sink(blended);
    wick_status status = storage_validate(wick_blend_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open_map(context, base, WICK_MAP_NORMAL, &operation.sources[BASE], report);
    if (status == WICK_OK)
        status =
            source_open_map(context, detail, WICK_MAP_NORMAL, &operation.sources[DETAIL], report);
    if (status == WICK_OK)
        status = operation_prepare(&operation, base, report);
    if (status == WICK_OK)
        status = blend_sources(&operation, options, report);
    operation_close(&operation);
    return status;
}
