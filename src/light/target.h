/* A caller's buffer, the part of the picture that it shows, and which of its pixels are stale. */
#ifndef LIGHT_TARGET_H
#define LIGHT_TARGET_H

#include "light/light_index.h"

/* Rectangles are in the picture. */
struct target {
    wick_view view;
    wick_rect viewport; /* empty until the buffer holds a frame */
    wick_rect stale;    /* round all the stale pixels */
    bool wholly_stale;
    /* For each strip and each column of spans, a rectangle round its own stale pixels. */
    wick_rect *cells;
    int columns;
};

/* False when memory runs out. `cells` is for memory_free. */
bool target_init(struct target *target, wick_context *context, wick_size picture);
void target_mark_stale(struct target *target, wick_rect rect);
void target_mark_fresh(struct target *target);

/* If the view is the same as before, the pixels that stay in sight are scrolled to their new
 * places. All others become stale. Returns whether any pixel was moved. */
bool target_show(struct target *target, wick_view view, wick_rect viewport);

static inline wick_rect *target_cell(const struct target *target, int strip, int column)
{
    return &target->cells[(ptrdiff_t)strip * target->columns + column];
}

#endif
