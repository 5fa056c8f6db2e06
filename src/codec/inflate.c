#include "codec/inflate.h"

#include <limits.h>

enum {
    ZLIB_OR_GZIP_WINDOW = MAX_WBITS + 32
};

bool inflation_is_possible(size_t compressed, uint64_t inflated)
{
    return inflated / DEFLATE_BEST_RATIO <= compressed && inflated <= UINT_MAX;
}

static wick_status status_of(int result, bool succeeded)
{
    return result == Z_MEM_ERROR ? WICK_ERROR_MEMORY : succeeded ? WICK_OK : WICK_ERROR_DATA;
}

wick_status inflation_start(wick_context *context, struct inflation *inflation,
                            const uint8_t *bytes, size_t count)
{
    z_stream *stream = &inflation->stream;
    if (!inflation->started)
        *stream = zlib_stream(context);
    const int result =
        inflation->started ? inflateReset(stream) : inflateInit2(stream, ZLIB_OR_GZIP_WINDOW);
    inflation->started |= result == Z_OK;
    stream->next_in = bytes;
    stream->avail_in = (uInt)count;
    return status_of(result, result == Z_OK);
}

static int inflate_into(z_stream *stream, uint8_t *to, size_t count)
{
    stream->next_out = to;
    stream->avail_out = (uInt)count;
    return inflate(stream, Z_NO_FLUSH);
}

wick_status inflation_read(struct inflation *inflation, uint8_t *to, size_t count)
{
    const int result = inflate_into(&inflation->stream, to, count);
    return status_of(result, result != Z_DATA_ERROR && !inflation->stream.avail_out);
}

wick_status inflation_finish(struct inflation *inflation)
{
    uint8_t surplus;
    const int result = inflate_into(&inflation->stream, &surplus, 1);
    return status_of(result, result == Z_STREAM_END && inflation->stream.avail_out);
}

wick_status inflation_read_whole(wick_context *context, struct inflation *inflation,
                                 const uint8_t *from, size_t from_count, uint8_t *to, size_t count)
{
    wick_status status = inflation_start(context, inflation, from, from_count);
    if (status == WICK_OK)
        status = inflation_read(inflation, to, count);
    return status == WICK_OK ? inflation_finish(inflation) : status;
}

void inflation_free(struct inflation *inflation)
{
    if (inflation->started)
        inflateEnd(&inflation->stream);
    inflation->started = false;
}
