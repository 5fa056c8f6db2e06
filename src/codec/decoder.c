#include "codec/decoder.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/exif.h"
#include "codec/image.h"

wick_status decoder_start(struct decoder *decoder, wick_report *report)
{
    wick_status status = codec_of_input(&decoder->input, &decoder->codec, report);
    if (status != WICK_OK)
        return status;
    decoder->state = memory_zeroed(decoder->context, 1, decoder->codec->reader->state_bytes);
    if (!decoder->state)
        return report_no_memory(report, decoder->input.path);
    decoder->info.frames = 1;
    status = decoder->codec->reader->open(decoder, report);
    decoder->info.color = decoder->tags.names[0] ? &decoder->tags : NULL;
    decoder->all_at_once |= decoder->info.orientation != 0;
    if (exif_turn(decoder->info.orientation).transpose) {
        decoder->info.width = decoder->stored.height;
        decoder->info.height = decoder->stored.width;
    }
    return status;
}

wick_status decoder_open(wick_context *context, const char *path, struct decoder *decoder,
                         wick_report *report)
{
    *decoder = (struct decoder){context};
    const wick_status status = input_open(context, path, &decoder->input, report);
    return status == WICK_OK ? decoder_start(decoder, report) : status;
}

static void end_reading(struct decoder *decoder)
{
    if (decoder->state)
        decoder->codec->reader->close(decoder);
    memory_free(decoder->context, decoder->state);
    decoder->state = NULL;
    input_close(&decoder->input);
}

static wick_status refuse_further_reads(const struct decoder *decoder, wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path, "cannot be read any further");
}

/* Allocates the image unless that has been done. */
static wick_status view_of(const struct decoder *decoder, wick_image **image, wick_size size,
                           wick_format format, wick_view *view, wick_report *report)
{
    const wick_status status = *image ? WICK_OK
                                      : image_allocate(decoder->context, size.width, size.height,
                                                       format, decoder->input.path, image, report);
    *view = wick_image_view(*image);
    return status;
}

static void turn_upright(const struct decoder *decoder, wick_view stored, wick_view upright)
{
    KERNELS(decoder->context, turn)
        ->turn(stored, exif_turn(decoder->info.orientation), (struct swizzle){0}, 0, 0, upright);
}

static wick_status read_upright(struct decoder *decoder, wick_view rows, wick_report *report)
{
    const struct image_reader *reader = decoder->codec->reader;
    if (!decoder->info.orientation)
        return reader->read(decoder, rows, report);
    wick_image *image = NULL;
    wick_view stored;
    wick_status status = view_of(decoder, &image, decoder->stored, rows.format, &stored, report);
    if (status == WICK_OK)
        status = reader->read(decoder, stored, report);
    if (status == WICK_OK)
        turn_upright(decoder, stored, rows);
    wick_image_free(image);
    return status;
}

static wick_status read_upright_frame(struct decoder *decoder, wick_view *frame,
                                      wick_report *report)
{
    wick_status status = decoder->codec->reader->read_frame(decoder, frame, report);
    if (status != WICK_OK || !decoder->info.orientation)
        return status;
    const wick_view stored = *frame;
    const wick_size size = {decoder->info.width, decoder->info.height};
    status = view_of(decoder, &decoder->turned, size, stored.format, frame, report);
    if (status == WICK_OK)
        turn_upright(decoder, stored, *frame);
    return status;
}

wick_status decoder_read(struct decoder *decoder, wick_view rows, wick_report *report)
{
    if (!decoder->state)
        return refuse_further_reads(decoder, report);
    const wick_status status = wick_context_cancelled(decoder->context)
                                   ? WICK_CANCELLED
                                   : read_upright(decoder, rows, report);
    decoder->rows_read += rows.height;
    if (status != WICK_OK || decoder->rows_read == decoder->info.height)
        end_reading(decoder);
    return status;
}

static wick_status read_picture(struct decoder *decoder, wick_report *report)
{
    const struct image_info *info = &decoder->info;
    const wick_status status =
        image_allocate(decoder->context, info->width, info->height, info->format,
                       decoder->input.path, &decoder->canvas, report);
    return status == WICK_OK ? decoder_read(decoder, wick_image_view(decoder->canvas), report)
                             : status;
}

wick_status decoder_read_frame(struct decoder *decoder, wick_view *frame, wick_report *report)
{
    const struct image_reader *reader = decoder->codec->reader;
    wick_status status = WICK_OK;
    if (wick_context_cancelled(decoder->context))
        return WICK_CANCELLED;
    if (decoder->frames_read >= decoder->info.frames)
        return refuse_further_reads(decoder, report);
    if (decoder->info.animated && reader->read_frame) {
        status = read_upright_frame(decoder, frame, report);
    } else {
        if (!decoder->canvas)
            status = read_picture(decoder, report);
        *frame = wick_image_view(decoder->canvas);
    }
    decoder->frames_read = status == WICK_OK ? decoder->frames_read + 1 : decoder->info.frames;
    return status;
}

wick_status wick_image_decode(wick_context *context, const void *bytes, size_t count,
                              wick_image **image, wick_report *report)
{
    struct decoder decoder = {context};
    input_open_memory(context, "the image", bytes, count, &decoder.input);
    wick_status status = decoder_start(&decoder, report);
    if (status == WICK_OK)
        status = read_picture(&decoder, report);
    *image = status == WICK_OK ? decoder.canvas : NULL;
    if (*image)
        decoder.canvas = NULL;
    decoder_close(&decoder);
    return status;
}

void decoder_close(struct decoder *decoder)
{
    end_reading(decoder);
    wick_image_free(decoder->canvas);
    wick_image_free(decoder->turned);
    memory_free(decoder->context, decoder->seconds);
    color_tags_free(decoder->context, &decoder->tags);
}

wick_status decoder_set_size(struct decoder *decoder, int64_t width, int64_t height,
                             double least_bits, wick_report *report)
{
    const wick_status status = size_validate(width, height, decoder->input.path, report);
    if (status != WICK_OK)
        return status;
    decoder->info.width = decoder->stored.width = (int)width;
    decoder->info.height = decoder->stored.height = (int)height;
    const uint64_t least_bytes = (uint64_t)((double)(width * height) * least_bits / 8);
    return input_holds(&decoder->input, least_bytes) ? WICK_OK
                                                     : input_fault(&decoder->input, report);
}

wick_status decoder_set_canvas(struct decoder *decoder, int64_t width, int64_t height,
                               wick_report *report)
{
    enum {
        ALWAYS_ALLOWED_PIXELS = 8192 * 8192,
        MOST_PIXELS_PER_BYTE = 4096
    };
    const wick_status status = decoder_set_size(decoder, width, height, 0, report);
    if (status != WICK_OK || width * height <= ALWAYS_ALLOWED_PIXELS ||
        input_holds(&decoder->input, (uint64_t)(width * height / MOST_PIXELS_PER_BYTE)))
        return status;
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                        "claims to be %dx%d, but is far too short for that; " COPY_AGAIN,
                        (int)width, (int)height);
}

void decoder_set_exif(struct decoder *decoder, const uint8_t *bytes, size_t count)
{
    if (!decoder->info.orientation)
        decoder->info.orientation = exif_orientation(bytes, count);
}

wick_status decoder_add_frame(struct decoder *decoder, double seconds, wick_report *report)
{
    if (decoder->info.frames == WICK_MAX_FRAMES)
        return report_fault(report, WICK_ERROR_LIMIT, decoder->input.path,
                            "is past the limit of %d frames", WICK_MAX_FRAMES);
    double *grown = memory_grow(decoder->context, decoder->seconds, &decoder->seconds_capacity,
                                (size_t)decoder->info.frames + 1, sizeof *grown);
    if (!grown)
        return report_no_memory(report, decoder->input.path);
    decoder->seconds = grown;
    decoder->seconds[decoder->info.frames++] = seconds > 0 ? seconds : 0.1;
    return WICK_OK;
}

wick_status decoder_canvas(struct decoder *decoder, wick_format format, wick_view *canvas,
                           wick_report *report)
{
    return view_of(decoder, &decoder->canvas, decoder->stored, format, canvas, report);
}

wick_status decoder_refuse(const struct decoder *decoder, const char *variant, wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, decoder->input.path, "is %s, " CANNOT_READ,
                        variant);
}

wick_status decoder_apply_table(const struct decoder *decoder, const struct color_table *table,
                                wick_view rows, wick_report *report)
{
    const struct indexed_kernels *kernels = KERNELS(decoder->context, indexed);
    for (int y = 0; y < rows.height; y++) {
        const int stray = kernels->expand(table, rows.format, view_row(rows, y), rows.width);
        if (stray >= 0)
            return report_fault(
                report, WICK_ERROR_DATA, decoder->input.path,
                "row %d has palette index %d, but the palette is only %d to %d; " COPY_AGAIN,
                decoder->rows_read + y, stray, table->first, table->count - 1);
    }
    return WICK_OK;
}
