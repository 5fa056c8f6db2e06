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

/* The distances add up to SMOOTHING_REACH. The limits are in samples, and were tuned against the
 * mean of 256 hard lights. Looser ones blur the fine shadows of rough ground. */
static const struct {
    int distance;
    float slope, bend;
} stages[] = {{1, 8, 3}, {4, 2, 2}, {2, 2, 2}, {1, 8, 3}};

/* Levels added to each limit, for the unevenness that pixels leave however many the samples. */
static const float pixel_noise = 7;

struct pass {
    const struct penumbra_kernels *kernels;
    wick_view from, to;
    int across, down; /* the distance to a pixel's two neighbours */
    struct smoothing_limits limits;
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
                              pass->limits, width - 2 * edge, to + edge);
    }
}

void smooth_penumbras(wick_context *context, int samples, wick_view visibility, wick_view spare)
{
    const struct penumbra_kernels *kernels = KERNELS(context, penumbra);
    const int strips = divide_up(spare.height, ROWS_AT_ONCE);
    const float step = 255 / (float)samples;
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const int distance = stages[i].distance;
        const struct smoothing_limits limits = {stages[i].slope * step + pixel_noise,
                                                stages[i].bend * step + pixel_noise};
        parallel_for_area(context, view_bounds(spare), strips, smooth_rows,
                          &(struct pass){kernels, visibility, spare, distance, 0, limits});
        parallel_for_area(context, view_bounds(spare), strips, smooth_rows,
                          &(struct pass){kernels, spare, visibility, 0, distance, limits});
    }
}
