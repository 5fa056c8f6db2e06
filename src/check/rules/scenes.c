/* A scene goes through the loader and the stage that `wick bake` uses, so that the two agree. */
#include "base/memory.h"
#include "check/asset.h"
#include "check/discovery/recognize.h"
#include "scene/load.h"
#include "scene/stage.h"

/* Other programs' JSON only has to parse. */
static bool is_scene(struct asset *asset)
{
    wick_report report = {0};
    struct json json;
    const bool parsed = json_read(asset->context, asset->path, &json, &report);
    const bool recognized =
        parsed && (has_scene_shape(json.root) || (asset->is_named && scene_recognize(json.root)));
    const wick_status status = json_close(&json);
    const bool is_broken = !parsed && !is_foreign_json(&json, asset->is_named);
    asset->hint = asset->is_named ? NULL : " (if this is no scene, --exclude it)";
    if (is_broken || status == WICK_ERROR_MEMORY)
        asset_find_faults(asset, WICK_RULE_UNREADABLE, status, &report);
    wick_report_clear(&report);
    asset->is_asked_for &= recognized || is_broken;
    return recognized;
}

static void note_maps(struct asset *asset, const wick_scene *scene)
{
    char path[WICK_PATH_BYTES];
    asset->scene_flips_green = scene->setup.flip_green;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (scene_map_path(scene, map, path) &&
            !(asset->scene_maps[map] = memory_format(asset->context, "%s", path)))
            asset->status = WICK_ERROR_MEMORY;
}

void check_scene_file(struct asset *asset)
{
    if (!is_scene(asset))
        return;
    wick_report report = {0};
    wick_scene *scene;
    wick_stage *stage = NULL;
    const wick_status loaded =
        scene_load_with_faults(asset->context, asset->path, NULL, &scene, &report);
    asset_find_faults(asset, WICK_RULE_SCENE, loaded, &report);
    asset->hint = NULL;
    if (!scene)
        return;
    note_maps(asset, scene);
    const struct stage_request request = {scene, .open_ended = true};
    const wick_status opened = stage_open(asset->context, &request, &stage, &report);
    asset_find_faults(asset, WICK_RULE_SCENE, opened, &report);
    if (loaded == WICK_OK && opened == WICK_OK)
        check_lights(asset, scene, stage);
    wick_stage_free(stage);
    wick_scene_free(scene);
}
