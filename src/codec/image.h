/* Images for the library's own use. */
#ifndef CODEC_IMAGE_H
#define CODEC_IMAGE_H

#include "wick.h"

/* As wick_image_create, but the pixels are not cleared. `name` is for the report. */
wick_status image_allocate(wick_context *context, int width, int height, wick_format format,
                           const char *name, wick_image **image, wick_report *report);

/* Copies between integer formats, at one size. Missing alpha is full, and a grey format takes red.
 */
void view_convert(wick_context *context, wick_view from, wick_view to);

#endif
