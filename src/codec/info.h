/* What a file says about its picture. */
#ifndef CODEC_INFO_H
#define CODEC_INFO_H

#include "wick.h"

/* A PNG's colour chunks, or a JPEG's profile: never applied, only handed on. */
struct color_tags;

struct image_info {
    int width, height;
    wick_format format;
    const struct color_tags *color; /* NULL for none, as every data map is written */
    /* To write: every opaque pixel is one of these, so the file is indexed if that holds it. */
    wick_palette palette;
    bool animated; /* the file is an animation, even if of one frame */
    int frames;
    int plays; /* how many times an animation runs, or 0 for ever */
    /* When read: the Exif orientation, from 2 to 8, by which the pixels were turned; or else 0. */
    int orientation;
    int scale; /* to write: if above 1, the picture is made of solid squares of this size */
    /* An indexed file's own entries, or NULL. If it is written with a palette, they keep their
     * indices where there is room. */
    const struct color_table *table;
};

#endif
