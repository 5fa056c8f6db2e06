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
    size_t pixels_at; /* where its first IDAT or fdAT chunk starts; 0 until that is found */
};

static bool has_right_crc(const struct png_chunk *chunk)
{
    return crc32_gzip_refl(0, chunk->bytes - 4, chunk->count + 4) ==
           get_big_endian(chunk->bytes + chunk->count, PNG_CRC_BYTES);
}

/* Reads an fcTL chunk. False if it makes no sense. */
static bool parse_control(const struct png_chunk *chunk, const struct png_header *header,
                          struct apng_frame *frame)
{
    const uint8_t *bytes = chunk->bytes;
    if (chunk->count != CONTROL_BYTES)
        return false;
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

/* Returns what is wrong with the animation, or NULL. */
static const char *list_frames(struct apng_reader *apng, const struct decoder *decoder,
                               const struct png_header *header)
{
    uint32_t sequence = 0;
    int count = 0;
    for (struct png_chunk chunk = {0}; png_next_chunk(&decoder->input, &chunk);) {
        const bool is_control = png_chunk_is(&chunk, "fcTL"),
                   is_data = png_chunk_is(&chunk, "fdAT");
        if ((is_control || is_data) &&
            (chunk.count < 4 || get_big_endian(chunk.bytes, 4) != sequence++))
            return "its frames are out of order";
        if (is_control && !parse_control(&chunk, header, &apng->frames[count]))
            return "fcTL: a frame is invalid, or lies outside the picture";
        count += is_control;
        if ((is_data || chunk.at == header->pixels_at) && count &&
            !apng->frames[count - 1].pixels_at)
            apng->frames[count - 1].pixels_at = chunk.at;
    }
    for (int i = 0; i < count; i++)
        if (!apng->frames[i].pixels_at)
            return "a frame has no pixels";
    /* There is nothing before the first frame to go back to, but the empty canvas. */
    if (apng->frames[0].dispose == DISPOSE_PREVIOUS)
        apng->frames[0].dispose = DISPOSE_BACKGROUND;
    return NULL;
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
    struct input *input = &decoder->input;
    struct image_info *info = &decoder->info;
    struct png_chunk chunk = {0};
    int count = 0;
    if (!input_look_all(input))
        return input_fault(input, report);
    while (png_next_chunk(input, &chunk) && count < INT_MAX) {
        count += png_chunk_is(&chunk, "fcTL");
        if (png_chunk_is(&chunk, "fcTL") && !has_right_crc(&chunk))
            return png_damaged(input, "fcTL: CRC error", report);
        if (png_chunk_is(&chunk, "acTL") && chunk.count == 8)
            info->plays = (int)(get_big_endian(chunk.bytes + 4, 4) & INT_MAX);
    }
    if (!png_chunk_is(&chunk, "IEND"))
        return input_fault(input, report);
    if (!count)
        return WICK_OK;
    apng->frames = memory_zeroed(decoder->context, (size_t)count, sizeof *apng->frames);
    if (!apng->frames)
        return report_no_memory(report, input->path);
    const char *problem = list_frames(apng, decoder, header);
    if (problem)
        return png_damaged(input, problem, report);
    const wick_rect canvas = {0, 0, (int)header->width, (int)header->height};
    if (!format_has_alpha(header->format) && shows_background(apng->frames, count, canvas))
        header->format =
            format_of(format_channels(header->format) + 1, format_depth(header->format));
    info->animated = true;
    info->frames = 0;
    wick_status status = WICK_OK;
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = decoder_add_frame(decoder, apng->frames[i].seconds, report);
    return status;
}

static void clear(wick_view view)
{
    for (int y = 0; y < view.height; y++)
        memset(view_row(view, y), 0, view_row_bytes(view));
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
        clear(area_of(canvas, frame));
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
        clear(wick_image_view(decoder->canvas));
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
