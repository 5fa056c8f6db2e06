/* The chunks of a PNG or an APNG, on their way to an output. */
#ifndef CODEC_PNG_WRITER_H
#define CODEC_PNG_WRITER_H

#include "base/output.h"
#include "codec/indexed.h"
#include "codec/info.h"
#include "codec/png/deflate.h"

enum {
    PNG_WRITER_CHUNK_BYTES = 1 << 16
};

struct png_writer {
    struct output *output;
    wick_compress compress;
    const struct color_index *index; /* NULL unless the picture is indexed */
    bool later_frame;                /* pixels go into fdAT chunks */
    uint32_t sequence;               /* an APNG's count of fcTL and fdAT chunks */
    bool in_picture;
    uint32_t checksum;
    /* Pieces are gathered, since flat art makes them smaller than a chunk's own bytes. */
    size_t gathered_count;
    uint8_t gathered[PNG_WRITER_CHUNK_BYTES];
};

/* For memory_free; NULL when memory runs out. */
struct png_writer *png_writer_create(wick_context *context, struct output *output,
                                     wick_compress compress);
/* All that comes before the pixels. `index` may be NULL, and must outlive the writing. */
wick_status png_writer_begin(struct png_writer *writer, const struct image_info *info,
                             const struct color_index *index, wick_report *report);
wick_status png_writer_chunk(struct png_writer *writer, const char *name, const uint8_t *bytes,
                             size_t count, wick_report *report);
/* The pieces of a picture, in order. */
wick_status png_writer_piece(struct png_writer *writer, const struct piece *piece, bool last,
                             wick_report *report);
wick_status png_writer_end(struct png_writer *writer, wick_report *report);

#endif
