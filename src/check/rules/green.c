/* Whether a normal map's green runs the way that its readers expect. */
#include "check/discovery/sets.h"
#include "check/repair.h"
#include "check/rules/rules.h"

static const char *const directions[] = {
    [WICK_GREEN_OPENGL] = "up (OpenGL)", [WICK_GREEN_DIRECTX] = "down (DirectX)"};

static wick_green opposite(wick_green green)
{
    return green == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
}

/* The direction that the file must have in order to have `green` after the engine's import. */
static wick_green before_import(const struct asset *asset, wick_green green)
{
    return green && asset->import.flips_green ? opposite(green) : green;
}

static wick_green found_green(const struct asset *asset)
{
    /* If the import rearranges the channels, the file does not show what the engine will see. */
    const bool is_rearranged = asset->import.engine && !asset->import.green;
    const bool counts = asset->content == CONTENT_MAP && !is_rearranged;
    return counts ? asset->measures.green : WICK_GREEN_UNKNOWN;
}

static bool has_expectation(const struct asset *asset)
{
    const struct asset *const *scenes = asset->relations.scene_by_green;
    return asset->settings.expect_green || scenes[WICK_GREEN_OPENGL] ||
           scenes[WICK_GREEN_DIRECTX] || asset->import.engine || asset->role.green;
}

static void check_expected(struct asset *asset, wick_green found)
{
    const wick_green other = opposite(found);
    const wick_green setting = before_import(asset, asset->settings.expect_green);
    const wick_green engine = setting ? setting : before_import(asset, asset->import.green);
    const struct asset *const *scenes = asset->relations.scene_by_green;
    /* A flip is no repair if it would break another reader, or make the name untrue. */
    const bool is_wanted =
        engine == found || scenes[found] || (!setting && asset->role.green == found);
    const struct finding finding = {WICK_RULE_GREEN_DIRECTION, setting == other,
                                    .repair = is_wanted ? NULL : REPAIR_FLIP_GREEN};
    const char *runs = directions[found], *should = directions[other];
    if (engine == other && asset->import.flips_green)
        finding_add(asset, finding,
                    "green runs %s, which is right, but %s's import settings flip it", runs,
                    engine_name(asset->import.engine));
    else if (setting == other)
        finding_add(asset, finding, "green runs %s, but it must run %s", runs, should);
    else if (scenes[other])
        finding_add(asset, finding, "green runs %s, but %s reads it as %s; change its flip_green%s",
                    runs, scenes[other]->path, should, is_wanted ? "" : ", or flip the map");
    else if (engine == other)
        finding_add(
            asset, finding, "green runs %s, but %s reads it as %s; flip it on import%s", runs,
            other == WICK_GREEN_DIRECTX ? "a Godot 3 sprite" : engine_name(asset->import.engine),
            should, is_wanted ? "" : ", or flip the map");
    else if (!is_wanted)
        finding_add(asset, finding, "green runs %s, but the name says %s", runs, should);
}

/* ---- Maps of which nothing is expected only have to agree with each other ---- */

struct census {
    size_t up, down;
};

static struct census census_of(struct asset *const *first, struct asset *const *end)
{
    struct census census = {0};
    for (; first != end; first++) {
        census.up += !has_expectation(*first) && found_green(*first) == WICK_GREEN_OPENGL;
        census.down += !has_expectation(*first) && found_green(*first) == WICK_GREEN_DIRECTX;
    }
    return census;
}

/* Returns whether green down was accepted only because the other maps have it too. */
static bool check_agreement(struct asset *asset, wick_green found, struct census others)
{
    const bool most_run_down = others.down > 1 && others.down > others.up;
    if (found == WICK_GREEN_DIRECTX && !most_run_down)
        finding_add(asset, (struct finding){WICK_RULE_GREEN_DIRECTION, .repair = REPAIR_FLIP_GREEN},
                    "green runs %s, but without `expect_green` it is taken to run %s",
                    directions[found], directions[opposite(found)]);
    else if (found == WICK_GREEN_OPENGL && most_run_down)
        finding_add(
            asset, (struct finding){WICK_RULE_GREEN_DIRECTION},
            "green runs %s, unlike in %zu other maps; say which is right with `expect_green`",
            directions[found], others.down);
    return found == WICK_GREEN_DIRECTX && most_run_down &&
           asset_wants(asset, WICK_RULE_GREEN_DIRECTION);
}

static struct asset **end_of_folder(struct asset **first, struct asset **last)
{
    struct asset **end = first;
    while (end != last && !sets_compare_folders(*first, *end))
        end++;
    return end;
}

bool add_green_companions(struct inventory *inventory)
{
    bool has_added = false;
    for (size_t i = 0; i < inventory->count;) {
        struct asset **first = inventory->assets + i;
        struct asset **end = end_of_folder(first, inventory->assets + inventory->count);
        const bool is_in_doubt = census_of(first, end).down > 0;
        for (; first != end; first++, i++) {
            if (is_in_doubt && (*first)->scope == SCOPE_LISTED &&
                asset_is(*first, WICK_KIND_NORMAL)) {
                (*first)->scope = SCOPE_COMPANION;
                has_added = true;
            }
        }
    }
    return has_added;
}

size_t check_greens(struct inventory *inventory)
{
    if (!inventory->count)
        return 0;
    struct asset **asset = inventory->assets, **last = asset + inventory->count;
    const struct census all = census_of(asset, last);
    size_t accepted = 0;
    while (asset != last) {
        struct asset **end = end_of_folder(asset, last);
        const struct census folder = census_of(asset, end);
        for (; asset != end; asset++) {
            const wick_green found = found_green(*asset);
            if (found && has_expectation(*asset))
                check_expected(*asset, found);
            else if (found)
                accepted +=
                    check_agreement(*asset, found, folder.up + folder.down > 1 ? folder : all);
        }
    }
    return accepted;
}
