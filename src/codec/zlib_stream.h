/* A zlib stream whose memory comes from the context. */
#ifndef CODEC_ZLIB_STREAM_H
#define CODEC_ZLIB_STREAM_H

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

static inline void *zlib_allocate(void *context, uInt count, uInt size)
{
    return memory_get(context, count, size);
}

static inline void zlib_release(void *context, void *block)
{
    memory_free(context, block);
}

static inline z_stream zlib_stream(wick_context *context)
{
    return (z_stream){.zalloc = zlib_allocate, .zfree = zlib_release, .opaque = context};
}

#endif
