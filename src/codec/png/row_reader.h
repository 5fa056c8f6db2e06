/* Decodes the rows of a PNG's picture, or of one frame of an APNG. */
#ifndef CODEC_PNG_ROW_READER_H
#define CODEC_PNG_ROW_READER_H

#include "codec/decoder.h"
#include "codec/png/header.h"
#include "codec/png/idat.h"

struct row_reader {
    struct decoder *decoder;
    const struct png_header *header;
    uint8_t *inflated, *unfiltered, *samples; /* parts of this struct's own block */
    ptrdiff_t stride;                         /* of `unfiltered` */
    int batch_rows;                           /* that `inflated` holds */
    /* Of the picture, or of the interlacing pass that is under way: */
    int width, height, row_bytes, next_row;
    struct idat idat;
};

/* For memory_free; NULL when memory runs out. The header must outlive it. */
struct row_reader *row_reader_create(struct decoder *decoder, const struct png_header *header);
/* Starts on a picture no larger than the header's, whose first chunk is at that place in the file.
 */
wick_status row_reader_begin(struct row_reader *reader, uint64_t chunk_at, wick_size size,
                             wick_report *report);
/* Fills `rows` with the next ones, which must be all of them if the file is interlaced. After the
 * last, it checks the end of the stream. */
wick_status row_reader_read(struct row_reader *reader, wick_view rows, wick_report *report);

#endif
