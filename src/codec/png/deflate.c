#include "codec/png/deflate.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/png/strategy.h"
#include "kernel/codec/filter.h"

#include <string.h>
#include <zlib.h>

enum {
    WINDOW_BYTES = 1 << MAX_WBITS,
    /* What zlib takes in before it must slide its window, and all its hash tables with it. */
    UNSLID_BYTES = 2 * WINDOW_BYTES - 512,
    LEAST_MEMORY_LEVEL = 5,
    USUAL_MEMORY_LEVEL = 8,
    /* Twice what zconf.h says that deflate needs. Pages that it does not touch cost nothing. */
    ZLIB_BYTES = 2 * ((1 << (MAX_WBITS + 2)) + (1 << (MAX_MEM_LEVEL + 9))),
    ZLIB_ALIGNMENT = 64
};

struct method {
    int level, strategy;
    bool restarts;
};

struct deflater {
    uint8_t zlib_memory[ZLIB_BYTES];
    size_t zlib_used;
    const struct encoder *encoder;
    const struct color_index *index; /* NULL unless the picture is indexed */
    size_t row_bytes;
    bool unknown_color;
    uint8_t *rows[2];
    uint8_t *spare; /* room for a segment, when methods compete */
    uint8_t history[WINDOW_BYTES + FILTER_SLACK];
    uint8_t filtered[];
};

/* Deflate's fixed codes, its worst, take 9 bits a byte. */
static size_t segment_capacity(size_t bytes)
{
    return bytes + bytes / 4 + 64;
}

struct band_memory png_deflate_memory(size_t row_bytes, size_t band_bytes)
{
    const size_t scratch = sizeof(struct deflater) + band_bytes + segment_capacity(band_bytes) +
                           2 * row_bytes + (size_t)4 * FILTER_SLACK;
    return (struct band_memory){segment_capacity(band_bytes), (scratch / 64 + 1) * 64};
}

static void *lend_memory(void *data, uInt count, uInt size)
{
    struct deflater *deflater = data;
    const size_t start = deflater->zlib_used, bytes = (size_t)count * size;
    if (start + bytes > ZLIB_BYTES)
        return NULL;
    deflater->zlib_used += (bytes / ZLIB_ALIGNMENT + 1) * ZLIB_ALIGNMENT;
    return deflater->zlib_memory + start;
}

static void leave_memory(void *data, void *block)
{
    (void)data, (void)block;
}

static const uint8_t *stored_row(struct deflater *deflater, wick_view rows, int y)
{
    wick_context *context = deflater->encoder->context;
    uint8_t *row = deflater->rows[y & 1];
    const uint8_t *from = view_row(rows, y);
    if (deflater->index) {
        deflater->unknown_color |=
            !KERNELS(context, indexed)
                 ->look_up(deflater->index, rows.format, from, rows.width, row);
    } else {
        memcpy(row, from, deflater->row_bytes);
        KERNELS(context, filter)->swap_bytes(rows.format, row, deflater->row_bytes, row);
    }
    return row;
}

/* Differences between palette indices mean nothing, so those stay as they are. */
static size_t filter_rows(struct deflater *deflater, wick_view rows, int first,
                          const uint8_t *above, uint8_t *to)
{
    const size_t bytes = deflater->row_bytes, pixel_bytes = (size_t)format_bytes(rows.format);
    for (int y = first; y < rows.height; y++, to += bytes + 1) {
        const uint8_t *row = stored_row(deflater, rows, y);
        if (deflater->index) {
            to[0] = 0;
            memcpy(to + 1, row, bytes);
        } else {
            KERNELS(deflater->encoder->context, filter)
                ->filter_row(row, above, bytes, pixel_bytes, to);
        }
        above = row;
    }
    return (bytes + 1) * (size_t)(rows.height - first);
}

/* Lets matches reach back into the band before, whose last rows are filtered again for that. */
static void recall_history(struct deflater *deflater, const struct encoder_band *band,
                           z_stream *stream)
{
    const wick_view above = band->before;
    const int rows = min_int((int)(WINDOW_BYTES / (deflater->row_bytes + 1)), above.height - 1);
    if (rows <= 0)
        return;
    const int first = above.height - rows;
    const size_t count = filter_rows(deflater, above, first, stored_row(deflater, above, first - 1),
                                     deflater->history);
    deflateSetDictionary(stream, deflater->history, (uInt)count);
}

/* Literals and runs need no window, so starting afresh before it would slide saves a tenth of the
 * time. Each start costs some bytes. */
static void deflate_all(z_stream *stream, size_t count, bool restarts, int last_flush)
{
    for (; restarts && count > UNSLID_BYTES; count -= UNSLID_BYTES) {
        stream->avail_in = UNSLID_BYTES;
        deflate(stream, Z_SYNC_FLUSH);
        deflateReset(stream);
    }
    stream->avail_in = (uInt)count;
    deflate(stream, last_flush);
}

/* zlib clears tables that double with each level, and makes a block of 64 symbols times as many. */
static int memory_level_for(size_t count, bool restarts)
{
    if (restarts && count > UNSLID_BYTES)
        return MAX_MEM_LEVEL;
    int level = USUAL_MEMORY_LEVEL;
    while (level > LEAST_MEMORY_LEVEL && count < (size_t)64 << (level - 1))
        level--;
    return level;
}

/* `segment` says how many filtered bytes there are. */
static bool compress_with(struct deflater *deflater, const struct encoder_band *band,
                          struct method method, struct segment *segment)
{
    const int memory_level = memory_level_for(segment->raw_count, method.restarts);
    z_stream stream = {.zalloc = lend_memory, .zfree = leave_memory, .opaque = deflater};
    deflater->zlib_used = 0;
    if (deflateInit2(&stream, method.level, Z_DEFLATED, -MAX_WBITS, memory_level,
                     method.strategy) != Z_OK)
        return false;
    if (band->before.pixels && method.strategy != Z_HUFFMAN_ONLY && method.strategy != Z_RLE)
        recall_history(deflater, band, &stream);
    stream.next_in = deflater->filtered;
    stream.next_out = segment->bytes;
    stream.avail_out = (uInt)segment_capacity(segment->raw_count);
    deflate_all(&stream, segment->raw_count, method.restarts, band->last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    segment->count = (size_t)(stream.next_out - segment->bytes);
    return stream.avail_out > 0;
}

static struct method suitable_method(const struct deflater *deflater, size_t count)
{
    const enum strategy strategy =
        strategy_for_rows(deflater->filtered, count, deflater->row_bytes + 1);
    if (strategy == STRATEGY_LITERALS)
        return (struct method){1, Z_HUFFMAN_ONLY, .restarts = true};
    if (strategy == STRATEGY_RUNS || strategy == STRATEGY_FLAT)
        return (struct method){1, Z_RLE, .restarts = strategy == STRATEGY_RUNS};
    if (deflater->encoder->compress == WICK_COMPRESS_FAST)
        return (struct method){1, Z_DEFAULT_STRATEGY};
    if (strategy == STRATEGY_SHORT_MATCHES)
        return (struct method){3, Z_DEFAULT_STRATEGY};
    if (strategy == STRATEGY_LONG_MATCHES)
        return (struct method){4, Z_FILTERED};
    /* What libpng does by default; any less effort loses too much on gradients. */
    return (struct method){6, deflater->index ? Z_DEFAULT_STRATEGY : Z_FILTERED};
}

/* Replaces the segment wherever another method does better. */
static bool try_harder(struct deflater *deflater, const struct encoder_band *band,
                       struct segment *segment)
{
    static const struct method rivals[] = {
        {1, Z_HUFFMAN_ONLY, true}, {1, Z_RLE}, {8, Z_FILTERED}, {7, Z_DEFAULT_STRATEGY}};
    struct segment trial = {deflater->spare, .raw_count = segment->raw_count};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (!compress_with(deflater, band, rivals[i], &trial))
            return false;
        if (trial.count < segment->count) {
            memcpy(segment->bytes, trial.bytes, trial.count);
            segment->count = trial.count;
        }
    }
    return true;
}

wick_status png_deflate(const struct encoder *encoder, const struct png_layout *layout,
                        const struct encoder_band *band, void *scratch, struct segment *segment,
                        wick_report *report)
{
    struct deflater *deflater = scratch;
    deflater->encoder = encoder;
    deflater->index = layout->index.count ? &layout->index : NULL;
    deflater->row_bytes = deflater->index ? (size_t)band->rows.width : view_row_bytes(band->rows);
    deflater->unknown_color = false;
    const size_t count = (deflater->row_bytes + 1) * (size_t)band->rows.height;
    deflater->rows[0] = deflater->filtered + count + FILTER_SLACK;
    deflater->rows[1] = deflater->rows[0] + deflater->row_bytes + FILTER_SLACK;
    deflater->spare = deflater->rows[1] + deflater->row_bytes + FILTER_SLACK;
    const uint8_t *above = NULL;
    if (band->before.pixels) {
        wick_view last = band->before;
        last.pixels = view_row(last, last.height - 1);
        last.stride = 0;
        above = stored_row(deflater, last, 1);
    }
    filter_rows(deflater, band->rows, 0, above, deflater->filtered);
    if (deflater->unknown_color)
        return report_fault(report, WICK_ERROR_USAGE, output_path(encoder->output),
                            "a frame has a colour or an alpha that is not in the palette");
    segment->raw_count = count;
    segment->checksum = (uint32_t)adler32(1, deflater->filtered, (uInt)count);
    const bool done =
        compress_with(deflater, band, suitable_method(deflater, count), segment) &&
        (encoder->compress != WICK_COMPRESS_SMALL || try_harder(deflater, band, segment));
    return done ? WICK_OK : report_no_memory(report, output_path(encoder->output));
}
