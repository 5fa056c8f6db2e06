/* Comparing two pictures of one size. */
#ifndef CHECK_COMPARE_PIXELS_H
#define CHECK_COMPARE_PIXELS_H

#include "kernel/maps/difference.h"

struct difference {
    int64_t count; /* of the pixels that differ */
    int x, y;      /* of the first of them */
    struct distance worst;
};

/* Unless `picture` is zeroed, it is WICK_RGB8 and gets a faded grey `a` with those pixels in red.
 */
struct difference compare_pixels(wick_context *context, wick_view a, wick_view b,
                                 struct distance allowed, wick_view picture);

#endif
