/* Which form of output a bake has, and which frames. */
#ifndef BAKE_FORM_H
#define BAKE_FORM_H

#include "wick.h"

enum form_kind {
    FORM_STILL,
    FORM_MOVIE,
    FORM_NUMBERED,
    FORM_SHEET, /* the frames side by side */
    FORM_CELLS  /* the maps' own layout, each cell at its own time */
};

struct form {
    enum form_kind kind;
    int first, count; /* frames */
};

/* Refuses options that contradict each other or the scene. `output` is a pattern, or NULL for an
 * image in memory. */
wick_status form_choose(const wick_scene *scene, const wick_bake_options *options,
                        const char *output, struct form *form, wick_report *report);

/* The path of a frame's file, or of the one image. */
wick_status form_image_path(struct form form, wick_pattern pattern, int frame,
                            char path[WICK_PATH_BYTES], wick_report *report);
/* The path of the JSON beside that image; empty if the form has none, or if the image goes to a
 * stream or a device. */
wick_status form_json_path(struct form form, const char *image, char path[WICK_PATH_BYTES],
                           wick_report *report);

#endif
