/* Lights that are of no use, and a material that glares. */
#include "check/asset.h"
#include "scene/light_warnings.h"

static void check_material(struct asset *asset, const wick_stage *stage,
                           const wick_material *material)
{
    struct source *const *sources = stage_sources(stage);
    const wick_color specular = material->specular;
    if (material->gloss == 0 && specular.r + specular.g + specular.b > 0 &&
        !sources[WICK_MAP_GLOSS] && !sources[WICK_MAP_PACKED])
        asset_find(asset,
                   (struct finding_frame){WICK_RULE_GLOSS, false, {.place = "material.gloss"}},
                   "gloss 0 under a visible specular gives a flat glare instead of a highlight; "
                   "raise it (16 is usual)");
}

static wick_status examine(struct asset *asset, struct frame_state *state, wick_report *report)
{
    wick_setup setup;
    frame_state_set(state, (struct instant){0});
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
    warn_of_dead_lights(state, maps, &warnings);
    asset_find_faults(asset, WICK_RULE_LIGHT, WICK_OK, &warnings);
    return WICK_OK;
}

void check_lights(struct asset *asset, const wick_scene *scene, const wick_stage *stage)
{
    (void)scene;
    wick_report report = {0};
    struct frame_state state;
    wick_status status = frame_state_create(stage, &state, &report);
    if (status == WICK_OK)
        status = examine(asset, &state, &report);
    frame_state_free(&state);
    asset_find_faults(asset, WICK_RULE_SCENE, status, &report);
}
