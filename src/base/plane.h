/* An image of floats, for solvers that need all of it at once. */
#ifndef BASE_PLANE_H
#define BASE_PLANE_H

#include "base/rect.h"

enum {
    /* Rows start on a multiple of this many floats, which is the widest vector. */
    PLANE_ALIGNMENT = 16
};

/* What is read past an edge of a plane. */
enum edge_mode {
    EDGE_ZERO,
    EDGE_WRAP, /* the other side */
    EDGE_CLAMP /* the last value */
};

/* A row has room for whole vectors, and for one more value before and after them. */
struct plane {
    int width, height;
    enum edge_mode edge_x, edge_y;
    float *values; /* the top row, which follows a row of zeros */
    ptrdiff_t pitch;
};

/* For a plane whose size is set. The values are not cleared. False means no memory. */
bool plane_allocate(wick_context *context, struct plane *plane);
/* Also takes a plane that was never allocated. */
void plane_free(wick_context *context, struct plane *plane);

/* Uses a part of the memory, or all of it again. */
static inline void plane_resize(struct plane *plane, wick_size size)
{
    plane->width = size.width;
    plane->height = size.height;
}

static inline void plane_swap(struct plane *a, struct plane *b)
{
    const struct plane first = *a;
    *a = *b;
    *b = first;
}

/* Never a large power of two, at which rows would push each other out of the cache. */
static inline int plane_pitch(int width)
{
    return (round_up(width, PLANE_ALIGNMENT) + PLANE_ALIGNMENT) | PLANE_ALIGNMENT;
}

/* From 0 up to `size`, for any `index`. */
static inline int wrap_index(int index, int size)
{
    return index >= 0 && index < size ? index : (index % size + size) % size;
}

/* The index that stands for one which may be past an edge, or -1 for zeros. */
static inline int edge_index(int index, int size, enum edge_mode edge)
{
    if (edge == EDGE_CLAMP)
        return clamp_int(index, 0, size - 1);
    return edge == EDGE_WRAP || (index >= 0 && index < size) ? wrap_index(index, size) : -1;
}

/* For any `y`. */
static inline float *plane_row(const struct plane *plane, int y)
{
    return plane->values + edge_index(y, plane->height, plane->edge_y) * plane->pitch;
}

/* A row that is only to be read. */
static inline float *plane_zeros(const struct plane *plane)
{
    return plane->values - plane->pitch;
}

/* Sets the value before and after a row of the plane's width, by its edge mode. */
static inline void plane_fill_margins(const struct plane *plane, float *row)
{
    const int last = plane->width - 1;
    const bool wraps = plane->edge_x == EDGE_WRAP, zero = plane->edge_x == EDGE_ZERO;
    row[-1] = zero ? 0 : row[wraps ? last : 0];
    row[last + 1] = zero ? 0 : row[wraps ? 0 : last];
}

void plane_fill(float *values, int count, float value);

/* Copies `count` values from column `x` on, which may run past both edges, out of `row`. That holds
 * any 32-bit values, and has the plane's width and edge mode. */
void plane_extend_row(const struct plane *plane, const void *row, int x, int count, void *line);

#endif
