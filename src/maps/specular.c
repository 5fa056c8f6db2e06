/* A map of shine from the brightness of the art. */
#include "base/report.h"
#include "fields/parse.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"
#include "maps/normal/surface.h"
#include "maps/storage.h"

static bool levels_are_valid(wick_levels levels)
{
    return levels.black >= 0 && levels.black < levels.white && levels.white <= 255 &&
           levels.gamma >= 0.1 && levels.gamma <= 10;
}

static const char *parse_levels(const char *text, void *value)
{
    double numbers[3] = {0, 0, 1};
    const int count = parse_numbers(text, ',', numbers, 3);
    const wick_levels levels = {numbers[0], numbers[1], numbers[2]};
    /* A white of 1 or less was most likely meant on a scale of 0 to 1. */
    if (count < 2 || !levels_are_valid(levels) || levels.white <= 1)
        return "a black and a higher white from 0 to 255, such as 64,224, and perhaps a gamma from "
               "0.1 to 10";
    *(wick_levels *)value = levels;
    return NULL;
}

#define FIELD(kind, ...) WICK_FIELD(kind, wick_specular_options, __VA_ARGS__)

const wick_field wick_specular_fields[] = {
    FIELD(NUMBER, blur, "smooth the brightness with a Gaussian", .value_name = "SIGMA",
          .max = 1000),
    FIELD(CHOICE, wrap, "blur across these edges, for a texture that tiles",
          .choices = storage_wrap_names),
    FIELD(CUSTOM, levels, "the brightness that is dull, and that shines fully (default: 0,255)",
          .value_name = "BLACK,WHITE[,GAMMA]", .parse = parse_levels),
    FIELD(FLAG, invert, "make the dark parts shine"),
    {0}};

wick_specular_options wick_specular_defaults(void)
{
    return (wick_specular_options){.levels = {0, 255, 1}};
}

static void write_span(const struct surface *surface, wick_rect span, struct slopes brightness,
                       const struct span_target *target)
{
    const wick_specular_options *options = target->data;
    const struct channel_kernels *kernels = KERNELS(surface->map.context, channel);
    const double level = format_max(surface->map.rows.format) / 255.0;
    float *const shine = brightness.first;
    _Alignas(64) float row[SPAN];
    const float *alpha = height_map_coverage(&surface->map, span.x, span.y, span.width, row);
    kernels->levels(shine, span.width, (float)(options->levels.black * level),
                    (float)(options->levels.white * level), (float)options->levels.gamma);
    if (options->invert)
        kernels->invert(shine, span.width);
    if (alpha)
        kernels->fill_hidden(shine, alpha, span.width, 0);
    KERNELS(surface->map.context, pixel)
        ->store(target->rows.format, view_at(target->rows, span.x, span.y - target->top),
                span.width, (const float *const[]){shine, NULL, NULL, alpha});
}

struct request {
    wick_context *context;
    const wick_specular_options *options;
};

static wick_status make_specular(void *data, const struct picture *picture, wick_report *report)
{
    const struct request *request = data;
    const wick_specular_options *options = request->options;
    struct source *source = picture->sources[0];
    const struct image_info *info = source_info(source);
    const wick_relief relief = {.blur = options->blur, .wrap = options->wrap};
    const wick_format format =
        format_of(1 + format_has_alpha(info->format), storage_depth(options->depth, 8));
    struct surface surface = {0};
    wick_status status = surface_open(&surface, request->context, source, &relief, false, report);
    surface.map.reads_heights = true;
    if (status == WICK_OK)
        status = surface_write_job(
            &surface, (struct job_output){{info->width, info->height, format}, picture->sinks[0]},
            write_span, options, report);
    surface_release(&surface);
    return status;
}

wick_status wick_specular(wick_context *context, wick_source color,
                          const wick_specular_options *options, wick_sink specular,
                          wick_report *report)
{
    const wick_specular_options defaults = wick_specular_defaults();
    options = options ? options : &defaults;
    storage_clear_sink(specular);
    wick_status status = storage_validate(wick_specular_fields, options, options->depth, report);
    if (status == WICK_OK && !levels_are_valid(options->levels))
        status = report_misuse(report, "`levels` needs a black and a higher white from 0 to 255, "
                                       "and a gamma from 0.1 to 10");
    if (status != WICK_OK)
        return status;
    return storage_run(context, color, WICK_MAP_COLOR, specular, make_specular,
                       &(struct request){context, options}, report);
}
