/* Filters and compresses a band of rows into a segment of a PNG's deflate stream. The segments can
 * be made in any order, on any threads, and join into one stream. */
#ifndef CODEC_PNG_DEFLATE_H
#define CODEC_PNG_DEFLATE_H

#include "codec/png/scanlines.h"

/* For bands with rows of up to `row_bytes`, and up to `band_bytes` with the filter bytes. */
struct band_memory png_deflate_memory(size_t row_bytes, size_t band_bytes);
wick_status png_deflate(const struct encoder *encoder, const struct png_layout *layout,
                        const struct encoder_band *band, void *scratch, struct segment *segment,
                        wick_report *report);
/* How many bytes the rows compress to with libpng's settings, for comparing layouts. */
size_t png_deflate_measure(const struct encoder *encoder, const struct png_layout *layout,
                           wick_view rows, void *scratch);

#endif
