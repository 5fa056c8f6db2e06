/* Rewrites the IDAT chunks of a PNG as ones that hold the same bytes in deflate's stored blocks. */
#ifndef CODEC_PNG_IDAT_H
#define CODEC_PNG_IDAT_H

#include "codec/input.h"
#include "codec/zlib_stream.h"

enum {
    IDAT_LEAST_ROOM = 1 << 13,
    IDAT_MOST_ROOM = 1 << 16 /* which is about all that a stored block can hold */
};

/* One new chunk, with zero for its CRC. The last has the head of the file's next chunk after it. */
struct idat_parcel {
    size_t count;
    bool last;
    uint8_t *bytes;
};

struct idat {
    struct input *input;
    z_stream stream;
    bool inflated;      /* the stream has come to its end */
    uint8_t head[8];    /* of the chunk that the input is in */
    uint32_t left, crc; /* of that chunk */
    const char *damage;
    uint32_t room; /* the bytes of `packed`, and of each parcel */
    uint8_t *packed;
};

/* The input has just given `head`, of its first IDAT. Reads nothing, and fails only when memory
 * runs out. */
bool idat_begin(struct idat *idat, struct input *input, const uint8_t *head, uint32_t room,
                struct idat_parcel *first);
/* After a failure, either `damage` or the input has the cause. */
bool idat_next(struct idat *idat, struct idat_parcel *parcel);
/* Also after a failure, and any number of times. */
void idat_end(struct idat *idat);

#endif
