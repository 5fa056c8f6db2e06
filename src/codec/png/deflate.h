/* Filters and compresses a band of rows into a segment of a PNG's deflate stream. The segments can
 * be made in any order, on any threads, and join into one stream. */
#ifndef CODEC_PNG_DEFLATE_H
#define CODEC_PNG_DEFLATE_H

#include "codec/png/scanlines.h"

/* For bands with rows of up to `row_bytes`, and up to `band_bytes` with the filter bytes. */
struct band_memory png_deflate_memory(size_t row_bytes, size_t band_bytes);
/* Chooses how to filter and compress the rows, and returns that as the band's plan. */
int png_deflate_plan(const struct encoder *encoder, const struct png_layout *layout, wick_view rows,
                     void *scratch);
wick_status png_deflate(const struct encoder *encoder, const struct png_layout *layout,
                        const struct encoder_band *band, void *scratch, struct segment *segment,
                        wick_report *report);
/* Roughly how many bytes the rows compress to, for comparing layouts. */
size_t png_deflate_estimate(const struct encoder *encoder, const struct png_layout *layout,
                            wick_view rows, void *scratch);

#endif
