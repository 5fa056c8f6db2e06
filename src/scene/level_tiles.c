#include "scene/level_tiles.h"

#include "base/rect.h"
#include "base/view.h"

#include <string.h>

wick_status level_mark_all(struct level *level, const struct level_names *names, wick_view mask,
                           int cell_size, wick_report *report)
{
    wick_status status = WICK_OK;
    for (int i = 0; i < names->count && status == WICK_OK; i++)
        status = level_mark_for_grid(level, names->items[i], mask, cell_size, names->where, report);
    return status;
}

/* A cell goes by the pixel at its centre. */
static void set_cells(wick_view mask, const wick_tiles *tiles, int kind, uint16_t *cells)
{
    for (int row = 0; row < tiles->map.rows; row++) {
        const uint8_t *pixels =
            view_row(mask, min_int(row * tiles->size + tiles->size / 2, mask.height - 1));
        for (int column = 0; column < tiles->map.columns; column++, cells++)
            if (pixels[min_int(column * tiles->size + tiles->size / 2, mask.width - 1)])
                *cells = (uint16_t)kind;
    }
}

wick_status level_make_tiles(struct level *level, wick_size size, const wick_scene *scene,
                             struct arena *arena, wick_tiles *tiles, wick_report *report)
{
    const wick_rect grid = level_grid(level);
    if (!scene->tiles.has_size)
        tiles->size = clamp_int(min_int(grid.width, grid.height), 1, WICK_MAX_SIDE);
    tiles->map.columns = divide_up(size.width, tiles->size);
    tiles->map.rows = divide_up(size.height, tiles->size);
    const size_t pixels = (size_t)size.width * (size_t)size.height;
    uint16_t *cells =
        arena_get(arena, (size_t)tiles->map.columns * (size_t)tiles->map.rows, sizeof *cells);
    const wick_view mask =
        view_packed(memory_get(arena->context, pixels, 1), size.width, size.height, WICK_GRAY8);
    wick_status status = cells && mask.pixels ? WICK_OK : report_no_memory(report, scene->path);
    for (int i = 0; i < scene->level.tile_count && status == WICK_OK; i++) {
        memset(mask.pixels, 0, pixels);
        status = level_mark_all(level, &scene->level.tiles[i].names, mask, tiles->size, report);
        set_cells(mask, tiles, scene->level.tiles[i].kind, cells);
    }
    tiles->map.cells = cells;
    memory_free(arena->context, mask.pixels);
    return status;
}
