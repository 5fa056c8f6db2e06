#include "codec/png/deflate.h"

#include "base/memory.h"
#include "base/rect.h"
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

/* One block, zlib's share included: malloc keeps that for the next file of a batch, where it would
 * give many smaller ones back to the system and fault their pages in again. */
struct packer {
    uint8_t zlib_memory[ZLIB_BYTES];
    size_t zlib_used;
    wick_context *context;
    uint8_t *spare; /* room for a piece, when methods compete */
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
    struct packer *packer =
        memory_get(context, 1, sizeof *packer + filtered_bytes + piece_capacity(row_bytes, rows));
    if (packer) {
        packer->context = context;
        packer->spare = packer->filtered + filtered_bytes;
    }
    return packer;
}

static void *lend_memory(void *data, uInt count, uInt size)
{
    struct packer *packer = data;
    const size_t start = packer->zlib_used, bytes = (size_t)count * size;
    if (start + bytes > ZLIB_BYTES)
        return NULL;
    packer->zlib_used += (bytes / ZLIB_ALIGNMENT + 1) * ZLIB_ALIGNMENT;
    return packer->zlib_memory + start;
}

static void leave_memory(void *data, void *block)
{
    (void)data, (void)block;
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
static void recall_history(struct packer *packer, const struct packer_band *band, z_stream *stream)
{
    const wick_view above = band->above;
    const int rows = min_int((int)(WINDOW_BYTES / (view_row_bytes(above) + 1)), above.height - 1);
    if (rows <= 0)
        return;
    const int first = above.height - rows;
    const size_t count = filter_rows(packer, band->indexed, above, first,
                                     view_row(above, first - 1), packer->history);
    deflateSetDictionary(stream, packer->history, (uInt)count);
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

/* `piece` says how many filtered bytes there are. */
static bool compress_with(struct packer *packer, const struct packer_band *band,
                          struct method method, struct piece *piece)
{
    const int memory_level = memory_level_for(piece->unpacked_count, method.restarts);
    z_stream stream = {.zalloc = lend_memory, .zfree = leave_memory, .opaque = packer};
    packer->zlib_used = 0;
    if (deflateInit2(&stream, method.level, Z_DEFLATED, -MAX_WBITS, memory_level,
                     method.strategy) != Z_OK)
        return false;
    if (band->above.pixels && method.strategy != Z_HUFFMAN_ONLY && method.strategy != Z_RLE)
        recall_history(packer, band, &stream);
    stream.next_in = packer->filtered;
    stream.next_out = piece->bytes;
    stream.avail_out = (uInt)piece_capacity(view_row_bytes(band->rows), band->rows.height);
    deflate_all(&stream, piece->unpacked_count, method.restarts,
                band->last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    piece->count = (size_t)(stream.next_out - piece->bytes);
    return stream.avail_out > 0;
}

static struct method suitable_method(const struct packer *packer, const struct packer_band *band,
                                     size_t count)
{
    const enum strategy strategy =
        strategy_for_rows(packer->filtered, count, view_row_bytes(band->rows) + 1);
    if (strategy == STRATEGY_LITERALS)
        return (struct method){1, Z_HUFFMAN_ONLY, .restarts = true};
    if (strategy == STRATEGY_RUNS || strategy == STRATEGY_FLAT)
        return (struct method){1, Z_RLE, .restarts = strategy == STRATEGY_RUNS};
    if (band->compress == WICK_COMPRESS_FAST)
        return (struct method){1, Z_DEFAULT_STRATEGY};
    if (strategy == STRATEGY_SHORT_MATCHES)
        return (struct method){3, Z_DEFAULT_STRATEGY};
    if (strategy == STRATEGY_LONG_MATCHES)
        return (struct method){4, Z_FILTERED};
    /* What libpng does by default; any less effort loses too much on gradients. */
    return (struct method){6, band->indexed ? Z_DEFAULT_STRATEGY : Z_FILTERED};
}

/* Replaces the piece wherever another method does better. */
static bool try_harder(struct packer *packer, const struct packer_band *band, struct piece *piece)
{
    static const struct method rivals[] = {
        {1, Z_HUFFMAN_ONLY, true}, {1, Z_RLE}, {8, Z_FILTERED}, {7, Z_DEFAULT_STRATEGY}};
    struct piece trial = {packer->spare, .unpacked_count = piece->unpacked_count};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        if (!compress_with(packer, band, rivals[i], &trial))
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
