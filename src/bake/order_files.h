/* Lists of paths: what a bake reads, and what it writes. */
#ifndef BAKE_ORDER_FILES_H
#define BAKE_ORDER_FILES_H

#include "base/memory.h"
#include "base/path_list.h"

/* Start it as {{context}}. */
struct order_files {
    struct arena arena;
    struct path_list reads; /* with those that the scene would use if they existed */
    struct path_list images;
    struct path_list json;
    struct path_list own_maps; /* the scene's, even where others are read instead */
    bool incomplete;           /* memory ran out */
};

/* Copies the path into one of the lists. Passes over "-", which is no file. */
void order_files_add(struct order_files *files, struct path_list *list, const char *path);
/* Leaves the lists ready for more. */
void order_files_clear(struct order_files *files);

#endif
