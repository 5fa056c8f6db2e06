#include "wick.h"

#include <math.h>

wick_light wick_light_defaults(void)
{
    return (wick_light){
        .direction = {0, 0, -1},
        .color = {1, 1, 1},
        .intensity = 1,
        .diffuse = {1, 1, 1},
        .specular = {1, 1, 1},
        .radius = INFINITY,
        .attenuation = {1, 0, 0},
        .cone = 15,
    };
}

wick_setup wick_setup_defaults(void)
{
    return (wick_setup){
        .relief = wick_relief_defaults(),
        .height_scale = 10,
        .material = {.ambient = {1, 1, 1}, .diffuse = {1, 1, 1}, .gloss = 16},
        .ambient = {0.25, 0.25, 0.25},
        .exposure = 1,
        .tiles = wick_tiles_defaults(),
        .cache_bytes = (size_t)256 << 20,
    };
}
