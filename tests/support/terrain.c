#include "support/terrain.h"

#include "base/rect.h"
#include "base/view.h"

#include <math.h>
#include <string.h>

enum {
    ROOM = 160,
    DOORWAY = 48
};

static int roll(uint32_t *state, int low, int high)
{
    *state = *state * 1664525U + 1013904223U;
    return low + (int)((*state >> 8) % (uint32_t)(high - low + 1));
}

static void draw_block(wick_view height, wick_rect block, int gray)
{
    block = rect_intersect(block, view_bounds(height));
    for (int y = block.y; y < block.y + block.height; y++)
        memset(view_at(height, block.x, y), gray, (size_t)block.width);
}

static void draw_room(wick_view height, int x, int y, uint32_t *state)
{
    const int thickness = roll(state, 1, 8), door = roll(state, 10, ROOM - DOORWAY - 10);
    const int walls = roll(state, 0, 5);
    if (walls == 0) {
        draw_block(height, (wick_rect){x, y, ROOM, thickness}, 255);
        draw_block(height, (wick_rect){x + door, y, DOORWAY, thickness}, 0);
    } else if (walls == 1) {
        draw_block(height, (wick_rect){x, y, thickness, ROOM}, 255);
        draw_block(height, (wick_rect){x, y + door, thickness, DOORWAY}, 0);
    }
    for (int i = 0; i < 3; i++) {
        const int left = x + roll(state, 12, ROOM - 24), top = y + roll(state, 12, ROOM - 24);
        const int side = roll(state, 3, 18);
        draw_block(height, (wick_rect){left, top, side, side}, i ? roll(state, 30, 140) : 255);
    }
}

void draw_level(wick_view height, uint32_t seed)
{
    draw_block(height, view_bounds(height), 0);
    for (int y = 0; y < height.height; y += ROOM)
        for (int x = 0; x < height.width; x += ROOM)
            draw_room(height, x, y, &seed);
}

static double share_at(wick_view height, int x, int y)
{
    uint16_t wide;
    if (height.format == WICK_GRAY8)
        return view_row(height, y)[x] * (1.0 / 255);
    memcpy(&wide, view_row(height, y) + (ptrdiff_t)x * 2, sizeof wide);
    return wide * (1.0 / 65535);
}

static bool walk_sees(wick_view height, double scale, int x, int y, wick_vector light)
{
    const double across = round(light.x) - x, down = round(light.y) - y;
    const double wide = fabs(across), tall = fabs(down), steps = fmax(wide, tall);
    const double start = share_at(height, x, y) * scale, climb = (light.z - start) / steps;
    double error = wide - tall;
    for (int step = 1; step < steps; step++) {
        const double doubled = 2 * error;
        if (doubled >= -tall) {
            error -= tall;
            x += across < 0 ? -1 : 1;
        }
        if (doubled <= wide) {
            error += wide;
            y += down < 0 ? -1 : 1;
        }
        const double line = start + climb * step;
        if (x < 0 || y < 0 || x >= height.width || y >= height.height ||
            (climb > 0 && line > scale))
            break;
        if (share_at(height, x, y) * scale > line + 1e-9)
            return false;
    }
    return true;
}

void walk_shadows(wick_view height, double height_scale, const wick_light *light, wick_view seen)
{
    const wick_vector way = light->direction;
    const wick_vector position = light->type == WICK_LIGHT_DIRECTIONAL
                                     ? (wick_vector){way.x * -1e12, way.y * -1e12, way.z * -1e12}
                                     : light->position;
    for (int y = 0; y < height.height; y++)
        for (int x = 0; x < height.width; x++)
            view_row(seen, y)[x] = walk_sees(height, height_scale, x, y, position) ? 255 : 0;
}

static bool near_edge(wick_view seen, int x, int y)
{
    const wick_rect around = rect_intersect((wick_rect){x - 2, y - 2, 5, 5}, view_bounds(seen));
    for (int row = around.y; row < around.y + around.height; row++)
        if (memchr(view_row(seen, row) + around.x, 255 - view_row(seen, y)[x],
                   (size_t)around.width))
            return true;
    return false;
}

struct shadow_errors compare_shadows(wick_view walked, wick_view found)
{
    const double pixels = (double)walked.width * walked.height;
    double wrong = 0, off_edges = 0, wrong_off_edges = 0, hidden = 0;
    for (int y = 0; y < walked.height; y++)
        for (int x = 0; x < walked.width; x++) {
            const bool differs = view_row(walked, y)[x] != view_row(found, y)[x];
            const bool clear = !near_edge(walked, x, y);
            wrong += differs;
            off_edges += clear;
            wrong_off_edges += differs && clear;
            hidden += view_row(walked, y)[x] == 0;
        }
    return (struct shadow_errors){wrong / pixels, wrong_off_edges / fmax(off_edges, 1),
                                  hidden / pixels};
}

void draw_corridors(wick_view height, uint32_t seed)
{
    draw_block(height, view_bounds(height), 255);
    for (int at = 10; at < max_int(height.width, height.height); at += 70) {
        draw_block(height, (wick_rect){0, at, height.width, roll(&seed, 16, 40)}, 0);
        draw_block(height, (wick_rect){at, 0, roll(&seed, 16, 40), height.height}, 0);
    }
}

void draw_pillars(wick_view height, uint32_t seed)
{
    for (int i = 0; i < height.width * height.height / 3000; i++) {
        const int x = roll(&seed, 0, height.width), y = roll(&seed, 0, height.height);
        const int side = roll(&seed, 3, 18);
        draw_block(height, (wick_rect){x, y, side, side}, roll(&seed, 90, 255));
    }
}

void draw_flagstones(wick_view height, uint32_t seed)
{
    draw_block(height, view_bounds(height), 0);
    for (int y = 0; y < height.height; y += 16)
        for (int x = -y / 2 % 16; x < height.width; x += 16)
            draw_block(height, (wick_rect){x, y, 14, 14}, roll(&seed, 14, 30));
    draw_pillars(height, seed);
}
