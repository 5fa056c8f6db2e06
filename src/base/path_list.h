/* A growing list of borrowed paths. */
#ifndef BASE_PATH_LIST_H
#define BASE_PATH_LIST_H

#include "wick.h"

/* Start it zeroed. */
struct path_list {
    const char **items; /* for memory_free */
    size_t count, capacity;
};

/* False if memory runs out, or ran out in the making of `path`, which is then NULL. */
bool path_list_add(wick_context *context, struct path_list *list, const char *path);
/* Sorts the paths by their bytes, and keeps one of each. */
void path_list_sort_unique(struct path_list *list);

#endif
