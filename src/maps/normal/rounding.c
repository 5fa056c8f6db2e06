#include "maps/normal/rounding.h"

#include "kernel/maps/poisson.h"
#include "maps/normal/balloon.h"
#include "maps/normal/bevel.h"

static bool sizes_itself(const wick_relief *relief)
{
    return relief->automatic && relief->bevel == WICK_AUTO;
}

static bool inflates_body(const wick_relief *relief)
{
    return sizes_itself(relief) && relief->bevel_shape == WICK_BEVEL_ROUND;
}

bool rounding_init(struct rounding *rounding, const struct height_map *map,
                   const wick_relief *relief)
{
    const bool body = inflates_body(relief), parts = relief->parts == WICK_PARTS_AUTO;
    *rounding = (struct rounding){*relief};
    /* Without alpha there is no silhouette, whatever the pixels are. */
    if (sizes_itself(relief) && !height_map_has_coverage(map) && !relief->open_edges)
        return true;
    if (relief->bevel != 0 && !body) {
        rounding->bevel = bevel_create(map, relief->bevel, relief->bevel_shape);
        if (!rounding->bevel)
            return false;
    }
    if (body || parts)
        rounding->balloon = balloon_create(map, body, parts);
    return rounding->balloon || !(body || parts);
}

void rounding_release(struct rounding *rounding)
{
    bevel_free(rounding->bevel);
    balloon_free(rounding->balloon);
}

/* `natural` is the height that the slopes have by themselves, and `asked` may be 0 for that. */
static float factor_for(double natural, double asked)
{
    return natural == 0 ? 0 : asked == 0 ? 1 : (float)(asked / natural);
}

void rounding_update(struct rounding *rounding, const struct height_map *map)
{
    const wick_relief *relief = &rounding->relief;
    rounding->bevel_factor = rounding->balloon_factor = 0;
    if (sizes_itself(relief) && !relief->open_edges && height_map_fills_border(map))
        return; /* it is a texture or a background */
    if (rounding->bevel)
        rounding->bevel_factor =
            factor_for(bevel_update(rounding->bevel, map), relief->bevel_height);
    if (rounding->balloon)
        rounding->balloon_factor = factor_for(balloon_update(rounding->balloon, map),
                                              inflates_body(relief) ? relief->bevel_height : 0);
}

bool rounding_span(const struct rounding *rounding, wick_context *context, wick_rect span,
                   float slopes[2][SPAN])
{
    static const float zeros[SPAN];
    const float factors[2] = {rounding->bevel_factor, rounding->balloon_factor};
    _Alignas(64) float part[2][SPAN];
    bool any = false;
    for (int i = 0; i < 2; i++) {
        if (factors[i] == 0)
            continue;
        if (i == 0)
            bevel_span(rounding->bevel, span, part[0], part[1]);
        else
            balloon_span(rounding->balloon, span, part[0], part[1]);
        for (int axis = 0; axis < 2; axis++)
            KERNELS(context, poisson)
                ->add_scaled(any ? slopes[axis] : zeros, factors[i], part[axis], span.width,
                             slopes[axis]);
        any = true;
    }
    return any;
}
