#include "light/light_list.h"

#include "base/memory.h"
#include "base/report.h"
#include "light/setup.h"
#include "light/shadow/caster.h"
#include "light/state.h"
#include "light/tiles/tile_light.h"

#include <string.h>

enum {
    /* The overflow holds the shadows of this many lights that cover the picture. */
    OVERFLOW_LIGHTS = 8
};

static size_t padded_pixels(const wick_setup *setup)
{
    return (size_t)round_up(setup->size.width, MAX_LANES) * (size_t)setup->size.height;
}

static size_t overflow_bytes(const wick_setup *setup)
{
    return padded_pixels(setup) *
           (OVERFLOW_LIGHTS + (size_t)setup_sum_planes(setup) * sizeof(float));
}

/* With a small budget, the lights may still keep as much as the overflow would take. */
static size_t shadow_budget(const wick_setup *setup)
{
    const size_t overflow = overflow_bytes(setup);
    return setup->cache_bytes > 2 * overflow ? setup->cache_bytes - overflow : overflow;
}

static bool reserve_overflow(wick_renderer *renderer)
{
    const wick_setup *setup = &renderer->setup;
    struct overflow *overflow = &renderer->overflow;
    overflow->shadow_bytes = OVERFLOW_LIGHTS * padded_pixels(setup);
    if (!overflow->shadows)
        overflow->shadows = memory_get(renderer->context, overflow->shadow_bytes, 1);
    if (!overflow->sums)
        overflow->sums = memory_get(renderer->context, padded_pixels(setup),
                                    (size_t)setup_sum_planes(setup) * sizeof(float));
    return overflow->shadows && overflow->sums;
}

static void release_shadows(wick_renderer *renderer, struct prepared_light *light)
{
    if (light->own_shadows)
        renderer->shadow_bytes -= light->shadow_bytes;
    memory_free(renderer->context, light->own_shadows);
}

/* Gives a light that casts shadows room for them wherever it moves. False when memory runs out. */
static bool reserve_shadows(wick_renderer *renderer, struct prepared_light *light)
{
    const wick_setup *setup = &renderer->setup;
    const wick_size size = light_largest_area(light, setup);
    const size_t bytes = (size_t)size.width * (size_t)size.height;
    if (!light->casts || bytes <= light->shadow_bytes)
        return true;
    if (!renderer->shadows)
        renderer->shadows = shadow_caster_create(
            renderer->context,
            (struct shadow_terrain){setup->maps[WICK_MAP_HEIGHT], setup->maps[WICK_MAP_COLOR],
                                    setup->height_scale, setup->walls});
    if (!renderer->shadows)
        return false;
    const bool fits = renderer->shadow_bytes + bytes <= shadow_budget(setup);
    uint8_t *own = fits ? memory_get(renderer->context, bytes, 1) : NULL;
    if (fits ? !own : !reserve_overflow(renderer))
        return false;
    release_shadows(renderer, light);
    renderer->shadow_bytes += fits ? bytes : 0;
    light->own_shadows = own;
    light->shadow_bytes = bytes;
    light->cast_area = (wick_rect){0};
    return true;
}

/* A light gets a cache if the budget still has room for it. False when memory runs out. */
static bool reserve_cache(wick_renderer *renderer, struct prepared_light *light)
{
    const wick_setup *setup = &renderer->setup;
    const wick_size size = light_largest_area(light, setup);
    const size_t bytes = response_cache_bytes(size);
    const size_t used = renderer->cache_bytes + renderer->shadow_bytes +
                        (renderer->overflow.sums ? overflow_bytes(setup) : 0);
    if (used + bytes > setup->cache_bytes || !light->packs ||
        light->settings.type == WICK_LIGHT_GLOW)
        return true;
    if (!response_cache_init(&light->cache, renderer->context, size))
        return false;
    renderer->cache_bytes += bytes;
    return true;
}

static void release_light(wick_renderer *renderer, struct prepared_light *light)
{
    release_shadows(renderer, light);
    renderer->cache_bytes -= response_cache_bytes(light->cache.size);
    response_cache_free(&light->cache, renderer->context);
}

/* Puts `next` in a light's place, and marks the pixels that this changes. */
static void replace_light(wick_renderer *renderer, int index, const struct prepared_light *next)
{
    struct prepared_light *light = &renderer->lights[index];
    const bool moved = !light_same_response(light, next);
    if (moved) {
        renderer_mark_stale(renderer, light->area);
        light_index_toggle(&renderer->index, index, light->area);
        light_index_toggle(&renderer->index, index, next->area);
    }
    if (moved || !light_same_colors(light, next))
        renderer_mark_stale(renderer, next->area);
    renderer->casting_count += next->casts - light->casts;
    memcpy(light, next, sizeof *light); /* the padding too, since shapes are compared as bytes */
    if (moved) {
        response_cache_clear(&light->cache);
        light->cast_area = (wick_rect){0};
        light->moved_at = renderer->frame;
    }
    if (renderer->tiles)
        tile_light_set_glow(renderer->tiles, index, &light->settings);
}

static wick_status change_light(wick_renderer *renderer, int index, const wick_light *settings,
                                wick_report *report)
{
    const wick_status status = setup_validate_light(&renderer->setup, settings, index, report);
    if (status != WICK_OK)
        return status;
    struct prepared_light next;
    memcpy(&next, &renderer->lights[index], sizeof next);
    light_prepare(&next, settings, &renderer->setup);
    if (!reserve_shadows(renderer, &next))
        return report_no_memory(report, NULL);
    replace_light(renderer, index, &next);
    return WICK_OK;
}

/* False when memory runs out, which leaves the list as it was. */
static bool grow_list(wick_renderer *renderer, int capacity)
{
    wick_context *context = renderer->context;
    struct light_index index = {0};
    struct prepared_light *lights = memory_zeroed(context, (size_t)capacity, sizeof *lights);
    int *found = memory_get(context, (size_t)capacity, sizeof *found);
    const bool grown = lights && found &&
                       light_index_init(&index, context, renderer->setup.size, capacity) &&
                       (!renderer->tiles || tile_light_reserve_glows(renderer->tiles, capacity));
    for (int i = 0; grown && i < renderer->light_capacity; i++) {
        memcpy(&lights[i], &renderer->lights[i], sizeof *lights);
        light_index_toggle(&index, i, lights[i].area);
    }
    memory_free(context, grown ? renderer->lights : lights);
    memory_free(context, grown ? renderer->found_lights : found);
    memory_free(context, grown ? renderer->index.strips : index.strips);
    if (grown) {
        renderer->lights = lights;
        renderer->found_lights = found;
        renderer->index = index;
        renderer->light_capacity = capacity;
    }
    return grown;
}

/* Shadows get their memory before any cache does, since they save more time. */
wick_status light_list_init(wick_renderer *renderer, wick_report *report)
{
    const wick_setup *setup = &renderer->setup;
    wick_status status =
        grow_list(renderer, setup->light_count) ? WICK_OK : report_no_memory(report, NULL);
    for (int i = 0; i < setup->light_count && status == WICK_OK; i++)
        status = change_light(renderer, i, &setup->lights[i], report);
    for (int i = 0; i < setup->light_count && status == WICK_OK; i++)
        if (!reserve_cache(renderer, &renderer->lights[i]))
            status = report_no_memory(report, NULL);
    return status;
}

void light_list_free(wick_renderer *renderer)
{
    for (int i = 0; i < renderer->light_capacity; i++)
        release_light(renderer, &renderer->lights[i]);
    memory_free(renderer->context, renderer->overflow.shadows);
    memory_free(renderer->context, renderer->overflow.sums);
    memory_free(renderer->context, renderer->index.strips);
    memory_free(renderer->context, renderer->found_lights);
    memory_free(renderer->context, renderer->lights);
}

static wick_status validate_index(const wick_renderer *renderer, int index, wick_report *report)
{
    if (index < 0 || index >= renderer->light_capacity || !renderer->lights[index].exists)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "there is no light %d", index);
    return WICK_OK;
}

wick_status wick_renderer_set_light(wick_renderer *renderer, int index, const wick_light *light,
                                    wick_report *report)
{
    const wick_status status = validate_index(renderer, index, report);
    return status == WICK_OK ? change_light(renderer, index, light, report) : status;
}

wick_status wick_renderer_remove_light(wick_renderer *renderer, int index, wick_report *report)
{
    static const struct prepared_light none;
    const wick_status status = validate_index(renderer, index, report);
    if (status != WICK_OK)
        return status;
    release_light(renderer, &renderer->lights[index]);
    replace_light(renderer, index, &none);
    renderer->first_free = min_int(renderer->first_free, index);
    return WICK_OK;
}

wick_status wick_renderer_add_light(wick_renderer *renderer, const wick_light *light, int *index,
                                    wick_report *report)
{
    while (renderer->first_free < renderer->light_capacity &&
           renderer->lights[renderer->first_free].exists)
        renderer->first_free++;
    const int place = renderer->first_free;
    if (place == WICK_MAX_LIGHTS)
        return report_fault(report, WICK_ERROR_LIMIT, NULL, "there can be only 65,536 lights");
    if (place == renderer->light_capacity &&
        !grow_list(renderer, min_int(2 * place + 8, WICK_MAX_LIGHTS)))
        return report_no_memory(report, NULL);
    const wick_status status = change_light(renderer, place, light, report);
    if (status != WICK_OK)
        return status;
    if (!reserve_cache(renderer, &renderer->lights[place])) {
        wick_renderer_remove_light(renderer, place, NULL);
        return report_no_memory(report, NULL);
    }
    *index = place;
    return WICK_OK;
}
