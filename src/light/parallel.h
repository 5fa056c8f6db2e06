/* Parallel loops that stay on one thread when the work is small. */
#ifndef LIGHT_PARALLEL_H
#define LIGHT_PARALLEL_H

#include "base/pool.h"
#include "base/rect.h"

/* Below this many pixels, waking another thread takes longer than the work. */
enum {
    MIN_PARALLEL_PIXELS = 96 * 96
};

/* As parallel_for, for a loop that works over `area`. */
static inline void parallel_for_area(wick_context *context, wick_rect area, int count,
                                     loop_body *body, void *data)
{
    if (rect_area(area) >= MIN_PARALLEL_PIXELS)
        parallel_for(context, count, body, data);
    else
        for (int index = 0; index < count; index++)
            body(data, index, 0);
}

#endif
