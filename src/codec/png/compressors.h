/* One way to call both deflate libraries. ISA-L is some ten times as fast. zlib searches harder for
 * repeats, and its bytes are the same on every CPU. */
#ifndef CODEC_PNG_COMPRESSORS_H
#define CODEC_PNG_COMPRESSORS_H

#include "wick.h"

#include <isa-l/igzip_lib.h>

enum {
    DEFLATE_WINDOW_BYTES = 32 << 10
};

enum compressor {
    /* These three look back a few bytes at most. That is quickest, and in a photograph it is also
     * smallest, since a repeat that turns up by chance costs more than the bytes it stands for. */
    ISAL_RUNS,
    ZLIB_RUNS,
    ZLIB_LITERALS,
    /* These use the whole window. */
    ISAL_REPEATS,
    ZLIB_USUAL, /* as libpng does by default */
    ZLIB_THOROUGH,
    COMPRESSOR_COUNT
};

/* One thread's working memory, which need not be initialised. Pages that are not used cost nothing,
 * and one block is much cheaper to allocate for each file of a batch than zlib's several. */
union compressor_memory {
    struct {
        struct isal_zstream stream;
        _Alignas(64) uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    } isal;
    struct {
        size_t used;
        _Alignas(64) uint8_t bytes[768 << 10]; /* twice what zconf.h says that deflate needs */
    } zlib;
};

struct deflate_input {
    const uint8_t *bytes;
    size_t count;
    size_t history; /* how many bytes before these the decoder will have, for matches to refer to */
    bool filtered;  /* they are a filter's differences, in which short matches do not pay */
    bool last; /* of the stream; otherwise the output ends on a whole byte, so more can follow */
};

static inline bool compressor_uses_history(enum compressor compressor)
{
    return compressor >= ISAL_REPEATS;
}

/* The most that `count` bytes compress to. */
size_t compressor_bound(size_t count);
/* Writes raw deflate blocks, and returns their length; or 0 if the library fails. */
size_t compressor_run(enum compressor compressor, union compressor_memory *memory,
                      struct deflate_input input, uint8_t *to);

#endif
