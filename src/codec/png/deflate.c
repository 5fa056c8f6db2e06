/* No one compressor suits all pictures, so several are run on a band and the smallest result is
 * kept. Samples serve only to leave out a run that would take long and gain little. */
#include "codec/png/deflate.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/png/compressors.h"

#include <math.h>
#include <string.h>

enum {
    LARGE_PICTURE_BYTES = 1 << 20,
    LARGE_BAND_BYTES = 144 << 10,
    HUGE_BAND_BYTES = 400 << 10, /* only a picture of 16 MB or more has such bands */
    SAMPLE_BYTES = 4 << 10,
    STRIPS = 8,             /* that a band is divided into for sampling */
    BEST_RATIO = 1032,      /* that deflate's format allows */
    BLOCK_HEADER_BYTES = 64 /* roughly, for a block's table of codes */
};

/* This is at the start of a thread's scratch memory, and its buffers follow it. */
struct deflater {
    union compressor_memory memory;
    struct scanlines lines;
    int step, count; /* the bytes of a scanline, and of the band's */
    uint8_t *bytes;  /* the band's scanlines, with room for a window of history before them */
    int history;     /* how much of that room is filled */
    int typical;     /* where in `bytes` to take a sample */
    bool last;
    uint8_t *output;                /* of the latest run */
    struct segment *segment;        /* the smallest output so far for the whole band */
    size_t sizes[COMPRESSOR_COUNT]; /* of the whole band, or 0 where that has not been tried */
};

struct band_memory png_deflate_memory(size_t row_bytes, size_t band_bytes)
{
    const size_t rows = 2 * (row_bytes + FILTER_SLACK) + FILTER_SLACK;
    const size_t scanlines = DEFLATE_WINDOW_BYTES + row_bytes + 1 + band_bytes + FILTER_SLACK;
    const size_t scratch =
        sizeof(struct deflater) + rows + scanlines + compressor_bound(band_bytes);
    return (struct band_memory){compressor_bound(band_bytes), (scratch / 64 + 1) * 64};
}

/* In flat art a few rows make up most of the file, so a typical place is one that has half of the
 * band's detail on either side. */
static void write_rows(struct deflater *deflater)
{
    const int height = deflater->lines.rows.height, rows = divide_up(height, STRIPS);
    double detail[STRIPS + 1] = {0}; /* above each strip */
    int strips = 0;
    for (int top = 0; top < height; top += rows, strips++)
        detail[strips + 1] = detail[strips] + 1 +
                             scanlines_write(&deflater->lines, top, min_int(top + rows, height),
                                             deflater->bytes + (ptrdiff_t)top * deflater->step);
    const double half = detail[strips] / 2;
    int strip = 0;
    while (detail[strip + 1] < half)
        strip++;
    const double within = (half - detail[strip]) / (detail[strip + 1] - detail[strip]);
    deflater->typical = (int)((strip + within) * rows * deflater->step);
}

/* Lets matches reach back into the band before, by filtering its last rows again. Its first row
 * cannot be, since the row above that is gone. */
static void write_history(struct deflater *deflater)
{
    const int rows =
        min_int(deflater->lines.before.height - 1, divide_up(DEFLATE_WINDOW_BYTES, deflater->step));
    if (deflater->history || rows <= 0)
        return;
    uint8_t overwritten[FILTER_SLACK];
    deflater->history = rows * deflater->step;
    memcpy(overwritten, deflater->bytes, sizeof overwritten);
    scanlines_write(&deflater->lines, -rows, 0, deflater->bytes - deflater->history);
    memcpy(deflater->bytes, overwritten, sizeof overwritten);
}

static struct deflater *prepare(wick_context *context, const struct png_layout *layout,
                                const struct encoder_band *band, void *scratch)
{
    struct deflater *deflater = scratch;
    const size_t row_room = view_row_bytes(band->rows) + FILTER_SLACK;
    uint8_t *room = (uint8_t *)(deflater + 1) + FILTER_SLACK;
    deflater->lines =
        (struct scanlines){context, layout, band->rows, band->before, {room, room + row_room}};
    deflater->step = (int)scanline_bytes(layout, band->rows.width);
    deflater->count = deflater->step * band->rows.height;
    deflater->bytes = room + 2 * row_room + DEFLATE_WINDOW_BYTES + deflater->step;
    deflater->history = 0;
    memset(deflater->sizes, 0, sizeof deflater->sizes);
    deflater->last = band->last;
    deflater->output = deflater->bytes + deflater->count + FILTER_SLACK;
    write_rows(deflater);
    return deflater;
}

static size_t run(struct deflater *deflater, enum compressor compressor, int at, int count,
                  uint8_t *to)
{
    if (compressor_uses_history(compressor) && at < DEFLATE_WINDOW_BYTES)
        write_history(deflater);
    const struct deflate_input input = {deflater->bytes + at, (size_t)count,
                                        (size_t)(at + deflater->history),
                                        deflater->lines.layout->filtered, deflater->last};
    return compressor_run(compressor, &deflater->memory, input, to);
}

/* Each trial returns the fraction of its size that the input shrinks to. */
static double try_sample(struct deflater *deflater, enum compressor compressor, int count)
{
    count = min_int(count, deflater->count);
    /* It keeps away from the band's start, so that it has a whole window to find repeats in. */
    const int at = min_int(max_int(deflater->typical - count / 2, DEFLATE_WINDOW_BYTES),
                           deflater->count - count);
    return (double)run(deflater, compressor, at, count, deflater->output) / count;
}

/* From all over a band that has at least STRIPS * SAMPLE_BYTES. Each slice is moved back a little
 * more, or in a wide picture all would come from the same columns. */
static double try_slices(struct deflater *deflater, enum compressor compressor)
{
    const int count = SAMPLE_BYTES;
    size_t bytes = 0;
    const int stagger = deflater->count > HUGE_BAND_BYTES
                            ? min_int(deflater->step, deflater->count / STRIPS - count) / STRIPS
                            : 0;
    for (int i = 1; i <= STRIPS; i++)
        bytes += run(deflater, compressor, (deflater->count / STRIPS - stagger) * i - count, count,
                     deflater->output);
    return (double)bytes / (count * STRIPS);
}

/* Keeps the output in the segment if it is the smallest yet. A compressor runs only once. */
static double try_band(struct deflater *deflater, enum compressor compressor)
{
    struct segment *best = deflater->segment;
    size_t *size = &deflater->sizes[compressor];
    if (!*size)
        *size = run(deflater, compressor, 0, deflater->count,
                    best->count ? deflater->output : best->bytes);
    if (*size && *size < best->count)
        memcpy(best->bytes, deflater->output, *size);
    if (*size && (*size < best->count || !best->count))
        best->count = *size;
    return (double)*size / deflater->count;
}

/* The fractions that ISA-L's two methods shrink `count` bytes to. */
struct isal_ratios {
    double runs, repeats;
    int count;
};

/* Bytes that shrink to more than these fractions of their size have that much detail.
 * `make bench-png_sizes` shows the effect of these limits, and of those below. */
static const double ALMOST_EMPTY = 0.013, FAINT_DETAIL = 0.05, MUCH_DETAIL = 0.22;
static const double NOTHING_TO_GAIN = 1.3 / BEST_RATIO;

/* Detail without repeats, as in a photograph, leaves nothing for a harder search to find. Faint
 * detail may be a smooth gradient instead, unless looking for repeats does much harm. */
static bool is_noise(struct isal_ratios ratios)
{
    const double detail = ratios.runs - (double)BLOCK_HEADER_BYTES / ratios.count;
    return detail > FAINT_DETAIL &&
           ratios.repeats > ratios.runs * (detail > MUCH_DETAIL ? 0.99 : 1.3);
}

/* The two compressors on the same bytes are a fair trial, but a sample against the whole band is a
 * noisy one, which would send a third of a level's bands to zlib for nothing. It is still needed,
 * since ISA-L can miss repeats in a band that it finds in a sample, so slices must confirm it. */
static bool huge_band_needs_zlib(struct deflater *deflater, enum compressor isal, int sample_bytes)
{
    const double ratio = try_band(deflater, isal), margin = 1.3;
    const double limit = try_sample(deflater, ZLIB_USUAL, sample_bytes) * margin;
    return limit < try_sample(deflater, isal, sample_bytes) ||
           (limit < ratio && try_slices(deflater, ZLIB_USUAL) * margin < ratio);
}

/* ISA-L looks at one earlier place for each match, so on art that repeats, is smooth or is almost
 * empty, its output can be twice zlib's. A file may be a quarter larger than zlib would make it;
 * one with few bands needs a margin, since the errors of its samples do not average out. */
static bool needs_zlib(struct deflater *deflater, enum compressor isal, bool large)
{
    const double ratio = try_band(deflater, isal), allowed = large ? 1.24 : 1.15;
    /* A sample says little unless it compresses to many times a block's header. */
    const double wanted = ratio > MUCH_DETAIL ? STRIPS * SAMPLE_BYTES
                                              : fmax((large ? 400 : 4000) / ratio, SAMPLE_BYTES);
    if (ratio < ALMOST_EMPTY || wanted > deflater->count / 3.0)
        return true;
    if (deflater->count > HUGE_BAND_BYTES)
        return huge_band_needs_zlib(deflater, isal, (int)fmax(400 / ratio, 2 * SAMPLE_BYTES));
    /* Slices take longer than ISA-L does on the whole band, so in a large picture one sample must
     * first show some gain. */
    if (ratio > MUCH_DETAIL)
        return (!large || try_sample(deflater, ZLIB_USUAL, SAMPLE_BYTES) * 1.15 < ratio) &&
               try_slices(deflater, ZLIB_USUAL) * allowed < ratio;
    return try_sample(deflater, ZLIB_USUAL, (int)wanted) * allowed <
           fmax(try_sample(deflater, isal, (int)wanted), ratio);
}

/* In a texture a sample is like the whole band, so it can tell which method is not worth running.
 */
static struct isal_ratios try_isal_on_large(struct deflater *deflater)
{
    const double sample = try_sample(deflater, ISAL_RUNS, SAMPLE_BYTES);
    const double gain = try_sample(deflater, ISAL_REPEATS, SAMPLE_BYTES) / sample;
    if (sample > MUCH_DETAIL && gain < 0.97) {
        const double repeats = try_band(deflater, ISAL_REPEATS);
        return (struct isal_ratios){repeats / gain, repeats, deflater->count};
    }
    const double runs = try_band(deflater, ISAL_RUNS);
    const bool is_even = runs > FAINT_DETAIL && runs > sample * 0.7;
    const bool is_settled = runs < NOTHING_TO_GAIN || (is_even && gain >= 0.99);
    return (struct isal_ratios){runs, is_settled ? runs * gain : try_band(deflater, ISAL_REPEATS),
                                deflater->count};
}

static void compress_quickly(struct deflater *deflater, const struct encoder *encoder)
{
    const bool large = (double)deflater->step * encoder->info.height > LARGE_PICTURE_BYTES;
    struct isal_ratios band = {.count = deflater->count};
    if (large) {
        band = try_isal_on_large(deflater);
    } else {
        band.runs = try_band(deflater, ISAL_RUNS);
        band.repeats = try_band(deflater, ISAL_REPEATS);
    }
    if (encoder->compress == WICK_COMPRESS_FAST || (large && band.runs < NOTHING_TO_GAIN) ||
        is_noise(band))
        return;
    if (needs_zlib(deflater, band.repeats < band.runs * 0.99 ? ISAL_REPEATS : ISAL_RUNS, large))
        try_band(deflater, ZLIB_USUAL);
}

/* This uses zlib alone, so that the file is the same on every CPU. On a photograph, searching for
 * repeats takes most of the time and gains nothing, so it is left out if samples show that. */
static void compress_tightly(struct deflater *deflater)
{
    const bool large = deflater->count > LARGE_BAND_BYTES;
    const double searched = (large ? try_slices : try_band)(deflater, ZLIB_THOROUGH);
    if (searched > 0.08 &&
        (!large || fmin(try_slices(deflater, ZLIB_RUNS), try_slices(deflater, ZLIB_LITERALS)) <
                       searched * 0.98)) {
        try_band(deflater, ZLIB_RUNS);
        try_band(deflater, ZLIB_LITERALS);
    } else {
        try_band(deflater, ZLIB_THOROUGH);
    }
}

wick_status png_deflate(const struct encoder *encoder, const struct png_layout *layout,
                        const struct encoder_band *band, void *scratch, struct segment *segment,
                        wick_report *report)
{
    struct deflater *deflater = prepare(encoder->context, layout, band, scratch);
    if (deflater->lines.unknown_color)
        return report_fault(report, WICK_ERROR_USAGE, output_path(encoder->output),
                            "a frame has a colour or an alpha that is not in the palette");
    deflater->segment = segment;
    segment->count = 0;
    segment->raw_count = (size_t)deflater->count;
    segment->checksum = isal_adler32(1, deflater->bytes, segment->raw_count);
    if (encoder->compress == WICK_COMPRESS_SMALL)
        compress_tightly(deflater);
    else
        compress_quickly(deflater, encoder);
    return segment->count ? WICK_OK : report_no_memory(report, output_path(encoder->output));
}

size_t png_deflate_measure(const struct encoder *encoder, const struct png_layout *layout,
                           wick_view rows, void *scratch)
{
    struct deflater *deflater =
        prepare(encoder->context, layout, &(struct encoder_band){rows, .last = true}, scratch);
    return run(deflater, ZLIB_USUAL, 0, deflater->count, deflater->output);
}
