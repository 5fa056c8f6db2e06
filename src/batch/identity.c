#include "batch/identity.h"

#include "base/path.h"

enum {
    MAX_LINKS = 40
};

/* A path, followed one name at a time. */
struct walk {
    char path[SYSTEM_PATH_BYTES];
    size_t length;
    size_t existing; /* the length of the part that exists */
    struct file_facts nearest;
    int links;
};

static void follow(struct walk *walk, const char *path);

static void cut_to(struct walk *walk, size_t length)
{
    walk->length = length;
    walk->path[length] = '\0';
}

/* The separator is added last, since a path that ends in one never finds a regular file. */
static void step(struct walk *walk, const char *name, size_t length)
{
    const size_t before = walk->length;
    if (before + length + 2 > sizeof walk->path)
        return;
    memcpy(walk->path + before, name, length);
    cut_to(walk, before + length);
    if (walk->existing == before) {
        const struct file_facts facts = system_file_facts(walk->path);
        char target[SYSTEM_PATH_BYTES];
        if (facts.kind != FILE_MISSING) {
            walk->nearest = facts;
            walk->existing = walk->length + 1;
        } else if (system_read_link(walk->path, target) && walk->links++ < MAX_LINKS) {
            cut_to(walk, before);
            follow(walk, target);
            return;
        }
    }
    walk->path[walk->length] = '/';
    cut_to(walk, walk->length + 1);
}

/* A folder that does not exist yet cannot be a link, so ".." simply removes its name. */
static void step_back(struct walk *walk)
{
    cut_to(walk, walk->length - 1);
    cut_to(walk, (size_t)(path_name(walk->path) - walk->path));
}

static void follow(struct walk *walk, const char *path)
{
    if (system_is_absolute(path)) {
        walk->path[0] = '/';
        walk->existing = system_is_separator(*path);
        walk->nearest = system_file_facts("/");
        cut_to(walk, walk->existing);
    }
    while (*path) {
        size_t length = 0;
        while (path[length] && !system_is_separator(path[length]))
            length++;
        const bool dots = length <= 2 && strspn(path, ".") >= length;
        if (dots && length == 2 && walk->length > walk->existing)
            step_back(walk);
        else if (!dots || length == 2)
            step(walk, path, length);
        path += length + (path[length] != '\0');
    }
}

bool identity_find(struct arena *arena, const char *path, struct identity *identity)
{
    *identity = (struct identity){system_file_facts(path), ""};
    if (identity->nearest.kind != FILE_MISSING)
        return true;
    struct walk walk = {.nearest = system_file_facts(".")};
    follow(&walk, path);
    *identity =
        (struct identity){walk.nearest, arena_format(arena, "%s", walk.path + walk.existing)};
    return identity->rest != NULL;
}

int identity_compare(const struct identity *a, const struct identity *b)
{
    if (a->nearest.device != b->nearest.device)
        return a->nearest.device < b->nearest.device ? -1 : 1;
    if (a->nearest.number != b->nearest.number)
        return a->nearest.number < b->nearest.number ? -1 : 1;
    return system_compare_names(a->rest, b->rest);
}
