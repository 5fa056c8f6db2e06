/* Finding a path's folder, listing a folder, and walking a tree of them. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/memory.h"
#include "base/path.h"
#include "base/path_list.h"

struct folder_name {
    char text[SYSTEM_PATH_BYTES];
};

/* The folder that a path lies in, even if the file itself is a link to elsewhere. */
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

/* Sets `paths` to the sorted entries of the folder that the first `length` bytes of `path` name.
 * With WICK_ERROR_FILE, the cause is in errno. */
wick_status folder_list(struct arena *arena, const char *path, size_t length,
                        struct path_list *paths);

/* The paths that it is given last as long as the walk's arena. */
struct folder_visitor {
    void *user;
    /* Comes just before a folder's files. Returns false to leave the folder out. */
    bool (*enter)(void *user, const char *path, struct file_facts folder);
    /* Everything but folders, with hidden files and broken links. */
    void (*file)(void *user, const char *path, enum file_kind kind, struct file_facts folder);
    /* A folder that cannot be listed. The cause is in errno. */
    void (*unreadable)(void *user, const char *path);
    /* Optional: whether to leave out a folder below the roots. */
    bool (*excludes)(void *user, const char *path);
};

/* Visits the trees in the same order on every run. It leaves out hidden folders below the roots,
 * and follows links unless they lead back to a folder that is above them or already visited. It
 * fails only for lack of memory or by cancellation, and reports neither. */
wick_status folder_walk(struct arena *arena, const char *const *roots, size_t count,
                        const struct folder_visitor *visitor);

#endif
