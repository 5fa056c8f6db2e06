/* What TGA and BMP share. stb_image unpacks their pixels, but it takes truncated files and stray
 * palette indices for good, and misreads some valid headers. So each format checks the file's
 * header itself, and shows stb_image a plain one in its place. */
#ifndef CODEC_RASTER_H
#define CODEC_RASTER_H

#include "codec/decoder.h"

enum {
    RASTER_MAX_HEADER_BYTES = 1200
};

/* The state of both readers. */
struct raster {
    uint8_t header[RASTER_MAX_HEADER_BYTES];
    size_t header_bytes;
    uint64_t pixel_bytes;     /* that follow in the file; 0 if compressed */
    struct color_table table; /* if it has colours, the header describes the indices as grey */
    bool alpha_may_be_unused; /* then, if it is 0 throughout, the picture is opaque */
    uint8_t *pixels;
};

/* Fills in a TGA's header, for rows of blue, green, red and perhaps alpha with nothing between. */
void tga_describe_colors(struct raster *raster, const struct image_info *info, bool from_top);

/* Unpacks the input's next bytes as the header says, in place of any pixels from before. */
wick_status raster_unpack(struct decoder *decoder, int channels, wick_report *report);
wick_status raster_read(struct decoder *decoder, wick_view rows, wick_report *report);
void raster_close(struct decoder *decoder);
/* Adds "is VARIANT, which wick cannot read". */
wick_status raster_refuse(const struct decoder *decoder, const char *variant, wick_report *report);

#endif
