#include "check/discovery/inventory.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "check/findings.h"
#include "document/map_names.h"

#include <stdlib.h>

static struct entry *slot_for(struct entry *entries, size_t capacity, const struct entry *key)
{
    for (size_t at = (size_t)hash_add(hash_text(key->name), key->number);; at++) {
        struct entry *entry = &entries[at % capacity];
        if (!entry->name || (entry->number == key->number && entry->device == key->device &&
                             strcmp(entry->name, key->name) == 0))
            return entry;
    }
}

static bool make_room(struct inventory *inventory)
{
    if (inventory->entry_count * 2 < inventory->entry_capacity)
        return true;
    const size_t capacity = inventory->entry_capacity * 2 + 64;
    struct entry *entries = memory_zeroed(inventory->arena.context, capacity, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < inventory->entry_capacity; i++)
        if (inventory->entries[i].name)
            *slot_for(entries, capacity, &inventory->entries[i]) = inventory->entries[i];
    memory_free(inventory->arena.context, inventory->entries);
    inventory->entries = entries;
    inventory->entry_capacity = capacity;
    return true;
}

static void *out_of_memory(struct inventory *inventory)
{
    inventory->status = WICK_ERROR_MEMORY;
    return NULL;
}

struct entry *inventory_entry(struct inventory *inventory, struct file_facts folder,
                              const char *name)
{
    if (!make_room(inventory))
        return out_of_memory(inventory);
    struct entry key = {folder.device, folder.number, name};
    struct entry *entry = slot_for(inventory->entries, inventory->entry_capacity, &key);
    if (entry->name)
        return entry;
    key.name = arena_format(&inventory->arena, "%s", name);
    if (!key.name)
        return out_of_memory(inventory);
    inventory->entry_count++;
    *entry = key;
    return entry;
}

struct asset *inventory_add(struct inventory *inventory, const char *path,
                            wick_check_settings settings)
{
    wick_context *context = inventory->arena.context;
    struct asset **assets = memory_grow(context, inventory->assets, &inventory->capacity,
                                        inventory->count + 1, sizeof(struct asset *));
    if (!assets)
        return out_of_memory(inventory);
    inventory->assets = assets;
    struct asset *asset = arena_get(&inventory->arena, 1, sizeof *asset);
    if (!asset)
        return out_of_memory(inventory);
    const struct name_meaning meaning = name_meaning_of(path);
    /* walk_w.png is another drawing than walk.png, so it is kept out of that set. */
    const char *variant = meaning.is_variant ? "variant " : "";
    *asset = (struct asset){
        .context = context,
        .path = arena_format(&inventory->arena, "%s", path),
        .settings = settings,
        .role = {KIND_BIT(settings.as ? settings.as : meaning.kind),
                 settings.as        ? CERTAINTY_DECLARED
                 : meaning.is_terse ? CERTAINTY_LETTER
                                    : CERTAINTY_WORD,
                 arena_format(&inventory->arena, "%s%s", meaning.set, variant), meaning.green},
    };
    if (!asset->path || !asset->role.set)
        return out_of_memory(inventory);
    if (name_is_json(path))
        asset->role = (struct role){KIND_BIT(WICK_KIND_SCENE)};
    return assets[inventory->count++] = asset;
}

/* No setting can ignore this error, since a check must not pass a path that it has not seen. */
void inventory_add_unreachable(struct inventory *inventory, const char *path)
{
    wick_report report = {0};
    const wick_status status = file_fault(&report, path, "open");
    struct asset *asset = inventory_add(inventory, path, (wick_check_settings){0});
    if (asset) {
        asset->scope = SCOPE_FOUND;
        asset->content = CONTENT_FAULTY;
        asset->role.set = NULL;
        findings_from_report(asset, WICK_RULE_UNREADABLE, status, &report, false);
    }
    wick_report_clear(&report);
}

struct asset *inventory_asset(struct inventory *inventory, struct file_facts folder,
                              const char *path)
{
    wick_check_settings settings;
    struct entry *entry = inventory_entry(inventory, folder, path_name(path));
    if (entry && !entry->asset && config_settings_for(&inventory->config, path, &settings) &&
        (entry->asset = inventory_add(inventory, path, settings)))
        entry->asset->folder = folder;
    return entry ? entry->asset : NULL;
}

void inventory_sort(struct inventory *inventory, int (*compare)(const void *, const void *))
{
    if (inventory->count)
        qsort(inventory->assets, inventory->count, sizeof(struct asset *), compare);
}

void inventory_free(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++) {
        findings_free(inventory->assets[i]);
        memory_free(inventory->arena.context, inventory->assets[i]->scene);
    }
    memory_free(inventory->arena.context, inventory->assets);
    memory_free(inventory->arena.context, inventory->entries);
    arena_free(&inventory->arena);
}
