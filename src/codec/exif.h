/* The orientation in Exif data, which tells viewers how to turn or mirror the stored picture. */
#ifndef CODEC_EXIF_H
#define CODEC_EXIF_H

#include "kernel/pixels/turn.h"

/* The data is a TIFF structure, with or without the "Exif" prefix that JPEG puts before it. */

/* Exif's number from 2 to 8; or 0 if the picture is upright, or the data is damaged. */
int exif_orientation(const uint8_t *bytes, size_t count);
/* Marks the picture as upright, for data that goes with pixels that have been turned. */
void exif_set_upright(uint8_t *bytes, size_t count);
/* What makes a picture with that orientation upright. */
struct orientation exif_turn(int orientation);

#endif
