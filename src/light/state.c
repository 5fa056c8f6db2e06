/* Makes and frees all that a renderer holds, so that a frame has nothing left to allocate. */
#include "light/state.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "light/quantizer.h"
#include "light/setup.h"
#include "light/shadow.h"
#include "light/tile_light.h"
#include "maps/normal.h"

#include <math.h>

bool renderer_equip_shadows(wick_renderer *renderer, struct lamp *lamp)
{
    const wick_setup *setup = &renderer->setup;
    if (!lamp->casts)
        return true;
    if (!renderer->shadows)
        renderer->shadows = shadow_caster_create(
            renderer->context,
            (struct shadow_terrain){setup->maps[WICK_MAP_HEIGHT], setup->maps[WICK_MAP_COLOR],
                                    setup->height_scale});
    if (!renderer->shadows)
        return false;
    const wick_size size = lamp_largest_area(lamp, setup);
    const size_t bytes = (size_t)size.width * (size_t)size.height;
    if (bytes <= lamp->seen_bytes)
        return true;
    uint8_t *seen = memory_zeroed(renderer->context, bytes, 1);
    if (!seen)
        return false;
    memory_free(renderer->context, lamp->seen);
    lamp->seen = seen;
    lamp->seen_bytes = bytes;
    lamp->needs_cast = true;
    return true;
}

static size_t cache_words(const struct lamp *lamp)
{
    return (size_t)lamp->cache_size.width * (size_t)lamp->cache_size.height;
}

static size_t cache_ranges(const struct lamp *lamp)
{
    return (size_t)lamp_cache_spans(lamp) * (size_t)lamp->cache_size.height;
}

/* Each lamp in turn gets a cache if the budget still has room for it. The system gives the memory
 * only as it is written. */
static bool equip_caches(wick_renderer *renderer)
{
    const wick_setup *setup = &renderer->setup;
    size_t left = setup->cache_bytes, words = 0, ranges = 0;
    for (struct lamp *lamp = renderer->lamps; lamp < renderer->lamps + setup->light_count; lamp++) {
        lamp->cache_size = lamp_largest_area(lamp, setup);
        const size_t bytes =
            cache_words(lamp) * sizeof *lamp->cache + cache_ranges(lamp) * sizeof *lamp->cached;
        if (bytes > left || !lamp->packs || lamp->light.type == WICK_LIGHT_GLOW) {
            lamp->cache_size = (wick_size){0};
            continue;
        }
        left -= bytes;
        words += cache_words(lamp);
        ranges += cache_ranges(lamp);
    }
    uint32_t *cache = renderer->caches = memory_get(renderer->context, words, sizeof *cache);
    struct cached_range *cached = renderer->cached_ranges =
        memory_zeroed(renderer->context, ranges, sizeof *cached);
    if (!cache || !cached)
        return false;
    for (struct lamp *lamp = renderer->lamps; lamp < renderer->lamps + setup->light_count; lamp++) {
        lamp->cache = cache;
        lamp->cached = cached;
        cache += cache_words(lamp);
        cached += cache_ranges(lamp);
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
    renderer->lamps = memory_zeroed(context, (size_t)setup->light_count, sizeof *renderer->lamps);
    renderer->stale = memory_zeroed(context, cells, sizeof *renderer->stale);
    if (setup->style.palette.count)
        renderer->snapper = snapper_create(context, &setup->style, setup->size);
    if (!renderer->lamps || !renderer->stale ||
        (setup->style.palette.count && !renderer->snapper) ||
        !lamp_index_init(&renderer->index, context, setup->size, setup->light_count))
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
    wick_status status = setup_settle(&settled, report);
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
    for (int i = 0; renderer->lamps && i < renderer->setup.light_count; i++)
        memory_free(context, renderer->lamps[i].seen);
    snapper_free(renderer->snapper);
    tile_light_free(renderer->tiles);
    shadow_caster_free(renderer->shadows);
    normal_maker_free(renderer->normals);
    memory_free(context, renderer->cached_ranges);
    memory_free(context, renderer->caches);
    memory_free(context, renderer->index.strips);
    memory_free(context, renderer->stale);
    memory_free(context, renderer->lamps);
    memory_free(context, renderer);
}

wick_size wick_renderer_size(const wick_renderer *renderer)
{
    return renderer->setup.size;
}
