#include "codec/decoder.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/view.h"

#include <string.h>

enum {
    SIGNATURE_BYTES = 32
};

#define SIGNATURE(at, text) at, sizeof(text) - 1, text
#define FOREIGN(name) NULL, "is " name ", " CANNOT_READ

/* The first that matches counts. */
static const struct signature {
    size_t at, count;
    const char *bytes;
    const struct image_reader *reader;
    const char *refusal;
} signatures[] = {
    {SIGNATURE(0, "\x89PNG\r\n\x1a\n"), &png_reader},
    {SIGNATURE(0, "\xff\xd8\xff"), &jpeg_reader},
    {SIGNATURE(1, "PNG"), NULL,
     "is a PNG with a damaged signature, as after a transfer as text; copy it again as binary"},
    {SIGNATURE(0, "version https://git-lfs"), NULL,
     "is a Git LFS pointer, not the image; fetch it with `git lfs pull`"},
    {SIGNATURE(0, "PF\n"), NULL, "is a PFM file of vectors; `wick encode` makes an image of it"},
    {SIGNATURE(0, "Pf\n"), FOREIGN("a grey PFM file")},
    {SIGNATURE(8, "WEBP"), FOREIGN("a WebP image")},
    {SIGNATURE(0, "GIF8"), FOREIGN("a GIF image")},
    {SIGNATURE(0, "8BPS"), FOREIGN("a Photoshop (PSD) document")},
    {SIGNATURE(0, "\x76\x2f\x31\x01"), FOREIGN("an OpenEXR image")},
    {SIGNATURE(0, "II*\0"), FOREIGN("a TIFF image")},
    {SIGNATURE(0, "MM\0*"), FOREIGN("a TIFF image")},
    {SIGNATURE(0, "DDS "), FOREIGN("a DDS texture")},
    {SIGNATURE(0, "\xabKTX"), FOREIGN("a KTX texture")},
    {SIGNATURE(0, "qoif"), FOREIGN("a QOI image")},
    {SIGNATURE(0, "#?RADIANCE"), FOREIGN("a Radiance HDR image")},
    {SIGNATURE(0, "gimp xcf"), FOREIGN("a GIMP (XCF) document")},
    {SIGNATURE(4, "ftypavif"), FOREIGN("an AVIF image")},
    {SIGNATURE(4, "ftypheic"), FOREIGN("a HEIC image")},
    {SIGNATURE(4, "JXL "), FOREIGN("a JPEG XL image")},
    {SIGNATURE(0, "\xff\x0a"), FOREIGN("a JPEG XL image")},
    {SIGNATURE(0, "P5\n"), FOREIGN("a PGM image")},
    {SIGNATURE(0, "P6\n"), FOREIGN("a PPM image")},
    {SIGNATURE(0, "<svg"), FOREIGN("an SVG drawing")},
    {SIGNATURE(4, "\xe0\xa5"), FOREIGN("an Aseprite document")},
};

static wick_status choose_reader(struct decoder *decoder, wick_report *report)
{
    struct input *input = &decoder->input;
    if (!input_look(input, SIGNATURE_BYTES) && input->error)
        return input_fault(input, report);
    if (!input->start_count)
        return report_fault(report, WICK_ERROR_DATA, input->path, "is empty");
    for (const struct signature *known = signatures; known < signatures + COUNT_OF(signatures);
         known++) {
        if (known->at + known->count > input->start_count ||
            memcmp(input->start + known->at, known->bytes, known->count) != 0)
            continue;
        decoder->reader = known->reader;
        return known->reader
                   ? WICK_OK
                   : report_fault(report, WICK_ERROR_DATA, input->path, "%s", known->refusal);
    }
    if (bmp_is_plausible(input->start, input->start_count))
        decoder->reader = &bmp_reader;
    else if (tga_is_plausible(input->start, input->start_count))
        decoder->reader = &tga_reader;
    return decoder->reader ? WICK_OK
                           : report_fault(report, WICK_ERROR_DATA, input->path,
                                          "is not a PNG, JPEG, TGA or BMP image");
}

wick_status decoder_open(wick_context *context, const char *path, struct decoder *decoder,
                         wick_report *report)
{
    *decoder = (struct decoder){context};
    const wick_status status = input_open(context, path, &decoder->input, report);
    return status == WICK_OK ? decoder_start(decoder, report) : status;
}

wick_status decoder_start(struct decoder *decoder, wick_report *report)
{
    wick_status status = choose_reader(decoder, report);
    if (status != WICK_OK)
        return status;
    decoder->state = memory_zeroed(decoder->context, 1, decoder->reader->state_bytes);
    if (!decoder->state)
        return report_no_memory(report, decoder->input.path);
    status = decoder->reader->open(decoder, report);
    decoder->info.color = decoder->tags.names[0] ? &decoder->tags : NULL;
    return status;
}

static void end_reading(struct decoder *decoder)
{
    inflater_stop(decoder->inflater);
    if (decoder->state)
        decoder->reader->close(decoder);
    memory_free(decoder->context, decoder->state);
    decoder->state = NULL;
    input_close(&decoder->input);
}

wick_status decoder_read(struct decoder *decoder, wick_view rows, wick_report *report)
{
    if (!decoder->state)
        return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                            "cannot be read any further");
    const wick_status status = wick_context_cancelled(decoder->context)
                                   ? WICK_CANCELLED
                                   : decoder->reader->read(decoder, rows, report);
    decoder->rows_read += rows.height;
    if (status != WICK_OK || decoder->rows_read == decoder->info.height)
        end_reading(decoder);
    return status;
}

void decoder_close(struct decoder *decoder)
{
    end_reading(decoder);
    inflater_free(decoder->inflater);
    color_tags_free(decoder->context, &decoder->tags);
}

wick_status decoder_set_size(struct decoder *decoder, int64_t width, int64_t height,
                             double least_bits, wick_report *report)
{
    const wick_status status = size_validate(width, height, decoder->input.path, report);
    if (status != WICK_OK)
        return status;
    decoder->info.width = (int)width;
    decoder->info.height = (int)height;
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
