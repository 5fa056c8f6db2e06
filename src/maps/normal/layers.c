#include "maps/normal/layers.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"

enum {
    GREEN = 1,
    ALPHA = 3
};

struct overlay {
    wick_view layer, base, result;
    bool over_black; /* only the base's alpha counts */
    bool inverts_green;
};

static void overlay(wick_context *context, struct overlay work)
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    _Alignas(MAX_LANES * sizeof(float)) float above[4][SPAN] = {0}, below[4][SPAN] = {0};
    const float base_weight = work.over_black ? 0 : 1;
    for (int y = 0; y < work.result.height; y++)
        for (int x = 0; x < work.result.width; x += SPAN) {
            const int count = min_int(work.result.width - x, SPAN);
            kernels->load(work.layer.format, view_at(work.layer, x, y), count,
                          (float *const[]){above[0], above[1], above[2], above[ALPHA]});
            kernels->load(work.base.format, view_at(work.base, x, y), count,
                          (float *const[]){below[0], below[1], below[2], below[ALPHA]});
            if (work.inverts_green)
                KERNELS(context, channel)->invert(above[GREEN], count);
            for (int i = 0; i < ALPHA; i++)
                for (int at = 0; at < SPAN; at++)
                    below[i][at] = above[i][at] * above[ALPHA][at] +
                                   base_weight * below[i][at] * (1 - above[ALPHA][at]);
            kernels->store(work.result.format, view_at(work.result, x, y), count,
                           (const float *const[]){below[0], below[1], below[2], below[ALPHA]});
        }
}

void layer_to_heights(wick_context *context, wick_view layer, wick_view art, wick_view heights)
{
    overlay(context, (struct overlay){layer, art, heights, .over_black = true});
}

void layer_over_normals(wick_context *context, wick_view layer, bool green_down, wick_view normals)
{
    overlay(context, (struct overlay){layer, normals, normals, .inverts_green = green_down});
}
