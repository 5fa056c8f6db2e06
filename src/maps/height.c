/* From a normal map to the heights whose slopes are closest to it, by least squares. */
#include "maps/height.h"

#include "base/report.h"
#include "job/job.h"
#include "kernel/maps/integrate.h"
#include "kernel/pixels/pixel.h"
#include "maps/solver/shapes.h"
#include "maps/storage.h"

#include <math.h>
#include <string.h>

#define FIELD(kind, ...) WICK_FIELD(kind, wick_height_options, __VA_ARGS__)

const wick_field wick_height_fields[] = {
    FIELD(NUMBER, height_scale, "the height of white, in pixels; auto fits the map",
          .value_name = "S", .min = 1e-3, .max = 1e6, .allows_auto = true),
    FIELD(CHOICE, wrap, "the axes along which the map tiles", .choices = storage_wrap_names),
    FIELD(FLAG, force, "integrate an image that does not look like a normal map"),
    {0}};

wick_height_options wick_height_defaults(void)
{
    return (wick_height_options){.height_scale = WICK_AUTO};
}

struct integration {
    wick_context *context;
    const wick_height_options *options;
    wick_view map;
    wick_encoding encoding;
    bool green_down;
    struct poisson poisson;
    struct shapes shapes;
    float scale;
};

/* ---- The equation ---- */

/* Fills a row of each slope, with NaN where there is no pixel. */
static void load_slopes(const struct integration *work, int y, float *across, float *down)
{
    const struct plane *shape = &work->poisson.solution;
    const wick_view map = work->map;
    struct vector_span span;
    y = edge_index(y, map.height, shape->edge_y);
    for (int x = 0; x < map.width && y < 0; x++)
        down[x] = NAN;
    for (int x = 0; x < map.width && y >= 0; x += SPAN) {
        const int count = min_int(map.width - x, SPAN);
        KERNELS(work->context, vectors)
            ->load((struct vector_storage){map.format, work->encoding}, view_at(map, x, y), count,
                   &span);
        KERNELS(work->context, integrate)
            ->slopes(&span, count, work->green_down, storage_no_slope(map.format), across + x,
                     down + x);
    }
    plane_fill_margins(shape, across);
    if (shape->edge_x != EDGE_WRAP)
        across[-1] = across[map.width] = NAN;
}

static void fill_rows(const struct integration *work, int top, int bottom, float *scratch)
{
    const struct poisson *poisson = &work->poisson;
    const ptrdiff_t pitch = poisson->solution.pitch;
    float *across[3], *down[3];
    for (int y = top - 1; y <= bottom; y++) {
        for (int i = 0; i < 3; i++) {
            across[i] = scratch + PLANE_ALIGNMENT + (y + 1 + i) % 3 * pitch;
            down[i] = across[i] + 3 * pitch;
        }
        load_slopes(work, y, across[2], down[2]);
        if (y > top)
            KERNELS(work->context, integrate)
                ->equation((const float *const *)across, (const float *const *)down,
                           work->map.width, stencil_row(poisson_stencils(poisson), y - 1),
                           plane_row(poisson_source(poisson), y - 1));
    }
}

/* Fills the rows whose neighbours are both among the band's input. */
static wick_status fill_band(void *data, const struct band *band, wick_report *report)
{
    (void)report;
    fill_rows(data, band->inputs_top + 1, band->inputs_top + band->inputs[0].height - 1,
              band->scratch);
    return WICK_OK;
}

static wick_status fill_equation(struct integration *work, struct source *source,
                                 wick_report *report)
{
    const struct plane *shape = &work->poisson.solution;
    const struct job job = {.sources = {source},
                            .rows_around = 1,
                            .compute = fill_band,
                            .data = work,
                            .scratch_bytes = 7 * (size_t)shape->pitch * sizeof(float)};
    const wick_status status = job_run(work->context, &job, report);
    if (status == WICK_OK) { /* the first and last rows may be each other's neighbours */
        fill_rows(work, 0, 1, work->poisson.grid.scratch);
        fill_rows(work, shape->height - 1, shape->height, work->poisson.grid.scratch);
    }
    return status;
}

/* The equation is filled while the map is decoded, and again if the whole map then turns out to be
 * stored in another way. */
static wick_status read_equation(struct integration *work, struct source *source,
                                 wick_report *report)
{
    wick_status status = source_keep(source, &work->map, report);
    if (status == WICK_OK)
        status = fill_equation(work, source, report);
    if (status != WICK_OK || work->options->force)
        return status;
    const struct classification found = classify_view(work->context, work->map, STATS_QUICK);
    const bool lacks_z =
        found.blue_is_data || found.z_is_unsigned || found.kind == CLASS_TWO_CHANNEL;
    if (!lacks_z && !found.could_be[WICK_ENCODING_XYZ])
        return storage_refuse_class(found.kind, source_name(source), report);
    if (!lacks_z && (work->green_down || found.green != WICK_GREEN_DIRECTX))
        return WICK_OK;
    work->encoding = lacks_z ? WICK_ENCODING_XY : WICK_ENCODING_XYZ;
    work->green_down |= found.green == WICK_GREEN_DIRECTX;
    return fill_equation(work, source, report);
}

/* ---- The heights ---- */

/* Slopes do not say how high one shape is against another, so each rests on height 0. */
static void level_row(const struct integration *work, int y, float *row)
{
    const struct plane *solution = &work->poisson.solution;
    const struct run *runs = work->shapes.runs;
    const struct poisson_kernels *kernels = work->poisson.grid.kernels;
    memset(row, 0, (size_t)solution->pitch * sizeof *row);
    for (int i = work->shapes.row_starts[y]; i < work->shapes.row_starts[y + 1]; i++)
        plane_fill(row + runs[i].left, runs[i].right - runs[i].left, runs[runs[i].shape].range.low);
    kernels->add_scaled(plane_row(solution, y), -1, row, solution->width, row);
    kernels->add_scaled(plane_zeros(solution), 1 / work->scale, row, solution->width, row);
}

static wick_status write_band(void *data, const struct band *band, wick_report *report)
{
    const struct integration *work = data;
    const struct pixel_kernels *kernels = KERNELS(work->context, pixel);
    const wick_view map = work->map, heights = band->outputs[0];
    float *const row = band->scratch, *const alpha = row + work->poisson.solution.pitch;
    (void)report;
    for (int y = 0; y < heights.height; y++) {
        level_row(work, band->top + y, row);
        if (format_has_alpha(map.format))
            kernels->load(map.format, view_row(map, band->top + y), map.width,
                          (float *const[]){NULL, NULL, NULL, alpha});
        kernels->store(heights.format, view_row(heights, y), heights.width,
                       (const float *const[]){row, NULL, NULL, alpha});
    }
    return WICK_OK;
}

/* `range` receives the height of the tallest shape. */
static wick_status integrate(struct integration *work, struct source *source, wick_sink sink,
                             double *range, wick_report *report)
{
    const struct image_info *info = source_info(source);
    const wick_size size = {info->width, info->height};
    if (!poisson_init(&work->poisson, work->context, storage_plane(size, work->options->wrap)) ||
        !shapes_init(&work->shapes, work->context, size))
        return report_no_memory(report, source_name(source));
    const wick_status status = read_equation(work, source, report);
    if (status != WICK_OK)
        return status;
    /* A limb that is joined by a thin neck settles last, while the slopes already look right. */
    poisson_solve(&work->poisson, 0, format_has_alpha(info->format) ? 5e-5 : 3e-4);
    const struct value_range widest = shapes_find(&work->shapes, &work->poisson);
    *range = fmax((double)(widest.high - widest.low), wick_height_fields[0].min);
    const double asked = work->options->height_scale;
    work->scale = (float)(asked == WICK_AUTO ? *range : asked);
    const wick_format format =
        format_of(1 + format_has_alpha(info->format), storage_depth(work->options->depth, 16));
    const struct job job = {.outputs = {{{size.width, size.height, format}, sink}},
                            .output_count = 1,
                            .compute = write_band,
                            .data = work,
                            .scratch_bytes =
                                2 * (size_t)work->poisson.solution.pitch * sizeof(float)};
    return job_run(work->context, &job, report);
}

wick_status wick_height(wick_context *context, wick_source normal,
                        const wick_height_options *options, wick_sink height, double *scale,
                        wick_report *report)
{
    const wick_height_options defaults = wick_height_defaults();
    options = options ? options : &defaults;
    struct integration work = {context, options, .green_down = options->flip_green};
    struct source *source = NULL;
    double range = 0;
    storage_clear_sink(height);
    wick_status status = storage_validate(wick_height_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open(context, normal, &source, report);
    if (status == WICK_OK)
        status = integrate(&work, source, height, &range, report);
    if (status == WICK_OK && range > 1.01 * (double)work.scale)
        report_warning(report, WICK_REASON_OTHER, source_name(source),
                       "is %d pixels high, so its top is cut off; raise `height_scale`",
                       (int)ceil(range));
    if (scale)
        *scale = (double)work.scale;
    poisson_release(&work.poisson);
    shapes_release(&work.shapes, context);
    source_close(source);
    return status;
}

wick_status height_from_art(wick_context *context, wick_view color, const wick_relief *relief,
                            wick_image **height, double *scale, wick_report *report)
{
    const wick_normal_options making = {*relief, .depth = WICK_DEPTH_16};
    const wick_height_options options = {WICK_AUTO, relief->wrap, .force = true};
    wick_image *normal = NULL;
    *height = NULL;
    wick_status status =
        wick_normal(context, wick_from_view(color), &making, wick_to_image(&normal), report);
    if (status == WICK_OK)
        status = wick_height(context, wick_from_view(wick_image_view(normal)), &options,
                             wick_to_image(height), scale, report);
    wick_image_free(normal);
    return status;
}
