#include "scene/stage.h"

#include "base/view.h"

/* ---- Maps ---- */

struct opening {
    wick_stage *stage;
    const struct stage_request *request;
    struct search search;
    bool wanted[WICK_MAP_COUNT]; /* even if it could not be opened */
    wick_report *report;
};

/* The scene's specular, gloss and stencil maps would override the caller's packed map. */
static const struct named_file *named_map(const struct stage_request *request, wick_map map)
{
    const bool is_packed = map >= WICK_MAP_SPECULAR && map <= WICK_MAP_STENCIL;
    return is_packed && source_is_given(request->maps[WICK_MAP_PACKED]) ? NULL
                                                                        : request->scene->maps[map];
}

static wick_status open_map(struct opening *opening, wick_map map)
{
    wick_stage *stage = opening->stage;
    const struct named_file *file = named_map(opening->request, map);
    wick_source source = opening->request->maps[map];
    char path[WICK_PATH_BYTES];
    opening->wanted[map] = source_is_given(source) || file;
    if (!source_is_given(source)) {
        const wick_status status = search_find(&opening->search, file, path, opening->report);
        if (file && file->or_derived)
            stage->setup.derive_normals = !*path;
        if (!*path)
            return status;
        source.path = path;
    }
    if (source.path) {
        source.path = arena_format(&stage->arena, "%s", source.path);
        if (!source.path)
            return report_no_memory(opening->report, stage->scene->path);
    }
    if (map == WICK_MAP_COLOR)
        opening->search.input = source.path;
    return source_open(stage->context, source, &stage->sources[map], opening->report);
}

static wick_status open_maps(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    wick_status status = open_map(opening, WICK_MAP_COLOR);
    /* If the colour map is missing, do not also report each file that is named after it. */
    opening->search.open_ended |= status != WICK_OK;
    for (wick_map map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++)
        status = first_error(status, open_map(opening, map));
    if (!stage->scene->specular_given &&
        (opening->wanted[WICK_MAP_SPECULAR] || opening->wanted[WICK_MAP_PACKED]))
        stage->setup.material.specular = (wick_color){1, 1, 1};
    return first_error(status, sources_same_size(stage->sources, WICK_MAP_COUNT, opening->report));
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

/* ---- Size ---- */

wick_status stage_check_cover(const wick_stage *stage, wick_size picture, wick_report *report)
{
    const wick_tiles *tiles = &stage->setup.tiles;
    const long long width = (long long)tiles->map.columns * tiles->size;
    const long long height = (long long)tiles->map.rows * tiles->size;
    if (!tiles->map.cells || (width >= picture.width && height >= picture.height))
        return WICK_OK;
    return scene_fault(report, WICK_ERROR_DATA, stage->scene->tiles.where,
                       "%dx%d tiles of %d pixels cover %lldx%lld but the maps are %dx%d; add "
                       "tiles, or change their \"size\"",
                       tiles->map.columns, tiles->map.rows, tiles->size, width, height,
                       picture.width, picture.height);
}

static const struct source *first_source(const wick_stage *stage)
{
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (stage->sources[map])
            return stage->sources[map];
    return NULL;
}

/* `complete` says that no map is missing through a fault, or is still to come. */
static wick_status resolve_size(struct opening *opening, bool complete)
{
    wick_stage *stage = opening->stage;
    const struct source *source = first_source(stage);
    const wick_tiles *tiles = &stage->setup.tiles;
    if (source) {
        stage->setup.size = (wick_size){source_info(source)->width, source_info(source)->height};
        return opening->request->is_sheet
                   ? WICK_OK
                   : stage_check_cover(stage, stage->setup.size, opening->report);
    }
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

static wick_status check_shadows(const struct opening *opening)
{
    const wick_scene *scene = opening->stage->scene;
    for (int i = 0; i < scene->light_count && !opening->wanted[WICK_MAP_HEIGHT]; i++)
        if (scene->lights[i].plain.shadows)
            return scene_fault(
                opening->report, WICK_ERROR_DATA, scene->lights[i].where,
                "shadows need a height map; give \"maps\": {\"height\": FILE} or `height`");
    return WICK_OK;
}

static wick_status check_derived_normals(const struct opening *opening)
{
    const wick_stage *stage = opening->stage;
    if (!stage->setup.derive_normals || opening->wanted[WICK_MAP_COLOR])
        return WICK_OK;
    return scene_fault(opening->report, WICK_ERROR_DATA,
                       scene_map_location(stage->scene, WICK_MAP_NORMAL),
                       "there is no colour map to derive the normals from");
}

/* ---- Stages ---- */

static wick_status fill_stage(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    wick_status status = open_maps(opening);
    status = first_error(status, load_assets(opening));
    /* A map that a faulty scene seems to lack may only be misspelt. */
    const bool complete =
        !stage->scene->faulty && (!opening->request->open_ended || stage->sources[WICK_MAP_COLOR]);
    status = first_error(status, resolve_size(opening, complete && status == WICK_OK));
    if (complete) {
        stage->is_flat = !stage->setup.derive_normals && !opening->wanted[WICK_MAP_NORMAL] &&
                         !opening->wanted[WICK_MAP_HEIGHT];
        status = first_error(status, check_shadows(opening));
        status = first_error(status, check_derived_normals(opening));
    }
    return status;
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
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        source_close(stage->sources[map]);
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
    return stage->sources;
}

wick_status stage_read_maps(wick_stage *stage, wick_report *report)
{
    return sources_read_whole(stage->sources, WICK_MAP_COUNT, stage->setup.maps, report);
}

wick_status stage_reserve_maps(wick_stage *stage, wick_report *report)
{
    wick_status status = WICK_OK;
    for (wick_map map = 0; map < WICK_MAP_COUNT && status == WICK_OK; map++)
        if (stage->sources[map])
            status = source_keep(stage->sources[map], &stage->setup.maps[map], report);
    return status;
}
