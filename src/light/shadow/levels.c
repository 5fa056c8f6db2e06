#include "light/shadow/levels.h"

#include "base/memory.h"
#include "base/view.h"
#include "kernel/light/blockers.h"
#include "kernel/light/transpose.h"
#include "kernel/pixels/pixel.h"
#include "light/parallel.h"

#include <math.h>
#include <string.h>

enum {
    /* The side of the squares that are transposed at a time, so that they stay in the cache. */
    TILE = 64
};

static bool plane_init(struct level_plane *plane, wick_context *context, int length, int lines)
{
    const size_t count = (size_t)(length + 2 * LEVEL_MARGIN) * (size_t)lines + LEVEL_SLACK;
    uint16_t *block = memory_get(context, count, sizeof *block);
    plane->levels = block ? block + LEVEL_MARGIN : NULL;
    return block != NULL;
}

static void plane_free(struct level_plane plane, wick_context *context)
{
    if (plane.levels)
        memory_free(context, plane.levels - LEVEL_MARGIN);
}

static void plane_reshape(struct level_plane *plane, int length, int lines)
{
    *plane = (struct level_plane){plane->levels, length + 2 * LEVEL_MARGIN, length};
    for (int line = 0; line < lines; line++) {
        memset(level_plane_at(*plane, line, -LEVEL_MARGIN), LEVEL_CLEAR,
               LEVEL_MARGIN * sizeof *plane->levels);
        memset(level_plane_at(*plane, line, length), LEVEL_CLEAR,
               LEVEL_MARGIN * sizeof *plane->levels);
    }
}

bool shadow_levels_init(struct shadow_levels *levels, wick_context *context,
                        struct level_source source, wick_size largest)
{
    *levels = (struct shadow_levels){context, source, fmax(source.height, 1e-30) / UINT16_MAX};
    return !source.map.pixels ||
           (plane_init(&levels->by_row, context, largest.width, largest.height) &&
            plane_init(&levels->by_column, context, largest.height, largest.width));
}

void shadow_levels_free(struct shadow_levels *levels)
{
    plane_free(levels->by_row, levels->context);
    plane_free(levels->by_column, levels->context);
}

void shadow_levels_invalidate(struct shadow_levels *levels, wick_rect rect)
{
    levels->stale = rect_union(levels->stale, rect_intersect(rect, levels->window));
}

/* NULL for a view without alpha. */
static const float *load_alpha(wick_context *context, wick_view view, int x, int y, int count,
                               float *alpha)
{
    if (!view.pixels || !format_has_alpha(view.format))
        return NULL;
    KERNELS(context, pixel)
        ->load(view.format, view_at(view, x, y), count, (float *const[]){NULL, NULL, NULL, alpha});
    return alpha;
}

static void convert_run(const struct shadow_levels *levels, int x, int y, int count)
{
    wick_context *context = levels->context;
    const struct level_source *source = &levels->source;
    float gray[SPAN], map_alpha[SPAN], color_alpha[SPAN];
    const float *const alphas[2] = {load_alpha(context, source->map, x, y, count, map_alpha),
                                    load_alpha(context, source->color, x, y, count, color_alpha)};
    uint16_t *to = level_plane_at(levels->by_row, y - levels->window.y, x - levels->window.x);
    KERNELS(context, pixel)->load_luma(source->map.format, view_at(source->map, x, y), count, gray);
    if (source->is_mask)
        KERNELS(context, blockers)->walls(gray, alphas[0], count, to);
    else
        KERNELS(context, blockers)->heights(gray, alphas, source->height > 0, count, to);
}

static void convert_stale_strip(void *data, int index, int slot)
{
    const struct shadow_levels *levels = data;
    const struct level_plane rows = levels->by_row, columns = levels->by_column;
    const wick_rect stale = levels->stale;
    const int top = stale.y + index * TILE, right = stale.x + stale.width;
    const int height = min_int(TILE, stale.y + stale.height - top);
    (void)slot;
    for (int y = top; y < top + height; y++)
        for (int x = stale.x; x < right; x += SPAN)
            convert_run(levels, x, y, min_int(SPAN, right - x));
    for (int x = stale.x; x < right; x += TILE) {
        const int column = x - levels->window.x, row = top - levels->window.y;
        KERNELS(levels->context, transpose)
            ->levels(level_plane_at(rows, row, column), rows.stride, min_int(TILE, right - x),
                     height, level_plane_at(columns, column, row), columns.stride);
    }
}

void shadow_levels_load(struct shadow_levels *levels, wick_rect window)
{
    if (memcmp(&window, &levels->window, sizeof window) != 0) {
        levels->window = levels->stale = window;
        plane_reshape(&levels->by_row, window.width, window.height);
        plane_reshape(&levels->by_column, window.height, window.width);
    }
    parallel_for_area(levels->context, levels->stale, divide_up(levels->stale.height, TILE),
                      convert_stale_strip, levels);
    levels->stale = (wick_rect){0};
}
