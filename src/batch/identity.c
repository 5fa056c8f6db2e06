#include "batch/identity.h"

#include "base/path.h"

enum {
    MOST_LINKS = 40
};

/* A path, followed one name at a time. */
struct walk {
    char way[SYSTEM_PATH_BYTES];
    size_t length;
    size_t existing; /* how much of the way exists */
    struct file_facts nearest;
    int links;
};

static void follow(struct walk *walk, const char *path);

static void cut_to(struct walk *walk, size_t length)
{
    walk->length = length;
    walk->way[length] = '\0';
}

/* Each step ends with a separator, which a file's own name must be asked about without. */
static void step(struct walk *walk, const char *name, size_t length)
{
    const size_t before = walk->length;
    if (before + length + 2 > sizeof walk->way)
        return;
    memcpy(walk->way + before, name, length);
    cut_to(walk, before + length);
    if (walk->existing == before) {
        const struct file_facts facts = system_file_facts(walk->way);
        char target[SYSTEM_PATH_BYTES];
        if (facts.kind != FILE_MISSING) {
            walk->nearest = facts;
            walk->existing = walk->length + 1;
        } else if (system_read_link(walk->way, target) && walk->links++ < MOST_LINKS) {
            cut_to(walk, before);
            follow(walk, target);
            return;
        }
    }
    walk->way[walk->length] = '/';
    cut_to(walk, walk->length + 1);
}

/* A folder that is still to be made is no link, so ".." just leaves it. */
static void step_back(struct walk *walk)
{
    cut_to(walk, walk->length - 1);
    cut_to(walk, (size_t)(path_name(walk->way) - walk->way));
}

static void follow(struct walk *walk, const char *path)
{
    if (system_is_absolute(path)) {
        walk->way[0] = '/';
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
        (struct identity){walk.nearest, arena_format(arena, "%s", walk.way + walk.existing)};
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
