#include "job/apng_writer.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/image.h"
#include "codec/png/frame_queue.h"
#include "job/sink.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DELAY_PART = 65535
};

/* In seconds. */
struct delay {
    uint32_t numerator, denominator;
};

struct movie {
    wick_context *context;
    struct image_info info;
    struct movie_timing timing;
    struct delay delay;
    struct output *output;
    struct png_writer *writer;
    wick_image *shown; /* the frame before */
    struct color_index index;
    int added;
    struct frame_queue *queue;
};

/* The nearest fraction whose parts fit 16 bits; of equals, the simplest. */
static struct delay delay_of(double fps)
{
    struct delay best = {fps < 1 ? MAX_DELAY_PART : 1, fps < 1 ? 1 : MAX_DELAY_PART};
    double least = INFINITY;
    for (uint32_t numerator = 1; numerator <= MAX_DELAY_PART && least > 1e-12; numerator++) {
        const double denominator = floor(numerator * fps + 0.5);
        if (denominator > MAX_DELAY_PART)
            break;
        const double error = fabs(denominator / (numerator * fps) - 1);
        if (denominator >= 1 && error < least) {
            best = (struct delay){numerator, (uint32_t)denominator};
            least = error;
        }
    }
    return best;
}

static wick_status validate(const struct image_info *info, struct movie_timing timing,
                            wick_sink sink, wick_report *report)
{
    if (!sink.path)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "an animation needs a file to go to");
    if (timing.frames < 1 || !(timing.fps > 0))
        return report_fault(report, WICK_ERROR_USAGE, sink.path,
                            "an animation needs at least one frame, and fps above 0");
    const wick_status status = sink_validate(sink, report);
    return status == WICK_OK ? sink_validate_format(info->format, sink.path, report) : status;
}

static wick_status prepare(struct movie *movie, wick_sink sink, wick_report *report)
{
    const struct image_info *info = &movie->info;
    wick_status status = image_allocate(movie->context, info->width, info->height, info->format,
                                        sink.path, &movie->shown, report);
    if (status == WICK_OK)
        status = sink_open_output(movie->context, sink, &movie->output, report);
    if (status != WICK_OK)
        return status;
    movie->writer = png_writer_create(movie->context, movie->output, sink.compress);
    movie->queue = memory_get(movie->context, 1, sizeof *movie->queue);
    if (!movie->writer || !movie->queue)
        return report_no_memory(report, sink.path);
    frame_queue_empty(movie->queue);
    return WICK_OK;
}

wick_status movie_open(wick_context *context, const struct image_info *info,
                       struct movie_timing timing, wick_sink sink, struct movie **movie,
                       wick_report *report)
{
    *movie = NULL;
    wick_status status = validate(info, timing, sink, report);
    if (status != WICK_OK)
        return status;
    struct movie *made = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, sink.path);
    *made = (struct movie){context, *info, timing, delay_of(timing.fps)};
    status = prepare(made, sink, report);
    if (status == WICK_OK)
        *movie = made;
    else
        movie_close(made);
    return status;
}

bool movie_is_kept(const struct movie *movie)
{
    return output_is_kept(movie->output);
}

static wick_status write_start(struct movie *movie, wick_view first, wick_report *report)
{
    const bool indexed =
        movie->info.palette.count && color_index_suits(first.format) &&
        color_index_of_alphas(movie->context, &movie->index, movie->info.palette, first);
    uint8_t control[8];
    put_big_endian(control, 4, (uint32_t)movie->timing.frames);
    put_big_endian(control + 4, 4, movie->timing.loop ? 0 : 1);
    const wick_status status =
        png_writer_begin(movie->writer, &movie->info, indexed ? &movie->index : NULL, report);
    return status == WICK_OK
               ? png_writer_chunk(movie->writer, "acTL", control, sizeof control, report)
               : status;
}

/* The last two bytes stay 0: the frame is not disposed of, and replaces what is under it. Blending
 * would spoil translucent pixels. */
static wick_status write_frame_control(struct movie *movie, wick_rect area, wick_report *report)
{
    uint8_t control[26] = {0};
    movie->writer->later_frame = movie->writer->sequence > 0;
    put_big_endian(control, 4, movie->writer->sequence++);
    put_big_endian(control + 4, 4, (uint32_t)area.width);
    put_big_endian(control + 8, 4, (uint32_t)area.height);
    put_big_endian(control + 12, 4, (uint32_t)area.x);
    put_big_endian(control + 16, 4, (uint32_t)area.y);
    put_big_endian(control + 20, 2, movie->delay.numerator);
    put_big_endian(control + 22, 2, movie->delay.denominator);
    return png_writer_chunk(movie->writer, "fcTL", control, sizeof control, report);
}

static bool spans_differ(wick_view a, wick_view b, int y, int left, int right)
{
    const size_t bytes = (size_t)(right - left) * (size_t)format_bytes(a.format);
    return memcmp(view_at(a, left, y), view_at(b, left, y), bytes) != 0;
}

/* The bounds of the pixels in `area` that differ. Each row can only widen them. */
static wick_rect find_difference(wick_view a, wick_view b, wick_rect area)
{
    const int start = area.x, end = area.x + area.width;
    int left = end, right = start, top = a.height, bottom = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        if (!spans_differ(a, b, y, start, end))
            continue;
        top = min_int(top, y);
        bottom = y + 1;
        if (spans_differ(a, b, y, start, left))
            for (left = start; !spans_differ(a, b, y, left, left + 1);)
                left++;
        if (spans_differ(a, b, y, right, end))
            for (right = end; !spans_differ(a, b, y, right - 1, right);)
                right--;
    }
    return rect_between(left, top, right, bottom);
}

/* A frame cannot be empty, so one without a change repeats a pixel. */
static wick_rect area_to_store(const struct movie *movie, wick_view frame, wick_rect changed)
{
    if (!movie->added)
        return view_bounds(frame);
    const wick_rect area = find_difference(frame, wick_image_view(movie->shown),
                                           rect_intersect(changed, view_bounds(frame)));
    return rect_empty(area) ? (wick_rect){0, 0, 1, 1} : area;
}

static wick_status write_queue(struct movie *movie, wick_report *report)
{
    struct frame_queue *queue = movie->queue;
    wick_status status = WICK_OK;
    if (!frame_queue_pack(movie->context, queue, movie->writer))
        status = report_no_memory(report, output_path(movie->output));
    for (int i = 0; i < queue->count && status == WICK_OK; i++) {
        status = write_frame_control(movie, queue->frames[i].area, report);
        if (status == WICK_OK)
            status = png_writer_piece(movie->writer, &queue->frames[i].piece, true, report);
    }
    frame_queue_empty(queue);
    return status;
}

static wick_status queue_small_frame(struct movie *movie, wick_view stored, wick_rect area,
                                     wick_report *report)
{
    if (wick_context_cancelled(movie->context))
        return WICK_CANCELLED;
    if (!frame_queue_add(movie->context, movie->queue, stored, area, movie->writer->index))
        return report_fault(report, WICK_ERROR_USAGE, output_path(movie->output),
                            "a frame has a colour or an alpha that is not in the palette");
    return frame_queue_has_room(movie->queue) ? WICK_OK : write_queue(movie, report);
}

static wick_status write_large_frame(struct movie *movie, wick_view stored, wick_rect area,
                                     wick_report *report)
{
    wick_status status = write_queue(movie, report);
    if (status == WICK_OK)
        status = write_frame_control(movie, area, report);
    if (status != WICK_OK)
        return status;
    return sink_copy(movie->context, stored, (struct destination){.writer = movie->writer}, report);
}

wick_status movie_add(struct movie *movie, wick_view frame, wick_rect changed, wick_report *report)
{
    if (movie_is_kept(movie))
        return WICK_OK;
    if (movie->added == movie->timing.frames || frame.format != movie->info.format ||
        frame.width != movie->info.width || frame.height != movie->info.height)
        return report_fault(report, WICK_ERROR_USAGE, output_path(movie->output),
                            "frame %d does not fit the animation", movie->added);
    const wick_rect area = area_to_store(movie, frame, changed);
    const wick_view stored = wick_view_crop(frame, area);
    view_copy(stored, wick_view_crop(wick_image_view(movie->shown), area));
    const wick_status status = movie->added++ ? WICK_OK : write_start(movie, frame, report);
    if (status != WICK_OK)
        return status;
    return frame_is_small(stored) ? queue_small_frame(movie, stored, area, report)
                                  : write_large_frame(movie, stored, area, report);
}

wick_status movie_commit(struct movie *movie, wick_report *report)
{
    if (!movie_is_kept(movie) && movie->added < movie->timing.frames)
        return report_fault(report, WICK_ERROR_USAGE, output_path(movie->output),
                            "has only %d of its %d frames", movie->added, movie->timing.frames);
    wick_status status = write_queue(movie, report);
    if (status == WICK_OK)
        status = png_writer_end(movie->writer, report);
    return status == WICK_OK ? output_commit(movie->output, report) : status;
}

void movie_close(struct movie *movie)
{
    if (!movie)
        return;
    output_close(movie->output);
    wick_image_free(movie->shown);
    memory_free(movie->context, movie->queue);
    memory_free(movie->context, movie->writer);
    memory_free(movie->context, movie);
}
