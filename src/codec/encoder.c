#include "codec/encoder.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"

static wick_status allocate_state(struct encoder *encoder, size_t bytes, wick_report *report)
{
    encoder->state = memory_zeroed(encoder->context, 1, bytes);
    return encoder->state ? WICK_OK : report_no_memory(report, output_path(encoder->output));
}

void encoder_close(struct encoder *encoder)
{
    if (encoder->state && encoder->writes_frames)
        encoder->codec->frame_writer->close(encoder);
    memory_free(encoder->context, encoder->state);
    wick_image_free(encoder->previous);
}

/* ---- By bands ---- */

bool encoder_can_stream(const struct encoder *encoder)
{
    const struct band_writer *writer = encoder->codec->band_writer;
    return writer && !(writer->needs_whole && writer->needs_whole(encoder));
}

wick_status encoder_begin_bands(struct encoder *encoder, wick_view whole, wick_report *report)
{
    const struct band_writer *writer = encoder->codec->band_writer;
    const wick_status status = allocate_state(encoder, writer->state_bytes, report);
    return status == WICK_OK ? writer->begin(encoder, whole, report) : status;
}

wick_status encoder_write_segment(struct encoder *encoder, const struct segment *segment, bool last,
                                  wick_report *report)
{
    (void)last;
    return output_write(encoder->output, segment->bytes, segment->count, report);
}

/* ---- By frames ---- */

wick_status encoder_add_frame(struct encoder *encoder, wick_view pixels, wick_rect changed,
                              double seconds, wick_report *report)
{
    const struct image_info *info = &encoder->info;
    const struct frame_writer *writer = encoder->codec->frame_writer;
    const wick_view previous = wick_image_view(encoder->previous);
    struct encoder_frame frame = {encoder->frames_added++, pixels, .changed = view_bounds(pixels),
                                  .seconds = seconds};
    if (wick_context_cancelled(encoder->context))
        return WICK_CANCELLED;
    if (frame.index >= info->frames || pixels.format != info->format ||
        pixels.width != info->width || pixels.height != info->height || !(seconds >= 0))
        return report_fault(report, WICK_ERROR_USAGE, output_path(encoder->output),
                            "frame %d does not fit the animation", frame.index);
    if (frame.index) {
        frame.previous = previous;
        frame.changed = view_changed_area(pixels, previous, rect_intersect(changed, frame.changed));
    }
    wick_report faults = {0};
    const wick_status status =
        (encoder->scanning ? writer->scan : writer->add)(encoder, &frame, &faults);
    report_move(status == WICK_OK ? &encoder->warnings : report, &faults);
    if (previous.pixels && !rect_empty(frame.changed))
        view_copy(wick_view_crop(pixels, frame.changed), wick_view_crop(previous, frame.changed));
    return status;
}

static wick_status run_pass(struct encoder *encoder, bool scanning, frame_producer *produce,
                            void *data, wick_report *report)
{
    encoder->scanning = scanning;
    encoder->frames_added = 0;
    const wick_status status = produce(data, encoder, report);
    report_move(report, &encoder->warnings);
    if (status == WICK_OK && encoder->frames_added < encoder->info.frames)
        return report_fault(report, WICK_ERROR_USAGE, output_path(encoder->output),
                            "has only %d of its %d frames", encoder->frames_added,
                            encoder->info.frames);
    return status;
}

wick_status encoder_write_frames(struct encoder *encoder, frame_producer *produce, void *data,
                                 wick_report *report)
{
    const struct image_info *info = &encoder->info;
    const struct frame_writer *writer = encoder->codec->frame_writer;
    encoder->writes_frames = true;
    wick_status status = allocate_state(encoder, writer->state_bytes, report);
    if (status == WICK_OK && info->frames > 1)
        status = image_allocate(encoder->context, info->width, info->height, info->format,
                                output_path(encoder->output), &encoder->previous, report);
    if (status == WICK_OK && writer->scan)
        status = run_pass(encoder, true, produce, data, report);
    return status == WICK_OK ? run_pass(encoder, false, produce, data, report) : status;
}
