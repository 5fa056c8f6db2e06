#include "scene/stage.h"

#include "base/rect.h"
#include "base/view.h"

#include <string.h>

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

static wick_status check_shadows(const struct opening *opening)
{
    const wick_scene *scene = opening->stage->scene;
    for (int i = 0;
         i < scene->light_count && !scene->walls.given && !has_map(opening->stage, WICK_MAP_HEIGHT);
         i++)
        if (scene->lights[i].plain.shadows)
            return scene_fault(
                opening->report, WICK_ERROR_DATA, scene->lights[i].where,
                "shadows need a height map or \"walls\"; `height` auto makes one from the art");
    return WICK_OK;
}

/* ---- Stages ---- */

static wick_status set_clock(wick_stage *stage, wick_report *report)
{
    const wick_scene *scene = stage->scene;
    struct map_set *layer = layers_longest(&stage->layers);
    stage->clock = clock_for(scene, &stage->maps, layer);
    if (!stage->clock.sprite || !scene->sets_speed)
        return WICK_OK;
    const wick_status status = map_set_retime(stage->clock.sprite == layer ? layer : &stage->maps,
                                              scene->timing.fps, report);
    stage->clock = clock_for(scene, &stage->maps, layer);
    return status;
}

static wick_status fill_stage(struct opening *opening)
{
    wick_stage *stage = opening->stage;
    wick_status status = open_maps(opening);
    status = first_error(status, load_assets(opening));
    /* A map that a faulty scene seems to lack may only be misspelt. */
    const bool complete = !stage->scene->faulty &&
                          (!opening->request->open_ended || stage->maps.sources[WICK_MAP_COLOR]);
    status = first_error(status, resolve_size(opening, complete && status == WICK_OK));
    if (complete) {
        if ((stage->scene->palette_from_art || stage->scene->ramps_from_art) &&
            !has_map(stage, WICK_MAP_COLOR))
            status = first_error(status,
                                 report_fault(opening->report, WICK_ERROR_DATA, stage->scene->path,
                                              "has no colour map to take a palette or ramps from"));
        stage->is_flat = !has_map(stage, WICK_MAP_NORMAL) && !has_map(stage, WICK_MAP_HEIGHT);
        status = first_error(status, check_shadows(opening));
        status = first_error(
            status, map_set_check_derived(&stage->maps, &stage->scene->maps, opening->report));
    }
    stage->picture = stage->setup.size;
    stage->canvas = (wick_rect){0, 0, stage->picture.width, stage->picture.height};
    if (status == WICK_OK && !opening->request->is_sheet && stage->picture.width)
        status = walls_check_size(&stage->walls, stage->picture, opening->report);
    if (opening->request->is_sheet && stage->scene->layer_count)
        return scene_fault(
            opening->report, WICK_ERROR_DATA, stage->scene->layers->where,
            "layers go over one picture, not over the cells of a `grid` or an `atlas`");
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

/* ---- Pixels ---- */

bool stage_streams(const wick_stage *stage)
{
    return map_set_streams(&stage->maps) && !stage_maps_change(stage) &&
           !stage->scene->palette_from_art && !stage->scene->ramps_from_art;
}

bool stage_maps_change(const wick_stage *stage)
{
    return stage->maps.timeline.frame_count > 1 || layers_change(&stage->layers) ||
           walls_change(stage->scene);
}

/* The renderer gets the composite in place of the scene's own maps. */
static wick_status compose_layers(wick_stage *stage, wick_report *report)
{
    struct layers *layers = &stage->layers;
    wick_setup *setup = &stage->setup;
    const wick_status status = layers_compose(layers, &stage->maps, stage->picture, report);
    if (status != WICK_OK)
        return status;
    if (setup->tiles.map.cells && rect_area(layers->canvas) > rect_area(stage->canvas))
        return scene_fault(
            report, WICK_ERROR_DATA, stage->scene->layers[layers->isolated].where,
            "goes outside the picture, where the tiles give no light to bake it with");
    stage->canvas = layers->canvas;
    memcpy(setup->maps, layers->composite.maps, sizeof setup->maps);
    setup->size = (wick_size){layers->canvas.width, layers->canvas.height};
    setup->derive_normals = false;
    setup->flip_green = true;
    setup->height_scale = layers->composite.height_scale;
    if (layers->material_count > 1) {
        setup->material_map = layers->composite.materials;
        setup->materials = layers->materials;
        setup->material_count = layers->material_count;
    }
    return layers_update(layers, clock_at_frame(&stage->clock, 0), true, NULL, report);
}

wick_status stage_draw_walls(wick_stage *stage, wick_report *report)
{
    if (!stage->scene->walls.given || !stage->picture.width)
        return WICK_OK;
    wick_status status = stage_check_cover(stage, stage->picture, report);
    if (status == WICK_OK)
        status = walls_draw(&stage->walls, stage->picture, stage->canvas, report);
    if (status == WICK_OK)
        walls_update(&stage->walls, &stage->setup.tiles, 0, NULL);
    return status;
}

static wick_status survey_colors(wick_stage *stage, wick_report *report)
{
    const wick_scene *scene = stage->scene;
    wick_style *style = &stage->setup.style;
    /* Whether changing art is translucent decides whether its animation can be indexed. */
    if (!scene->palette_from_art && !scene->ramps_from_art &&
        !(style->palette.count && stage_maps_change(stage)))
        return WICK_OK;
    const wick_status status =
        art_colors_find(&stage->colors, scene, &stage->maps, &stage->layers, report);
    style->palette = scene->palette_from_art ? stage->colors.palette : style->palette;
    style->ramps = scene->ramps_from_art ? stage->colors.ramps : style->ramps;
    return status;
}

wick_status stage_reserve_maps(wick_stage *stage, const struct atlas *cells, wick_report *report)
{
    if (cells) {
        stage->maps.cells = cells;
        stage->picture = atlas_largest_sprite(cells);
        stage->canvas = (wick_rect){0, 0, stage->picture.width, stage->picture.height};
    }
    wick_status status = stage_streams(stage) ? map_set_reserve(&stage->maps, report)
                                              : map_set_read(&stage->maps, 0, report);
    memcpy(stage->setup.maps, stage->maps.views, sizeof stage->setup.maps);
    stage->setup.height_scale = stage->maps.height_scale;
    if (status == WICK_OK)
        status = survey_colors(stage, report);
    if (status == WICK_OK && stage->layers.count)
        status = compose_layers(stage, report);
    return status == WICK_OK ? stage_draw_walls(stage, report) : status;
}

wick_status stage_read_maps(wick_stage *stage, struct instant instant, wick_renderer *renderer,
                            wick_report *report)
{
    const int frame = map_set_frame_at(&stage->maps, instant.sprite_seconds);
    const bool is_new = frame != stage->maps.frame;
    const wick_status status = map_set_read(&stage->maps, frame, report);
    if (status != WICK_OK)
        return status;
    if (is_new && renderer)
        wick_renderer_invalidate(renderer, (wick_rect){0, 0, WICK_MAX_SIDE, WICK_MAX_SIDE});
    walls_update(&stage->walls, &stage->setup.tiles, instant.seconds, renderer);
    return stage->layers.count ? layers_update(&stage->layers, instant, is_new, renderer, report)
                               : WICK_OK;
}
