/* A scene goes through the same loader, stage and warnings as in `wick bake`, so the two agree. */
#include "check/discovery/recognize.h"
#include "check/rules/rules.h"
#include "scene/light_warnings.h"
#include "scene/load.h"
#include "scene/stage.h"

#include <string.h>

/* Returns whether the file is a scene that parses. Any other JSON is skipped. */
static bool recognize(struct asset *asset, bool may_be_no_scene)
{
    const bool is_named = asset->scope == SCOPE_NAMED;
    wick_report report = {0};
    struct json json;
    const bool parsed = json_read(asset->context, asset->path, &json, &report);
    const bool is_scene =
        parsed ? json_is_scene(json.root, is_named) : broken_json_is_scene(asset->path, is_named);
    const wick_status status = json_close(&json);
    asset_note_status(asset, status);
    asset->content = !is_scene ? CONTENT_FOREIGN : parsed ? CONTENT_MAP : CONTENT_FAULTY;
    if (asset->content == CONTENT_FAULTY)
        findings_from_report(asset, WICK_RULE_UNREADABLE, status, &report, may_be_no_scene);
    wick_report_clear(&report);
    return is_scene && parsed;
}

static void note_maps(struct asset *asset, const wick_scene *scene)
{
    char paths[WICK_MAP_COUNT * WICK_PATH_BYTES];
    size_t bytes = 0;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++) {
        if (!scene_map_path(scene, map, paths + bytes))
            paths[bytes] = '\0';
        bytes += strlen(paths + bytes) + 1;
    }
    asset->scene = memory_get(asset->context, 1, sizeof *asset->scene + bytes);
    if (!asset->scene) {
        asset->status = WICK_ERROR_MEMORY;
        return;
    }
    asset->scene->green = scene->maps.flip_green ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
    memcpy(asset->scene->paths, paths, bytes);
}

static void check_material(struct asset *asset, const wick_stage *stage,
                           const wick_material *material)
{
    struct source *const *sources = stage_sources(stage);
    const wick_color specular = material->specular;
    if (material->gloss == 0 && specular.r + specular.g + specular.b > 0 &&
        !sources[WICK_MAP_GLOSS] && !sources[WICK_MAP_PACKED])
        finding_add(asset, (struct finding){WICK_RULE_GLOSS, false, {.place = "material.gloss"}},
                    "gloss 0 under a visible specular gives a flat glare instead of a highlight; "
                    "raise it (16 is usual)");
}

/* Maps that are resampled or derived can be had only by reading them all, as a bake does. */
static bool needs_every_map(const wick_stage *stage)
{
    return stage->maps.sources[WICK_MAP_COLOR] && !stage_streams(stage);
}

static wick_status check_lighting(struct asset *asset, struct frame_state *state,
                                  wick_report *report)
{
    wick_setup setup;
    frame_state_set(state, clock_at_frame(&state->stage->clock, 0));
    wick_status status = frame_state_setup(state, &setup, report);
    if (status != WICK_OK)
        return status;
    check_material(asset, state->stage, &setup.material);
    if (!asset_wants(asset, WICK_RULE_LIGHT))
        return WICK_OK;
    struct source *const *all = stage_sources(state->stage);
    struct source *const needed[WICK_MAP_COUNT] = {[WICK_MAP_HEIGHT] = all[WICK_MAP_HEIGHT],
                                                   [WICK_MAP_STENCIL] = all[WICK_MAP_STENCIL],
                                                   [WICK_MAP_PACKED] = all[WICK_MAP_PACKED]};
    wick_view maps[WICK_MAP_COUNT];
    status = sources_read_whole(needed, WICK_MAP_COUNT, maps, report);
    if (status != WICK_OK)
        return status;
    wick_report warnings = {0};
    warn_of_dead_lights(state, needs_every_map(state->stage) ? state->stage->maps.views : maps,
                        &warnings);
    findings_from_report(asset, WICK_RULE_LIGHT, WICK_OK, &warnings, false);
    return WICK_OK;
}

void check_scene_file(struct asset *asset)
{
    const bool may_be_no_scene = asset->scope != SCOPE_NAMED;
    if (!recognize(asset, may_be_no_scene))
        return;
    wick_report report = {0};
    wick_scene *scene;
    wick_stage *stage = NULL;
    const wick_status loaded =
        scene_load_with_faults(asset->context, asset->path, NULL, &scene, &report);
    findings_from_report(asset, WICK_RULE_SCENE, loaded, &report, may_be_no_scene);
    if (!scene)
        return;
    note_maps(asset, scene);
    const struct stage_request request = {scene, .open_ended = true};
    wick_status status = stage_open(asset->context, &request, &stage, &report);
    if (loaded == WICK_OK && status == WICK_OK)
        status = needs_every_map(stage) ? stage_reserve_maps(stage, NULL, &report)
                                        : stage_draw_walls(stage, &report);
    if (loaded == WICK_OK && status == WICK_OK) {
        struct frame_state state;
        status = frame_state_create(stage, &state, &report);
        if (status == WICK_OK)
            status = check_lighting(asset, &state, &report);
        frame_state_free(&state);
    }
    findings_from_report(asset, WICK_RULE_SCENE, status, &report, false);
    wick_stage_free(stage);
    wick_scene_free(scene);
}
