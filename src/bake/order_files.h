/* Lists of paths: what a bake reads, and what it writes. */
#ifndef BAKE_ORDER_FILES_H
#define BAKE_ORDER_FILES_H

#include "base/memory.h"

struct file_list {
    struct arena arena;
    const char **paths;
    size_t count, capacity;
    bool incomplete; /* memory ran out */
};

/* Copies the path. Passes over "-", which is no file. */
void file_list_add(struct file_list *list, const char *path);
/* Sorts the paths by their bytes, and keeps one of each. */
void file_list_settle(struct file_list *list);

struct order_files {
    struct file_list reads; /* with those that the scene would use if they existed */
    struct file_list images;
    struct file_list json;
    struct file_list own_maps; /* the scene's, even where others are read instead */
};

struct order_files order_files_empty(wick_context *context);
/* Leaves the lists ready for more. */
void order_files_clear(struct order_files *files);

#endif
