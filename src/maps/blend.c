/* Laying one normal map over another. */
#include "base/rect.h"
#include "base/report.h"
#include "job/job.h"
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
    const struct vectors_kernels *kernels;
    float strength;
    wick_view short_detail; /* all of it, if it repeats downward; otherwise it streams */
    struct source *const *sources;
    bool force;
    pthread_mutex_t lock; /* guards the statistics */
    struct normal_stats stats[2];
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

static void load_unit(const struct vectors_kernels *kernels, wick_format format,
                      const uint8_t *pixels, int count, float strength, struct vector_span *span)
{
    kernels->load((struct vector_storage){format}, pixels, count, span);
    kernels->steepen(span, count, strength, storage_no_slope(format));
}

static wick_status accept_maps(const struct blending *blending, wick_report *report)
{
    struct classification classified[2];
    for (int map = BASE; map <= DETAIL; map++) {
        classified[map] = classify(&blending->stats[map]);
        if (classified[map].could_be[WICK_ENCODING_XYZ])
            continue;
        class_report(classified[map].kind, WICK_ERROR_DATA, source_name(blending->sources[map]),
                     ", and --force blends it anyway", report);
        return WICK_ERROR_DATA;
    }
    const wick_green base = classified[BASE].green, detail = classified[DETAIL].green;
    if (!base || !detail || base == detail)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, source_name(blending->sources[DETAIL]),
                        "its green is %s but that of %s is %s; `wick convert --to-green %s` makes "
                        "it match, and `force` blends it anyway",
                        wick_green_names[detail], source_name(blending->sources[BASE]),
                        wick_green_names[base], wick_green_names[base]);
}

/* The last band to be counted gives the classification, which is still in time to stop the output.
 */
static wick_status vet_band(struct blending *blending, const struct band *band, wick_report *report)
{
    const wick_view whole = blending->short_detail;
    bool last = false;
    for (int map = whole.pixels ? BASE : DETAIL; map >= BASE; map--)
        last = normal_stats_add_band(&blending->stats[map], &blending->lock, band->inputs[map],
                                     band->inputs_top, band->top, band->outputs[0].height);
    if (last && whole.pixels)
        normal_stats_add(&blending->stats[DETAIL], whole, 0, 0, whole.height);
    return last ? accept_maps(blending, report) : WICK_OK;
}

static wick_status blend_band(void *data, const struct band *band, wick_report *report)
{
    struct blending *blending = data;
    const struct vectors_kernels *kernels = blending->kernels;
    const bool repeats = blending->short_detail.pixels != NULL;
    const wick_view base = band->inputs[BASE], blended = band->outputs[0];
    const wick_view detail = repeats ? blending->short_detail : band->inputs[DETAIL];
    struct vector_span below, above;
    uint8_t spare[SPAN * 8];
    for (int y = 0; y < blended.height; y++)
        for (int x = 0; x < blended.width; x += SPAN) {
            const int count = min_int(blended.width - x, SPAN);
            const int base_y = band->top - band->inputs_top + y;
            const int detail_y = repeats ? (band->top + y) % detail.height : base_y;
            load_unit(kernels, base.format, view_at(base, x, base_y), count, 1, &below);
            load_unit(kernels, detail.format, repeated_pixels(detail, x, detail_y, count, spare),
                      count, blending->strength, &above);
            kernels->reorient(&below, &above, count);
            kernels->store((struct vector_storage){blended.format}, view_at(blended, x, y), count,
                           &below);
        }
    return blending->force ? WICK_OK : vet_band(blending, band, report);
}

static wick_status blend_sources(wick_context *context, struct source *const sources[2],
                                 const wick_blend_options *options, wick_sink sink,
                                 wick_report *report)
{
    const struct image_info *base = source_info(sources[BASE]);
    const struct image_info *detail = source_info(sources[DETAIL]);
    if (detail->width > base->width || detail->height > base->height)
        return report_fault(report, WICK_ERROR_DATA, source_name(sources[DETAIL]),
                            "is %dx%d but the base, %s, is only %dx%d; swap them, or shrink the "
                            "detail with `wick convert --resize`",
                            detail->width, detail->height, source_name(sources[BASE]), base->width,
                            base->height);
    struct blending blending = {KERNELS(context, vectors), (float)options->strength,
                                .sources = sources, .force = options->force,
                                .lock = PTHREAD_MUTEX_INITIALIZER};
    blending.stats[BASE] =
        normal_stats_start(context, (wick_size){base->width, base->height}, STATS_QUICK);
    blending.stats[DETAIL] =
        normal_stats_start(context, (wick_size){detail->width, detail->height}, STATS_QUICK);
    const int deepest = max_int(format_depth(base->format), format_depth(detail->format));
    const struct vector_storage storage = storage_for(
        WICK_ENCODING_XYZ, format_has_alpha(base->format), storage_depth(options->depth, deepest));
    const struct job job = {.sources = {sources[BASE], sources[DETAIL]},
                            .rows_around = 1,
                            .outputs = {{{base->width, base->height, storage.format}, sink}},
                            .output_count = 1,
                            .compute = blend_band,
                            .data = &blending};
    wick_status status = detail->height < base->height
                             ? source_keep(sources[DETAIL], &blending.short_detail, report)
                             : WICK_OK;
    if (status == WICK_OK)
        status = job_run(context, &job, report);
    pthread_mutex_destroy(&blending.lock);
    return status;
}

wick_status wick_blend(wick_context *context, wick_source base, wick_source detail,
                       const wick_blend_options *options, wick_sink blended, wick_report *report)
{
    struct source *sources[2] = {NULL};
    storage_clear_sink(blended);
    wick_status status = storage_validate(wick_blend_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open(context, base, &sources[BASE], report);
    if (status == WICK_OK)
        status = source_open(context, detail, &sources[DETAIL], report);
    if (status == WICK_OK)
        status = blend_sources(context, sources, options, blended, report);
    source_close(sources[BASE]);
    source_close(sources[DETAIL]);
    return status;
}
