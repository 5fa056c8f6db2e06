/* The one way to name an image: FILE[#LAYER][:r|g|b|a|luma][:invert]. */
#ifndef DOCUMENT_IMAGE_NAME_H
#define DOCUMENT_IMAGE_NAME_H

#include "wick.h"

struct image_name {
    const char *text; /* as it was typed */
    char file[WICK_PATH_BYTES];
    char part[WICK_PATH_BYTES]; /* what follows the '#', or empty */
    bool has_channel;
    wick_channel channel;
    bool invert;
};

/* A file that really has a '#' or a ':' in its name wins, so this looks at which files exist. It
 * never fails: what it does not understand stays in `file`. */
void image_name_parse(const char *text, struct image_name *name);
/* Refuses a name that is too long, or that ends in a mistyped or repeated selector. */
wick_status image_name_validate(const struct image_name *name, wick_report *report);

/* Whether its extension is that of an image that wick reads. A level does not count, since it is
 * drawn from images that are files of their own. */
bool name_is_image(const char *path);

struct document;

/* Sets `level` to NULL for any other kind of file. Even after a failure, which is not reported, a
 * level lists its `files` and `pictures`, and must be closed. */
wick_status image_open_if_level(wick_context *context, const struct image_name *name,
                                struct document **level);
/* Calls `visit` with each further file that the image is drawn from, such as a level's tile sets.
 * It opens only the formats that can have such files, and leaves any fault for the real read. False
 * if memory runs out. */
bool image_list_files(wick_context *context, const char *text,
                      void (*visit)(void *user, const char *path), void *user);

#endif
