/* The parts of a path, found without looking at the disk. They are pointers into it. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/system.h"

#include <string.h>

/* Whether it is "-", for standard input or output. NULL is not. */
static inline bool path_is_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* What follows the last separator. */
static inline const char *path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (system_is_separator(*path))
            name = path + 1;
    return name;
}

/* Hidden names belong to other programs: .git, .godot, and the ._hero.png that macOS leaves. */
static inline bool path_is_hidden(const char *path)
{
    return *path_name(path) == '.';
}

/* With the last separator; 0 for a bare name. */
static inline size_t path_folder_length(const char *path)
{
    return (size_t)(path_name(path) - path);
}

/* From the name's last dot, or the empty string at the end. */
static inline const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

#endif
