/* Opens a stage's files, and applies the rules that need them. */
#include "scene/stage.h"

#include "base/view.h"

/* ---- Maps ---- */

struct opening {
    wick_stage *stage;
    const struct stage_request *request;
    struct search search;
    wick_report *report;
};

static wick_status open_maps(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    const wick_scene *scene = stage->scene;
    struct map_set *maps = &stage->maps;
    wick_status status = map_set_open(maps, stage->context, &scene->maps, opening->request->maps,
                                      scene->timing.fps, &opening->search, opening->report);
    maps->stores_normals = scene->layer_count;
    status = first_error(status, layers_open(&stage->layers, stage->context, &opening->search,
                                             opening->request->layer, opening->report));
    status = first_error(
        status, walls_open(&stage->walls, stage->context, &opening->search, opening->report));
    stage->setup.size = maps->size;
    stage->setup.derive_normals = maps->derived[WICK_MAP_NORMAL];
    stage->setup.relief = maps->relief;
    stage->setup.height_scale = maps->height_scale;
    stage->setup.flip_green = maps->flip_green;
    stage->setup.material = maps->material;
    return status;
}

static wick_status load_assets(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    const wick_scene *scene = stage->scene;
    const struct scene_assets *shared = opening->request->assets;
    const wick_status status = scene_assets_read(stage->context, &opening->search,
                                                 ASSETS_PER_INPUT | (shared ? 0 : ASSETS_SHARED),
                                                 &stage->own, opening->report);
    stage->shared = shared ? shared : stage->own;
    if (stage->own && scene->palette)
        stage->setup.style.palette = stage_assets_for(stage, scene->palette)->palette;
    if (stage->own && scene->tiles.image)
        stage->setup.tiles.map = stage_assets_for(stage, scene->tiles.image)->tile_map;
    return status;
}

/* The colour map may be a level, which gives lights, walls and tiles. */
static wick_status open_level(const struct opening *opening)
{
    wick_stage *stage = opening->stage;
    const wick_scene *scene = stage->scene;
    const struct source *color = stage->maps.sources[WICK_MAP_COLOR];
    const struct document *document = color ? source_document(color) : NULL;
    struct level *level =
        scene->level.given && !scene->faulty && document ? document_level(document) : NULL;
    stage->walls.level = level;
    const wick_status status =
        stage_lights_create(&stage->lights, stage->context, scene, level, opening->report);
    if (status != WICK_OK || !level || !scene->level.tiles)
        return status;
    return level_make_tiles(level, stage->maps.size, scene, &stage->arena, &stage->setup.tiles,
                            opening->report);
}

/* ---- Size ---- */

wick_status stage_check_cover(const wick_stage *stage, wick_size picture, wick_report *report)
{
    const wick_tiles *tiles = &stage->setup.tiles;
    const long long width = (long long)tiles->map.columns * tiles->size;
    const long long height = (long long)tiles->map.rows * tiles->size;
    if (!tiles->map.cells || (width >= picture.width && height >= picture.height))
        return WICK_OK;
    return report_fault_at(report, WICK_ERROR_DATA, stage->scene->tiles.where,
                           "%dx%d tiles of %d pixels cover %lldx%lld but the maps are %dx%d; add "
                           "tiles, or change their \"size\"",
                           tiles->map.columns, tiles->map.rows, tiles->size, width, height,
                           picture.width, picture.height);
}

/* `complete` says that no map is missing through a fault, or is still to come. */
static wick_status resolve_size(struct opening *opening, bool complete)
{
    wick_stage *stage = opening->stage;
    const wick_tiles *tiles = &stage->setup.tiles;
    if (stage->setup.size.width)
        return opening->request->is_sheet
                   ? WICK_OK
                   : stage_check_cover(stage, stage->setup.size, opening->report);
    if (!tiles->map.cells && complete)
        return report_fault(opening->report, WICK_ERROR_DATA, stage->scene->path,
                            "has no map to give the picture a size; name a colour map after the "
                            "scene, or in its \"maps\"");
    if (!tiles->map.cells)
        return WICK_OK;
    const int64_t width = (int64_t)tiles->map.columns * tiles->size;
    const int64_t height = (int64_t)tiles->map.rows * tiles->size;
    const wick_status status = size_validate(width, height, stage->scene->path, opening->report);
    if (status == WICK_OK)
        stage->setup.size = (wick_size){(int)width, (int)height};
    return status;
}

/* ---- Rules ---- */

static bool has_map(const wick_stage *stage, wick_map map)
{
    return stage->maps.wanted[map] || layers_have(&stage->layers, map);
}

static wick_status check_shadows(const wick_stage *stage, wick_report *report)
{
    if (stage->scene->walls.given || has_map(stage, WICK_MAP_HEIGHT))
        return WICK_OK;
    for (int i = 0; i < stage->lights.count; i++)
        if (stage->lights.items[i].plain.shadows)
            return report_fault_at(
                report, WICK_ERROR_DATA, stage->lights.items[i].where,
                "shadows need a height map or \"walls\"; `height` auto makes one from the art");
    return WICK_OK;
}

static wick_status check_color_map(const wick_stage *stage, wick_report *report)
{
    const wick_scene *scene = stage->scene;
    const struct source *color = stage->maps.sources[WICK_MAP_COLOR];
    if ((scene->palette_from_art || scene->ramps_from_art) && !has_map(stage, WICK_MAP_COLOR))
        return report_fault(report, WICK_ERROR_DATA, scene->path,
                            "has no colour map to take a palette or ramps from");
    if (scene->level.given && !stage->walls.level && (color || !stage->maps.wanted[WICK_MAP_COLOR]))
        return report_fault_at(report, WICK_ERROR_DATA, scene->level.where,
                               "needs a Tiled or LDtk level for its colour map%s%s",
                               color ? ", not " : "", color ? source_name(color) : "");
    return map_set_check_derived(&stage->maps, &scene->maps, report);
}

static wick_status check_sheet(const wick_scene *scene, wick_report *report)
{
    if (!scene->layer_count && !scene->level.given)
        return WICK_OK;
    return report_fault_at(
        report, WICK_ERROR_DATA, scene->layer_count ? scene->layers->where : scene->level.where,
        "%s one picture, not over the cells of a `grid` or an `atlas`",
        scene->layer_count ? "layers go over" : "a level's lights and walls go over");
}

/* ---- Stages ---- */

static wick_status set_clock(wick_stage *stage, wick_report *report)
{
    const wick_scene *scene = stage->scene;
    struct map_set *layer = layers_longest(&stage->layers);
    stage->clock = clock_for(scene, &stage->maps, layer, stage->lights.flickers);
    if (!stage->clock.sprite || !scene->sets_speed)
        return WICK_OK;
    const wick_status status = map_set_retime(stage->clock.sprite == layer ? layer : &stage->maps,
                                              scene->timing.fps, report);
    stage->clock = clock_for(scene, &stage->maps, layer, stage->lights.flickers);
    return status;
}

static wick_status fill_stage(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    wick_status status = open_maps(opening);
    status = first_error(status, load_assets(opening));
    status = first_error(status, open_level(opening));
    /* A map that a faulty scene seems to lack may only be misspelt. */
    const bool complete = !stage->scene->faulty &&
                          (!opening->request->open_ended || stage->maps.sources[WICK_MAP_COLOR]);
    status = first_error(status, resolve_size(opening, complete && status == WICK_OK));
    if (complete) {
        stage->is_flat = !has_map(stage, WICK_MAP_NORMAL) && !has_map(stage, WICK_MAP_HEIGHT);
        status = first_error(status, check_shadows(stage, opening->report));
        status = first_error(status, check_color_map(stage, opening->report));
    }
    stage->picture = stage->setup.size;
    stage->canvas = (wick_rect){0, 0, stage->picture.width, stage->picture.height};
    if (status == WICK_OK && !opening->request->is_sheet && stage->picture.width)
        status = walls_check_size(&stage->walls, stage->picture, opening->report);
    if (opening->request->is_sheet)
        status = first_error(status, check_sheet(stage->scene, opening->report));
    return status == WICK_OK ? set_clock(stage, opening->report) : status;
}

wick_status stage_open(wick_context *context, const struct stage_request *request,
                       wick_stage **stage, wick_report *report)
{
    const wick_scene *scene = request->scene;
    *stage = memory_get(context, 1, sizeof **stage);
    if (!*stage)
        return report_no_memory(report, scene->path);
    **stage = (wick_stage){context, scene, {context}, .setup = scene->setup};
    struct opening opening = {
        *stage, request, {scene, NULL, request->open_ended}, .report = report};
    const wick_status status = fill_stage(&opening);
    if (status != WICK_OK) {
        wick_stage_free(*stage);
        *stage = NULL;
    }
    return status;
}

void wick_stage_free(wick_stage *stage)
{
    if (!stage)
        return;
    stage_lights_free(&stage->lights);
    art_colors_free(&stage->colors);
    walls_close(&stage->walls);
    layers_close(&stage->layers);
    map_set_close(&stage->maps);
    arena_free(&stage->arena);
    scene_assets_free(stage->own);
    memory_free(stage->context, stage);
}

wick_size stage_size(const wick_stage *stage)
{
    return stage->setup.size;
}

struct source *const *stage_sources(const wick_stage *stage)
{
    return stage->maps.sources;
}
