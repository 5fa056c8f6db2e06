/* The folder that a path lies in, even if the file itself is a link to elsewhere. */
#ifndef CHECK_DISCOVERY_FOLDER_H
#define CHECK_DISCOVERY_FOLDER_H

#include "base/path.h"

struct folder_name {
    char text[SYSTEM_PATH_BYTES];
};

static inline struct folder_name folder_name_of(const char *path)
{
    struct folder_name name;
    snprintf(name.text, sizeof name.text, "%.*s.", (int)path_folder_length(path), path);
    return name;
}

static inline struct file_facts folder_of(const char *path)
{
    return system_file_facts(folder_name_of(path).text);
}

static inline bool folder_real_path(const char *path, char real[SYSTEM_PATH_BYTES])
{
    return system_real_path(folder_name_of(path).text, real);
}

/* Of two real paths: what is left of `path` below `folder`, or NULL if it lies elsewhere. */
static inline const char *folder_remainder(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    const bool inside = strncmp(path, folder, length) == 0 &&
                        (!path[length] || system_is_separator(path[length]) || !*path_name(folder));
    return inside ? path + length : NULL;
}

#endif
