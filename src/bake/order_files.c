#include "bake/order_files.h"

#include "base/path.h"

void order_files_add(struct order_files *files, struct path_list *list, const char *path)
{
    if (!path_is_stream(path) &&
        !path_list_add(files->arena.context, list, arena_format(&files->arena, "%s", path)))
        files->incomplete = true;
}

void order_files_clear(struct order_files *files)
{
    wick_context *context = files->arena.context;
    memory_free(context, files->reads.items);
    memory_free(context, files->images.items);
    memory_free(context, files->json.items);
    memory_free(context, files->own_maps.items);
    arena_free(&files->arena);
    *files = (struct order_files){{context}};
}
