/* The PNG that an output replaces in place, whose metadata the new file must keep. */
#ifndef CODEC_PNG_ORIGINAL_H
#define CODEC_PNG_ORIGINAL_H

#include "codec/encoder.h"

/* Takes one chunk to keep. */
typedef wick_status png_chunk_taker(void *data, const char *name, const void *bytes, size_t count,
                                    wick_report *report);

struct png_keeping {
    bool after_pixels;     /* which of the chunks are wanted: those before the pixels, or after */
    int depth, color_type; /* of the new file */
    png_chunk_taker *take;
    void *data;
};

/* Passes on the chunks that still hold for the new pixels, and refuses a file that has something
 * which can be neither kept nor made again. It does nothing unless the encoder works in place. */
wick_status png_original_keep_chunks(const struct encoder *encoder, struct png_keeping keeping,
                                     wick_report *report);
bool png_original_is_indexed(const struct encoder *encoder);

#endif
