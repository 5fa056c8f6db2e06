/* Finding the files that a scene names, and holding the small ones. */
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "scene/scene.h"

/* Adds a fault at a place in the scene, and returns its code. */
PRINTF_LIKE(4, 5)
wick_status scene_fault(wick_report *report, wick_status code, struct location where,
                        const char *format, ...);

/* Keeps the first failure, for work that goes on to find more. */
static inline wick_status first_failure(wick_status earlier, wick_status later)
{
    return earlier != WICK_OK ? earlier : later;
}

/* How one input's files are looked for. */
struct search {
    const wick_scene *scene;
    const char *input;   /* what {name} and {dir} stand for, or NULL */
    bool open_ended;     /* with no input, a file that needs one is passed over */
    file_visitor *visit; /* if not NULL, hears of each path that is tried */
    void *user;
};

/* Gives the path of the first candidate that exists. It is empty if `file` is NULL or passed over,
 * or if the normals are to be derived. */
wick_status search_find(const struct search *search, const struct named_file *file,
                        char path[WICK_PATH_BYTES], wick_report *report);

/* What has not been loaded is zeroed. */
struct scene_assets {
    wick_context *context;
    wick_image **cookies;
    int cookie_count;
    wick_palette palette;
    wick_tile_map tile_map;
};

enum asset_choice {
    ASSETS_SHARED = 1,
    ASSETS_PER_INPUT = 2
};

/* Loads the assets that are among `choices`. They are there to be freed even after a failure. */
wick_status scene_assets_gather(wick_context *context, const struct search *search,
                                unsigned choices, struct scene_assets **assets,
                                wick_report *report);

#endif
