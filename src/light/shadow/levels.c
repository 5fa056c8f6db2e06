#include "light/shadow/levels.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/horizon.h"
#include "kernel/light/transpose.h"
#include "kernel/pixels/pixel.h"
#include "light/parallel.h"

#include <math.h>
#include <string.h>

enum {
    TILE = 64
};

static bool plane_init(struct level_plane *plane, wick_context *context, int length, int lines)
{
    const int stride = length + 2 * LEVEL_MARGIN;
    uint16_t *block =
        memory_get(context, (size_t)stride * (size_t)lines + LEVEL_SLACK, sizeof *block);
    *plane = (struct level_plane){block ? block + LEVEL_MARGIN : NULL, stride, length};
    return block != NULL;
}

static void plane_free(struct level_plane plane, wick_context *context)
{
    if (plane.levels)
        memory_free(context, plane.levels - LEVEL_MARGIN);
}

/* Those that a run of `count` levels touches. */
static void clear_margins(struct level_plane plane, int line, int first, int count)
{
    uint16_t *run = level_plane_at(plane, line, first);
    if (first == 0)
        memset(run - LEVEL_MARGIN, LEVEL_CLEAR, LEVEL_MARGIN * sizeof *run);
    if (first + count == plane.length)
        memset(run + count, LEVEL_CLEAR, LEVEL_MARGIN * sizeof *run);
}

bool shadow_levels_init(struct shadow_levels *levels, wick_context *context,
                        struct shadow_terrain terrain)
{
    const int width = terrain.height.width, height = terrain.height.height;
    *levels = (struct shadow_levels){
        .context = context,
        .terrain = terrain,
        .lowest = fmin(terrain.height_scale, 0),
        .level_height = fmax(fabs(terrain.height_scale), 1e-30) / UINT16_MAX,
        .tiles_across = divide_up(width, TILE),
    };
    levels->tile_is_fresh = memory_zeroed(context, (size_t)divide_up(height, TILE),
                                          (size_t)levels->tiles_across * sizeof(bool));
    return levels->tile_is_fresh && plane_init(&levels->by_row, context, width, height) &&
           plane_init(&levels->by_column, context, height, width);
}

void shadow_levels_free(struct shadow_levels *levels)
{
    plane_free(levels->by_row, levels->context);
    plane_free(levels->by_column, levels->context);
    memory_free(levels->context, levels->tile_is_fresh);
}

static wick_rect tiles_under(const struct shadow_levels *levels, wick_rect rect)
{
    rect = rect_intersect(rect, view_bounds(levels->terrain.height));
    return rect_between(rect.x / TILE, rect.y / TILE, divide_up(rect.x + rect.width, TILE),
                        divide_up(rect.y + rect.height, TILE));
}

static bool *freshness(const struct shadow_levels *levels, int column, int row)
{
    return levels->tile_is_fresh + (ptrdiff_t)row * levels->tiles_across + column;
}

void shadow_levels_invalidate(struct shadow_levels *levels, wick_rect rect)
{
    const wick_rect tiles = tiles_under(levels, rect);
    for (int row = tiles.y; row < tiles.y + tiles.height; row++)
        memset(freshness(levels, tiles.x, row), false, (size_t)tiles.width * sizeof(bool));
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
    const struct shadow_terrain *terrain = &levels->terrain;
    const float sign = (float)((terrain->height_scale > 0) - (terrain->height_scale < 0));
    float gray[SPAN], height_alpha[SPAN], color_alpha[SPAN];
    const float *const alphas[2] = {load_alpha(context, terrain->height, x, y, count, height_alpha),
                                    load_alpha(context, terrain->color, x, y, count, color_alpha)};
    KERNELS(context, pixel)
        ->load_luma(terrain->height.format, view_at(terrain->height, x, y), count, gray);
    KERNELS(context, horizon)
        ->levels(gray, alphas, sign, count, level_plane_at(levels->by_row, y, x));
}

/* Row by row, so that the maps are read in long runs. */
static void convert_tiles(const struct shadow_levels *levels, wick_rect rect)
{
    const struct level_plane rows = levels->by_row, columns = levels->by_column;
    const int right = rect.x + rect.width;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        clear_margins(rows, y, rect.x, rect.width);
        for (int x = rect.x; x < right; x += SPAN)
            convert_run(levels, x, y, min_int(SPAN, right - x));
    }
    for (int x = rect.x; x < right; x++)
        clear_margins(columns, x, rect.y, rect.height);
    for (int x = rect.x; x < right; x += TILE)
        KERNELS(levels->context, transpose)
            ->levels(level_plane_at(rows, rect.y, x), rows.stride, min_int(TILE, right - x),
                     rect.height, level_plane_at(columns, x, rect.y), columns.stride);
}

struct refresh {
    const struct shadow_levels *levels;
    wick_rect tiles;
};

static void refresh_tile_row(void *data, int index, int slot)
{
    const struct refresh *refresh = data;
    const struct shadow_levels *levels = refresh->levels;
    const int row = refresh->tiles.y + index, end = refresh->tiles.x + refresh->tiles.width;
    (void)slot;
    for (int column = refresh->tiles.x; column < end; column++) {
        const int first = column;
        for (; column < end && !*freshness(levels, column, row); column++)
            *freshness(levels, column, row) = true;
        const wick_rect stale = {first * TILE, row * TILE, (column - first) * TILE, TILE};
        if (column > first)
            convert_tiles(levels, rect_intersect(stale, view_bounds(levels->terrain.height)));
    }
}

void shadow_levels_refresh(struct shadow_levels *levels, wick_rect rect)
{
    struct refresh refresh = {levels, tiles_under(levels, rect)};
    const wick_rect tiles = refresh.tiles;
    for (int row = tiles.y; row < tiles.y + tiles.height; row++)
        if (memchr(freshness(levels, tiles.x, row), false, (size_t)tiles.width * sizeof(bool))) {
            parallel_for_area(levels->context,
                              rect_intersect(rect, view_bounds(levels->terrain.height)),
                              tiles.height, refresh_tile_row, &refresh);
            return;
        }
}
