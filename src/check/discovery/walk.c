/* From the paths that are named to the files to check. */
#include "check/discovery/walk.h"

#include "base/file.h"
#include "base/folder.h"
#include "document/document.h"
#include "document/image_name.h"
#include "document/map_names.h"

struct walk {
    struct inventory *inventory;
    struct path_list folders; /* that were named */
    struct path_list listing;
};

static void visit_unreachable(void *inventory, const char *path)
{
    inventory_add_unreachable(inventory, path);
}

static void take_file(struct inventory *inventory, struct file_facts folder, const char *path,
                      bool is_checkable)
{
    struct entry *entry = inventory_entry(inventory, folder, path_name(path));
    if (!entry || entry->is_walked)
        return;
    entry->is_walked = true;
    const struct codec *codec = codec_of_path(path);
    const bool is_unsupported =
        !is_checkable && codec && !codec->reader && !codec->holds_vectors && !path_is_hidden(path);
    struct asset *asset =
        is_checkable || is_unsupported ? inventory_asset(inventory, folder, path) : NULL;
    if (!asset) {
        inventory->skipped++;
        return;
    }
    asset->scope = SCOPE_FOUND;
    if (is_unsupported) {
        asset->content = CONTENT_UNSUPPORTED;
        asset->role.set = NULL;
    }
}

static void visit_file(void *inventory, const char *path, enum file_kind kind,
                       struct file_facts folder)
{
    take_file(inventory, folder, path,
              !path_is_hidden(path) && kind != FILE_SPECIAL &&
                  (name_is_image(path) || name_is_json(path)));
}

static bool enter_folder(void *inventory, const char *path, struct file_facts folder)
{
    (void)path;
    struct entry *entry = inventory_entry(inventory, folder, "");
    if (!entry || entry->is_walked)
        return false;
    return entry->is_walked = entry->is_listed = true;
}

static bool is_excluded(void *inventory, const char *path)
{
    return config_shuts_out(&((struct inventory *)inventory)->config, path);
}

static void walk_folders(struct walk *walk)
{
    struct inventory *inventory = walk->inventory;
    const struct folder_visitor visitor = {inventory, enter_folder, visit_file, visit_unreachable,
                                           is_excluded};
    const wick_status status =
        folder_walk(&inventory->arena, walk->folders.items, walk->folders.count, &visitor);
    if (status != WICK_OK)
        inventory->status = status;
}

/* A file that is named alone, as by a commit hook, is still compared with its set. */
static void add_neighbours(struct walk *walk, const struct asset *asset)
{
    struct entry *entry = inventory_entry(walk->inventory, asset->folder, "");
    if (!entry || entry->is_listed)
        return;
    entry->is_listed = true;
    if (folder_list(&walk->inventory->arena, asset->path, path_folder_length(asset->path),
                    &walk->listing) == WICK_ERROR_MEMORY)
        walk->inventory->status = WICK_ERROR_MEMORY;
    for (size_t i = 0; i < walk->listing.count; i++) {
        const char *path = walk->listing.items[i];
        if (!path_is_hidden(path) && name_is_image(path) &&
            system_file_facts(path).kind == FILE_REGULAR)
            inventory_asset(walk->inventory, asset->folder, path);
    }
}

static void take_path(struct walk *walk, const char *path)
{
    const bool is_stream = path_is_stream(path);
    const enum file_kind kind = is_stream ? FILE_SPECIAL : system_file_facts(path).kind;
    struct image_name name;
    image_name_parse(path, &name);
    if (kind == FILE_MISSING && system_file_facts(name.file).kind == FILE_REGULAR)
        take_file(walk->inventory, folder_of(name.file), path, true);
    else if (kind == FILE_MISSING)
        inventory_add_unreachable(walk->inventory, path);
    else if (kind == FILE_FOLDER &&
             !path_list_add(walk->inventory->arena.context, &walk->folders, path))
        walk->inventory->status = WICK_ERROR_MEMORY;
    else if (kind != FILE_FOLDER)
        take_file(walk->inventory, folder_of(path), path,
                  /* A scene is read twice, which a pipe does not allow. */
                  name_is_json(path) ? kind == FILE_REGULAR
                                     : kind == FILE_SPECIAL || name_is_image(path) ||
                                           document_reader_by_name(path));
}

void inventory_gather(struct inventory *inventory, const char *const *paths, size_t count)
{
    struct walk walk = {inventory};
    for (size_t i = 0; i < count; i++)
        take_path(&walk, paths[i]);
    const size_t named = inventory->count;
    for (size_t i = 0; i < named; i++)
        inventory->assets[i]->scope = SCOPE_NAMED;
    walk_folders(&walk);
    /* If all the images have one kind, there are no sets. */
    for (size_t i = 0; i < named && !inventory->config.options->settings.as; i++) {
        struct asset *asset = inventory->assets[i];
        if (asset->role.set && system_file_facts(asset->path).kind == FILE_REGULAR)
            add_neighbours(&walk, asset);
        else
            asset->role.set = NULL;
    }
    memory_free(inventory->arena.context, walk.folders.items);
    memory_free(inventory->arena.context, walk.listing.items);
}
