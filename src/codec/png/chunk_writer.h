/* Writes the chunks that a PNG and an APNG have in common. */
#ifndef CODEC_PNG_CHUNK_WRITER_H
#define CODEC_PNG_CHUNK_WRITER_H

#include "codec/png/deflate.h"

enum {
    PNG_GATHERED_BYTES = 1 << 13
};

/* It starts zeroed. */
struct chunk_writer {
    const struct encoder *encoder;
    struct png_layout layout;
    bool later_frame;  /* pixels go into fdAT chunks, not IDAT */
    uint32_t sequence; /* an APNG's count of fcTL and fdAT chunks */
    bool in_picture;
    uint32_t checksum; /* Adler-32 of the picture so far */
    /* Small segments are gathered into one chunk, since flat art makes them so small that a chunk
     * for each would add much to the file. */
    size_t gathered_count;
    uint8_t gathered[PNG_GATHERED_BYTES];
};

/* Writes all that comes before the pixels, once the layout is set. */
wick_status chunk_writer_begin(struct chunk_writer *writer, const struct encoder *encoder,
                               wick_report *report);
wick_status chunk_writer_put(struct chunk_writer *writer, const char *name, const void *bytes,
                             size_t count, wick_report *report);
/* Takes the segments of one picture or frame, in order. */
wick_status chunk_writer_put_segment(struct chunk_writer *writer, const struct segment *segment,
                                     bool last, wick_report *report);
wick_status chunk_writer_end(struct chunk_writer *writer, wick_report *report);

#endif
