/* Lossless WebP output. libwebp compresses each frame's changed rectangle, several frames at once,
 * and the container is written here: its own animation encoder alters colour under alpha 0 and
 * merges frames. The file starts with its length, so the compressed frames wait in memory. */
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/color_tags.h"
#include "codec/encoder.h"
#include "codec/image.h"

#include <string.h>
#include <webp/encode.h>
#include <webp/mux_types.h>

enum {
    CHUNK_HEADER_BYTES = 8,
    RIFF_HEADER_BYTES = 12,
    CANVAS_BYTES = 10,
    LOOP_BYTES = 6,
    FRAME_HEADER_BYTES = 16,
    MAX_24_BITS = (1 << 24) - 1,
    DO_NOT_BLEND = 2,
    /* In the fifth byte of a compressed image. */
    USES_ALPHA = 0x10,
    MAX_QUEUED_PIXELS = 1 << 23
};

struct webp_frame {
    wick_rect area;
    uint32_t milliseconds;
    wick_image *pixels;    /* until it is compressed */
    WebPMemoryWriter file; /* then a WebP file of this frame alone; empty if that failed */
};

struct webp_writer {
    struct webp_frame *frames;
    int compressed, added;
    size_t queued_pixels;
    double seconds;
    int64_t milliseconds;
    bool too_fast; /* for browsers */
    uint8_t *profile;
    size_t profile_bytes;
};

/* ---- Compressing ---- */

static void compress_frame(void *data, int index, int slot)
{
    (void)slot;
    static const struct {
        int method;
        float effort;
    } levels[] = {[WICK_COMPRESS_DEFAULT] = {1, 20},
                  [WICK_COMPRESS_FAST] = {0, 0},
                  [WICK_COMPRESS_SMALL] = {4, 75}};
    const struct encoder *encoder = data;
    const struct webp_writer *writer = encoder->state;
    struct webp_frame *frame = &writer->frames[writer->compressed + index];
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return;
    config.lossless = config.exact = 1;
    config.method = levels[encoder->compress].method;
    config.quality = levels[encoder->compress].effort;
    picture.use_argb = 1;
    picture.argb = wick_image_view(frame->pixels).pixels;
    picture.width = picture.argb_stride = frame->area.width;
    picture.height = frame->area.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &frame->file;
    if (!WebPEncode(&config, &picture))
        WebPMemoryWriterClear(&frame->file);
    WebPPictureFree(&picture);
    wick_image_free(frame->pixels);
    frame->pixels = NULL;
}

static wick_status compress_queue(struct encoder *encoder, wick_report *report)
{
    struct webp_writer *writer = encoder->state;
    parallel_for(encoder->context, writer->added - writer->compressed, compress_frame, encoder);
    writer->queued_pixels = 0;
    for (; writer->compressed < writer->added; writer->compressed++)
        if (!writer->frames[writer->compressed].file.size)
            return report_no_memory(report, output_path(encoder->output));
    return WICK_OK;
}

/* A frame must start at even coordinates, and cannot be empty. */
static wick_rect area_to_store(wick_rect changed)
{
    if (rect_empty(changed))
        return (wick_rect){0, 0, 1, 1};
    return rect_between(changed.x & ~1, changed.y & ~1, changed.x + changed.width,
                        changed.y + changed.height);
}

/* It rounds the time at which the frame ends, so that errors do not add up. */
static wick_status queue_frame(struct encoder *encoder, const struct encoder_frame *frame,
                               wick_report *report)
{
    struct webp_writer *writer = encoder->state;
    const char *path = output_path(encoder->output);
    if (frame->seconds * 1000 >= MAX_24_BITS)
        return report_fault(report, WICK_ERROR_LIMIT, path,
                            "frame %d is past the limit of 16,777 seconds for WebP", frame->index);
    writer->seconds += frame->seconds;
    const int64_t end = (int64_t)(writer->seconds * 1000 + 0.5);
    const wick_rect area = area_to_store(frame->changed);
    struct webp_frame *queued = &writer->frames[writer->added++];
    *queued = (struct webp_frame){area, (uint32_t)(end - writer->milliseconds)};
    writer->milliseconds = end;
    writer->too_fast |= encoder->info.animated && queued->milliseconds <= 10;
    writer->queued_pixels += rect_area(area);
    const wick_status status = image_allocate(encoder->context, area.width, area.height, WICK_BGRA8,
                                              path, &queued->pixels, report);
    if (status == WICK_OK)
        view_convert(encoder->context, wick_view_crop(frame->pixels, area),
                     wick_image_view(queued->pixels));
    return status;
}

/* ---- The container ---- */

/* Returns where the chunk's own bytes go. */
static uint8_t *put_chunk_header(uint8_t *to, const char name[4], size_t count)
{
    memcpy(to, name, 4);
    put_little_endian(to + 4, 4, (uint32_t)count);
    return to + CHUNK_HEADER_BYTES;
}

/* Chunks are padded to an even length. */
static size_t chunk_bytes(size_t count)
{
    return CHUNK_HEADER_BYTES + count + count % 2;
}

/* After an odd number of bytes there must be a zero. */
static wick_status write_chunk(struct encoder *encoder, const char name[4], const void *bytes,
                               size_t count, wick_report *report)
{
    uint8_t header[CHUNK_HEADER_BYTES];
    put_chunk_header(header, name, count);
    const wick_status status = output_write(encoder->output, header, sizeof header, report);
    return status == WICK_OK ? output_write(encoder->output, bytes, count + count % 2, report)
                             : status;
}

/* libwebp's file holds one chunk, which in an animation goes inside the frame's own. */
static wick_status write_frame(struct encoder *encoder, const struct webp_frame *frame,
                               wick_report *report)
{
    const size_t image_bytes = frame->file.size - RIFF_HEADER_BYTES;
    uint8_t header[CHUNK_HEADER_BYTES + FRAME_HEADER_BYTES];
    uint8_t *fields = put_chunk_header(header, "ANMF", FRAME_HEADER_BYTES + image_bytes);
    put_little_endian(fields, 3, (uint32_t)frame->area.x / 2);
    put_little_endian(fields + 3, 3, (uint32_t)frame->area.y / 2);
    put_little_endian(fields + 6, 3, (uint32_t)frame->area.width - 1);
    put_little_endian(fields + 9, 3, (uint32_t)frame->area.height - 1);
    put_little_endian(fields + 12, 3, frame->milliseconds);
    fields[15] = DO_NOT_BLEND;
    const wick_status status = encoder->info.animated
                                   ? output_write(encoder->output, header, sizeof header, report)
                                   : WICK_OK;
    return status == WICK_OK ? output_write(encoder->output, frame->file.mem + RIFF_HEADER_BYTES,
                                            image_bytes, report)
                             : status;
}

static wick_status write_header(struct encoder *encoder, wick_report *report)
{
    const struct webp_writer *writer = encoder->state;
    const struct image_info *info = &encoder->info;
    uint8_t header[RIFF_HEADER_BYTES + CHUNK_HEADER_BYTES + CANVAS_BYTES] = "RIFF....WEBP";
    uint8_t *canvas = put_chunk_header(header + RIFF_HEADER_BYTES, "VP8X", CANVAS_BYTES);
    canvas[0] = (info->animated ? ANIMATION_FLAG : 0) | (writer->profile_bytes ? ICCP_FLAG : 0);
    put_little_endian(canvas + 4, 3, (uint32_t)info->width - 1);
    put_little_endian(canvas + 7, 3, (uint32_t)info->height - 1);
    uint64_t file_bytes = sizeof header +
                          (writer->profile_bytes ? chunk_bytes(writer->profile_bytes) : 0) +
                          (info->animated ? chunk_bytes(LOOP_BYTES) : 0) +
                          (output_stamp(encoder->output) ? chunk_bytes(STAMP_BYTES) : 0);
    for (int i = 0; i < info->frames; i++) {
        const WebPMemoryWriter *file = &writer->frames[i].file;
        if (file->mem[RIFF_HEADER_BYTES + CHUNK_HEADER_BYTES + 4] & USES_ALPHA)
            canvas[0] |= ALPHA_FLAG;
        file_bytes +=
            file->size - RIFF_HEADER_BYTES + (info->animated ? chunk_bytes(FRAME_HEADER_BYTES) : 0);
    }
    if (file_bytes > UINT32_MAX)
        return report_fault(report, WICK_ERROR_LIMIT, output_path(encoder->output),
                            "is past the limit of 4 GiB for a WebP file");
    put_little_endian(header + 4, 4, (uint32_t)file_bytes - CHUNK_HEADER_BYTES);
    return output_write(encoder->output, header, sizeof header, report);
}

static wick_status write_file(struct encoder *encoder, wick_report *report)
{
    const struct webp_writer *writer = encoder->state;
    if (writer->too_fast)
        report_warning(report, WICK_REASON_OTHER, output_path(encoder->output),
                       "has frames of 10 ms or less, which browsers show for 100 ms each; stay "
                       "at or under 90 frames a second");
    uint8_t loop[LOOP_BYTES] = {0}; /* a transparent background, and the number of plays */
    put_little_endian(loop + 4, 2, (uint32_t)min_int(encoder->info.plays, UINT16_MAX));
    wick_status status = write_header(encoder, report);
    if (status == WICK_OK && writer->profile_bytes)
        status = write_chunk(encoder, "ICCP", writer->profile, writer->profile_bytes, report);
    if (status == WICK_OK && encoder->info.animated)
        status = write_chunk(encoder, "ANIM", loop, sizeof loop, report);
    for (int i = 0; i < writer->added && status == WICK_OK; i++)
        status = write_frame(encoder, &writer->frames[i], report);
    const char *stamp = status == WICK_OK ? output_stamp(encoder->output) : NULL;
    return stamp ? write_chunk(encoder, "wiCK", stamp, STAMP_BYTES, report) : status;
}

static wick_status begin_file(struct encoder *encoder, wick_report *report)
{
    struct webp_writer *writer = encoder->state;
    const struct image_info *info = &encoder->info;
    const char *path = output_path(encoder->output);
    if (max_int(info->width, info->height) > WEBP_MAX_DIMENSION)
        return report_fault(report, WICK_ERROR_LIMIT, path,
                            "%dx%d is past the limit of 16,383 pixels a side for WebP; write a PNG",
                            info->width, info->height);
    if (format_depth(info->format) > 8)
        report_warning(report, WICK_REASON_OTHER, path,
                       "WebP has 8 bits a channel, so the 16 were rounded; PNG keeps them");
    writer->frames = memory_get(encoder->context, (size_t)info->frames, sizeof *writer->frames);
    return writer->frames && color_tags_get_profile(encoder->context, info->color, &writer->profile,
                                                    &writer->profile_bytes)
               ? WICK_OK
               : report_no_memory(report, path);
}

static wick_status add_webp_frame(struct encoder *encoder, const struct encoder_frame *frame,
                                  wick_report *report)
{
    const struct webp_writer *writer = encoder->state;
    const bool last = frame->index == encoder->info.frames - 1;
    wick_status status = frame->index ? WICK_OK : begin_file(encoder, report);
    if (status == WICK_OK)
        status = queue_frame(encoder, frame, report);
    const bool is_full =
        writer->added - writer->compressed >= 4 * wick_context_threads(encoder->context) ||
        writer->queued_pixels >= MAX_QUEUED_PIXELS;
    if (status == WICK_OK && (last || is_full))
        status = compress_queue(encoder, report);
    return status == WICK_OK && last ? write_file(encoder, report) : status;
}

static void close_webp_writer(struct encoder *encoder)
{
    struct webp_writer *writer = encoder->state;
    for (int i = 0; i < writer->added; i++) {
        wick_image_free(writer->frames[i].pixels);
        WebPMemoryWriterClear(&writer->frames[i].file);
    }
    memory_free(encoder->context, writer->frames);
    memory_free(encoder->context, writer->profile);
}

const struct frame_writer webp_writer = {sizeof(struct webp_writer), NULL, add_webp_frame,
                                         close_webp_writer};
