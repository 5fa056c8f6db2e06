#include "check/rules/measure.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"

#include <string.h>

static void match_span(wick_context *context, const struct condition *conditions, int count, int x,
                       int y, struct matches *matches)
{
    const int width = min_int(conditions->view.width - x, SPAN);
    int32_t chosen[SPAN];
    int left = 0;
    for (const struct condition *next = conditions; next < conditions + count; next++) {
        float plane[SPAN], *planes[4] = {0};
        planes[next->channel] = plane;
        KERNELS(context, pixel)->load(next->view.format, view_at(next->view, x, y), width, planes);
        left = KERNELS(context, inspect)
                   ->narrow(plane, next->bounds, width, next == conditions, chosen);
        if (!left)
            return;
    }
    if (left && !matches->count) {
        *matches = (struct matches){0, x, y};
        while (!chosen[matches->x - x])
            matches->x++;
    }
    matches->count += left;
}

struct matches measure_matches(wick_context *context, const struct condition *conditions, int count)
{
    struct matches matches = {0};
    for (int y = 0; y < conditions->view.height; y++)
        for (int x = 0; x < conditions->view.width; x += SPAN)
            match_span(context, conditions, count, x, y, &matches);
    return matches;
}

uint32_t measure_silhouette(wick_context *context, wick_view view)
{
    const struct inspect_kernels *inspect = KERNELS(context, inspect);
    uint32_t hash = 0;
    for (int y = 0; y < view.height && format_has_alpha(view.format); y++)
        hash += inspect->hash_silhouette(view.format, view_row(view, y), view.width,
                                         (uint32_t)(y * view.width));
    return hash;
}

bool measure_is_plain(wick_view view)
{
    const uint8_t *first = view_row(view, 0);
    const size_t pixel = (size_t)format_bytes(view.format), row = view_row_bytes(view);
    bool is_plain = memcmp(first, first + pixel, row - pixel) == 0;
    for (int y = 1; is_plain && y < view.height; y++)
        is_plain = memcmp(first, view_row(view, y), row) == 0;
    return is_plain;
}

static void load_bytes(wick_context *context, wick_view view, int x, int y, int count,
                       uint8_t *bytes)
{
    float red[SPAN], green[SPAN], blue[SPAN], alpha[SPAN];
    const struct pixel_kernels *pixel = KERNELS(context, pixel);
    pixel->load(view.format, view_at(view, x, y), count, (float *[]){red, green, blue, alpha});
    pixel->store(WICK_RGBA8, bytes, count, (const float *[]){red, green, blue, alpha});
}

bool measure_is_same(wick_context *context, wick_view a, wick_view b)
{
    bool is_same = a.width == b.width && a.height == b.height;
    for (int y = 0; is_same && y < a.height; y++) {
        for (int x = 0; is_same && x < a.width; x += SPAN) {
            uint8_t of_a[4 * SPAN], of_b[4 * SPAN];
            const int count = min_int(a.width - x, SPAN);
            load_bytes(context, a, x, y, count, of_a);
            load_bytes(context, b, x, y, count, of_b);
            is_same = memcmp(of_a, of_b, 4 * (size_t)count) == 0;
        }
    }
    return is_same;
}
