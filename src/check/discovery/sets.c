#include "check/discovery/sets.h"

#include "base/folder.h"
#include "check/discovery/engine.h"

#include <string.h>

static void pair(struct asset *asset, struct asset *partner)
{
    if (!asset || !partner || asset == partner || asset->relations.partner)
        return;
    asset->relations.partner = partner;
    partner->relations.is_partner = true;
}

/* A scene's use of an image overrides its name. A missing file is reported on the scene. */
static struct asset *add_scene_map(struct inventory *inventory, const char *path, wick_map map)
{
    static const wick_kind kinds[WICK_MAP_COUNT] = {
        WICK_KIND_COLOR,    WICK_KIND_NORMAL,  WICK_KIND_HEIGHT, WICK_KIND_SPECULAR,
        WICK_KIND_GLOSS,    WICK_KIND_STENCIL, WICK_KIND_PACKED, WICK_KIND_EMISSIVE,
        WICK_KIND_EMISSIVE, WICK_KIND_DATA,    WICK_KIND_DATA,   WICK_KIND_DATA,
        WICK_KIND_DATA};
    if (!*path || system_file_facts(path).kind != FILE_REGULAR)
        return NULL;
    struct asset *asset = inventory_asset(inventory, folder_of(path), path);
    if (!asset || asset_is(asset, WICK_KIND_SCENE))
        return NULL;
    if (asset->scope == SCOPE_LISTED && !asset->import.engine)
        engine_read_import(asset); /* it may be new to the inventory */
    asset->role.kinds = asset->relations.scene_kinds |= KIND_BIT(kinds[map]);
    asset->role.certainty = CERTAINTY_DECLARED;
    asset->scope = asset->scope > SCOPE_FOUND ? asset->scope : SCOPE_FOUND;
    return asset;
}

static void link_scene(struct inventory *inventory, const struct asset *scene)
{
    struct asset *maps[WICK_MAP_COUNT];
    const char *path = scene->scene->paths;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++, path += strlen(path) + 1)
        maps[map] = add_scene_map(inventory, path, map);
    pair(maps[WICK_MAP_NORMAL], maps[WICK_MAP_COLOR]);
    pair(maps[WICK_MAP_GLOSS], maps[maps[WICK_MAP_SPECULAR] ? WICK_MAP_SPECULAR : WICK_MAP_PACKED]);
    if (maps[WICK_MAP_NORMAL])
        maps[WICK_MAP_NORMAL]->relations.scene_by_green[scene->scene->green] = scene;
}

int sets_compare_folders(const struct asset *a, const struct asset *b)
{
    if (a->folder.device != b->folder.device)
        return a->folder.device < b->folder.device ? -1 : 1;
    if (a->folder.number != b->folder.number)
        return a->folder.number < b->folder.number ? -1 : 1;
    return 0;
}

static int compare_sets(const struct asset *a, const struct asset *b)
{
    if (!a->role.set || !b->role.set)
        return !a->role.set - !b->role.set;
    const int order = sets_compare_folders(a, b);
    return order ? order : strcmp(a->role.set, b->role.set);
}

static int compare_assets(const void *first, const void *second)
{
    const struct asset *a = *(struct asset *const *)first, *b = *(struct asset *const *)second;
    const int order = compare_sets(a, b);
    return order ? order : strcmp(a->path, b->path);
}

bool sets_next(const struct inventory *inventory, struct set *set)
{
    if (!inventory->count)
        return false;
    struct asset **last = inventory->assets + inventory->count;
    set->first = set->end = set->end ? set->end : inventory->assets;
    while (set->end != last && (*set->end)->role.set && !compare_sets(*set->first, *set->end))
        set->end++;
    return set->first != set->end;
}

static struct asset *first_of_kind(struct set set, wick_kind kind)
{
    for (struct asset **asset = set.first; asset != set.end; asset++)
        if (asset_is(*asset, kind))
            return *asset;
    return NULL;
}

/* Beside hero.psd and hero.png, it is the export that hero_n.png belongs to. */
static struct asset *color_for(struct set set, const struct asset *normals)
{
    for (struct asset **asset = set.first; asset != set.end; asset++)
        if (asset_is(*asset, WICK_KIND_COLOR) &&
            text_same(path_extension((*asset)->path), path_extension(normals->path)))
            return *asset;
    return first_of_kind(set, WICK_KIND_COLOR);
}

/* Whether walk.png has a walk_w.png or a walk_hover.png that has no normal map of its own. The sets
 * of such names sort right after this one. Numbered frames do not count. */
static bool has_variants(const struct inventory *inventory, struct set set)
{
    const struct asset *base = *set.first;
    const size_t length = strlen(base->role.set);
    while (length && sets_next(inventory, &set)) {
        const struct asset *other = *set.first;
        if (sets_compare_folders(base, other) ||
            strncmp(base->role.set, other->role.set, length) != 0)
            break;
        if (!strchr("0123456789", other->role.set[length]) && !first_of_kind(set, WICK_KIND_NORMAL))
            return true;
    }
    return false;
}

static void link_set(const struct inventory *inventory, struct set set)
{
    struct asset *specular = first_of_kind(set, WICK_KIND_SPECULAR);
    /* Beside door_s.png, door_n.png may be the one that faces north. */
    const bool is_varied = first_of_kind(set, WICK_KIND_NORMAL) &&
                           ((specular && specular->role.certainty == CERTAINTY_LETTER) ||
                            has_variants(inventory, set));
    bool is_reported = false;
    for (struct asset **asset = set.first; asset != set.end; asset++) {
        is_reported |= (*asset)->scope >= SCOPE_FOUND;
        (*asset)->relations.has_variants = is_varied;
        if (asset_is(*asset, WICK_KIND_NORMAL))
            pair(*asset, color_for(set, *asset));
        else if (asset_is(*asset, WICK_KIND_GLOSS))
            pair(*asset, specular);
    }
    for (struct asset **asset = set.first; is_reported && asset != set.end; asset++)
        if ((*asset)->scope == SCOPE_LISTED)
            (*asset)->scope = SCOPE_COMPANION;
}

void sets_link(struct inventory *inventory)
{
    inventory_sort(inventory, compare_assets);
    for (size_t i = 0, count = inventory->count; i < count; i++)
        if (inventory->assets[i]->scene)
            link_scene(inventory, inventory->assets[i]);
    inventory_sort(inventory, compare_assets);
    for (struct set set = {0}; sets_next(inventory, &set);)
        link_set(inventory, set);
}
