/* GIF output. A first pass over the frames chooses the palette. In the second, each frame is stored
 * as the rectangle that differs from the screen, with the transparent index for unchanged pixels.
 *
 * A pixel can only become transparent again if the frame before it is erased after being shown. So
 * each frame is held until the next is known. */
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/encoder.h"
#include "codec/gif/lzw.h"
#include "codec/gif/palette.h"

#include <string.h>

enum {
    /* Delays are in hundredths of a second. Browsers play any below 2 as 10. */
    MIN_DELAY = 2,
    MAX_DELAY = UINT16_MAX,
    /* Each band restarts the compression, so they must not be small. */
    BAND_PIXELS = 100000,
    MAX_BANDS = 64,
    MAX_BLOCK_BYTES = 255
};

enum disposal {
    DISPOSAL_KEEP = 1,
    DISPOSAL_ERASE = 2
};

struct gif_writer {
    struct gif_palette palette;
    int index_bits;

    double total_seconds, seconds_added;
    int64_t delays_written;
    int frames_skipped;

    /* Whole frames of indices. */
    wick_view screen;     /* what a player has before it draws the held frame */
    wick_view held, next; /* `next` is the frame that is being added */
    wick_view first;      /* only for a loop with transparency */
    wick_rect held_area;  /* outside it, the held frame equals the screen */
    wick_rect next_area;  /* and outside this, the next frame equals the held one */
    int held_delay;
    bool started; /* a frame has been written */

    uint8_t *stored;             /* the indices of a frame's rectangle */
    uint8_t *compressed, *bands; /* their codes, joined and apart */
};

static wick_status no_memory(const struct encoder *encoder, wick_report *report)
{
    return report_no_memory(report, output_path(encoder->output));
}

static wick_status scan_gif_frame(struct encoder *encoder, const struct encoder_frame *frame,
                                  wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    writer->palette.context = encoder->context;
    writer->palette.scale = max_int(encoder->info.scale, 1);
    writer->total_seconds += frame->seconds;
    if (frame->seconds * 100 > MAX_DELAY - 2 * MIN_DELAY)
        return report_fault(report, WICK_ERROR_LIMIT, output_path(encoder->output),
                            "frame %d is past the limit of 655 seconds for a GIF", frame->index);
    return gif_palette_scan(&writer->palette, frame->pixels, frame->changed, frame->index,
                            encoder->info.frames)
               ? WICK_OK
               : no_memory(encoder, report);
}

/* ---- Bands ---- */

/* A power of two, which threads divide evenly. */
static int count_bands(wick_rect area)
{
    int bands = 1;
    while (2 * bands <= min_int(MAX_BANDS, area.height) &&
           rect_area(area) >= (size_t)2 * BAND_PIXELS * (size_t)bands)
        bands *= 2;
    return bands;
}

static wick_rect band_of(wick_rect area, int band, int bands)
{
    return rect_between(area.x, area.y + area.height * band / bands, area.x + area.width,
                        area.y + area.height * (band + 1) / bands);
}

struct mapping {
    const struct gif_writer *writer;
    wick_view pixels;
    int bands;
};

static void map_band(void *data, int band, int slot)
{
    (void)slot;
    const struct mapping *mapping = data;
    const struct gif_writer *writer = mapping->writer;
    gif_palette_apply(&writer->palette, mapping->pixels,
                      band_of(writer->next_area, band, mapping->bands), writer->next);
}

struct compression {
    const struct gif_writer *writer;
    wick_rect area;
    int bands;
    struct lzw_bits bits[MAX_BANDS];
};

static void store_row(const struct gif_writer *writer, int x, int y, size_t count, uint8_t *to)
{
    const uint8_t *held = view_at(writer->held, x, y), *screen = view_at(writer->screen, x, y);
    const int transparent = writer->palette.transparent;
    memcpy(to, held, count);
    for (size_t i = 0; transparent >= 0 && i < count; i++)
        to[i] = held[i] == screen[i] ? (uint8_t)transparent : held[i];
}

static void compress_band(void *data, int band, int slot)
{
    (void)slot;
    struct compression *work = data;
    const struct gif_writer *writer = work->writer;
    const wick_rect area = band_of(work->area, band, work->bands);
    const size_t width = (size_t)area.width, start = (size_t)(area.y - work->area.y) * width;
    for (int y = 0; y < area.height; y++)
        store_row(writer, area.x, area.y + y, width, writer->stored + start + (size_t)y * width);
    work->bits[band] = (struct lzw_bits){
        band ? writer->bands + lzw_bound(start) + (size_t)band * lzw_bound(0) : writer->compressed};
    lzw_compress(writer->stored + start, rect_area(area), writer->index_bits, band == 0,
                 band == work->bands - 1, &work->bits[band]);
}

/* ---- The file's blocks ---- */

static wick_status write_header(struct encoder *encoder, wick_report *report)
{
    const struct gif_writer *writer = encoder->state;
    const struct image_info *info = &encoder->info;
    uint8_t header[13] = "GIF89a";
    put_little_endian(header + 6, 2, (uint32_t)info->width);
    put_little_endian(header + 8, 2, (uint32_t)info->height);
    header[10] = (uint8_t)(0xf0 | (writer->index_bits - 1)); /* a global palette of that size */
    header[11] = (uint8_t)max_int(writer->palette.transparent, 0); /* the background */
    wick_status status = output_write(encoder->output, header, sizeof header, report);
    if (status == WICK_OK)
        status = output_write(encoder->output, writer->palette.colors,
                              (size_t)3 << writer->index_bits, report);
    if (status != WICK_OK || !info->animated || info->plays == 1)
        return status;
    uint8_t loop[19] = "\x21\xff\x0bNETSCAPE2.0\x03\x01";
    put_little_endian(loop + 16, 2, (uint32_t)clamp_int(info->plays - 1, 0, UINT16_MAX));
    return output_write(encoder->output, loop, sizeof loop, report);
}

/* A control block, and the header of the image that it applies to. */
static wick_status write_frame_header(struct encoder *encoder, wick_rect area,
                                      enum disposal disposal, wick_report *report)
{
    const struct gif_writer *writer = encoder->state;
    const bool has_transparent =
        writer->palette.transparent >= 0 &&
        (writer->started || writer->palette.alpha_kinds & ALPHA_TRANSPARENT);
    uint8_t header[19] = {0x21, 0xf9, 4, (uint8_t)(disposal << 2 | has_transparent), [8] = 0x2c};
    put_little_endian(header + 4, 2, (uint32_t)writer->held_delay);
    header[6] = (uint8_t)max_int(writer->palette.transparent, 0);
    put_little_endian(header + 9, 2, (uint32_t)area.x);
    put_little_endian(header + 11, 2, (uint32_t)area.y);
    put_little_endian(header + 13, 2, (uint32_t)area.width);
    put_little_endian(header + 15, 2, (uint32_t)area.height);
    header[18] = (uint8_t)writer->index_bits;
    return output_write(encoder->output, header, sizeof header, report);
}

/* The codes are cut into blocks that each start with their length, and an empty one ends them. */
static wick_status write_pixels(struct encoder *encoder, wick_rect area, wick_report *report)
{
    const struct gif_writer *writer = encoder->state;
    struct compression work = {writer, area, count_bands(area)};
    parallel_for(encoder->context, work.bands, compress_band, &work);
    struct lzw_bits *all = &work.bits[0];
    for (int band = 1; band < work.bands; band++)
        lzw_join(all, &work.bits[band]);
    lzw_flush(all);
    uint8_t *to = writer->bands;
    for (size_t at = 0; at < all->count; at += MAX_BLOCK_BYTES) {
        const size_t count = all->count - at < MAX_BLOCK_BYTES ? all->count - at : MAX_BLOCK_BYTES;
        *to++ = (uint8_t)count;
        to = (uint8_t *)memcpy(to, all->bytes + at, count) + count;
    }
    *to++ = 0;
    return output_write(encoder->output, writer->bands, (size_t)(to - writer->bands), report);
}

/* The stamp goes in a comment. */
static wick_status write_trailer(struct encoder *encoder, wick_report *report)
{
    const char *stamp = output_stamp(encoder->output);
    if (!stamp)
        return output_write(encoder->output, ";", 1, report);
    uint8_t trailer[3 + STAMP_BYTES + 2] = {0x21, 0xfe, STAMP_BYTES, [4 + STAMP_BYTES] = ';'};
    memcpy(trailer + 3, stamp, STAMP_BYTES);
    return output_write(encoder->output, trailer, sizeof trailer, report);
}

/* ---- Frames ---- */

static void fill(wick_view indices, wick_rect area, int index)
{
    for (int y = area.y; y < area.y + area.height; y++)
        memset(view_at(indices, area.x, y), index, (size_t)area.width);
}

static void copy_area(wick_view from, wick_view to, wick_rect area)
{
    if (!rect_empty(area))
        view_copy(wick_view_crop(from, area), wick_view_crop(to, area));
}

/* The bounds of the pixels within `area` that are opaque in the held frame, but not in `after`. */
static wick_rect find_vanishing(const struct gif_writer *writer, wick_view after, wick_rect area)
{
    const int transparent = writer->palette.transparent;
    wick_rect bounds = {0};
    if (!(writer->palette.alpha_kinds & ALPHA_TRANSPARENT))
        return bounds;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *now = view_row(writer->held, y), *then = view_row(after, y);
        int left = area.x, right = area.x + area.width;
        while (left < right && (then[left] != transparent || now[left] == transparent))
            left++;
        while (left < right && (then[right - 1] != transparent || now[right - 1] == transparent))
            right--;
        bounds = rect_union(bounds, rect_between(left, y, right, y + 1));
    }
    return bounds;
}

/* Afterwards `held_area` is what has been erased from the screen, if anything. */
static wick_status write_held_frame(struct encoder *encoder, wick_rect vanishing,
                                    wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    const wick_rect changed =
        writer->started ? view_changed_area(writer->held, writer->screen, writer->held_area)
                        : view_bounds(writer->held);
    wick_rect area = rect_union(changed, vanishing);
    area = rect_empty(area) ? (wick_rect){0, 0, 1, 1} : area; /* a frame cannot be empty */
    const enum disposal disposal = rect_empty(vanishing) ? DISPOSAL_KEEP : DISPOSAL_ERASE;
    wick_status status = write_frame_header(encoder, area, disposal, report);
    if (status == WICK_OK)
        status = write_pixels(encoder, area, report);
    if (disposal == DISPOSAL_ERASE)
        fill(writer->screen, area, writer->palette.transparent);
    else
        copy_area(writer->held, writer->screen, area);
    writer->held_area = disposal == DISPOSAL_ERASE ? area : (wick_rect){0};
    writer->started = true;
    return status;
}

static wick_status hold_frame(struct encoder *encoder, const struct encoder_frame *frame, int delay,
                              wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    const wick_rect area = writer->next_area;
    struct mapping mapping = {writer, frame->pixels, (int)(rect_area(area) / (1 << 15)) + 1};
    mapping.bands = min_int(mapping.bands, MAX_BANDS);
    parallel_for(encoder->context, mapping.bands, map_band, &mapping);
    wick_status status = WICK_OK;
    if (writer->held_delay)
        status = write_held_frame(encoder, find_vanishing(writer, writer->next, area), report);
    else if (writer->first.pixels)
        view_copy(writer->next, writer->first);
    copy_area(writer->next, writer->held, area);
    writer->held_area = rect_union(writer->held_area, area);
    writer->next_area = (wick_rect){0};
    writer->held_delay = delay;
    return status;
}

/* Rounds the time at which each frame ends, so that errors do not add up. Returns 0 for a frame
 * that has to be skipped, since the ones before it have used its time. The last never is. */
static int choose_delay(struct gif_writer *writer, double seconds, bool last)
{
    writer->seconds_added += seconds;
    const int64_t due = (int64_t)(writer->seconds_added * 100 + 0.5) - writer->delays_written;
    const int64_t left = (int64_t)(writer->total_seconds * 100 + 0.5) - writer->delays_written;
    int64_t delay = due > MIN_DELAY ? due : MIN_DELAY;
    if (!last) {
        delay = delay < left - MIN_DELAY ? delay : left - MIN_DELAY;
        if ((due <= 0 && writer->delays_written) || delay < MIN_DELAY)
            return 0;
    }
    writer->delays_written += delay;
    return (int)delay;
}

static bool allocate_buffers(struct encoder *encoder, struct gif_writer *writer)
{
    const int width = encoder->info.width, height = encoder->info.height;
    const size_t pixels = (size_t)width * (size_t)height;
    /* With room for each band's margin, and for each block's length. */
    const size_t code_bytes = lzw_bound(pixels + pixels / 128) + MAX_BANDS * lzw_bound(0);
    writer->stored = memory_get(encoder->context, 1, 5 * pixels + 2 * code_bytes);
    if (!writer->stored)
        return false;
    writer->screen = view_packed(writer->stored + pixels, width, height, WICK_GRAY8);
    writer->held = view_packed(writer->stored + 2 * pixels, width, height, WICK_GRAY8);
    writer->next = view_packed(writer->stored + 3 * pixels, width, height, WICK_GRAY8);
    if (encoder->info.frames > 1 && encoder->info.plays != 1 &&
        writer->palette.alpha_kinds & ALPHA_TRANSPARENT)
        writer->first = view_packed(writer->stored + 4 * pixels, width, height, WICK_GRAY8);
    writer->compressed = writer->stored + 5 * pixels;
    writer->bands = writer->compressed + code_bytes;
    fill(writer->screen, view_bounds(writer->screen), writer->palette.transparent);
    return true;
}

static wick_status begin_file(struct encoder *encoder, wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    const size_t pixels = (size_t)encoder->info.width * (size_t)encoder->info.height;
    if (!gif_palette_choose(&writer->palette, pixels, encoder->info.frames) ||
        !allocate_buffers(encoder, writer))
        return no_memory(encoder, report);
    for (writer->index_bits = 2; 1 << writer->index_bits < writer->palette.count;)
        writer->index_bits++;
    if (writer->palette.alpha_kinds & ALPHA_TRANSLUCENT)
        report_warning(report, WICK_REASON_OTHER, output_path(encoder->output),
                       "a GIF has no partial transparency, so each pixel is now opaque or clear; "
                       "set `background`, or write WebP or PNG");
    return write_header(encoder, report);
}

/* Not all players clear the screen when the loop starts again, so the last frame prepares it. */
static wick_status end_file(struct encoder *encoder, wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    writer->held_delay = encoder->info.animated ? writer->held_delay : 0;
    const wick_status status = write_held_frame(
        encoder, find_vanishing(writer, writer->first, view_bounds(writer->first)), report);
    if (writer->frames_skipped)
        report_warning(report, WICK_REASON_OTHER, output_path(encoder->output),
                       "a GIF plays at most 50 frames a second, so %d of the %d were left out to "
                       "keep its length; WebP keeps them all",
                       writer->frames_skipped, encoder->info.frames);
    return status == WICK_OK ? write_trailer(encoder, report) : status;
}

static wick_status add_gif_frame(struct encoder *encoder, const struct encoder_frame *frame,
                                 wick_report *report)
{
    struct gif_writer *writer = encoder->state;
    const bool last = frame->index == encoder->info.frames - 1;
    wick_status status = frame->index ? WICK_OK : begin_file(encoder, report);
    const int delay = choose_delay(writer, frame->seconds, last);
    writer->next_area = rect_union(writer->next_area, frame->changed);
    writer->frames_skipped += !delay;
    if (status == WICK_OK && delay)
        status = hold_frame(encoder, frame, delay, report);
    return status == WICK_OK && last ? end_file(encoder, report) : status;
}

static void close_gif_writer(struct encoder *encoder)
{
    struct gif_writer *writer = encoder->state;
    gif_palette_free(&writer->palette);
    memory_free(encoder->context, writer->stored);
}

const struct frame_writer gif_writer = {sizeof(struct gif_writer), scan_gif_frame, add_gif_frame,
                                        close_gif_writer};
