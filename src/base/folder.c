#include "base/folder.h"

struct listing {
    struct arena *arena;
    const char *prefix; /* empty, or a folder with its last separator */
    struct path_list *paths;
    bool out_of_memory;
};

static bool add_name(void *data, const char *name)
{
    struct listing *listing = data;
    const char *path = arena_format(listing->arena, "%s%s", listing->prefix, name);
    listing->out_of_memory = !path_list_add(listing->arena->context, listing->paths, path);
    return !listing->out_of_memory;
}

wick_status folder_list(struct arena *arena, const char *path, size_t length,
                        struct path_list *paths)
{
    const bool bare = length && !system_is_separator(path[length - 1]);
    struct listing listing = {
        arena, arena_format(arena, "%.*s%s", (int)length, path, bare ? "/" : ""), paths};
    paths->count = 0;
    if (listing.prefix && !system_list_folder(length ? listing.prefix : ".", add_name, &listing))
        return WICK_ERROR_FILE;
    path_list_sort_unique(paths);
    return !listing.prefix || listing.out_of_memory ? WICK_ERROR_MEMORY : WICK_OK;
}

struct walk {
    struct arena *arena;
    const struct folder_visitor *visitor;
    /* Linked folders wait until the real ones are done, so that a file goes by its real name. */
    struct path_list folders, links;
    struct path_list listing;
    struct file_facts *visited;
    size_t visited_count, visited_capacity;
};

/* A link to a folder that contains it leads round in a circle, or out of the tree. */
static bool leads_back(const char *link)
{
    char from[SYSTEM_PATH_BYTES], to[SYSTEM_PATH_BYTES];
    return folder_real_path(link, from) && system_real_path(link, to) && folder_remainder(to, from);
}

/* False if memory runs out. */
static bool visit_entry(struct walk *walk, struct file_facts folder, const char *path)
{
    const struct folder_visitor *visitor = walk->visitor;
    const enum file_kind kind = system_file_facts(path).kind;
    char target[SYSTEM_PATH_BYTES];
    if (kind != FILE_FOLDER) {
        visitor->file(visitor->user, path, kind, folder);
        return true;
    }
    if (path_is_hidden(path) || (visitor->excludes && visitor->excludes(visitor->user, path)))
        return true;
    if (!system_read_link(path, target))
        return path_list_add(walk->arena->context, &walk->folders, path);
    return leads_back(path) || path_list_add(walk->arena->context, &walk->links, path);
}

/* Only a link can lead to a folder for a second time, so a tree without any needs no search. */
static bool was_visited(const struct walk *walk, struct file_facts folder)
{
    for (size_t i = 0; walk->links.count && i < walk->visited_count; i++)
        if (file_is_same(walk->visited[i], folder))
            return true;
    return false;
}

static wick_status visit_folder(struct walk *walk, const char *path)
{
    const struct folder_visitor *visitor = walk->visitor;
    const struct file_facts folder = system_file_facts(path);
    if (was_visited(walk, folder) || !visitor->enter(visitor->user, path, folder))
        return WICK_OK;
    struct file_facts *visited =
        memory_grow(walk->arena->context, walk->visited, &walk->visited_capacity,
                    walk->visited_count + 1, sizeof *visited);
    if (!visited)
        return WICK_ERROR_MEMORY;
    walk->visited = visited;
    visited[walk->visited_count++] = folder;
    const bool is_here = strcmp(path, ".") == 0 || strcmp(path, "./") == 0;
    const wick_status status =
        folder_list(walk->arena, path, is_here ? 0 : strlen(path), &walk->listing);
    if (status == WICK_ERROR_FILE)
        visitor->unreadable(visitor->user, path);
    for (size_t i = 0; i < walk->listing.count; i++)
        if (!visit_entry(walk, folder, walk->listing.items[i]))
            return WICK_ERROR_MEMORY;
    return status == WICK_ERROR_FILE ? WICK_OK : status;
}

wick_status folder_walk(struct arena *arena, const char *const *roots, size_t count,
                        const struct folder_visitor *visitor)
{
    struct walk walk = {arena, visitor};
    wick_status status = WICK_OK;
    for (size_t root = 0, folder = 0, link = 0; status == WICK_OK;) {
        if (wick_context_cancelled(arena->context))
            status = WICK_CANCELLED;
        else if (root < count)
            status = visit_folder(&walk, roots[root++]);
        else if (folder < walk.folders.count)
            status = visit_folder(&walk, walk.folders.items[folder++]);
        else if (link < walk.links.count)
            status = visit_folder(&walk, walk.links.items[link++]);
        else
            break;
    }
    memory_free(arena->context, walk.folders.items);
    memory_free(arena->context, walk.links.items);
    memory_free(arena->context, walk.listing.items);
    memory_free(arena->context, walk.visited);
    return status;
}
