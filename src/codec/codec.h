/* The table of file formats. A new format is one file, with its reader and writers, and one row in
 * codec.c. Every list of formats in a message comes from that table. */
#ifndef CODEC_CODEC_H
#define CODEC_CODEC_H

#include "codec/input.h"

enum {
    CODEC_SIGNATURE_BYTES = 1024, /* of a file's start, which signatures and probes may look at */
    CODEC_LIST_BYTES = 128
};

struct signature {
    size_t at, count;
    const char *bytes;
};

struct codec {
    const char *name;          /* "PNG" */
    const char *extensions[4]; /* with their dots, the usual one first, ending in NULL */
    struct signature signatures[2];
    /* For a format with no signature: whether a file's first bytes make sense as its header. */
    bool (*probe)(const uint8_t *start, size_t count);

    const struct image_reader *reader;       /* see decoder.h */
    const struct band_writer *band_writer;   /* see encoder.h; preferred for a still picture */
    const struct frame_writer *frame_writer; /* for animations, and else for stills too */
    bool holds_vectors; /* its pixels are WICK_RGB_FLOAT, so it is not an image */

    /* Without a reader: what such a file is ("a TIFF image"), and how to get an image from it. */
    const char *description, *advice;
};

/* The rows in order, and then NULL. */
const struct codec *codec_at(size_t index);
/* The format that a path's extension names, or NULL. Wick may be unable to read or write it. */
const struct codec *codec_of_path(const char *path);
const struct codec *codec_of_extension(const char *extension);
/* The format for an output with no extension, such as standard output. */
const struct codec *codec_default(void);
/* Finds the format by the input's first bytes, and refuses one that has no reader. */
wick_status codec_of_input(struct input *input, const struct codec **codec, wick_report *report);

/* Both take NULL. */
bool codec_reads_images(const struct codec *codec);
bool codec_writes_images(const struct codec *codec);

/* Lists the formats that pass `test`, as "PNG, JPEG or BMP" or as ".png or .gif". Return `text`. */
const char *codec_list_names(bool (*test)(const struct codec *), char text[CODEC_LIST_BYTES]);
const char *codec_list_extensions(bool (*test)(const struct codec *), char text[CODEC_LIST_BYTES]);

#endif
