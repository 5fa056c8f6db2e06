/* Makes and frees all that a renderer holds, so that a frame has nothing left to allocate. */
#include "light/state.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "light/quantizer.h"
#include "light/setup.h"
#include "light/shadow/caster.h"
#include "light/tile_light.h"
#include "maps/normal/maker.h"

#include <math.h>

bool renderer_equip_shadows(wick_renderer *renderer, struct prepared_light *light)
{
    const wick_setup *setup = &renderer->setup;
    if (!light->casts)
        return true;
    if (!renderer->shadows)
        renderer->shadows = shadow_caster_create(
            renderer->context,
            (struct shadow_terrain){setup->maps[WICK_MAP_HEIGHT], setup->maps[WICK_MAP_COLOR],
                                    setup->height_scale, setup->walls});
    if (!renderer->shadows)
        return false;
    const wick_size size = light_largest_area(light, setup);
    const size_t bytes = (size_t)size.width * (size_t)size.height;
    if (bytes <= light->visibility_bytes)
        return true;
    uint8_t *visibility = memory_zeroed(renderer->context, bytes, 1);
    if (!visibility)
        return false;
    memory_free(renderer->context, light->visibility);
    light->visibility = visibility;
    light->visibility_bytes = bytes;
    light->needs_cast = true;
    return true;
}

static size_t cache_words(const struct prepared_light *light)
{
    return (size_t)light->cache_size.width * (size_t)light->cache_size.height;
}

static size_t cache_ranges(const struct prepared_light *light)
{
    return (size_t)light_cache_spans(light) * (size_t)light->cache_size.height;
}

/* Each light in turn gets a cache if the budget still has room for it. The system gives the memory
 * only as it is written. */
static bool equip_caches(wick_renderer *renderer)
{
    const wick_setup *setup = &renderer->setup;
    size_t left = setup->cache_bytes, words = 0, ranges = 0;
    for (struct prepared_light *light = renderer->lights;
         light < renderer->lights + setup->light_count; light++) {
        light->cache_size = light_largest_area(light, setup);
        const size_t bytes =
            cache_words(light) * sizeof *light->cache + cache_ranges(light) * sizeof *light->cached;
        if (bytes > left || !light->packs || light->settings.type == WICK_LIGHT_GLOW) {
            light->cache_size = (wick_size){0};
            continue;
        }
        left -= bytes;
        words += cache_words(light);
        ranges += cache_ranges(light);
    }
    uint32_t *cache = renderer->caches = memory_get(renderer->context, words, sizeof *cache);
    struct cached_range *cached = renderer->cached_ranges =
        memory_zeroed(renderer->context, ranges, sizeof *cached);
    if (!cache || !cached)
        return false;
    for (struct prepared_light *light = renderer->lights;
         light < renderer->lights + setup->light_count; light++) {
        light->cache = cache;
        light->cached = cached;
        cache += cache_words(light);
        cached += cache_ranges(light);
    }
    return true;
}

static wick_status equip_normals(wick_renderer *renderer, wick_report *report)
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

static wick_status equip(wick_renderer *renderer, wick_report *report)
{
    wick_context *context = renderer->context;
    const wick_setup *setup = &renderer->setup;
    const size_t cells = (size_t)divide_up(setup->size.height, STRIP_ROWS) *
                         (size_t)divide_up(setup->size.width, SPAN);
    renderer->lights = memory_zeroed(context, (size_t)setup->light_count, sizeof *renderer->lights);
    renderer->stale = memory_zeroed(context, cells, sizeof *renderer->stale);
    if (setup->style.palette.count)
        renderer->quantizer = quantizer_create(context, &setup->style, setup->size);
    if (!renderer->lights || !renderer->stale ||
        (setup->style.palette.count && !renderer->quantizer) ||
        !light_index_init(&renderer->index, context, setup->size, setup->light_count))
        return report_no_memory(report, NULL);

    wick_renderer_invalidate(renderer, (wick_rect){0, 0, setup->size.width, setup->size.height});
    wick_status status = equip_normals(renderer, report);
    if (status == WICK_OK && setup->tiles.map.cells)
        status =
            tile_light_create(context, &setup->tiles, setup->light_count, &renderer->tiles, report);
    for (int i = 0; i < setup->light_count && status == WICK_OK; i++)
        status = wick_renderer_set_light(renderer, i, &setup->lights[i], report);
    if (status == WICK_OK && !equip_caches(renderer))
        return report_no_memory(report, NULL);
    return status;
}

wick_status wick_renderer_create(wick_context *context, const wick_setup *setup,
                                 wick_renderer **renderer, wick_report *report)
{
    wick_setup settled = *setup;
    *renderer = NULL;
    wick_status status = setup_complete(&settled, report);
    if (status != WICK_OK)
        return status;
    wick_renderer *made = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, NULL);
    *made = (wick_renderer){.context = context, .setup = settled};
    status = equip(made, report);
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
    for (int i = 0; renderer->lights && i < renderer->setup.light_count; i++)
        memory_free(context, renderer->lights[i].visibility);
    quantizer_free(renderer->quantizer);
    tile_light_free(renderer->tiles);
    shadow_caster_free(renderer->shadows);
    normal_maker_free(renderer->normals);
    memory_free(context, renderer->cached_ranges);
    memory_free(context, renderer->caches);
    memory_free(context, renderer->index.strips);
    memory_free(context, renderer->stale);
    memory_free(context, renderer->lights);
    memory_free(context, renderer);
}

wick_size wick_renderer_size(const wick_renderer *renderer)
{
    return renderer->setup.size;
}
