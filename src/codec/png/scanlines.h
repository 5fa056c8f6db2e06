/* Turns rows of pixels into a PNG's scanlines: the filtered bytes that it compresses. */
#ifndef CODEC_PNG_SCANLINES_H
#define CODEC_PNG_SCANLINES_H

#include "codec/encoder.h"
#include "codec/indexed.h"
#include "kernel/codec/filter.h"

/* How the file stores its pixels. */
struct png_layout {
    wick_format format;       /* the picture's, or that without channels which say nothing */
    struct color_index index; /* empty unless the picture is indexed */
    /* Whether each row gets the filter that suits it best. If not, only a row that repeats the one
     * above is filtered, which keeps the patterns in pixel art recognisable. */
    bool filtered;
};

/* The scanlines of a band, made on demand. Rows above the band have negative numbers. */
struct scanlines {
    wick_context *context;
    const struct png_layout *layout;
    wick_view rows, before; /* as in struct encoder_band */
    uint8_t *stored[2];     /* room for two rows, with FILTER_SLACK around each */
    bool unknown_color;     /* a pixel was not in the palette */
};

size_t scanline_bytes(const struct png_layout *layout, int width);
/* Writes those from row `first` to before `end`, and FILTER_SLACK bytes more. Returns the sum of
 * the differences that the filters left. */
uint32_t scanlines_write(struct scanlines *lines, int first, int end, uint8_t *to);

#endif
