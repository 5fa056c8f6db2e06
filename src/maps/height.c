/* From a normal map to the heights whose slopes are closest to it, by least squares. */
#include "maps/height.h"

#include "base/report.h"
#include "job/job.h"
#include "kernel/maps/integrate.h"
#include "kernel/pixels/pixel.h"
#include "maps/green.h"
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

/* How the map stores its normals. */
struct reading {
    wick_encoding encoding;
    bool green_down;
};

/* What all the cells and frames share. */
struct request {
    wick_context *context;
    const wick_height_options *options;
    bool is_still;
    struct reading reading;
    pthread_mutex_t lock; /* guards `highest` */
    double highest;       /* of any shape so far, in pixels */
};

/* The work on one picture. */
struct integration {
    wick_context *context;
    wick_view map;
    struct reading reading;
    struct poisson poisson;
    struct shapes shapes; /* zeroed for the space between the cells of a sheet */
    float scale;
};

static double scale_of(const struct request *request)
{
    const double asked = request->options->height_scale;
    return asked == WICK_AUTO ? fmax(request->highest, wick_height_fields[0].min) : asked;
}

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
            ->load((struct vector_storage){map.format, work->reading.encoding}, view_at(map, x, y),
                   count, &span);
        KERNELS(work->context, integrate)
            ->slopes(&span, count, work->reading.green_down, storage_no_slope(map.format),
                     across + x, down + x);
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
        if (y <= top)
            continue;
        poisson_touch_row(poisson, y - 1);
        KERNELS(work->context, integrate)
            ->equation((const float *const *)across, (const float *const *)down, work->map.width,
                       stencil_row(poisson_stencils(poisson), y - 1),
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
        fill_rows(work, 0, 1, multigrid_scratch(&work->poisson.grid, 0));
        fill_rows(work, shape->height - 1, shape->height,
                  multigrid_scratch(&work->poisson.grid, 0));
    }
    return status;
}

/* Refuses an image that is no normal map, and corrects `reading` by what the pixels show. */
static wick_status inspect_map(wick_context *context, wick_view map, const char *name,
                               struct reading *reading, wick_report *report)
{
    const struct classification found = classify_view(context, map, STATS_QUICK);
    reading->encoding = storage_of_normals(map.format, &found).encoding;
    if (reading->encoding == WICK_ENCODING_XYZ && !found.could_be[WICK_ENCODING_XYZ])
        return storage_refuse_class(found.kind, name, report);
    reading->green_down |=
        green_of_map(context, &found, map, reading->encoding, (wick_view){0}) == WICK_GREEN_DIRECTX;
    return WICK_OK;
}

/* A still's equation is filled while it is decoded, and again in the rare case that the whole map
 * then shows that it was misread. */
static wick_status read_equation(struct integration *work, const struct request *request,
                                 struct source *source, wick_report *report)
{
    wick_status status = fill_equation(work, source, report);
    if (status != WICK_OK || !request->is_still || request->options->force)
        return status;
    status = inspect_map(work->context, work->map, source_name(source), &work->reading, report);
    const bool misread = work->reading.encoding != request->reading.encoding ||
                         work->reading.green_down != request->reading.green_down;
    return status == WICK_OK && misread ? fill_equation(work, source, report) : status;
}

static wick_status integrate(struct integration *work, struct request *request,
                             struct source *source, wick_report *report)
{
    const wick_size size = {work->map.width, work->map.height};
    if (!poisson_init(&work->poisson, work->context, storage_plane(size, request->options->wrap)) ||
        !shapes_init(&work->shapes, work->context, size))
        return report_no_memory(report, source_name(source));
    const wick_status status = read_equation(work, request, source, report);
    if (status != WICK_OK)
        return status;
    /* A limb that is joined by a thin neck settles last, while the slopes already look right. */
    poisson_solve(&work->poisson, 0, format_has_alpha(work->map.format) ? 5e-5 : 3e-4);
    const struct value_range widest = shapes_find(&work->shapes, &work->poisson);
    pthread_mutex_lock(&request->lock);
    request->highest = fmax(request->highest, (double)(widest.high - widest.low));
    work->scale = (float)scale_of(request);
    pthread_mutex_unlock(&request->lock);
    return WICK_OK;
}

/* ---- The heights ---- */

/* Slopes do not say how high one shape is against another, so each rests on height 0. */
static void level_row(const struct integration *work, int y, float *row)
{
    const struct plane *solution = &work->poisson.solution;
    const struct run *runs = work->shapes.runs;
    const struct poisson_kernels *kernels = work->poisson.grid.kernels;
    memset(row, 0, (size_t)plane_pitch(work->map.width) * sizeof *row);
    if (!runs)
        return;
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
    float *const row = band->scratch, *const alpha = row + plane_pitch(map.width);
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

/* With no sink, it only measures the picture. */
static wick_status run_picture(void *data, const struct picture *picture, wick_report *report)
{
    struct request *request = data;
    struct integration work = {request->context, .reading = request->reading};
    const wick_sink sink = picture->sinks[0];
    wick_status status = source_keep(picture->sources[0], &work.map, report);
    if (status == WICK_OK && !picture->is_background)
        status = integrate(&work, request, picture->sources[0], report);
    const wick_format format = format_of(1 + format_has_alpha(work.map.format),
                                         storage_depth(request->options->depth, 16));
    const struct job job = {.outputs = {{{work.map.width, work.map.height, format}, sink}},
                            .output_count = 1,
                            .compute = write_band,
                            .data = &work,
                            .scratch_bytes =
                                2 * (size_t)plane_pitch(work.map.width) * sizeof(float)};
    if (status == WICK_OK && (sink.path || sink.image || request->is_still))
        status = job_run(work.context, &job, report);
    poisson_release(&work.poisson);
    shapes_release(&work.shapes, work.context);
    return status;
}

/* All the cells and frames are read in one way, and get one scale. */
static wick_status look_at_all(struct request *request, const struct operation *operation,
                               wick_report *report)
{
    wick_view first;
    wick_status status = sources_read_whole(operation->sources, 1, &first, report);
    if (status == WICK_OK && !request->options->force)
        status = inspect_map(request->context, first, source_name(operation->sources[0]),
                             &request->reading, report);
    if (status == WICK_OK && request->options->height_scale == WICK_AUTO)
        status = operation_inspect(operation, run_picture, request, report);
    return status;
}

wick_status wick_height(wick_context *context, wick_source normal,
                        const wick_height_options *options, wick_sink height, double *scale,
                        wick_report *report)
{
    const wick_height_options defaults = wick_height_defaults();
    options = options ? options : &defaults;
    struct request request = {context, options, .reading = {.green_down = options->flip_green},
                              .lock = PTHREAD_MUTEX_INITIALIZER};
    struct operation operation = {context, .sinks = {height}, .run = run_picture, .data = &request};
    storage_clear_sink(height);
    wick_status status = storage_validate(wick_height_fields, options, options->depth, report);
    if (status == WICK_OK)
        status = source_open_map(context, normal, WICK_MAP_NORMAL, operation.sources, report);
    if (status == WICK_OK) {
        source_set_green(operation.sources[0], options->flip_green);
        status = operation_prepare(&operation, normal, report);
    }
    request.is_still = operation_is_still(&operation);
    if (status == WICK_OK && !request.is_still)
        status = look_at_all(&request, &operation, report);
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    if (status == WICK_OK && request.highest > 1.01 * scale_of(&request))
        report_warning(report, WICK_REASON_OTHER, source_name(operation.sources[0]),
                       "is %d pixels high, so its top is cut off; raise `height_scale`",
                       (int)ceil(request.highest));
    if (scale)
        *scale = scale_of(&request);
    operation_close(&operation);
    pthread_mutex_destroy(&request.lock);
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
