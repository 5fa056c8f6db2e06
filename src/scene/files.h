/* Finding the files that a scene names. */
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "scene/scene.h"

/* Keeps the first failure, for work that goes on to find more. */
static inline wick_status first_error(wick_status earlier, wick_status later)
{
    return earlier != WICK_OK ? earlier : later;
}

typedef void file_visitor(void *user, const char *path);

/* How one input's files are looked for. */
struct search {
    const wick_scene *scene;
    const char *input;   /* what {name} and {dir} stand for, or NULL */
    bool open_ended;     /* with no input, a file that needs one is skipped */
    file_visitor *visit; /* if not NULL, is called with each path that is tried */
    void *user;
};

/* Gives the path of the first candidate that exists. It is empty if `file` is NULL or skipped,
 * or if the normals are to be derived. */
wick_status search_find(const struct search *search, const struct named_file *file,
                        char path[WICK_PATH_BYTES], wick_report *report);

/* Finds a map's file for the scene's own colour map. Returns whether there is one. */
bool scene_map_path(const wick_scene *scene, wick_map map, char path[WICK_PATH_BYTES]);

/* Visits each file that is needed to light `input`, a colour map or NULL for the scene's own. Of a
 * list of candidates, it visits those up to the first that exists. Faults are left to stage_open.
 */
void scene_list_files(const wick_scene *scene, const char *input, file_visitor *visit, void *user);
/* Visits the existing maps and palette that the scene names, even where an override replaces them.
 */
void scene_list_own_maps(const wick_scene *scene, const char *input, file_visitor *visit,
                         void *user);

#endif
