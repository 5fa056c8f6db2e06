/* Checking what a caller hands to a renderer, and the facts that follow from it. */
#ifndef LIGHT_SETUP_H
#define LIGHT_SETUP_H

#include "base/maths.h"
#include "wick.h"

/* Validates a setup, and fills in its size and the maps that a packed one stands in for. With a
 * material map, `material` becomes white, since the real weights are applied pixel by pixel. */
wick_status setup_complete(wick_setup *setup, wick_report *report);

/* `setup` is complete, here and below. */
wick_status setup_validate_light(const wick_setup *setup, const wick_light *light, int index,
                                 wick_report *report);
wick_status setup_validate_ambient(wick_color ambient, wick_report *report);
/* Refuses a view that is malformed or holds floats. */
wick_status setup_validate_view(wick_view view, const char *name, wick_report *report);

static inline bool color_is_black(wick_color color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

/* Small enough that products of a few stay inside a float. */
static inline float bounded_float(double value)
{
    return (float)clamp_double(value, -1e12, 1e12);
}

/* Whether any light can have a highlight. */
static inline bool setup_has_specular(const wick_setup *setup)
{
    return !color_is_black(setup->material.specular);
}

/* Whether ambient and diffuse light are weighted differently from pixel to pixel, and so need
 * separate sums. */
static inline bool setup_separates_ambient(const wick_setup *setup)
{
    return setup->maps[WICK_MAP_OCCLUSION].pixels || setup->maps[WICK_MAP_METALLIC].pixels ||
           setup->material_map.pixels;
}

/* How many numbers each pixel sums over the lights. */
static inline int setup_sum_planes(const wick_setup *setup)
{
    return 3 + 3 * setup_has_specular(setup) + 3 * setup_separates_ambient(setup) +
           (setup->model == WICK_MODEL_AGS);
}

#endif
