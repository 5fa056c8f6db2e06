/* What TGA and BMP share: rows of little-endian pixels, usually stored from the bottom up. Both are
 * read whole, straight into the caller's rows. */
#ifndef CODEC_RASTER_H
#define CODEC_RASTER_H

#include "codec/decoder.h"
#include "codec/read_buffer.h"

/* How a pixel is stored. One of up to 8 bits is a palette index or a grey level. */
struct pixel_layout {
    uint32_t bits;
    uint32_t masks[4]; /* of red, green, blue and alpha; all 0 for bytes in the order B, G, R, A */
    bool rounds_down;  /* a narrow sample is scaled to 255, instead of having its bits repeated */
};

/* The state of both readers. */
struct raster {
    struct read_buffer buffer;
    struct pixel_layout layout;
    struct color_table table; /* empty unless the pixels are indices */
    size_t row_bytes;         /* with any padding */
    bool from_top, run_length;
    bool alpha_may_be_unused; /* if so, alpha that is 0 throughout means opaque */
};

/* Converts `count` pixels to `channels` bytes each. Indices take one byte, and stay indices. */
void raster_unpack(const struct pixel_layout *layout, const uint8_t *from, size_t count,
                   size_t channels, uint8_t *to);

/* Fills `rows`, which are in the file's order, with unpacked pixels. False if the input fails. */
typedef bool run_decoder(struct raster *raster, size_t channels, wick_view rows);

wick_status raster_read(struct decoder *decoder, wick_view rows, run_decoder *decode_runs,
                        wick_report *report);
void raster_close(struct decoder *decoder);

#endif
