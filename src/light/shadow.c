#include "light/shadow.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/vector.h"
#include "base/view.h"
#include "kernel/light/horizon.h"
#include "light/shadow/soften.h"

#include <math.h>
#include <string.h>

_Static_assert(SHADOW_MARGIN >= LEVEL_MARGIN + 2, "a reach is rounded outward, then read around");

/* Where a directional light is put, and the furthest that any other can be. */
static const double far_away = 1e30;

struct shadow_caster {
    struct shadow_levels levels;
    struct shadow_softener softener;
};

struct shadow_caster *shadow_caster_create(wick_context *context, struct shadow_terrain terrain)
{
    struct shadow_caster *caster = memory_zeroed(context, 1, sizeof *caster);
    if (!caster || (shadow_levels_init(&caster->levels, context, terrain) &&
                    shadow_softener_init(&caster->softener, &caster->levels)))
        return caster;
    shadow_caster_free(caster);
    return NULL;
}

void shadow_caster_free(struct shadow_caster *caster)
{
    if (!caster)
        return;
    shadow_softener_free(&caster->softener, caster->levels.context);
    shadow_levels_free(&caster->levels);
    memory_free(caster->levels.context, caster);
}

void shadow_caster_invalidate(struct shadow_caster *caster, wick_rect rect)
{
    shadow_levels_invalidate(&caster->levels, rect);
}

/* In the same direction, with its longest part at `length`. Zero stays zero. */
static wick_vector stretched(wick_vector v, double length)
{
    const double longest = vector_extent(v);
    if (longest == 0)
        return v;
    return (wick_vector){v.x / longest * length, v.y / longest * length, v.z / longest * length};
}

static struct shadow_source directional_source(const wick_light *light, wick_rect bounds)
{
    const wick_vector at = stretched(light->direction, -far_away);
    const double distance = sqrt(vector_dot(at, at));
    const double turns = clamp_double(light->size, 0, 80) / 360;
    return (struct shadow_source){at, distance * maths_sine(turns) / maths_cosine(turns), bounds};
}

static struct shadow_source placed_source(const wick_light *light, wick_rect bounds)
{
    const wick_vector at = light->position;
    const double radius = light->radius, width = bounds.width, height = bounds.height;
    return (struct shadow_source){
        .position = vector_extent(at) > far_away ? stretched(at, far_away) : at,
        .size = clamp_double(light->size, 0, far_away),
        .reach = rect_between((int)clamp_double(floor(at.x - radius), 0, width),
                              (int)clamp_double(floor(at.y - radius), 0, height),
                              (int)clamp_double(ceil(at.x + radius) + 1, 0, width),
                              (int)clamp_double(ceil(at.y + radius) + 1, 0, height)),
    };
}

void shadow_cast(struct shadow_caster *caster, const wick_light *light, wick_rect area,
                 wick_view seen)
{
    const wick_rect bounds = view_bounds(caster->levels.terrain.height);
    const struct shadow_source source = light->type == WICK_LIGHT_DIRECTIONAL
                                            ? directional_source(light, bounds)
                                            : placed_source(light, bounds);
    const wick_rect reached = rect_intersect(area, source.reach);
    if (rect_area(reached) < rect_area(area))
        for (int y = 0; y < area.height; y++)
            memset(view_row(seen, y), 0, (size_t)area.width);
    if (rect_empty(reached))
        return;
    seen = wick_view_crop(
        seen, (wick_rect){reached.x - area.x, reached.y - area.y, reached.width, reached.height});
    if (source.size > 0)
        shadow_sweep_soft(&caster->softener, &caster->levels, &source, reached, seen);
    else
        shadow_sweep(&caster->levels, &source, reached, seen);
}
