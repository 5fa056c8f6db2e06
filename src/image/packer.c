#include "image/packer.h"

#include "base/rect.h"
#include "base/view.h"
#include "image/survey.h"
#include "image/zlib_memory.h"
#include "kernel/filter.h"

#include <string.h>

enum {
    WINDOW_BYTES = 1 << MAX_WBITS,
    MEMORY_LEVEL = 8
};

struct method {
    int level, strategy;
};

struct packer {
    wick_context *context;
    z_stream stream;
    struct method method; /* what the stream is set up for; level 0 for nothing */
    uint8_t *spare;       /* room for a piece, when methods compete */
    size_t spare_bytes;
    uint8_t history[WINDOW_BYTES + FILTER_SLACK];
    uint8_t filtered[];
};

/* Deflate's fixed codes, its worst, take 9 bits a byte. */
size_t piece_capacity(size_t row_bytes, int rows)
{
    const size_t bytes = (row_bytes + 1) * (size_t)rows;
    return bytes + bytes / 4 + 64;
}

struct packer *packer_create(wick_context *context, size_t row_bytes, int rows)
{
    const size_t filtered_bytes = (row_bytes + 1) * (size_t)rows + FILTER_SLACK;
    struct packer *packer = memory_get(context, 1, sizeof *packer + filtered_bytes);
    if (packer) {
        packer->context = context;
        packer->method.level = 0;
        packer->spare = NULL;
        packer->spare_bytes = piece_capacity(row_bytes, rows);
    }
    return packer;
}

static void end_stream(struct packer *packer)
{
    if (packer->method.level)
        deflateEnd(&packer->stream);
    packer->method.level = 0;
}

void packer_free(struct packer *packer)
{
    if (!packer)
        return;
    end_stream(packer);
    memory_free(packer->context, packer->spare);
    memory_free(packer->context, packer);
}

static bool start_stream(struct packer *packer, struct method method)
{
    if (packer->method.level == method.level && packer->method.strategy == method.strategy)
        return deflateReset(&packer->stream) == Z_OK;
    end_stream(packer);
    packer->stream = zlib_stream(packer->context);
    if (deflateInit2(&packer->stream, method.level, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     method.strategy) != Z_OK)
        return false;
    packer->method = method;
    return true;
}

/* Differences between palette indices mean nothing, so those stay as they are. */
static size_t filter_rows(const struct packer *packer, bool indexed, wick_view rows, int first,
                          const uint8_t *above, uint8_t *to)
{
    const size_t bytes = view_row_bytes(rows), pixel_bytes = (size_t)format_bytes(rows.format);
    for (int y = first; y < rows.height; y++, to += bytes + 1) {
        const uint8_t *row = view_row(rows, y);
        if (indexed) {
            to[0] = 0;
            memcpy(to + 1, row, bytes);
        } else {
            KERNELS(packer->context, filter)->filter_row(row, above, bytes, pixel_bytes, to);
        }
        above = row;
    }
    return (bytes + 1) * (size_t)(rows.height - first);
}

/* Lets matches reach back into the band before, whose last rows are filtered again for that. */
static void recall_history(struct packer *packer, const struct packer_band *band)
{
    const wick_view above = band->above;
    const int rows = min_int((int)(WINDOW_BYTES / (view_row_bytes(above) + 1)), above.height - 1);
    if (rows <= 0)
        return;
    const int first = above.height - rows;
    const size_t count = filter_rows(packer, band->indexed, above, first,
                                     view_row(above, first - 1), packer->history);
    deflateSetDictionary(&packer->stream, packer->history, (uInt)count);
}

/* `piece` says how many filtered bytes there are. */
static bool compress_with(struct packer *packer, const struct packer_band *band,
                          struct method method, struct piece *piece)
{
    if (!start_stream(packer, method))
        return false;
    if (band->above.pixels && method.strategy != Z_HUFFMAN_ONLY && method.strategy != Z_RLE)
        recall_history(packer, band);
    z_stream *stream = &packer->stream;
    stream->next_in = packer->filtered;
    stream->avail_in = (uInt)piece->unpacked_count;
    stream->next_out = piece->bytes;
    stream->avail_out = (uInt)piece_capacity(view_row_bytes(band->rows), band->rows.height);
    deflate(stream, band->last ? Z_FINISH : Z_SYNC_FLUSH);
    piece->count = (size_t)(stream->next_out - piece->bytes);
    return stream->avail_out > 0;
}

static struct method suitable_method(const struct packer *packer, const struct packer_band *band,
                                     size_t count)
{
    const enum strategy strategy =
        survey_rows(packer->filtered, count, view_row_bytes(band->rows) + 1);
    if (strategy == STRATEGY_LITERALS || strategy == STRATEGY_RUNS)
        return (struct method){1, strategy == STRATEGY_RUNS ? Z_RLE : Z_HUFFMAN_ONLY};
    if (band->compress == WICK_COMPRESS_FAST)
        return (struct method){1, Z_DEFAULT_STRATEGY};
    if (strategy == STRATEGY_QUICK_MATCHES)
        return (struct method){3, Z_DEFAULT_STRATEGY};
    /* What libpng does by default; any less effort loses too much on gradients. */
    return (struct method){6, band->indexed ? Z_DEFAULT_STRATEGY : Z_FILTERED};
}

/* Replaces the piece wherever another method does better. */
static bool try_harder(struct packer *packer, const struct packer_band *band, struct piece *piece)
{
    static const struct method rivals[] = {
        {1, Z_HUFFMAN_ONLY}, {1, Z_RLE}, {8, Z_FILTERED}, {7, Z_DEFAULT_STRATEGY}};
    if (!packer->spare)
        packer->spare = memory_get(packer->context, packer->spare_bytes, 1);
    struct piece trial = {packer->spare, .unpacked_count = piece->unpacked_count};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (!trial.bytes || !compress_with(packer, band, rivals[i], &trial))
            return false;
        if (trial.count < piece->count) {
            memcpy(piece->bytes, trial.bytes, trial.count);
            piece->count = trial.count;
        }
    }
    return true;
}

bool packer_pack(struct packer *packer, const struct packer_band *band, struct piece *piece)
{
    const wick_view above = band->above;
    const size_t count =
        filter_rows(packer, band->indexed, band->rows, 0,
                    above.pixels ? view_row(above, above.height - 1) : NULL, packer->filtered);
    piece->unpacked_count = count;
    piece->checksum = (uint32_t)adler32(1, packer->filtered, (uInt)count);
    return compress_with(packer, band, suitable_method(packer, band, count), piece) &&
           (band->compress != WICK_COMPRESS_SMALL || try_harder(packer, band, piece));
}
