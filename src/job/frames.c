#include "job/frames.h"

#include "base/context.h"
#include "base/first_failure.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"
#include "job/finish.h"
#include "job/job.h"
#include "job/sheet_json.h"

#include <math.h>

enum {
    /* A larger frame keeps the threads busy by itself, so more workers would only cost memory. */
    SMALL_FRAME_PIXELS = 512 * 512,
    /* As in Aseprite. */
    DEFAULT_FPS = 10
};

struct writing {
    wick_context *context;
    const struct frame_series *series;
    wick_sink sink;
    /* Takes each drawn frame: in order for an animation, and otherwise maybe on many threads. */
    wick_status (*take)(const struct writing *writing, int frame, struct drawn_frame drawn,
                        wick_report *report);
    struct encoder *encoder; /* of an animation */
    wick_view canvas;        /* the sheet, or an animation's frame after finish_apply */
    struct grid grid;        /* of the sheet */
};

static double frames_per_second(const struct frame_series *series)
{
    return series->fps > 0 ? series->fps : DEFAULT_FPS;
}

/* ---- Drawing ---- */

struct drawing {
    const struct writing *writing;
    struct progress progress;
    atomic_int next;
    struct first_failure failure;
};

static void run_worker(void *data, int worker, int slot)
{
    struct drawing *drawing = data;
    const struct writing *writing = drawing->writing;
    const struct frame_series *series = writing->series;
    const int end = series->output.first + series->output.count;
    wick_report report = {0};
    (void)slot;
    for (int frame; (frame = atomic_fetch_add(&drawing->next, 1)) < end &&
                    !first_failure_precedes(&drawing->failure, frame);) {
        struct drawn_frame drawn;
        wick_status status = wick_context_cancelled(writing->context)
                                 ? WICK_CANCELLED
                                 : series->draw(series->data, worker, frame, &drawn, &report);
        if (status == WICK_OK)
            status = writing->take(writing, frame, drawn, &report);
        first_failure_note(&drawing->failure, frame, status, &report);
        progress_step(&drawing->progress);
    }
}

static wick_status begin(const struct frame_series *series, int workers, wick_report *report)
{
    return series->begin ? series->begin(series->data, workers, report) : WICK_OK;
}

static wick_status draw_frames(const struct writing *writing, wick_report *report)
{
    const struct frame_series *series = writing->series;
    const struct frame_output output = series->output;
    const bool in_parallel = series->draws_in_parallel && output.kind != OUTPUT_ANIMATION &&
                             series->info.width * series->info.height <= SMALL_FRAME_PIXELS;
    const int workers = in_parallel ? parallel_slots(writing->context, output.count) : 1;
    const wick_status status = begin(series, workers, report);
    if (status != WICK_OK)
        return status;
    struct drawing drawing = {writing, .next = output.first, .failure = FIRST_FAILURE_NONE};
    progress_begin(&drawing.progress, writing->context, (size_t)output.count);
    parallel_for(writing->context, workers, run_worker, &drawing);
    progress_end(&drawing.progress);
    return first_failure_finish(&drawing.failure, report);
}

/* ---- One file for each frame ---- */

static wick_status write_frame(const struct writing *writing, int frame, struct drawn_frame drawn,
                               wick_report *report)
{
    char path[WICK_PATH_BYTES];
    wick_sink sink;
    const wick_status status = frame_output_sink(writing->sink, frame, path, &sink, report);
    if (status != WICK_OK)
        return status;
    return job_write_view(writing->context, drawn.pixels, &writing->series->info, sink, report);
}

/* ---- An animation ---- */

static wick_status add_frame(const struct writing *writing, int frame, struct drawn_frame drawn,
                             wick_report *report)
{
    const struct frame_series *series = writing->series;
    const double *durations = series->timeline.durations;
    if (frame == series->output.first)
        drawn.changed = view_bounds(drawn.pixels);
    if (writing->canvas.pixels) {
        drawn.changed = finish_apply(writing->context, &writing->sink.options, drawn.pixels,
                                     drawn.changed, writing->canvas);
        drawn.pixels = writing->canvas;
    }
    return encoder_add_frame(writing->encoder, drawn.pixels, drawn.changed,
                             durations ? durations[frame] / 1000 : 1 / frames_per_second(series),
                             report);
}

static wick_status produce_frames(void *data, struct encoder *encoder, wick_report *report)
{
    struct writing *writing = data;
    writing->encoder = encoder;
    return draw_frames(writing, report);
}

static wick_status write_animation(struct writing *writing, wick_report *report)
{
    const struct frame_series *series = writing->series;
    const wick_output_options *options = &writing->sink.options;
    if (!writing->sink.path)
        return report_misuse(report,
                             "an image cannot hold an animation; ask for one frame or a sheet");
    struct image_info info = finish_info(options, series->info);
    info.frames = series->output.count;
    info.plays = series->timeline.plays;
    wick_sink finished = writing->sink;
    finished.options = (wick_output_options){0};
    wick_image *image = NULL;
    wick_status status = WICK_OK;
    if (finish_is_needed(options))
        status = image_allocate(writing->context, info.width, info.height, info.format,
                                finished.path, &image, report);
    writing->canvas = wick_image_view(image);
    writing->take = add_frame;
    if (status == WICK_OK)
        status =
            job_write_animation(writing->context, &info, finished, produce_frames, writing, report);
    wick_image_free(image);
    return status;
}

/* ---- A sheet ---- */

/* Near square in pixels, with no more columns than its rows need. */
static int choose_columns(wick_size cell, int count)
{
    const int square = (int)ceil(sqrt((double)count * cell.height / cell.width));
    const int columns = clamp_int(square, 1, min_int(count, WICK_MAX_SIDE / cell.width));
    return divide_up(count, divide_up(count, columns));
}

/* Sets the grid, and makes `info` that of the whole sheet. */
static wick_status lay_out(struct writing *writing, struct image_info *info, wick_report *report)
{
    const wick_size cell = {info->width, info->height};
    const int count = writing->series->output.count, asked = writing->sink.options.columns;
    const int columns = asked ? min_int(asked, count) : choose_columns(cell, count);
    const int rows = divide_up(count, columns);
    const int64_t scale = finish_scale(&writing->sink.options);
    const int64_t width = scale * columns * cell.width, height = scale * rows * cell.height;
    if (size_validate(width, height, NULL, NULL) != WICK_OK)
        return report_fault(report, WICK_ERROR_LIMIT, writing->sink.path,
                            "a sheet of %d frames would be %lldx%lld, past the limit of %d pixels "
                            "a side and 2^29 in all",
                            count, (long long)width, (long long)height, WICK_MAX_SIDE);
    writing->grid = (struct grid){cell, columns, rows};
    info->width *= columns;
    info->height *= rows;
    /* Cells with no frame are transparent. */
    if (count < columns * rows && !format_has_alpha(info->format))
        info->format = format_of(format_channels(info->format) + 1, format_depth(info->format));
    return WICK_OK;
}

static wick_status place_frame(const struct writing *writing, int frame, struct drawn_frame drawn,
                               wick_report *report)
{
    const wick_rect cell = grid_cell(writing->grid, frame - writing->series->output.first);
    (void)report;
    view_convert(writing->context, drawn.pixels, wick_view_crop(writing->canvas, cell));
    return WICK_OK;
}

static wick_status write_sheet_image(struct writing *writing, const struct image_info *info,
                                     wick_report *report)
{
    const struct frame_series *series = writing->series;
    struct drawn_frame sheet = {0};
    wick_image *image = NULL;
    wick_status status = series->layout
                             ? begin(series, 1, report)
                             : wick_image_create(writing->context, info->width, info->height,
                                                 info->format, &image, report);
    sheet.pixels = writing->canvas = wick_image_view(image);
    writing->take = place_frame;
    if (status == WICK_OK)
        status = series->layout ? series->draw(series->data, 0, 0, &sheet, report)
                                : draw_frames(writing, report);
    if (status == WICK_OK)
        status = job_write_view(writing->context, sheet.pixels, info, writing->sink, report);
    wick_image_free(image);
    return status;
}

static struct sheet_description describe_sheet(const struct writing *writing,
                                               struct image_info info)
{
    const struct frame_series *series = writing->series;
    const wick_output_options *options = &writing->sink.options;
    struct sheet_description sheet = {.format = finish_info(options, info).format,
                                      .size = {info.width, info.height},
                                      .scale = finish_scale(options),
                                      .atlas = series->layout,
                                      .grid = writing->grid,
                                      .timeline = series->timeline,
                                      .first = series->output.first,
                                      .count = series->output.count,
                                      .fps = frames_per_second(series)};
    if (series->layout) {
        sheet.grid = series->layout->grid;
        sheet.timeline = series->layout->timeline;
        sheet.count = series->layout->count;
    }
    return sheet;
}

/* Both files are written before either takes its name. */
static wick_status write_sheet(struct writing *writing, wick_report *report)
{
    struct image_info info = writing->series->info;
    struct output *json = NULL;
    wick_status status = writing->series->layout ? WICK_OK : lay_out(writing, &info, report);
    if (status == WICK_OK && !writing->series->omits_json)
        status = sheet_json_write(writing->context, describe_sheet(writing, info), writing->sink,
                                  &json, report);
    if (status == WICK_OK)
        status = write_sheet_image(writing, &info, report);
    if (status == WICK_OK && json)
        status = output_commit(json, report);
    output_close(json);
    return status;
}

wick_status frames_write(wick_context *context, const struct frame_series *series, wick_sink sink,
                         wick_report *report)
{
    struct writing writing = {context, series, sink, write_frame};
    wick_status status = sink_validate(sink, report);
    if (status == WICK_OK)
        status = finish_validate(&sink.options, &series->info, sink.path, report);
    if (status != WICK_OK)
        return status;
    if (series->output.kind == OUTPUT_ANIMATION)
        return write_animation(&writing, report);
    return (series->output.kind == OUTPUT_SHEET) ? write_sheet(&writing, report)
                                                 : draw_frames(&writing, report);
}
