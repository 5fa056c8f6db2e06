/* Makes and frees all that a renderer holds, so that a frame has nothing left to allocate. */
#include "base/memory.h"
#include "base/report.h"
#include "light/light_list.h"
#include "light/setup.h"
#include "light/shadow/caster.h"
#include "light/state.h"
#include "light/style/quantizer.h"
#include "light/style/ramp_mapper.h"
#include "light/tiles/tile_light.h"
#include "maps/normal/maker.h"

#include <math.h>

static wick_status create_normals(wick_renderer *renderer, wick_report *report)
{
    wick_setup *setup = &renderer->setup;
    setup->derive_normals &= setup->maps[WICK_MAP_COLOR].pixels != NULL;
    const wick_view from = setup->maps[setup->derive_normals ? WICK_MAP_COLOR : WICK_MAP_HEIGHT];
    if (setup->maps[WICK_MAP_NORMAL].pixels || !from.pixels)
        return WICK_OK;
    if (!setup->derive_normals) {
        setup->relief = wick_relief_defaults();
        setup->relief.strength = fmin(setup->height_scale, 1e5);
    }
    return normal_maker_create(renderer->context, from, &setup->relief, &renderer->normals, report);
}

static void copy_color(float to[3], wick_color color)
{
    to[0] = bounded_float(color.r);
    to[1] = bounded_float(color.g);
    to[2] = bounded_float(color.b);
}

/* The table has an entry for every byte, so that no index in the map can be out of range. */
static bool create_materials(wick_renderer *renderer)
{
    const wick_setup *setup = &renderer->setup;
    const bool ags = setup->model == WICK_MODEL_AGS;
    const wick_color white = {1, 1, 1};
    if (!setup->material_map.pixels)
        return true;
    renderer->materials =
        memory_get(renderer->context, WICK_MAX_MATERIALS, sizeof *renderer->materials);
    for (int i = 0; renderer->materials && i < WICK_MAX_MATERIALS; i++) {
        const wick_material *material = &setup->materials[min_int(i, setup->material_count - 1)];
        struct material_entry *entry = &renderer->materials[i];
        copy_color(entry->ambient, ags ? white : material->ambient);
        copy_color(entry->diffuse, ags ? white : material->diffuse);
        copy_color(entry->specular, material->specular);
        entry->half_gloss = (float)(material->gloss / 2);
    }
    return renderer->materials;
}

static bool create_style(wick_renderer *renderer)
{
    const wick_setup *setup = &renderer->setup;
    const bool has_ramps = setup->style.ramps.count > 0 && setup->pass == WICK_PASS_LIT;
    if (setup->style.palette.count)
        renderer->quantizer = quantizer_create(renderer->context, &setup->style, setup->size);
    if (has_ramps)
        renderer->ramps = ramp_mapper_create(renderer->context, &setup->style, setup->size);
    return (!setup->style.palette.count || renderer->quantizer) && (!has_ramps || renderer->ramps);
}

static wick_status create_parts(wick_renderer *renderer, wick_report *report)
{
    wick_context *context = renderer->context;
    const wick_setup *setup = &renderer->setup;
    renderer->peaks = memory_zeroed(context, (size_t)wick_context_threads(context), sizeof(float));
    if (!renderer->peaks || !target_init(&renderer->targets[0], context, setup->size) ||
        !target_init(&renderer->targets[1], context, setup->size) || !create_style(renderer) ||
        !create_materials(renderer))
        return report_no_memory(report, NULL);
    wick_renderer_invalidate(renderer, renderer_bounds(renderer));
    wick_status status = create_normals(renderer, report);
    if (status == WICK_OK && setup->tiles.map.cells)
        status =
            tile_light_create(context, &setup->tiles, setup->light_count, &renderer->tiles, report);
    return status == WICK_OK ? light_list_init(renderer, report) : status;
}

wick_status wick_renderer_create(wick_context *context, const wick_setup *setup,
                                 wick_renderer **renderer, wick_report *report)
{
    wick_setup complete = *setup;
    *renderer = NULL;
    wick_status status = setup_complete(&complete, report);
    if (status != WICK_OK)
        return status;
    wick_renderer *made = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, NULL);
    *made = (wick_renderer){.context = context, .setup = complete};
    status = create_parts(made, report);
    if (status == WICK_OK)
        *renderer = made;
    else
        wick_renderer_free(made);
    return status;
}

void wick_renderer_free(wick_renderer *renderer)
{
    if (!renderer)
        return;
    wick_context *context = renderer->context;
    light_list_free(renderer);
    quantizer_free(renderer->quantizer);
    ramp_mapper_free(renderer->ramps);
    tile_light_free(renderer->tiles);
    shadow_caster_free(renderer->shadows);
    normal_maker_free(renderer->normals);
    for (int i = 0; i < TARGETS; i++)
        memory_free(context, renderer->targets[i].cells);
    memory_free(context, renderer->materials);
    memory_free(context, renderer->peaks);
    memory_free(context, renderer);
}

wick_size wick_renderer_size(const wick_renderer *renderer)
{
    return renderer->setup.size;
}
