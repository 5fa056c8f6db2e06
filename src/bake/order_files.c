#include "bake/order_files.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

void file_list_add(struct file_list *list, const char *path)
{
    if (path_is_stream(path))
        return;
    const char *copy = arena_format(&list->arena, "%s", path);
    const char **paths = memory_grow(list->arena.context, list->paths, &list->capacity,
                                     list->count + 1, sizeof *paths);
    if (paths)
        list->paths = paths;
    if (paths && copy)
        paths[list->count++] = copy;
    else
        list->incomplete = true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void file_list_settle(struct file_list *list)
{
    if (list->count == 0)
        return;
    qsort(list->paths, list->count, sizeof *list->paths, compare_paths);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (strcmp(list->paths[i], list->paths[kept - 1]) != 0)
            list->paths[kept++] = list->paths[i];
    list->count = kept;
}

static void file_list_clear(struct file_list *list)
{
    wick_context *context = list->arena.context;
    memory_free(context, list->paths);
    arena_free(&list->arena);
    *list = (struct file_list){{context}};
}

struct order_files order_files_empty(wick_context *context)
{
    return (struct order_files){{{context}}, {{context}}, {{context}}, {{context}}};
}

void order_files_clear(struct order_files *files)
{
    file_list_clear(&files->reads);
    file_list_clear(&files->images);
    file_list_clear(&files->json);
    file_list_clear(&files->own_maps);
}
