/* Maps that belong together, by a scene or by their names. */
#include "base/folder.h"
#include "check/discovery/inventory.h"

#include <string.h>

struct set {
    struct asset **first, **end;
};

static void pair(struct asset *asset, struct asset *partner)
{
    if (!asset || !partner || asset->partner)
        return;
    asset->partner = partner;
    partner->is_partner = true;
}

/* What a scene does with an image outweighs its name. A missing file is the scene's fault. */
static struct asset *enlist(struct inventory *inventory, const char *path, wick_map map)
{
    static const wick_kind kinds[WICK_MAP_COUNT] = {
        WICK_KIND_COLOR,    WICK_KIND_NORMAL,   WICK_KIND_HEIGHT,
        WICK_KIND_SPECULAR, WICK_KIND_GLOSS,    WICK_KIND_STENCIL,
        WICK_KIND_PACKED,   WICK_KIND_EMISSIVE, WICK_KIND_EMISSIVE};
    if (!path || system_file_facts(path).kind != FILE_REGULAR)
        return NULL;
    struct asset *asset = inventory_asset(inventory, folder_of(path), path);
    if (!asset || asset->is_json)
        return NULL;
    asset->kinds = (asset->is_in_scene ? asset->kinds : 0) | KIND_BIT(kinds[map]);
    asset->is_in_scene = asset->is_declared = asset->is_asked_for = true;
    asset->is_terse = false;
    return asset;
}

static void link_scene(struct inventory *inventory, const struct asset *scene)
{
    struct asset *maps[WICK_MAP_COUNT];
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        maps[map] = enlist(inventory, scene->scene_maps[map], map);
    pair(maps[WICK_MAP_NORMAL], maps[WICK_MAP_COLOR]);
    pair(maps[WICK_MAP_GLOSS], maps[maps[WICK_MAP_SPECULAR] ? WICK_MAP_SPECULAR : WICK_MAP_PACKED]);
    struct asset *normals = maps[WICK_MAP_NORMAL];
    if (normals)
        normals->scene_by_green[WICK_GREEN_OPENGL + scene->scene_flips_green] = scene;
}

static int compare_folders(const struct asset *a, const struct asset *b)
{
    if (a->folder.device != b->folder.device)
        return a->folder.device < b->folder.device ? -1 : 1;
    if (a->folder.number != b->folder.number)
        return a->folder.number < b->folder.number ? -1 : 1;
    return 0;
}

static int compare_sets(const struct asset *a, const struct asset *b)
{
    if (!a->set || !b->set)
        return !a->set - !b->set;
    const int order = compare_folders(a, b);
    return order ? order : strcmp(a->set, b->set);
}

static int compare_assets(const void *first, const void *second)
{
    const struct asset *a = *(struct asset *const *)first, *b = *(struct asset *const *)second;
    const int order = compare_sets(a, b);
    return order ? order : strcmp(a->path, b->path);
}

/* Moves `set`, which starts zeroed, on to the next. */
static bool next_set(const struct inventory *inventory, struct set *set)
{
    if (!inventory->count)
        return false;
    struct asset **last = inventory->assets + inventory->count;
    set->first = set->end = set->end ? set->end : inventory->assets;
    while (set->end != last && (*set->end)->set && !compare_sets(*set->first, *set->end))
        set->end++;
    return set->first != set->end;
}

static struct asset *first_of_kind(struct set set, wick_kind kind)
{
    for (struct asset **asset = set.first; asset != set.end; asset++)
        if (asset_is(*asset, kind) && !(*asset)->is_variant)
            return *asset;
    return NULL;
}

static bool has_variant(struct set set)
{
    for (struct asset **asset = set.first; asset != set.end; asset++)
        if ((*asset)->is_variant)
            return true;
    return false;
}

/* Whether slime.png has a slime_boss.png with no normal map. Such sets sort right after it. */
static bool has_other_drawings(const struct inventory *inventory, struct set set)
{
    const struct asset *base = *set.first;
    const size_t length = strlen(base->set);
    while (length && next_set(inventory, &set)) {
        const struct asset *other = *set.first;
        if (compare_folders(base, other) || strncmp(base->set, other->set, length) != 0)
            break;
        if (!strchr("0123456789", other->set[length]) && first_of_kind(set, WICK_KIND_COLOR) &&
            !first_of_kind(set, WICK_KIND_NORMAL))
            return true;
    }
    return false;
}

static void link_set(const struct inventory *inventory, struct set set)
{
    struct asset *color = first_of_kind(set, WICK_KIND_COLOR);
    struct asset *specular = first_of_kind(set, WICK_KIND_SPECULAR);
    const struct asset *height = first_of_kind(set, WICK_KIND_HEIGHT);
    const bool has_variants = has_variant(set), has_normals = first_of_kind(set, WICK_KIND_NORMAL);
    bool is_wanted = false;
    for (struct asset **asset = set.first; asset != set.end; asset++) {
        is_wanted |= (*asset)->is_asked_for;
        (*asset)->is_beside_normals = has_normals && !has_variants;
        if (asset_is(*asset, WICK_KIND_NORMAL)) {
            (*asset)->is_doubted |=
                has_variants || ((*asset)->is_adjective && has_other_drawings(inventory, set));
            (*asset)->height = height;
            (*asset)->south =
                (*asset)->is_terse && specular && specular->is_terse ? specular : NULL;
            pair(*asset, color != *asset ? color : NULL);
        } else if (asset_is(*asset, WICK_KIND_GLOSS)) {
            pair(*asset, specular);
        }
    }
    for (struct asset **asset = set.first; asset != set.end; asset++)
        (*asset)->is_done |= !is_wanted;
}

void sets_link(struct inventory *inventory)
{
    inventory_sort(inventory, compare_assets);
    for (size_t i = 0, count = inventory->count; i < count; i++)
        if (inventory->assets[i]->is_json)
            link_scene(inventory, inventory->assets[i]);
    inventory_sort(inventory, compare_assets);
    for (struct set set = {0}; next_set(inventory, &set);)
        link_set(inventory, set);
}

static bool have_one_size(const struct asset *a, const struct asset *b)
{
    return a->size.width == b->size.width && a->size.height == b->size.height;
}

/* A name of one letter needs its pixels, or the company of a normal map, to back it. */
static bool is_surely_map(const struct asset *asset, bool set_has_normals)
{
    if (asset->is_terse && set_has_normals && !asset_is(asset, WICK_KIND_NORMAL))
        return true;
    if (asset->is_terse && asset_is(asset, WICK_KIND_PACKED))
        return asset->has_clean_stencil;
    return !asset->seems_art;
}

static void report_size(struct asset *asset, const struct asset *other, bool may_resize,
                        bool is_sure)
{
    char resize[32];
    snprintf(resize, sizeof resize, "--resize %dx%d", other->size.width, other->size.height);
    const struct finding_frame frame = {WICK_RULE_SIZE_MISMATCH, is_sure,
                                        .conversion =
                                            may_resize && asset->holds_normals ? resize : NULL};
    asset_find(asset, frame, "it is %dx%d but %s is %dx%d; %s", asset->size.width,
               asset->size.height, other->path, other->size.width, other->size.height,
               is_sure
                   ? "the maps must be the same size"
                   : "maps must be the same size, but if both are art, rename one or --exclude it");
}

static bool can_compare(const struct asset *asset)
{
    return asset->size.width && !asset->is_variant;
}

/* A colour map of the same size, or else any; in a set with none, its first sure map. */
static struct asset *model_for(struct set set, const struct asset *asset)
{
    struct asset *color = NULL, *map = NULL;
    for (struct asset **other = set.first; other != set.end; other++) {
        if (!can_compare(*other))
            continue;
        if (asset_is(*other, WICK_KIND_COLOR) && (!color || have_one_size(*other, asset)))
            color = *other;
        if (!map && is_surely_map(*other, false))
            map = *other;
    }
    return color ? color : map;
}

static void check_set(struct set set)
{
    bool has_normals = false;
    for (struct asset **asset = set.first; asset != set.end; asset++)
        has_normals |= (*asset)->holds_normals;
    for (struct asset **asset = set.first; asset != set.end; asset++) {
        if (!can_compare(*asset) || asset_is(*asset, WICK_KIND_COLOR))
            continue;
        struct asset *model = model_for(set, *asset);
        if (!model || have_one_size(model, *asset) || !is_surely_map(*asset, has_normals))
            continue;
        /* star_s.png may be the small star, however grey it is. */
        const bool is_sure =
            has_normals || !(*asset)->is_terse || asset_is(*asset, WICK_KIND_NORMAL);
        if ((*asset)->is_asked_for)
            report_size(*asset, model, true, is_sure);
        else
            report_size(model, *asset, false, is_sure);
    }
}

void sets_check_sizes(struct inventory *inventory)
{
    for (struct set set = {0}; next_set(inventory, &set);)
        check_set(set);
}
