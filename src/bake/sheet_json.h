/* The JSON beside a sprite sheet. */
#ifndef BAKE_SHEET_JSON_H
#define BAKE_SHEET_JSON_H

#include "base/output.h"
#include "document/atlas.h"

/* Frames of one size, row by row. */
struct sheet_layout {
    wick_size cell;
    int columns, rows;
    int first, count; /* the first frame's number in the scene */
    double fps;
};

/* Refuses to replace JSON that wick did not write, an image's name that JSON cannot hold, and under
 * no-clobber one of the two files without the other. */
wick_status sheet_json_open(wick_context *context, const char *path, wick_sink image,
                            struct output **json, wick_report *report);
/* Aseprite's array form. */
wick_status sheet_json_write_layout(struct output *json, const char *image,
                                    struct sheet_layout layout, wick_report *report);
/* The atlas as it was read, but for its image. */
wick_status sheet_json_write_atlas(struct output *json, const char *image, struct atlas *atlas,
                                   wick_report *report);

#endif
