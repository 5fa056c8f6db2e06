#include "base/plane.h"

#include "base/memory.h"

#include <string.h>

/* The row of zeros, and the room before it. */
static ptrdiff_t lead_of(const struct plane *plane)
{
    return plane->pitch + PLANE_ALIGNMENT;
}

bool plane_allocate(wick_context *context, struct plane *plane)
{
    plane->pitch = plane_pitch(plane->width);
    float *block =
        memory_get(context, (size_t)(lead_of(plane) + plane->pitch * plane->height), sizeof *block);
    if (block)
        memset(block, 0, (size_t)lead_of(plane) * sizeof *block);
    plane->values = block ? block + lead_of(plane) : NULL;
    return block != NULL;
}

void plane_free(wick_context *context, struct plane *plane)
{
    if (plane->values)
        memory_free(context, plane->values - lead_of(plane));
    plane->values = NULL;
}

void plane_fill(float *values, int count, float value)
{
    /* Compilers use vectors for a loop of a fixed length. */
    for (; count >= PLANE_ALIGNMENT; count -= PLANE_ALIGNMENT, values += PLANE_ALIGNMENT)
        for (int i = 0; i < PLANE_ALIGNMENT; i++)
            values[i] = value;
    for (int i = 0; i < count; i++)
        values[i] = value;
}

void plane_extend_row(const struct plane *plane, const void *row, int x, int count, void *line)
{
    const int width = plane->width, end = x + count;
    for (uint32_t *to = line; x < end;) {
        const int column = edge_index(x, width, plane->edge_x);
        const uint32_t *from = (const uint32_t *)row + max_int(column, 0);
        const bool inside = plane->edge_x == EDGE_WRAP || (x >= 0 && x < width);
        const int run = min_int(inside ? width - column : x < 0 ? -x : count, end - x);
        if (inside)
            memcpy(to, from, (size_t)run * sizeof *to);
        else if (column < 0)
            memset(to, 0, (size_t)run * sizeof *to);
        else
            for (int i = 0; i < run; i++)
                memcpy(to + i, from, sizeof *to);
        x += run;
        to += run;
    }
}
