/* What each format's file defines for its row in the codec table. */
#ifndef CODEC_FORMATS_H
#define CODEC_FORMATS_H

#include "codec/input.h"

extern const struct image_reader png_reader;
extern const struct band_writer png_writer;
extern const struct frame_writer apng_writer;

extern const struct image_reader jpeg_reader;

extern const struct image_reader gif_reader, webp_reader, psd_reader;
extern const struct frame_writer gif_writer, webp_writer;

extern const struct image_reader tga_reader;
bool tga_is_plausible(const uint8_t *start, size_t count);

extern const struct image_reader bmp_reader;
bool bmp_is_plausible(const uint8_t *start, size_t count);

extern const struct band_writer pfm_writer, csv_writer;

#endif
