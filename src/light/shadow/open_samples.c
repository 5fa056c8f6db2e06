#include "light/shadow/open_samples.h"

#include "base/maths.h"
#include "base/rect.h"
#include "kernel/light/blockers.h"

#include <math.h>

enum {
    UNREACHED = UINT16_MAX - 1,
    SOLID = UINT16_MAX,
    /* Down, up, down and up again, which finds the way round any simple shape. */
    PASSES = 4
};

static bool is_within(wick_rect rect, double x, double y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static bool is_higher(const struct shadow_levels *levels, double x, double y, double z)
{
    const int level =
        *level_plane_at(levels->by_row, (int)y - levels->window.y, (int)x - levels->window.x);
    return level > LEVEL_FLOOR && (level - LEVEL_FLOOR) * levels->level_height > z;
}

/* Whether something stands higher than `from` on the way to `to`. False unless `from` is in the
 * window and in the open. It steps from pixel to pixel by their sides, so that it cannot slip
 * through a diagonal wall. */
static bool is_line_blocked(const struct shadow_levels *levels, wick_vector from, wick_vector to)
{
    double x = rint(from.x), y = rint(from.y);
    const double across = fabs(rint(to.x) - x), down = fabs(rint(to.y) - y);
    if (!is_within(levels->window, x, y) || is_higher(levels, x, y, from.z))
        return false;
    for (int columns = 0, rows = 0; columns < across || rows < down;) {
        if ((columns + 0.5) * down < (rows + 0.5) * across) {
            columns++;
            x += to.x > from.x ? 1 : -1;
        } else {
            rows++;
            y += to.y > from.y ? 1 : -1;
        }
        if (!is_within(levels->window, x, y))
            return false;
        if (is_higher(levels, x, y, from.z))
            return true;
    }
    return false;
}

/* How many steps each pixel near a light is from its middle, going round whatever is higher. */
struct paths {
    wick_rect box;
    uint16_t *steps;
    /* Because longer paths do not count, light fades from behind a wall as it moves away from the
     * wall's end, and does not switch off at once. */
    int longest;
};

static uint16_t *steps_at(const struct paths *paths, int x, int y)
{
    return paths->steps + (ptrdiff_t)(y - paths->box.y) * paths->box.width + (x - paths->box.x);
}

static void step_from(uint16_t from, uint16_t *to)
{
    if (*to != SOLID && from + 1 < *to)
        *to = (uint16_t)(from + 1);
}

/* Extends the paths into row `y` from the row `before`, and then both ways along it. */
static void extend_paths(const struct paths *paths, int before, int y)
{
    const int width = paths->box.width;
    const uint16_t *from = steps_at(paths, paths->box.x, before);
    uint16_t *row = steps_at(paths, paths->box.x, y);
    for (int x = 0; x < width; x++)
        step_from(from[x], &row[x]);
    for (int x = 1; x < width; x++)
        step_from(row[x - 1], &row[x]);
    for (int x = width - 1; x > 0; x--)
        step_from(row[x], &row[x - 1]);
}

/* The light's middle must be in the window. */
static struct paths find_paths(const struct shadow_levels *levels,
                               const struct shadow_source *source, uint16_t *scratch)
{
    const wick_rect middle = {(int)rint(source->middle.x), (int)rint(source->middle.y), 1, 1};
    const int around = (int)clamp_double(ceil(DETOUR_RADII * source->size), 2, UNREACHED / 4.0);
    const wick_rect box = rect_intersect(rect_grow(middle, around), levels->window);
    const struct paths paths = {box, scratch, 2 * around};
    const int last = box.y + box.height - 1;
    for (int y = box.y; y <= last; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            *scratch++ = is_higher(levels, x, y, source->middle.z) ? SOLID : UNREACHED;
    *steps_at(&paths, middle.x, middle.y) = 0;
    for (int pass = 0; pass < PASSES; pass += 2) {
        for (int y = box.y; y <= last; y++)
            extend_paths(&paths, max_int(y - 1, box.y), y);
        for (int y = last; y > box.y; y--)
            extend_paths(&paths, y, y - 1);
    }
    return paths;
}

/* A sample in the face of a wall shines on all the open pixels beside it, as a hard light there
 * does, so each of them must be within reach. */
static bool is_reached(const struct paths *paths, wick_vector sample)
{
    if (!is_within(paths->box, rint(sample.x), rint(sample.y)))
        return false;
    const wick_rect pixel = {(int)rint(sample.x), (int)rint(sample.y), 1, 1};
    const bool in_wall = *steps_at(paths, pixel.x, pixel.y) == SOLID;
    const wick_rect lit = rect_intersect(rect_grow(pixel, in_wall), paths->box);
    int furthest = -1;
    for (int y = lit.y; y < lit.y + lit.height; y++)
        for (int x = lit.x; x < lit.x + lit.width; x++)
            if (*steps_at(paths, x, y) != SOLID)
                furthest = max_int(furthest, *steps_at(paths, x, y));
    return furthest >= 0 && furthest <= paths->longest;
}

struct shadow_source open_samples(const struct shadow_levels *levels,
                                  const struct shadow_source *whole, uint16_t *scratch)
{
    struct shadow_source open = *whole;
    struct paths paths = {0};
    open.count = 0;
    for (const wick_vector *at = whole->samples; at < whole->samples + whole->count; at++) {
        const bool blocked = is_line_blocked(levels, whole->middle, *at);
        if (blocked && levels->source.is_mask)
            continue;
        if (blocked && !paths.steps)
            paths = find_paths(levels, whole, scratch);
        if (!blocked || is_reached(&paths, *at))
            open.samples[open.count++] = *at;
    }
    return open;
}
