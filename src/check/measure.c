#include "check/measure.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/pixel.h"

#include <string.h>

static void match_span(wick_context *context, const struct condition *conditions, int count, int x,
                       int y, struct matches *matches)
{
    const int width = min_int(conditions->view.width - x, SPAN);
    int32_t chosen[SPAN];
    int left = width;
    memset(chosen, -1, sizeof chosen);
    for (const struct condition *next = conditions; next < conditions + count && left; next++) {
        float plane[SPAN], *planes[4] = {0};
        planes[next->channel] = plane;
        KERNELS(context, pixel)->load(next->view.format, view_at(next->view, x, y), width, planes);
        left = KERNELS(context, inspect)->narrow(plane, next->bounds, width, chosen);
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
