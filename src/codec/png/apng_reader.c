#include "codec/png/apng_reader.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "codec/image.h"

#include <isa-l/crc.h>
#include <limits.h>

enum {
    CONTROL_BYTES = 26
};

enum dispose {
    DISPOSE_NONE,
    DISPOSE_BACKGROUND,
    DISPOSE_PREVIOUS
};

struct apng_frame {
    wick_rect area;
    enum dispose dispose;
    bool blends;
    double seconds;
    uint64_t pixels_at; /* where its first IDAT or fdAT chunk starts; 0 until that is found */
};

/* Reads an fcTL chunk. False if it makes no sense. */
static bool parse_control(const uint8_t *bytes, const struct png_header *header,
                          struct apng_frame *frame)
{
    const uint64_t width = get_big_endian(bytes + 4, 4), height = get_big_endian(bytes + 8, 4);
    const uint64_t x = get_big_endian(bytes + 12, 4), y = get_big_endian(bytes + 16, 4);
    const uint32_t denominator = get_big_endian(bytes + 22, 2);
    if (!width || !height || x + width > header->width || y + height > header->height ||
        bytes[24] > DISPOSE_PREVIOUS || bytes[25] > 1)
        return false;
    *frame = (struct apng_frame){
        {(int)x, (int)y, (int)width, (int)height}, (enum dispose)bytes[24], bytes[25]};
    frame->seconds = get_big_endian(bytes + 20, 2) / (denominator ? (double)denominator : 100);
    return true;
}

/* The start of a chunk, with room for the whole of an fcTL. */
struct chunk_start {
    uint8_t length[4], name[4], bytes[CONTROL_BYTES + PNG_CRC_BYTES];
};

static bool is_named(const struct chunk_start *chunk, const char *name)
{
    return memcmp(chunk->name, name, sizeof chunk->name) == 0;
}

static wick_status add_frame(struct apng_reader *apng, struct decoder *decoder,
                             const struct png_header *header, const struct chunk_start *control,
                             wick_report *report)
{
    const uint32_t crc = crc32_gzip_refl(crc32_gzip_refl(0, control->name, sizeof control->name),
                                         control->bytes, CONTROL_BYTES);
    struct apng_frame frame;
    if (crc != get_big_endian(control->bytes + CONTROL_BYTES, PNG_CRC_BYTES))
        return png_damaged(&decoder->input, "fcTL: CRC error", report);
    if (!parse_control(control->bytes, header, &frame))
        return png_damaged(&decoder->input, "fcTL: a frame is invalid, or lies outside the picture",
                           report);
    /* There is nothing before the first frame to go back to, but the empty canvas. */
    if (!apng->count && frame.dispose == DISPOSE_PREVIOUS)
        frame.dispose = DISPOSE_BACKGROUND;
    struct apng_frame *frames = memory_grow(decoder->context, apng->frames, &apng->capacity,
                                            apng->count + 1, sizeof *frames);
    if (!frames)
        return report_no_memory(report, decoder->input.path);
    apng->frames = frames;
    frames[apng->count++] = frame;
    return WICK_OK;
}

static wick_status note_chunk(struct apng_reader *apng, struct decoder *decoder,
                              const struct png_header *header, const struct chunk_start *chunk,
                              uint64_t at, wick_report *report)
{
    struct apng_frame *last = apng->count ? &apng->frames[apng->count - 1] : NULL;
    const bool is_control = is_named(chunk, "fcTL"), is_data = is_named(chunk, "fdAT");
    if ((is_control || is_data) && get_big_endian(chunk->bytes, 4) != apng->sequence++)
        return png_damaged(&decoder->input, "its frames are out of order", report);
    if (last && !last->pixels_at && (is_control || is_named(chunk, "IEND")))
        return png_damaged(&decoder->input, "a frame has no pixels", report);
    if (last && !last->pixels_at && (is_data || at == header->pixels_at))
        last->pixels_at = at;
    if (is_named(chunk, "acTL"))
        decoder->info.plays = (int)(get_big_endian(chunk->bytes + 4, 4) & INT_MAX);
    return is_control ? add_frame(apng, decoder, header, chunk, report) : WICK_OK;
}

/* Reads only the start of each chunk, so that a file's frames need not be held in memory. */
static wick_status list_frames(struct apng_reader *apng, struct decoder *decoder,
                               const struct png_header *header, wick_report *report)
{
    struct input *input = &decoder->input;
    struct chunk_start chunk = {0};
    wick_status status = WICK_OK;
    if (!input_rewind(input))
        return input_fault(input, report);
    for (uint64_t at = PNG_SIGNATURE_BYTES; status == WICK_OK && !is_named(&chunk, "IEND");) {
        const size_t got = input_seek(input, at) ? input_read(input, &chunk, sizeof chunk) : 0;
        const uint64_t bytes =
            (uint64_t)get_big_endian(chunk.length, 4) + PNG_HEAD_BYTES + PNG_CRC_BYTES;
        if (got < sizeof chunk && got < bytes)
            return input_fault(input, report);
        status = note_chunk(apng, decoder, header, &chunk, at, report);
        at += bytes;
    }
    return status;
}

/* Whether some frame leaves a part of the transparent background in view. */
static bool shows_background(const struct apng_frame *frames, int count, wick_rect canvas)
{
    wick_rect cleared = canvas;
    for (int i = 0; i < count; i++) {
        const wick_rect covered = rect_intersect(cleared, frames[i].area);
        if (!rect_empty(cleared) &&
            (covered.width != cleared.width || covered.height != cleared.height))
            return true;
        if (frames[i].dispose != DISPOSE_PREVIOUS)
            cleared = frames[i].dispose == DISPOSE_BACKGROUND ? frames[i].area : (wick_rect){0};
    }
    return false;
}

wick_status apng_reader_open(struct apng_reader *apng, struct decoder *decoder,
                             struct png_header *header, wick_report *report)
{
    struct image_info *info = &decoder->info;
    wick_status status = list_frames(apng, decoder, header, report);
    const int count = (int)apng->count;
    if (status != WICK_OK || !count)
        return status;
    const wick_rect canvas = {0, 0, (int)header->width, (int)header->height};
    if (!format_has_alpha(header->format) && shows_background(apng->frames, count, canvas))
        header->format =
            format_of(format_channels(header->format) + 1, format_depth(header->format));
    info->animated = true;
    info->frames = 0;
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = decoder_add_frame(decoder, apng->frames[i].seconds, report);
    return status;
}

/* The "over" operator on colours that are not premultiplied. `size` is a sample's bytes. */
static inline void blend_pixel(const uint8_t *from, uint8_t *to, int alpha_at, int size)
{
    const uint64_t full = size == 1 ? 255 : 65535, alpha = get_little_endian(from + alpha_at, size);
    if (!alpha)
        return;
    const uint64_t front = alpha * full;
    const uint64_t back = (full - alpha) * get_little_endian(to + alpha_at, size);
    if (!back) {
        memcpy(to, from, (size_t)alpha_at + (size_t)size);
        return;
    }
    for (int at = 0; at < alpha_at; at += size) {
        const uint64_t sum =
            get_little_endian(from + at, size) * front + get_little_endian(to + at, size) * back;
        put_little_endian(to + at, size, (uint32_t)((sum + (front + back) / 2) / (front + back)));
    }
    put_little_endian(to + alpha_at, size, (uint32_t)((front + back + full / 2) / full));
}

static void blend(wick_view from, wick_view to)
{
    const int size = format_depth(to.format) / 8, alpha_at = format_bytes(to.format) - size;
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++)
            blend_pixel(view_at(from, x, y), view_at(to, x, y), alpha_at, size);
}

static wick_status allocate_once(const struct row_reader *rows, wick_image **image,
                                 wick_report *report)
{
    const struct png_header *header = rows->header;
    return *image ? WICK_OK
                  : image_allocate(rows->decoder->context, (int)header->width, (int)header->height,
                                   header->format, rows->decoder->input.path, image, report);
}

static wick_view area_of(const wick_image *image, const struct apng_frame *frame)
{
    return wick_view_crop(wick_image_view(image), frame->area);
}

static void dispose_of(const struct apng_reader *apng, const struct apng_frame *frame,
                       const wick_image *canvas)
{
    if (frame->dispose == DISPOSE_BACKGROUND)
        view_clear(area_of(canvas, frame));
    else if (frame->dispose == DISPOSE_PREVIOUS)
        view_copy(area_of(apng->saved, frame), area_of(canvas, frame));
}

wick_status apng_reader_draw(struct apng_reader *apng, struct row_reader *rows, wick_report *report)
{
    struct decoder *decoder = rows->decoder;
    const int index = decoder->frames_read;
    const struct apng_frame *frame = &apng->frames[index];
    /* The first frame has nothing under it, so it keeps any colour that its alpha hides. */
    const bool blends = frame->blends && index && format_has_alpha(rows->header->format);
    wick_status status = allocate_once(rows, &decoder->canvas, report);
    if (status == WICK_OK && blends)
        status = allocate_once(rows, &apng->blended, report);
    if (status == WICK_OK && frame->dispose == DISPOSE_PREVIOUS)
        status = allocate_once(rows, &apng->saved, report);
    if (status != WICK_OK)
        return status;
    if (index)
        dispose_of(apng, frame - 1, decoder->canvas);
    else
        view_clear(wick_image_view(decoder->canvas));
    const wick_view area = area_of(decoder->canvas, frame);
    if (frame->dispose == DISPOSE_PREVIOUS)
        view_copy(area, area_of(apng->saved, frame));
    status = row_reader_begin(rows, frame->pixels_at, (wick_size){area.width, area.height}, report);
    if (status == WICK_OK)
        status = row_reader_read(rows, blends ? area_of(apng->blended, frame) : area, report);
    if (status == WICK_OK && blends)
        blend(area_of(apng->blended, frame), area);
    return status;
}

void apng_reader_close(struct apng_reader *apng, wick_context *context)
{
    memory_free(context, apng->frames);
    wick_image_free(apng->blended);
    wick_image_free(apng->saved);
}
