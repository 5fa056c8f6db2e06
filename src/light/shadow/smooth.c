/* An edge-stopping a-trous filter, as ray tracers use against noise. A pass acts only where the
 * visibility changes by a few samples at most over its distance, so the width of the filter
 * follows the width of the penumbra. */
#include "light/shadow/smooth.h"

#include "base/text.h"
#include "base/view.h"
#include "kernel/light/penumbra.h"
#include "light/parallel.h"

#include <string.h>

enum {
    ROWS_AT_ONCE = 32
};

/* They add up to SMOOTHING_REACH. */
static const int distances[] = {1, 4, 2, 1};

struct pass {
    const struct penumbra_kernels *kernels;
    wick_view from, to;
    int across, down; /* the distance to a pixel's two neighbours */
    int tolerance;
};

/* A pixel that lacks a neighbour is copied. */
static void smooth_rows(void *data, int index, int slot)
{
    const struct pass *pass = data;
    const int width = pass->from.width, height = pass->from.height;
    const int edge = min_int(pass->across, width);
    (void)slot;
    for (int y = index * ROWS_AT_ONCE; y < min_int((index + 1) * ROWS_AT_ONCE, height); y++) {
        const uint8_t *from = view_row(pass->from, y);
        uint8_t *to = view_row(pass->to, y);
        if (y < pass->down || y >= height - pass->down) {
            memcpy(to, from, (size_t)width);
            continue;
        }
        memcpy(to, from, (size_t)edge);
        memcpy(to + width - edge, from + width - edge, (size_t)edge);
        pass->kernels->smooth(from + edge, pass->across + pass->down * pass->from.stride,
                              pass->tolerance, width - 2 * edge, to + edge);
    }
}

void smooth_penumbras(wick_context *context, int samples, wick_view visibility, wick_view spare)
{
    const struct penumbra_kernels *kernels = KERNELS(context, penumbra);
    const int tolerance = 4 * 255 / samples + 1, strips = divide_up(spare.height, ROWS_AT_ONCE);
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const int distance = distances[i];
        parallel_for_area(context, view_bounds(spare), strips, smooth_rows,
                          &(struct pass){kernels, visibility, spare, distance, 0, tolerance});
        parallel_for_area(context, view_bounds(spare), strips, smooth_rows,
                          &(struct pass){kernels, spare, visibility, 0, distance, tolerance});
    }
}
