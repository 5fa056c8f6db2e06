/* A chamfer distance transform: one pass carries light down and right, and one up and left. */
#include "light/shadow/walls.h"

#include "base/view.h"
#include "kernel/light/blockers.h"

#include <math.h>
#include <string.h>

/* The light has a dark border of one pixel, and room for the kernels to read past its end. */
size_t wall_fade_bytes(wick_size size)
{
    return ((size_t)(size.width + 2) * (size_t)(size.height + 2) + MAX_LANES) * sizeof(uint16_t);
}

void wall_fade(const struct shadow_levels *walls, double depth, uint16_t *scratch, wick_rect area,
               wick_view visibility)
{
    const struct blockers_kernels *kernels = KERNELS(walls->context, blockers);
    const double step = (255 << 8) / (depth + 1);
    const struct fade_loss loss = {(int)ceil(step), (int)ceil(step * sqrt(2))};
    const ptrdiff_t stride = area.width + 2;
    const int left = area.x - walls->window.x, top = area.y - walls->window.y;
    memset(scratch, 0, wall_fade_bytes((wick_size){area.width, area.height}));
    for (int y = 0; y < area.height; y++) {
        const uint16_t *levels = level_plane_at(walls->by_row, top + y, left);
        uint16_t *light = scratch + (y + 1) * stride + 1;
        kernels->start_fade(view_row(visibility, y), levels, area.width, light);
        kernels->carry_fade(levels, light - stride, loss, area.width, 1, light);
    }
    for (int y = area.height - 1; y >= 0; y--) {
        const uint16_t *levels = level_plane_at(walls->by_row, top + y, left);
        uint16_t *light = scratch + (y + 1) * stride + 1;
        kernels->carry_fade(levels, light + stride, loss, area.width, -1, light);
        kernels->finish_fade(light, area.width, view_row(visibility, y));
    }
}
