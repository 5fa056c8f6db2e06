/* Whole numbers and rectangles. */
#ifndef BASE_RECT_H
#define BASE_RECT_H

#include "wick.h"

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* For `value` >= 0. */
static inline int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline int round_up(int value, int multiple)
{
    return divide_up(value, multiple) * multiple;
}

static inline bool rect_empty(wick_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline size_t rect_area(wick_rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

/* `right` and `bottom` are just outside it. */
static inline wick_rect rect_between(int left, int top, int right, int bottom)
{
    if (right <= left || bottom <= top)
        return (wick_rect){0};
    return (wick_rect){left, top, right - left, bottom - top};
}

static inline wick_rect rect_intersect(wick_rect a, wick_rect b)
{
    return rect_between(max_int(a.x, b.x), max_int(a.y, b.y), min_int(a.x + a.width, b.x + b.width),
                        min_int(a.y + a.height, b.y + b.height));
}

static inline wick_rect rect_union(wick_rect a, wick_rect b)
{
    if (rect_empty(a) || rect_empty(b))
        return rect_empty(a) ? b : a;
    return rect_between(min_int(a.x, b.x), min_int(a.y, b.y), max_int(a.x + a.width, b.x + b.width),
                        max_int(a.y + a.height, b.y + b.height));
}

static inline bool rect_contains(wick_rect outer, wick_rect inner)
{
    return rect_area(rect_intersect(outer, inner)) == rect_area(inner);
}

static inline wick_rect rect_move(wick_rect rect, int right, int down)
{
    return (wick_rect){rect.x + right, rect.y + down, rect.width, rect.height};
}

static inline wick_rect rect_grow(wick_rect rect, int margin)
{
    if (rect_empty(rect))
        return rect;
    return (wick_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                       rect.height + 2 * margin};
}

#endif
