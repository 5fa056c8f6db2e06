#include "wick.h"

wick_tile_kind wick_tile_kind_defaults(void)
{
    return (wick_tile_kind){.opacity = {0.06, 0.06, 0.06, 0.06}};
}

wick_tiles wick_tiles_defaults(void)
{
    return (wick_tiles){.size = 16, .smooth = true, .relief = 1};
}
