/* What the ags model cannot light. The renderer and the scene reader both refuse it from here. */
#ifndef LIGHT_AGS_H
#define LIGHT_AGS_H

#include "wick.h"

/* Each returns why the model refuses that part of a setup, or NULL if it takes it. */

static inline const char *ags_space_problem(wick_space space)
{
    return space == WICK_SPACE_LINEAR ? "the ags model cannot be linear" : NULL;
}

static inline const char *ags_map_problem(wick_map map)
{
    if (map >= WICK_MAP_OCCLUSION && map <= WICK_MAP_ORM)
        return "the ags model has no occlusion, roughness or metallic map";
    return map == WICK_MAP_EMISSIVE ? "the ags model has no emissive map" : NULL;
}

static inline const char *ags_tiles_problem(bool has_tiles)
{
    return has_tiles ? "the ags model has no tiles" : NULL;
}

static inline const char *ags_light_problem(wick_light_type type, bool has_radius)
{
    if (type != WICK_LIGHT_POINT)
        return "the ags model has only point lights";
    return has_radius ? NULL : "the ags model needs each light to have a \"radius\"";
}

#endif
