/* Inflates the zlib stream in a PNG's IDAT chunks, or in one frame's fdAT chunks. */
#ifndef CODEC_PNG_IDAT_H
#define CODEC_PNG_IDAT_H

#include "codec/png/chunk.h"

#include <isa-l/igzip_lib.h>

enum {
    IDAT_BUFFER_BYTES = 64 << 10
};

struct idat {
    struct input *input;
    char stream_name[5], name[5]; /* of the stream's chunks, and of the one that the input is in */
    uint32_t left, crc;           /* of that chunk */
    struct inflate_state inflater;
    uint8_t buffer[IDAT_BUFFER_BYTES];
};

/* The input is at the start of the stream's first chunk. `idat` need not be initialised. */
wick_status idat_begin(struct idat *idat, struct input *input, wick_report *report);
wick_status idat_read(struct idat *idat, uint8_t *to, size_t count, wick_report *report);
/* Skips any spare data, as libpng would, and checks the stream's checksum and its chunks' CRCs. */
wick_status idat_end(struct idat *idat, wick_report *report);
/* After that, checks the CRC of every further chunk in the file. */
wick_status idat_check_to_end_of_file(struct idat *idat, wick_report *report);

#endif
