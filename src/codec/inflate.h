/* Inflates zlib or gzip data that lies in memory, as many bytes at a time as the caller wants. */
#ifndef CODEC_INFLATE_H
#define CODEC_INFLATE_H

#include "codec/zlib_stream.h"

enum {
    DEFLATE_BEST_RATIO = 1032
};

struct inflation {
    z_stream stream;
    bool started; /* zlib's state is allocated, and the next stream reuses it */
};

/* Whether so few compressed bytes could inflate to so many, which catches a small file that claims
 * a huge picture before memory is spent on it. */
bool inflation_is_possible(size_t compressed, uint64_t inflated);

/* `inflation` starts zeroed. These return WICK_OK, WICK_ERROR_DATA or WICK_ERROR_MEMORY, and
 * leave the message to the caller, who knows what the data is. */
wick_status inflation_start(wick_context *context, struct inflation *inflation,
                            const uint8_t *bytes, size_t count);
wick_status inflation_read(struct inflation *inflation, uint8_t *to, size_t count);
/* Fails unless the stream ends here, with the right checksum. */
wick_status inflation_finish(struct inflation *inflation);
/* All three steps, for data that must inflate to exactly `count` bytes. */
wick_status inflation_read_whole(wick_context *context, struct inflation *inflation,
                                 const uint8_t *from, size_t from_count, uint8_t *to, size_t count);
void inflation_free(struct inflation *inflation);

#endif
