/* No one method suits all pictures, so each band tries a few on a sample of its bytes. */
#include "codec/png/deflate.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/png/compressors.h"
enum {
    PROBED_ROWS = 8,
    /* Up to this size a picture takes so little time that it is worth larger samples. */
    MODEST_PICTURE_BYTES = 1100 << 10,
    /* A file that is estimated at less than this is not worth zlib's time to shrink. */
    TINY_FILE_BYTES = 1000,
    /* A plan is a compressor, plus this if the rows are filtered; see scanlines_write. */
    PREDICT = 16
};

/* This is at the start of a thread's scratch memory, and its buffers follow it. */
struct deflater {
    union compressor_memory memory;
    struct scanlines lines;
    int step, count; /* the bytes of a scanline, and of the band's */
    uint8_t *bytes;  /* the band's scanlines, with room for a window of history before them */
    uint8_t *spare;  /* for the output of trials */
    int sample_at, sample_count;
    int sample_filtering; /* PREDICT or 0, as the sample now is; -1 before it is made */
};

struct band_memory png_deflate_memory(size_t row_bytes, size_t band_bytes)
{
    const size_t rows = 2 * (row_bytes + FILTER_SLACK) + FILTER_SLACK;
    const size_t scanlines = DEFLATE_WINDOW_BYTES + row_bytes + 1 + band_bytes + FILTER_SLACK;
    const size_t scratch =
        sizeof(struct deflater) + rows + scanlines + compressor_bound(band_bytes);
    return (struct band_memory){compressor_bound(band_bytes), (scratch / 64 + 1) * 64};
}

static struct deflater *prepare(wick_context *context, const struct png_layout *layout,
                                wick_view rows, wick_view before, void *scratch)
{
    struct deflater *deflater = scratch;
    const size_t row_room = view_row_bytes(rows) + FILTER_SLACK;
    uint8_t *room = (uint8_t *)(deflater + 1) + FILTER_SLACK;
    deflater->lines = (struct scanlines){context, layout, rows, before, {room, room + row_room}};
    deflater->step = (int)scanline_bytes(layout, rows.width);
    deflater->count = deflater->step * rows.height;
    deflater->bytes = room + 2 * row_room + DEFLATE_WINDOW_BYTES + deflater->step;
    deflater->spare = deflater->bytes + deflater->count + FILTER_SLACK;
    return deflater;
}

static uint32_t write_rows(struct deflater *deflater, int plan, int first, int end)
{
    return scanlines_write(&deflater->lines, first, end, plan & PREDICT,
                           deflater->bytes + (ptrdiff_t)first * deflater->step);
}

/* ---- Planning ---- */

struct trial {
    int plan;
    double bytes; /* that the sample compresses to */
};

/* In flat art a few rows make up most of the file, so the sample starts at a busy one. It keeps
 * away from the band's start, so that it has a window of earlier bytes to find repeats in. */
static void choose_sample(struct deflater *deflater, int wanted)
{
    const int height = deflater->lines.rows.height, count = min_int(wanted, deflater->count);
    const int last_start = deflater->count - count;
    uint32_t highest_cost = 0;
    int at = 0;
    for (int i = 0; i < PROBED_ROWS && last_start > DEFLATE_WINDOW_BYTES; i++) {
        const int y = height * (i + 1) / (PROBED_ROWS + 1);
        const uint32_t cost = write_rows(deflater, PREDICT, y, y + 1);
        at = cost > highest_cost ? y * deflater->step : at;
        highest_cost = cost > highest_cost ? cost : highest_cost;
    }
    deflater->sample_at = min_int(max_int(at, DEFLATE_WINDOW_BYTES), last_start);
    deflater->sample_count = count;
    deflater->sample_filtering = -1;
}

static struct trial try_plan(struct deflater *deflater, int plan)
{
    const int at = deflater->sample_at, step = deflater->step;
    if (deflater->sample_filtering != (plan & PREDICT))
        write_rows(deflater, plan, max_int(at - DEFLATE_WINDOW_BYTES, 0) / step,
                   divide_up(at + deflater->sample_count, step));
    deflater->sample_filtering = plan & PREDICT;
    const struct deflate_input sample = {deflater->bytes + at, (size_t)deflater->sample_count,
                                         (size_t)at, plan & PREDICT, .last = true};
    return (struct trial){plan, (double)compressor_run((enum compressor)(plan % PREDICT),
                                                       &deflater->memory, sample, deflater->spare)};
}

/* The challenger wins if it needs less than that fraction of the holder's bytes. */
static struct trial better(struct trial holder, struct trial challenger, double fraction)
{
    return challenger.bytes < holder.bytes * fraction ? challenger : holder;
}

/* The fraction of its size that the sample shrinks to. */
static double ratio_of(const struct deflater *deflater, struct trial trial)
{
    return trial.bytes / deflater->sample_count;
}

/* The thresholds in these two were set on some 200 textures, sprites, tile maps and lit scenes;
 * `make bench-png_sizes` shows their effect. */
static int plan_for_speed(struct deflater *deflater, const struct encoder *encoder)
{
    const double picture_bytes = (double)deflater->step * encoder->info.height;
    const bool modest = picture_bytes < MODEST_PICTURE_BYTES;
    choose_sample(deflater, 4 << 10);
    struct trial runs = try_plan(deflater, ISAL_RUNS | PREDICT);
    struct trial repeats = try_plan(deflater, ISAL_REPEATS | PREDICT);
    /* Flat art compresses so quickly, and varies so much, that a larger sample pays. */
    if (ratio_of(deflater, better(runs, repeats, 1)) < (modest ? 0.3 : 0.07) &&
        deflater->sample_count < deflater->count) {
        choose_sample(deflater, modest ? 64 << 10 : 24 << 10);
        runs = try_plan(deflater, ISAL_RUNS | PREDICT);
        repeats = try_plan(deflater, ISAL_REPEATS | PREDICT);
    }
    struct trial best = better(runs, repeats, 0.98);
    if (repeats.bytes < runs.bytes)
        best = better(best, try_plan(deflater, ISAL_REPEATS), 0.95);
    /* ISA-L looks at one earlier place for each match, so it can fall far behind zlib on art that
     * repeats or is almost empty. That is also where zlib is least slow. */
    const bool has_repeats = repeats.bytes < runs.bytes * (modest ? 1.1 : 0.92);
    const double ratio = ratio_of(deflater, best);
    if (encoder->compress != WICK_COMPRESS_FAST &&
        ratio < (has_repeats ? 0.35
                 : modest    ? 0.15
                             : 0.02) &&
        ratio * picture_bytes > TINY_FILE_BYTES)
        best = better(best, try_plan(deflater, ZLIB_USUAL | PREDICT), modest ? 0.88 : 0.78);
    return best.plan;
}

/* This uses zlib alone, so that the file is the same on every CPU. The first plan is libpng's with
 * a longer search, and another must beat it by more than a sample is likely to be wrong. */
static int plan_for_size(struct deflater *deflater)
{
    const bool whole = deflater->count < 144 << 10;
    choose_sample(deflater, whole ? deflater->count : 32 << 10);
    struct trial best = try_plan(deflater, ZLIB_THOROUGH | PREDICT);
    if (ratio_of(deflater, best) > 0.08) {
        best = better(best, try_plan(deflater, ZLIB_RUNS | PREDICT), whole ? 1 : 0.99);
        best = better(best, try_plan(deflater, ZLIB_LITERALS | PREDICT), whole ? 1 : 0.99);
    }
    return better(best, try_plan(deflater, ZLIB_THOROUGH), whole ? 1 : 0.9).plan;
}

int png_deflate_plan(const struct encoder *encoder, const struct png_layout *layout, wick_view rows,
                     void *scratch)
{
    struct deflater *deflater = prepare(encoder->context, layout, rows, (wick_view){0}, scratch);
    return encoder->compress == WICK_COMPRESS_SMALL ? plan_for_size(deflater)
                                                    : plan_for_speed(deflater, encoder);
}

size_t png_deflate_estimate(const struct encoder *encoder, const struct png_layout *layout,
                            wick_view rows, void *scratch)
{
    struct deflater *deflater = prepare(encoder->context, layout, rows, (wick_view){0}, scratch);
    choose_sample(deflater, deflater->count);
    return (size_t)try_plan(deflater, layout->index.count ? ZLIB_QUICK : ZLIB_QUICK | PREDICT)
        .bytes;
}

/* ---- Compressing ---- */

/* Lets matches reach back into the band before, by filtering its last rows again as it did. Its
 * first row cannot be, since the row above that is gone. Returns how many bytes there are. */
static int write_history(struct deflater *deflater, const struct encoder_band *band)
{
    const int rows =
        clamp_int(band->before.height - 1, 0, divide_up(DEFLATE_WINDOW_BYTES, deflater->step));
    if (rows)
        write_rows(deflater, band->plan_before, -rows, 0);
    return rows * deflater->step;
}

wick_status png_deflate(const struct encoder *encoder, const struct png_layout *layout,
                        const struct encoder_band *band, void *scratch, struct segment *segment,
                        wick_report *report)
{
    struct deflater *deflater =
        prepare(encoder->context, layout, band->rows, band->before, scratch);
    const enum compressor compressor = (enum compressor)(band->plan % PREDICT);
    const int history = compressor_uses_history(compressor) ? write_history(deflater, band) : 0;
    write_rows(deflater, band->plan, 0, band->rows.height);
    if (deflater->lines.unknown_color)
        return report_fault(report, WICK_ERROR_USAGE, output_path(encoder->output),
                            "a frame has a colour or an alpha that is not in the palette");
    const struct deflate_input input = {deflater->bytes, (size_t)deflater->count, (size_t)history,
                                        band->plan & PREDICT, band->last};
    segment->raw_count = input.count;
    segment->checksum = isal_adler32(1, input.bytes, input.count);
    segment->count = compressor_run(compressor, &deflater->memory, input, segment->bytes);
    return segment->count ? WICK_OK : report_no_memory(report, output_path(encoder->output));
}
