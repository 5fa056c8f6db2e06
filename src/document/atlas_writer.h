/* Writes the JSON that describes a sprite sheet. */
#ifndef DOCUMENT_ATLAS_WRITER_H
#define DOCUMENT_ATLAS_WRITER_H

#include "document/atlas.h"
#include "fields/json_writer.h"

/* The key in "meta" that marks a sheet's JSON as wick's own. Its value is true. */
#define ATLAS_MARK "wick"

enum {
    ATLAS_LONGEST_NAME = 1024
};

struct sheet_description {
    const char *image; /* its file's name, with no folder */
    wick_format format;
    wick_size size; /* this and every other length is multiplied by `scale` */
    int scale;
    /* If this was read from JSON, that is copied, and the members below are not used. */
    const struct atlas *atlas;

    struct grid grid;
    struct timeline timeline;
    int first, count; /* the frames of the timeline that the sheet holds */
    double fps;       /* for a timeline without durations */
};

/* A new description has the form of Aseprite's array. */
void atlas_write(struct json_writer *writer, const struct sheet_description *sheet);

#endif
