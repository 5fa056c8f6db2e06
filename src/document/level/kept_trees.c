#include "document/level/kept_trees.h"

#include "base/context.h"

#include <string.h>

struct kept_tree {
    struct arena arena;
    const char *path;
    uint64_t version;
    const cJSON *root;
    struct kept_tree *next;
};

void kept_trees_hold(wick_context *context)
{
    pthread_mutex_lock(&context->trees.lock);
    context->trees.holders++;
    pthread_mutex_unlock(&context->trees.lock);
}

void kept_trees_release(wick_context *context)
{
    pthread_mutex_lock(&context->trees.lock);
    context->trees.holders--;
    for (struct kept_tree *tree; !context->trees.holders && (tree = context->trees.first);) {
        context->trees.first = tree->next;
        arena_free(&tree->arena);
        memory_free(context, tree);
    }
    pthread_mutex_unlock(&context->trees.lock);
}

const cJSON *kept_trees_find(wick_context *context, const struct input *file)
{
    const uint64_t version = file_version(file->facts);
    pthread_mutex_lock(&context->trees.lock);
    const struct kept_tree *tree = context->trees.first;
    while (tree && (tree->version != version || strcmp(tree->path, file->path) != 0))
        tree = tree->next;
    pthread_mutex_unlock(&context->trees.lock);
    return tree ? tree->root : NULL;
}

bool kept_trees_add(struct arena *arena, const struct input *file, const cJSON *root)
{
    wick_context *context = arena->context;
    /* Two reads of one pipe give different text. */
    if (file->facts.kind != FILE_REGULAR)
        return true;
    const char *path = arena_format(arena, "%s", file->path);
    struct kept_tree *tree = path ? memory_get(context, 1, sizeof *tree) : NULL;
    if (!tree)
        return false;
    pthread_mutex_lock(&context->trees.lock);
    *tree = (struct kept_tree){*arena, path, file_version(file->facts), root, context->trees.first};
    context->trees.first = tree;
    pthread_mutex_unlock(&context->trees.lock);
    *arena = (struct arena){context};
    return true;
}
