#include "check/compare/pixels.h"

#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"

#include <string.h>

enum {
    MOST_BANDS = 32,
    LEAST_BAND_PIXELS = 1 << 16
};

struct comparison {
    wick_context *context;
    wick_view a, b, picture;
    struct distance allowed;
    int band_count;
    struct difference bands[MOST_BANDS];
};

static void load(wick_context *context, wick_view view, int x, int y, int count,
                 struct color_span *span)
{
    float *const planes[4] = {span->channels[0], span->channels[1], span->channels[2],
                              span->channels[3]};
    KERNELS(context, pixel)->load(view.format, view_at(view, x, y), count, planes);
}

static void draw(const struct color_span *span, const int32_t *differs, int count, uint8_t *to)
{
    for (int i = 0; i < count; i++, to += 3) {
        const float darkness = (1 - span->channels[1][i]) * span->channels[3][i];
        const uint8_t gray = (uint8_t)(255 - 80 * darkness);
        to[0] = differs[i] ? 255 : gray;
        to[1] = to[2] = differs[i] ? 0 : gray;
    }
}

static void compare_row(const struct comparison *all, int y, struct difference *found)
{
    for (int x = 0; x < all->a.width; x += SPAN) {
        const int count = min_int(all->a.width - x, SPAN);
        struct color_span a, b;
        int32_t differs[SPAN];
        load(all->context, all->a, x, y, count, &a);
        load(all->context, all->b, x, y, count, &b);
        const int over = KERNELS(all->context, difference)
                             ->compare(&a, &b, count, all->allowed, &found->worst, differs);
        if (over && !found->count) {
            for (found->x = x; !differs[found->x - x];)
                found->x++;
            found->y = y;
        }
        found->count += over;
        if (all->picture.pixels)
            draw(&a, differs, count, view_at(all->picture, x, y));
    }
}

static void compare_band(void *data, int index, int slot)
{
    (void)slot;
    struct comparison *all = data;
    const bool may_skip = !all->picture.pixels && all->a.format == all->b.format;
    struct difference found = {0};
    for (int y = all->a.height * index / all->band_count;
         y < all->a.height * (index + 1) / all->band_count; y++)
        if (!may_skip ||
            memcmp(view_row(all->a, y), view_row(all->b, y), view_row_bytes(all->a)) != 0)
            compare_row(all, y, &found);
    all->bands[index] = found;
}

struct difference compare_pixels(wick_context *context, wick_view a, wick_view b,
                                 struct distance allowed, wick_view picture)
{
    struct comparison all = {
        context, a,       b,
        picture, allowed, min_int(divide_up(a.width * a.height, LEAST_BAND_PIXELS), MOST_BANDS)};
    parallel_for(context, all.band_count, compare_band, &all);
    struct difference total = {0};
    for (const struct difference *band = all.bands; band < all.bands + all.band_count; band++) {
        if (!total.count)
            total = (struct difference){0, band->x, band->y};
        total.count += band->count;
        if (band->worst.samples > total.worst.samples)
            total.worst.samples = band->worst.samples;
        if (band->worst.chord > total.worst.chord)
            total.worst.chord = band->worst.chord;
    }
    return total;
}
