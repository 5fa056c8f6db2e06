/* Gives a stage its pixels, and keeps them at the time that is shown. */
#include "scene/stage.h"

#include "base/rect.h"

#include <string.h>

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
        return report_fault_at(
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

static wick_status find_art_colors(wick_stage *stage, wick_report *report)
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
        status = find_art_colors(stage, report);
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
