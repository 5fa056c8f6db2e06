/* Writes an animated PNG, storing only the rectangle that changed in each frame. Those are cut into
 * bands, which wait in a queue and are compressed side by side, so small frames use all the threads
 * too. Where the queue is emptied has no effect on the file's bytes. */
#include "base/first_failure.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/png/chunk_writer.h"
#include "codec/png/layout.h"

#include <math.h>

enum {
    MAX_DELAY_PART = 65535,
    BAND_BYTES = 256 << 10,
    QUEUE_BANDS = 32,
    /* Frames that fit in this are copied, so that they can wait for those after them. */
    COPY_BYTES = 2 << 20
};

struct queued_band {
    struct encoder_band band;
    wick_rect area; /* of its frame */
    double seconds;
    struct segment segment;
};

struct apng {
    struct chunk_writer chunks;
    struct band_memory memory; /* for each band */
    uint8_t *segments, *scratch, *copies;
    size_t copied_bytes, copy_capacity;
    int count;
    bool warned_of_speed;
    struct queued_band queue[QUEUE_BANDS];
};

/* In seconds. */
struct delay {
    uint32_t numerator, denominator;
};

/* The nearest fraction whose parts fit 16 bits; of equals, the simplest. */
static struct delay delay_of(double seconds)
{
    if (seconds == 0)
        return (struct delay){0, 1};
    struct delay best = {seconds > 1 ? MAX_DELAY_PART : 1, seconds > 1 ? 1 : MAX_DELAY_PART};
    double least = INFINITY;
    for (uint32_t numerator = 1; numerator <= MAX_DELAY_PART && least > 1e-12; numerator++) {
        const double denominator = floor(numerator / seconds + 0.5);
        if (denominator > MAX_DELAY_PART)
            break;
        const double error = fabs(denominator * seconds / numerator - 1);
        if (denominator >= 1 && error < least) {
            best = (struct delay){numerator, (uint32_t)denominator};
            least = error;
        }
    }
    return best;
}

static bool allocate_queue(wick_context *context, struct apng *apng, wick_view frame)
{
    const size_t row_bytes = view_row_bytes(frame);
    const int rows = min_int((int)(BAND_BYTES / (row_bytes + 1)) + 1, frame.height);
    const size_t most_copied = row_bytes * (size_t)frame.height * QUEUE_BANDS;
    apng->copy_capacity = most_copied < COPY_BYTES ? most_copied : COPY_BYTES;
    apng->memory = png_deflate_memory(row_bytes, (row_bytes + 1) * (size_t)rows);
    apng->segments = memory_get(context, QUEUE_BANDS, apng->memory.segment_bytes);
    apng->scratch = memory_get(context, (size_t)parallel_slots(context, QUEUE_BANDS),
                               apng->memory.scratch_bytes);
    apng->copies = memory_get(context, apng->copy_capacity, 1);
    return apng->segments && apng->scratch && apng->copies;
}

static wick_status begin(const struct encoder *encoder, wick_view first, wick_report *report)
{
    struct apng *apng = encoder->state;
    const struct image_info *info = &encoder->info;
    struct color_index *index = &apng->chunks.layout.index;
    apng->chunks.layout.format = first.format;
    if (!allocate_queue(encoder->context, apng, first))
        return report_no_memory(report, output_path(encoder->output));
    if (info->palette.count && color_index_suits(first.format) &&
        !color_index_of_alphas(encoder->context, index, info, first))
        index->count = 0;
    apng->chunks.layout.filtered = !index->count;
    if (encoder->compress == WICK_COMPRESS_SMALL &&
        !png_smallest_layout(encoder, first, &apng->chunks.layout))
        return report_no_memory(report, output_path(encoder->output));
    uint8_t control[8];
    put_big_endian(control, 4, (uint32_t)info->frames);
    put_big_endian(control + 4, 4, (uint32_t)info->plays);
    const wick_status status = chunk_writer_begin(&apng->chunks, encoder, report);
    return status == WICK_OK
               ? chunk_writer_put(&apng->chunks, "acTL", control, sizeof control, report)
               : status;
}

/* The last two bytes stay 0: the frame is not disposed of, and replaces what is under it. Blending
 * would spoil translucent pixels. */
static wick_status write_frame_control(struct chunk_writer *chunks, const struct queued_band *first,
                                       wick_report *report)
{
    const struct delay delay = delay_of(first->seconds);
    uint8_t control[26] = {0};
    chunks->later_frame = chunks->sequence > 0;
    put_big_endian(control, 4, chunks->sequence++);
    put_big_endian(control + 4, 4, (uint32_t)first->area.width);
    put_big_endian(control + 8, 4, (uint32_t)first->area.height);
    put_big_endian(control + 12, 4, (uint32_t)first->area.x);
    put_big_endian(control + 16, 4, (uint32_t)first->area.y);
    put_big_endian(control + 20, 2, delay.numerator);
    put_big_endian(control + 22, 2, delay.denominator);
    return chunk_writer_put(chunks, "fcTL", control, sizeof control, report);
}

struct flush {
    struct apng *apng;
    struct first_failure failure;
};

static void *scratch_of(const struct apng *apng, int slot)
{
    return apng->scratch + (size_t)slot * apng->memory.scratch_bytes;
}

static void compress_band(void *data, int index, int slot)
{
    struct flush *flush = data;
    struct apng *apng = flush->apng;
    struct queued_band *queued = &apng->queue[index];
    wick_report report = {0};
    queued->segment.bytes = apng->segments + (size_t)index * apng->memory.segment_bytes;
    const wick_status status =
        png_deflate(apng->chunks.encoder, &apng->chunks.layout, &queued->band,
                    scratch_of(apng, slot), &queued->segment, &report);
    first_failure_note(&flush->failure, index, status, &report);
}

static wick_status flush_queue(struct apng *apng, wick_report *report)
{
    struct flush flush = {apng, FIRST_FAILURE_NONE};
    parallel_for(apng->chunks.encoder->context, apng->count, compress_band, &flush);
    wick_status status = first_failure_finish(&flush.failure, report);
    for (int i = 0; i < apng->count && status == WICK_OK; i++) {
        const struct queued_band *queued = &apng->queue[i];
        if (queued->band.top == 0)
            status = write_frame_control(&apng->chunks, queued, report);
        if (status == WICK_OK)
            status = chunk_writer_put_segment(&apng->chunks, &queued->segment, queued->band.last,
                                              report);
    }
    apng->count = 0;
    return status;
}

static wick_status queue_bands(struct apng *apng, wick_view pixels, wick_rect area, double seconds,
                               wick_report *report)
{
    const int rows = max_int((int)(BAND_BYTES / (view_row_bytes(pixels) + 1)), 1);
    struct encoder_band band = {0};
    wick_status status = WICK_OK;
    for (; !band.last && status == WICK_OK; band.top += rows) {
        const int height = min_int(rows, pixels.height - band.top);
        band.before = band.rows;
        band.rows = wick_view_crop(pixels, (wick_rect){0, band.top, pixels.width, height});
        band.last = band.top + height == pixels.height;
        apng->queue[apng->count++] = (struct queued_band){band, area, seconds};
        if (apng->count == QUEUE_BANDS)
            status = flush_queue(apng, report);
    }
    return status;
}

/* Returns a copy that lasts until the queue is flushed, or `pixels` itself if there is no room. */
static wick_view try_to_copy(struct apng *apng, wick_view pixels)
{
    const size_t bytes = view_row_bytes(pixels) * (size_t)pixels.height;
    if (!apng->count)
        apng->copied_bytes = 0;
    if (apng->copied_bytes + bytes > apng->copy_capacity)
        return pixels;
    const wick_view copy =
        view_packed(apng->copies + apng->copied_bytes, pixels.width, pixels.height, pixels.format);
    apng->copied_bytes += bytes;
    view_copy(pixels, copy);
    return copy;
}

static void warn_if_too_fast(const struct encoder *encoder, double seconds, wick_report *report)
{
    struct apng *apng = encoder->state;
    if (seconds > 0.01 || apng->warned_of_speed)
        return;
    apng->warned_of_speed = true;
    report_warning(report, WICK_REASON_OTHER, output_path(encoder->output),
                   "has frames of 10 ms or less, which browsers show for 100 ms each; stay under "
                   "100 frames a second, or it will play at 10");
}

static wick_status add_frame(struct encoder *encoder, const struct encoder_frame *frame,
                             wick_report *report)
{
    struct apng *apng = encoder->state;
    const bool last = frame->index == encoder->info.frames - 1;
    wick_status status = frame->index ? WICK_OK : begin(encoder, frame->pixels, report);
    if (status != WICK_OK)
        return status;
    warn_if_too_fast(encoder, frame->seconds, report);
    /* A frame cannot be empty, so one without a change repeats a pixel. */
    const wick_rect area = rect_empty(frame->changed) ? (wick_rect){0, 0, 1, 1} : frame->changed;
    const wick_view changed = wick_view_crop(frame->pixels, area);
    const wick_view queued = try_to_copy(apng, changed);
    status = queue_bands(apng, queued, area, frame->seconds, report);
    if (status == WICK_OK && (last || queued.pixels == changed.pixels))
        status = flush_queue(apng, report);
    return status == WICK_OK && last ? chunk_writer_end(&apng->chunks, report) : status;
}

static void close_apng(struct encoder *encoder)
{
    const struct apng *apng = encoder->state;
    memory_free(encoder->context, apng->segments);
    memory_free(encoder->context, apng->scratch);
    memory_free(encoder->context, apng->copies);
}

const struct frame_writer apng_writer = {sizeof(struct apng), NULL, add_frame, close_apng};
