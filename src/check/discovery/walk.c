/* From the paths that are named to the files to check. */
#include "base/file.h"
#include "base/path.h"
#include "base/path_list.h"
#include "check/discovery/folder.h"
#include "check/discovery/inventory.h"
#include "document/map_names.h"

struct walk {
    struct inventory *inventory;
    /* Linked folders wait until the real ones are done, so that a file goes by its real name. */
    struct path_list folders, links;
    struct path_list listing;
    const char *prefix; /* of the folder that is being listed: empty, or with its last separator */
};

static void append(struct walk *walk, struct path_list *list, const char *path)
{
    if (!path_list_add(walk->inventory->arena.context, list, path))
        walk->inventory->status = WICK_ERROR_MEMORY;
}

/* No setting hides this: a gate must not pass what it has not seen. */
static void report_unreachable(struct inventory *inventory, const char *path)
{
    wick_report report = {0};
    const wick_status status = file_fault(&report, path, "open");
    struct asset *asset = inventory_add(inventory, path, (wick_check_settings){0});
    if (asset) {
        asset->is_asked_for = asset->is_done = true;
        asset->set = NULL;
        asset_find_faults(asset, WICK_RULE_UNREADABLE, status, &report);
    }
    wick_report_clear(&report);
}

static bool take_name(void *data, const char *name)
{
    struct walk *walk = data;
    append(walk, &walk->listing, arena_format(&walk->inventory->arena, "%s%s", walk->prefix, name));
    return walk->inventory->status == WICK_OK;
}

/* Of the folder that the first `length` bytes of `path` name. */
static bool list_folder(struct walk *walk, const char *path, size_t length)
{
    const bool bare = length && !system_is_separator(path[length - 1]);
    walk->prefix =
        arena_format(&walk->inventory->arena, "%.*s%s", (int)length, path, bare ? "/" : "");
    walk->listing.count = 0;
    if (!walk->prefix) {
        walk->inventory->status = WICK_ERROR_MEMORY;
        return true;
    }
    if (!system_list_folder(length ? walk->prefix : ".", take_name, walk))
        return false;
    path_list_settle(&walk->listing);
    return true;
}

static void ask_for(struct inventory *inventory, struct file_facts folder, const char *path,
                    bool suits)
{
    struct entry *entry = inventory_entry(inventory, folder, path_name(path));
    if (!entry || entry->is_walked)
        return;
    entry->is_walked = true;
    struct asset *asset = suits ? inventory_asset(inventory, folder, path) : NULL;
    if (asset)
        asset->is_asked_for = true;
    else
        inventory->passed_over++;
}

/* A link to a folder that it lies in leads round in a circle, or else out of what was asked for. */
static bool leads_back(const char *link)
{
    char from[SYSTEM_PATH_BYTES], to[SYSTEM_PATH_BYTES];
    return folder_real_path(link, from) && system_real_path(link, to) && folder_remainder(to, from);
}

/* Hidden names are other programs' business: .git, .godot, and the ._hero.png that macOS leaves. */
static void visit(struct walk *walk, struct file_facts folder, const char *path)
{
    char target[SYSTEM_PATH_BYTES];
    const enum file_kind kind = system_file_facts(path).kind;
    const bool hidden = *path_name(path) == '.';
    if (kind != FILE_FOLDER)
        ask_for(walk->inventory, folder, path,
                !hidden && kind != FILE_SPECIAL && (name_is_image(path) || name_is_json(path)));
    else if (hidden || config_shuts_out(&walk->inventory->config, path))
        return;
    else if (!system_read_link(path, target))
        append(walk, &walk->folders, path);
    else if (!leads_back(path))
        append(walk, &walk->links, path);
}

static void walk_folder(struct walk *walk, const char *path)
{
    const struct file_facts folder = system_file_facts(path);
    struct entry *entry = inventory_entry(walk->inventory, folder, "");
    if (!entry || entry->is_walked)
        return;
    entry->is_walked = entry->is_listed = true;
    const bool is_here = strcmp(path, ".") == 0 || strcmp(path, "./") == 0;
    if (!list_folder(walk, path, is_here ? 0 : strlen(path)))
        report_unreachable(walk->inventory, path);
    for (size_t i = 0; i < walk->listing.count; i++)
        visit(walk, folder, walk->listing.items[i]);
}

static void walk_folders(struct walk *walk)
{
    struct inventory *inventory = walk->inventory;
    for (size_t folder = 0, link = 0; inventory->status == WICK_OK;) {
        if (wick_context_cancelled(inventory->arena.context))
            inventory->status = WICK_CANCELLED;
        else if (folder < walk->folders.count)
            walk_folder(walk, walk->folders.items[folder++]);
        else if (link < walk->links.count)
            walk_folder(walk, walk->links.items[link++]);
        else
            return;
    }
}

/* So that a file gets the same findings alone, as a commit hook names it, as with its folder. */
static void add_neighbours(struct walk *walk, const struct asset *asset)
{
    struct entry *entry = inventory_entry(walk->inventory, asset->folder, "");
    if (!entry || entry->is_listed)
        return;
    entry->is_listed = true;
    list_folder(walk, asset->path, path_folder_length(asset->path));
    for (size_t i = 0; i < walk->listing.count; i++) {
        const char *path = walk->listing.items[i];
        if (*path_name(path) != '.' && name_is_image(path) &&
            system_file_facts(path).kind == FILE_REGULAR)
            inventory_asset(walk->inventory, asset->folder, path);
    }
}

static void take_path(struct walk *walk, const char *path)
{
    const bool is_stream = path_is_stream(path);
    const enum file_kind kind = is_stream ? FILE_SPECIAL : system_file_facts(path).kind;
    if (kind == FILE_MISSING)
        report_unreachable(walk->inventory, path);
    else if (kind == FILE_FOLDER)
        append(walk, &walk->folders, path);
    else
        ask_for(walk->inventory, folder_of(path), path,
                /* A scene is read twice, which a pipe does not allow. */
                name_is_json(path) ? kind == FILE_REGULAR
                                   : kind == FILE_SPECIAL || name_is_image(path));
}

void inventory_gather(struct inventory *inventory, const char *const *paths, size_t count)
{
    struct walk walk = {inventory};
    for (size_t i = 0; i < count; i++)
        take_path(&walk, paths[i]);
    const size_t named = inventory->count;
    for (size_t i = 0; i < named; i++)
        inventory->assets[i]->is_named = true;
    walk_folders(&walk);
    /* With one kind for all, none is another's map. */
    for (size_t i = 0; i < named && !inventory->config.options->settings.as; i++) {
        struct asset *asset = inventory->assets[i];
        if (asset->set && system_file_facts(asset->path).kind == FILE_REGULAR)
            add_neighbours(&walk, asset);
        else
            asset->set = NULL;
    }
    memory_free(inventory->arena.context, walk.folders.items);
    memory_free(inventory->arena.context, walk.links.items);
    memory_free(inventory->arena.context, walk.listing.items);
}
