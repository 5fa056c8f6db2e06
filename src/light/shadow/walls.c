/* A chamfer distance transform: one pass carries light down and right, and one up and left. */
#include "light/shadow/walls.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/blockers.h"

#include <math.h>
#include <string.h>

enum {
    /* Light is kept with 8 more bits, so that rounding does not add up over a deep wall. */
    FRACTION_BITS = 8,
    FULL = 255 << FRACTION_BITS
};

/* The light has a dark border of one pixel. */
size_t wall_fade_bytes(wick_size size)
{
    return (size_t)(size.width + 2) * (size_t)(size.height + 2) * sizeof(uint16_t);
}

struct fade {
    int straight, diagonal; /* the loss over one pixel */
    ptrdiff_t stride;
    int width;
};

/* `way` is 1 for the first pass and -1 for the second. */
static void carry_along_row(struct fade fade, const uint16_t *levels, uint16_t *light, int way)
{
    const uint16_t *before = light - way * fade.stride;
    for (int i = 0, x = way > 0 ? 0 : fade.width - 1; i < fade.width; i++, x += way) {
        if (levels[x] != LEVEL_WALL)
            continue;
        const int straight = max_int(light[x - way], before[x]) - fade.straight;
        const int diagonal = max_int(before[x - 1], before[x + 1]) - fade.diagonal;
        light[x] = (uint16_t)max_int(light[x], max_int(straight, diagonal));
    }
}

void wall_fade(const struct shadow_levels *walls, double depth, uint16_t *scratch, wick_rect area,
               wick_view visibility)
{
    const double loss = FULL / (depth + 1);
    const struct fade fade = {(int)ceil(loss), (int)ceil(loss * sqrt(2)), area.width + 2,
                              area.width};
    const int left = area.x - walls->window.x, top = area.y - walls->window.y;
    memset(scratch, 0, wall_fade_bytes((wick_size){area.width, area.height}));
    for (int y = 0; y < area.height; y++) {
        const uint16_t *levels = level_plane_at(walls->by_row, top + y, left);
        const uint8_t *row = view_row(visibility, y);
        uint16_t *light = scratch + (y + 1) * fade.stride + 1;
        for (int x = 0; x < area.width; x++)
            light[x] = (uint16_t)((levels[x] != LEVEL_WALL) * row[x] << FRACTION_BITS);
        carry_along_row(fade, levels, light, 1);
    }
    for (int y = area.height - 1; y >= 0; y--) {
        uint8_t *row = view_row(visibility, y);
        uint16_t *light = scratch + (y + 1) * fade.stride + 1;
        carry_along_row(fade, level_plane_at(walls->by_row, top + y, left), light, -1);
        for (int x = 0; x < area.width; x++)
            row[x] = (uint8_t)((light[x] + (1 << FRACTION_BITS) / 2) >> FRACTION_BITS);
    }
}
