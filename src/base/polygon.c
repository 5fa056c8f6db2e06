#include "base/polygon.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first of `size` pixels whose centre is at or past `position`, or `size`. */
static uint32_t first_pixel_from(double position, int size)
{
    return (uint32_t)ceil(clamp_double(position - 0.5, 0, size));
}

/* Lists where the edges cross the middle of each row, as row << 16 | column, which sorts in reading
 * order. With no `crossings`, it only counts them. */
static size_t list_crossings(const wick_vector *points, size_t count, wick_view mask,
                             uint32_t *crossings)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const wick_vector a = points[i], b = points[(i + 1) % count];
        const wick_vector top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        const uint32_t first = first_pixel_from(top.y, mask.height);
        const uint32_t end = first_pixel_from(bottom.y, mask.height);
        for (uint32_t row = first; crossings && row < end; row++) {
            const double x = top.x + (row + 0.5 - top.y) / (bottom.y - top.y) * (bottom.x - top.x);
            crossings[found + row - first] = row << 16 | first_pixel_from(x, mask.width);
        }
        found += end - first;
    }
    return found;
}

static int compare_crossings(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool polygon_fill(wick_context *context, const wick_vector *points, size_t count, wick_view mask)
{
    const size_t total = list_crossings(points, count, mask, NULL);
    uint32_t *crossings = memory_get(context, total, sizeof *crossings);
    if (!crossings)
        return false;
    list_crossings(points, count, mask, crossings);
    qsort(crossings, total, sizeof *crossings, compare_crossings);
    /* A closed outline crosses each row an even number of times. */
    for (size_t i = 0; i < total; i += 2)
        memset(view_row(mask, (int)(crossings[i] >> 16)) + (crossings[i] & 0xffff), 255,
               crossings[i + 1] - crossings[i]);
    memory_free(context, crossings);
    return true;
}
