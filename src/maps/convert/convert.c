/* Normal map in, normal map out. */
#include "base/maths.h"
#include "base/path.h"
#include "base/rect.h"
#include "base/report.h"
#include "codec/image.h"
#include "job/finish.h"
#include "job/operation.h"
#include "maps/convert/input_check.h"
#include "maps/convert/measure.h"
#include "maps/resize.h"
#include "maps/storage.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

struct conversion {
    wick_context *context;
    const wick_convert_options *options;
    struct source *source;
    wick_sink sink;
    bool in_place;
    struct steps steps;
    wick_view map; /* if it is read whole */

    pthread_mutex_t lock; /* guards the statistics */
    struct input_check check;
};

static bool moves_pixels(struct orientation orientation)
{
    return orientation.reverse_columns || orientation.reverse_rows || orientation.transpose;
}

static void convert_pixels(const struct steps *steps, wick_view from, wick_view to)
{
    struct vector_span span;
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x += SPAN) {
            const int count = min_int(to.width - x, SPAN);
            steps_load(steps, view_at(from, x, y), count, &span);
            steps_store(steps, view_at(to, x, y), count, &span);
        }
}

/* Fills the band with the rows of `map`, once turned, from row `top`. */
static void convert_rows(const struct conversion *conversion, wick_view map, int top,
                         const struct band *band)
{
    const struct steps *steps = &conversion->steps;
    const wick_view to = band->outputs[0];
    if (steps->only_swizzles) {
        KERNELS(conversion->context, turn)
            ->turn(map, steps->orientation, steps->swizzle, 0, top, to);
        return;
    }
    if (!moves_pixels(steps->orientation)) {
        convert_pixels(steps, wick_view_crop(map, (wick_rect){0, top, to.width, to.height}), to);
        return;
    }
    for (int y = 0; y < to.height; y += TURN_TILE)
        for (int x = 0; x < to.width; x += SPAN) {
            const wick_rect part =
                rect_intersect((wick_rect){x, y, SPAN, TURN_TILE}, view_bounds(to));
            const wick_view turned =
                view_packed(band->scratch, part.width, part.height, map.format);
            KERNELS(conversion->context, turn)
                ->turn(map, steps->orientation, (struct swizzle){0}, x, top + y, turned);
            convert_pixels(steps, turned, wick_view_crop(to, part));
        }
}

static wick_size turned_size(const struct conversion *conversion)
{
    const struct image_info *info = source_info(conversion->source);
    return conversion->steps.orientation.transpose ? (wick_size){info->height, info->width}
                                                   : (wick_size){info->width, info->height};
}

static struct job job_of(struct conversion *conversion, wick_size size)
{
    const size_t strip_bytes =
        (size_t)SPAN * TURN_TILE * (size_t)format_bytes(conversion->steps.from.format);
    return (struct job){
        .outputs = {{{size.width, size.height, conversion->steps.to.format}, conversion->sink}},
        .output_count = 1,
        .data = conversion,
        .scratch_bytes = moves_pixels(conversion->steps.orientation) ? strip_bytes : 0};
}

/* ---- Streaming ---- */

/* The last band to be counted gives the classification, which is still in time to stop the output.
 */
static wick_status check_band(struct conversion *conversion, const struct band *band,
                              wick_report *report)
{
    const bool last =
        normal_stats_add_band(&conversion->check.stats, &conversion->lock, band->inputs[0],
                              band->inputs_top, band->top, band->outputs[0].height);
    return last ? input_check_accept(&conversion->check, report) : WICK_OK;
}

static wick_status stream_band(void *data, const struct band *band, wick_report *report)
{
    struct conversion *conversion = data;
    convert_rows(conversion, band->inputs[0], band->top - band->inputs_top, band);
    return input_check_is_needed(conversion->options) ? check_band(conversion, band, report)
                                                      : WICK_OK;
}

static wick_status convert_streaming(struct conversion *conversion, wick_report *report)
{
    struct job job = job_of(conversion, turned_size(conversion));
    job.sources[0] = conversion->source;
    job.rows_around = input_check_is_needed(conversion->options);
    job.compute = stream_band;
    return job_run(conversion->context, &job, report);
}

/* ---- With the whole map ---- */

static wick_status whole_band(void *data, const struct band *band, wick_report *report)
{
    const struct conversion *conversion = data;
    (void)report;
    convert_rows(conversion, conversion->map, band->top, band);
    return WICK_OK;
}

static int64_t scaled_side(int side, double percent)
{
    return (int64_t)clamp_double(floor(side * percent / 100 + 0.5), 1, 1e18);
}

static wick_status find_output_size(const struct conversion *conversion, wick_size *size,
                                    wick_report *report)
{
    const wick_resize resize = conversion->options->resize;
    const wick_size turned = turned_size(conversion);
    const double percent = resize.percent > 0 ? resize.percent : 100;
    const int64_t width =
        resize.size.width ? resize.size.width : scaled_side(turned.width, percent);
    const int64_t height =
        resize.size.height ? resize.size.height : scaled_side(turned.height, percent);
    const wick_status status = size_validate(width, height, conversion->sink.path, report);
    if (status == WICK_OK)
        *size = (wick_size){(int)width, (int)height};
    return status;
}

static wick_status convert_map(struct conversion *conversion, wick_size size, wick_report *report)
{
    struct job job = job_of(conversion, size);
    job.compute = whole_band;
    return job_run(conversion->context, &job, report);
}

/* Puts a new image of `size` in the place of the map, and gives its view in `old`. */
static wick_status replace_map(struct conversion *conversion, wick_size size, wick_image **image,
                               wick_view *old, wick_report *report)
{
    *old = conversion->map;
    const wick_status status = image_allocate(conversion->context, size.width, size.height,
                                              old->format, conversion->sink.path, image, report);
    conversion->map = wick_image_view(*image);
    return status;
}

static wick_status turn_and_resize(struct conversion *conversion, wick_size size,
                                   wick_report *report)
{
    struct steps *steps = &conversion->steps;
    wick_image *turned = NULL, *resized = NULL;
    wick_view old;
    wick_status status = WICK_OK;
    if (moves_pixels(steps->orientation)) {
        status = replace_map(conversion, turned_size(conversion), &turned, &old, report);
        if (status == WICK_OK)
            KERNELS(conversion->context, turn)
                ->turn(old, steps->orientation, (struct swizzle){0}, 0, 0, conversion->map);
        steps->orientation = (struct orientation){0};
    }
    if (status == WICK_OK && conversion->options->filter == WICK_FILTER_NEAREST) {
        status = replace_map(conversion, size, &resized, &old, report);
        if (status == WICK_OK) {
            view_resize_nearest(old, conversion->map);
            status = convert_map(conversion, size, report);
        }
    } else if (status == WICK_OK) {
        status = resize_map(conversion->context, conversion->map, steps,
                            job_of(conversion, size).outputs[0], report);
    }
    wick_image_free(turned);
    wick_image_free(resized);
    return status;
}

/* Completes the steps with what only the whole map can tell. */
static void measure_map(struct conversion *conversion)
{
    struct steps *steps = &conversion->steps;
    if (conversion->options->level) {
        struct steps before_strength = *steps;
        before_strength.strength = 1;
        steps_level(steps, typical_normal(&before_strength, conversion->map));
    }
    if (steps_resize(conversion->options))
        steps->weights_by_alpha = alpha_is_coverage(steps, conversion->map);
}

/* The statistics must be complete. What is measured comes from the current frame. */
static wick_status plan_steps(struct conversion *conversion, wick_report *report)
{
    wick_status status = WICK_OK;
    if (input_check_is_needed(conversion->options)) {
        struct map_facts facts = {conversion->map.format};
        status = input_check_accept(&conversion->check, report);
        if (status == WICK_OK)
            status = input_check_find_facts(&conversion->check, &facts, report);
        conversion->steps = steps_plan(conversion->context, conversion->options, facts);
    }
    if (status == WICK_OK)
        measure_map(conversion);
    return status;
}

static wick_status count_picture(void *data, const struct picture *picture, wick_report *report)
{
    struct conversion *conversion = data;
    wick_view map;
    const wick_status status = sources_read_whole(picture->sources, 1, &map, report);
    /* Rows are sampled by their numbers, which must differ from cell to cell. */
    const int top = picture->cell % 1024 * map.height;
    if (status == WICK_OK)
        normal_stats_add_band(&conversion->check.stats, &conversion->lock, map, top, top,
                              map.height);
    return status;
}

/* A file that needs no change is not rewritten, so that nothing built from it goes out of date. */
static bool needs_no_change(const struct conversion *conversion)
{
    const struct steps *steps = &conversion->steps;
    return conversion->in_place && conversion->sink.compress == WICK_COMPRESS_DEFAULT &&
           !finish_is_needed(&conversion->sink.options) && steps->only_swizzles &&
           !steps->reflects && !moves_pixels(steps->orientation) &&
           !steps_resize(conversion->options);
}

static wick_status convert_picture(void *data, const struct picture *picture, wick_report *report)
{
    const struct conversion *all = data;
    struct conversion conversion = {all->context, all->options, picture->sources[0],
                                    picture->sinks[0], .steps = all->steps};
    wick_size size;
    wick_status status = sources_read_whole(picture->sources, 1, &conversion.map, report);
    if (status == WICK_OK && picture->is_background) {
        conversion.steps.orientation = (struct orientation){0};
        return convert_map(&conversion, turned_size(&conversion), report);
    }
    if (status == WICK_OK)
        status = find_output_size(&conversion, &size, report);
    if (status != WICK_OK)
        return status;
    return (steps_resize(all->options) ? turn_and_resize : convert_map)(&conversion, size, report);
}

/* Every cell and frame gets the same steps, so all are looked at first. */
static wick_status convert_whole(struct conversion *conversion, const struct operation *operation,
                                 wick_report *report)
{
    wick_size size;
    wick_status status = operation->atlas ? WICK_OK : find_output_size(conversion, &size, report);
    if (status == WICK_OK && input_check_is_needed(conversion->options))
        status = operation_inspect(operation, count_picture, conversion, report);
    source_set_frame(conversion->source, 0);
    if (status == WICK_OK)
        status = sources_read_whole(&conversion->source, 1, &conversion->map, report);
    /* The cells of an atlas may be rotated, and only the statistics saw them upright. */
    conversion->check.map = operation->atlas ? (wick_view){0} : conversion->map;
    if (status == WICK_OK)
        status = plan_steps(conversion, report);
    return status != WICK_OK || needs_no_change(conversion) ? status
                                                            : operation_run(operation, report);
}

/* ---- Either way ---- */

static wick_status convert_source(struct conversion *conversion, const struct operation *operation,
                                  wick_report *report)
{
    const wick_convert_options *options = conversion->options;
    conversion->source = operation->sources[0];
    source_set_green(conversion->source, options->from_green == WICK_GREEN_DIRECTX);
    conversion->check = input_check_start(conversion->context, options, conversion->source);
    conversion->steps = steps_plan(
        conversion->context, options,
        (struct map_facts){source_info(conversion->source)->format, options->from_green});
    const struct orientation orientation = conversion->steps.orientation;
    const bool whole = !operation_is_still(operation) || input_check_decides_green(options) ||
                       orientation.reverse_rows || orientation.transpose || steps_resize(options) ||
                       options->level || steps_need_blue(options);
    const wick_status status = whole ? convert_whole(conversion, operation, report)
                                     : convert_streaming(conversion, report);
    if (status == WICK_OK)
        input_check_warn(&conversion->check, conversion->in_place, report);
    return status;
}

wick_status wick_convert(wick_context *context, wick_source map,
                         const wick_convert_options *options, wick_sink converted,
                         wick_report *report)
{
    const wick_convert_options defaults = wick_convert_defaults();
    options = options ? options : &defaults;
    struct conversion conversion = {context, options, .sink = converted,
                                    .lock = PTHREAD_MUTEX_INITIALIZER};
    struct operation operation = {context, .sinks = {converted}, .run = convert_picture,
                                  .data = &conversion};
    conversion.in_place = map.path && converted.path && strcmp(map.path, converted.path) == 0 &&
                          !path_is_stream(map.path) && !map.has_key;
    storage_clear_sink(converted);
    wick_status status = wick_convert_validate(options, report);
    if (status == WICK_OK)
        status = sink_validate(converted, report);
    if (status == WICK_OK)
        status = source_open_map(context, map, WICK_MAP_NORMAL, operation.sources, report);
    if (status == WICK_OK)
        status = storage_validate_source(operation.sources[0], options->from, report);
    if (status == WICK_OK)
        status = operation_prepare(&operation, map, report);
    if (status == WICK_OK)
        status = convert_source(&conversion, &operation, report);
    operation_close(&operation);
    pthread_mutex_destroy(&conversion.lock);
    return status;
}
