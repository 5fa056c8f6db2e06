/* The parts of a path, as pointers into it. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/system.h"

#include <string.h>

/* What follows the last separator. */
static inline const char *path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (system_is_separator(*path))
            name = path + 1;
    return name;
}

/* From the name's last dot, or the empty string at the end. */
static inline const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

#endif
