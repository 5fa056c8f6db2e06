/* The chunks of a PNG, as far as its input holds them in memory. */
#ifndef CODEC_PNG_CHUNK_H
#define CODEC_PNG_CHUNK_H

#include "base/report.h"
#include "codec/bytes.h"
#include "codec/input.h"

#include <string.h>

enum {
    PNG_SIGNATURE_BYTES = 8,
    PNG_HEAD_BYTES = 8, /* a chunk's length and name */
    PNG_CRC_BYTES = 4
};

struct png_chunk {
    size_t at, end; /* in the file, with the head and the CRC */
    char name[5];
    const uint8_t *bytes;
    size_t count;
};

/* Moves on to the next chunk, or to the first if `chunk` is zeroed. False after IEND, or if the
 * input has not looked at the whole of that chunk. */
static inline bool png_next_chunk(const struct input *input, struct png_chunk *chunk)
{
    const size_t at = chunk->end ? chunk->end : PNG_SIGNATURE_BYTES;
    const size_t content_at = at + PNG_HEAD_BYTES;
    if (strcmp(chunk->name, "IEND") == 0 || content_at + PNG_CRC_BYTES > input->start_count)
        return false;
    const size_t count = get_big_endian(input->start + at, 4);
    if (count > input->start_count - content_at - PNG_CRC_BYTES)
        return false;
    *chunk = (struct png_chunk){at, content_at + count + PNG_CRC_BYTES, "",
                                input->start + content_at, count};
    memcpy(chunk->name, input->start + at + 4, 4);
    return true;
}

static inline bool png_chunk_is(const struct png_chunk *chunk, const char *name)
{
    return memcmp(chunk->name, name, 4) == 0;
}

static inline wick_status png_damaged(const struct input *input, const char *cause,
                                      wick_report *report)
{
    return report_fault(report, WICK_ERROR_DATA, input->path, "is a damaged PNG (%s); " COPY_AGAIN,
                        cause);
}

#endif
