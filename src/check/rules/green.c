/* Whether a normal map's green runs the way that its readers expect. */
#include "check/repair.h"
#include "check/rules/rules.h"

static const char *const directions[] = {
    [WICK_GREEN_OPENGL] = "up (OpenGL)", [WICK_GREEN_DIRECTX] = "down (DirectX)"};

static void check_green(struct asset *asset)
{
    const wick_green found = asset->measures.green;
    const wick_green other = found == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
    const wick_green setting = asset->settings.expect_green, named = asset->role.green;
    const struct asset *const *scenes = asset->relations.scene_by_green;
    /* A flip is no repair if something else reads the map rightly as it is. */
    const bool is_needed_as_it_is = setting == found || scenes[found];
    const struct finding finding = {WICK_RULE_GREEN_DIRECTION, setting == other,
                                    .repair = is_needed_as_it_is ? NULL : REPAIR_FLIP_GREEN};
    if (setting == other)
        finding_add(asset, finding, "green runs %s, but it must run %s", directions[found],
                    directions[other]);
    else if (scenes[other])
        finding_add(asset, finding, "green runs %s, but %s reads it as %s; change its flip_green%s",
                    directions[found], scenes[other]->path, directions[other],
                    finding.repair ? ", or flip the map" : "");
    else if (!is_needed_as_it_is && (named ? named : WICK_GREEN_OPENGL) == other)
        finding_add(asset, finding, "green runs %s, but %s %s", directions[found],
                    named ? "the name says" : "without --expect-green it is taken to run",
                    directions[other]);
}

void check_greens(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++)
        if (inventory->assets[i]->content == CONTENT_MAP && inventory->assets[i]->measures.green)
            check_green(inventory->assets[i]);
}
