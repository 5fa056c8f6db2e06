#include "codec/png/compressors.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    STORED_BYTE_BLOCK = 6 /* the bytes of a stored block that holds one byte */
};

/* Deflate's fixed codes, its worst, take 9 bits a byte. */
size_t compressor_bound(size_t count)
{
    return count + count / 4 + 2 * (size_t)ISAL_DEF_MAX_HDR_SIZE;
}

static size_t run_isal(enum compressor compressor, union compressor_memory *memory,
                       struct deflate_input input, uint8_t *to)
{
    struct isal_zstream *stream = &memory->isal.stream;
    isal_deflate_init(stream);
    /* Level 2 differs in a larger hash table, which remembers the whole window. */
    stream->level = compressor == ISAL_RUNS ? 1 : 2;
    stream->level_buf = memory->isal.tables;
    stream->level_buf_size = sizeof memory->isal.tables;
    stream->hist_bits = compressor == ISAL_RUNS ? 2 : ISAL_DEF_MAX_HIST_BITS;
    /* ISA-L only reads its input, though it does not declare it const. */
    stream->next_in = (uint8_t *)input.bytes;
    stream->avail_in = (uint32_t)input.count;
    stream->next_out = to;
    stream->avail_out = (uint32_t)(compressor_bound(input.count) - STORED_BYTE_BLOCK);
    stream->end_of_stream = input.last;
    stream->flush = input.last ? NO_FLUSH : SYNC_FLUSH;
    const bool done = isal_deflate_set_dict(stream, stream->next_in - input.history,
                                            (uint32_t)input.history) == COMP_OK &&
                      isal_deflate(stream) == COMP_OK && stream->avail_out > 0;
    return done ? stream->total_out : 0;
}

/* When ISA-L starts with no history, its output now and then depends on where its state lies in
 * memory. So the first byte goes into a stored block, and is then the history of the rest. */
static size_t run_isal_repeatably(enum compressor compressor, union compressor_memory *memory,
                                  struct deflate_input input, uint8_t *to)
{
    if (input.history || input.count < 2)
        return run_isal(compressor, memory, input, to);
    const uint8_t block[STORED_BYTE_BLOCK] = {
        0, 1, 0, 0xfe, 0xff, *input.bytes}; /* type, length, its complement */
    memcpy(to, block, sizeof block);
    const struct deflate_input rest = {input.bytes + 1, input.count - 1, 1, input.filtered,
                                       input.last};
    const size_t count = run_isal(compressor, memory, rest, to + sizeof block);
    return count ? sizeof block + count : 0;
}

static void *lend_memory(void *data, uInt count, uInt size)
{
    union compressor_memory *memory = data;
    const size_t start = memory->zlib.used, bytes = (size_t)count * size;
    if (start + bytes > sizeof memory->zlib.bytes)
        return NULL;
    memory->zlib.used += (bytes / 64 + 1) * 64;
    return memory->zlib.bytes + start;
}

static void leave_memory(void *data, void *block)
{
    (void)data, (void)block;
}

static size_t run_zlib(enum compressor compressor, union compressor_memory *memory,
                       struct deflate_input input, uint8_t *to)
{
    const int strategy = compressor == ZLIB_RUNS       ? Z_RLE
                         : compressor == ZLIB_LITERALS ? Z_HUFFMAN_ONLY
                         : input.filtered              ? Z_FILTERED
                                                       : Z_DEFAULT_STRATEGY;
    const int level = compressor == ZLIB_THOROUGH ? 7 : 6;
    z_stream stream = {.zalloc = lend_memory, .zfree = leave_memory, .opaque = memory};
    memory->zlib.used = 0;
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK)
        return 0;
    /* Level 7, but a match of the greatest length is the only one that ends the search. */
    if (compressor == ZLIB_THOROUGH)
        deflateTune(&stream, 8, 258, 258, 160);
    if (input.history)
        deflateSetDictionary(&stream, input.bytes - input.history, (uInt)input.history);
    stream.next_in = input.bytes;
    stream.avail_in = (uInt)input.count;
    stream.next_out = to;
    stream.avail_out = (uInt)compressor_bound(input.count);
    deflate(&stream, input.last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    return stream.avail_out > 0 ? stream.total_out : 0;
}

size_t compressor_run(enum compressor compressor, union compressor_memory *memory,
                      struct deflate_input input, uint8_t *to)
{
    if (!compressor_uses_history(compressor))
        input.history = 0;
    else if (input.history > DEFLATE_WINDOW_BYTES)
        input.history = DEFLATE_WINDOW_BYTES;
    const bool isal = compressor == ISAL_RUNS || compressor == ISAL_REPEATS;
    return (isal ? run_isal_repeatably : run_zlib)(compressor, memory, input, to);
}
