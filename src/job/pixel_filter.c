#include "job/pixel_filter.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"

#include <math.h>

enum {
    ALPHA = 3
};

wick_format pixel_filter_format(struct pixel_filter filter, wick_format format)
{
    const bool alpha = (format_has_alpha(format) || filter.has_key) &&
                       (!filter.has_channel || filter.channel == WICK_CHANNEL_LUMA);
    const bool gray = format_is_gray(format) || filter.has_channel;
    return format_of((gray ? 1 : 3) + alpha, format_depth(format));
}

/* A pixel matches if it rounds to the key at 8 bits. Its colour is cleared too, or a GPU's filter
 * would bring it back as a fringe. */
static void remove_key(wick_color key, float *const planes[4], int count)
{
    const float red = (float)key.r, green = (float)key.g, blue = (float)key.b, step = 0.5F / 255;
    for (int x = 0; x < count; x++)
        if (fabsf(planes[0][x] - red) <= step && fabsf(planes[1][x] - green) <= step &&
            fabsf(planes[2][x] - blue) <= step)
            planes[0][x] = planes[1][x] = planes[2][x] = planes[ALPHA][x] = 0;
}

static void filter_span(wick_context *context, struct pixel_filter filter, wick_view from,
                        wick_view to)
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    _Alignas(MAX_LANES * sizeof(float)) float samples[4][SPAN];
    float *planes[4] = {samples[0], samples[1], samples[2], samples[ALPHA]};
    kernels->load(from.format, from.pixels, from.width, planes);
    if (filter.has_key)
        remove_key(filter.key, planes, from.width);
    if (filter.has_channel && filter.channel == WICK_CHANNEL_LUMA)
        kernels->load_luma(from.format, from.pixels, from.width, planes[0]);
    else if (filter.has_channel)
        planes[0] = samples[filter.channel - WICK_CHANNEL_RED];
    if (filter.has_channel && filter.channel != WICK_CHANNEL_LUMA)
        planes[ALPHA] = NULL;
    for (int i = 0; filter.invert && i < (format_is_gray(to.format) ? 1 : 3); i++)
        KERNELS(context, channel)->invert(planes[i], from.width);
    kernels->store(to.format, to.pixels, to.width, (const float *const *)planes);
}

void pixel_filter_apply(wick_context *context, struct pixel_filter filter, wick_view from,
                        wick_view to)
{
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x += SPAN) {
            const wick_rect span = {x, y, min_int(to.width - x, SPAN), 1};
            filter_span(context, filter, wick_view_crop(from, span), wick_view_crop(to, span));
        }
}
