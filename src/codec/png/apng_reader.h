/* Reads the frames of an animated PNG, and composites them as a player would. */
#ifndef CODEC_PNG_APNG_READER_H
#define CODEC_PNG_APNG_READER_H

#include "codec/png/row_reader.h"

/* It starts zeroed. */
struct apng_reader {
    struct apng_frame *frames;
    size_t count, capacity;
    uint32_t sequence;   /* the number that the next fcTL or fdAT chunk must have */
    wick_image *blended; /* a frame that is about to be blended onto the canvas */
    wick_image *saved;   /* the canvas from before a frame that is to be undone */
};

/* For a file with an acTL chunk. Lists its frames, and describes them in the decoder. If they
 * uncover the background, the header's format gains alpha. */
wick_status apng_reader_open(struct apng_reader *apng, struct decoder *decoder,
                             struct png_header *header, wick_report *report);
/* Draws frame number `frames_read` on the decoder's canvas. */
wick_status apng_reader_draw(struct apng_reader *apng, struct row_reader *rows,
                             wick_report *report);
void apng_reader_close(struct apng_reader *apng, wick_context *context);

#endif
