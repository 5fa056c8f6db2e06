/* Making, editing and reading a tile grid. */
#include "light/tiles/grid.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"

#include <math.h>

enum {
    /* Tiles of border between rows: a cache line of levels, so that every chunk starts on one. */
    ROW_GAP = 4,
    /* Fewer than this are not worth a thread. */
    TILES_A_READ = 1 << 16
};

static bool all_within(const double *values, int count, double most)
{
    for (int i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] <= most))
            return false;
    return true;
}

static bool all_equal(const double *a, const double *b, int count)
{
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static wick_status validate_kind(const wick_tile_kind *kind, int index, wick_report *report)
{
    const double reflectance[3] = {kind->reflectance.r, kind->reflectance.g, kind->reflectance.b};
    if (!all_within(kind->opacity, 4, 1))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the opacity of tile kind %d must be from 0 to 1", index);
    if (!all_within(kind->light, 4, WICK_MAX_TILE_LIGHT) ||
        !all_within(reflectance, 3, WICK_MAX_TILE_LIGHT))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the light and reflectance of tile kind %d must be from 0 to %d", index,
                            (int)WICK_MAX_TILE_LIGHT);
    return WICK_OK;
}

static wick_status validate_cell(int column, int row, int kind, int kind_count, wick_report *report)
{
    if (kind >= 0 && kind < kind_count)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_USAGE, NULL,
                        "the tile in column %d, row %d is of kind %d, but the kinds are 0 to %d",
                        column, row, kind, kind_count - 1);
}

static wick_status validate_counts(const wick_tile_map *map, int glow_count, wick_report *report)
{
    if (!map->cells || !map->kinds || map->columns < 1 || map->rows < 1 || map->kind_count < 1)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "a tile map needs at least one cell and one kind");
    if (map->columns > WICK_MAX_SIDE || map->rows > WICK_MAX_SIDE ||
        (int64_t)map->columns * map->rows > WICK_MAX_PIXELS)
        return report_fault(report, WICK_ERROR_LIMIT, NULL,
                            "a map of %dx%d tiles is past the limit of %d a side and %d in all",
                            map->columns, map->rows, WICK_MAX_SIDE, WICK_MAX_PIXELS);
    if (map->kind_count > WICK_MAX_TILE_KINDS)
        return report_fault(report, WICK_ERROR_LIMIT, NULL,
                            "%d kinds of tile are past the limit of %d", map->kind_count,
                            WICK_MAX_TILE_KINDS);
    if (glow_count < 0 || glow_count > WICK_MAX_LIGHTS)
        return report_fault(report, glow_count < 0 ? WICK_ERROR_USAGE : WICK_ERROR_LIMIT, NULL,
                            "the number of glows must be from 0 to %d, not %d", WICK_MAX_LIGHTS,
                            glow_count);
    return WICK_OK;
}

static wick_status validate_map(const wick_tile_map *map, int glow_count, wick_report *report)
{
    wick_status status = validate_counts(map, glow_count, report);
    for (int i = 0; !status && i < map->kind_count; i++)
        status = validate_kind(&map->kinds[i], i, report);
    const uint16_t *cell = map->cells;
    for (int row = 0; !status && row < map->rows; row++)
        for (int column = 0; !status && column < map->columns; column++)
            status = validate_cell(column, row, *cell++, map->kind_count, report);
    return status;
}

/* The tiles of border before the first. */
static ptrdiff_t lead_in(const wick_tile_grid *grid)
{
    return grid->cells.stride + ROW_GAP;
}

static size_t tiles_with_border(const wick_tile_grid *grid)
{
    return (size_t)(lead_in(grid) + (grid->rows + 1) * grid->cells.stride);
}

void tile_levels_clear(const wick_tile_grid *grid, quad_int *levels)
{
    memset(levels - lead_in(grid), 0, tiles_with_border(grid) * sizeof *levels);
}

/* Carves arrays out of one block of memory. Without the block, it only adds up their sizes. */
struct carver {
    uint8_t *block;
    size_t bytes;
};

/* Returns the item after the first `border`. */
static void *carve(struct carver *carver, size_t count, size_t size, ptrdiff_t border)
{
    const size_t start = carver->bytes;
    carver->bytes += (count * size + 63) / 64 * 64;
    return carver->block ? carver->block + start + (size_t)border * size : NULL;
}

static struct tile_worklist carve_worklist(struct carver *carver, const wick_tile_grid *grid)
{
    const size_t rows = (size_t)grid->rows + 2;
    struct tile_worklist worklist = {.stride = divide_up(grid->cells.chunks, WORD_CHUNKS) + 2};
    worklist.chunks =
        carve(carver, rows * (size_t)worklist.stride, sizeof(uint64_t), worklist.stride + 1);
    worklist.rows = carve(carver, rows, sizeof(bool), 1);
    return worklist;
}

/* Returns the bytes that must start as zero: all but those of the bounce. */
static size_t carve_arrays(struct carver *carver, wick_tile_grid *grid)
{
    const size_t tiles = tiles_with_border(grid), kinds = (size_t)grid->kind_count;
    const size_t blocks = (size_t)grid->block_columns * (size_t)grid->block_rows;
    const size_t bands = (size_t)divide_up(grid->rows, BAND_ROWS);
    grid->kinds = carve(carver, kinds, sizeof *grid->kinds, 0);
    grid->cells.optics = carve(carver, kinds + 1, sizeof *grid->cells.optics, 0);
    grid->cells.at = carve(carver, tiles, sizeof *grid->cells.at, lead_in(grid));
    grid->forward = carve_worklist(carver, grid);
    grid->backward = carve_worklist(carver, grid);
    grid->block_kinds = carve(carver, blocks, sizeof *grid->block_kinds, 0);
    grid->stale = carve(carver, blocks, sizeof *grid->stale, 0);
    grid->band_seeded = carve(carver, bands, sizeof *grid->band_seeded, 0);
    grid->band_queue = carve(carver, bands, sizeof *grid->band_queue, 0);
    grid->direct = carve(carver, tiles, sizeof *grid->direct, lead_in(grid));
    const size_t zeroed = carver->bytes;
    grid->bounce = carve(carver, tiles, sizeof *grid->bounce, lead_in(grid));
    return zeroed;
}

static bool allocate_arrays(wick_tile_grid *grid)
{
    struct carver measure = {0};
    const size_t zeroed = carve_arrays(&measure, grid);
    grid->memory = memory_get(grid->context, measure.bytes, 1);
    if (!grid->memory)
        return false;
    carve_arrays(&(struct carver){memset(grid->memory, 0, zeroed)}, grid);
    return true;
}

bool tile_grid_reserve_glows(wick_tile_grid *grid, int count)
{
    if (count <= grid->glow_count)
        return true;
    wick_tile_glow *glows = memory_zeroed(grid->context, (size_t)count, sizeof *glows);
    if (!glows)
        return false;
    for (int i = 0; i < grid->glow_count; i++)
        glows[i] = grid->glows[i];
    memory_free(grid->context, grid->glows);
    grid->glows = glows;
    grid->glow_count = count;
    return true;
}

static uint64_t kind_bit(int kind)
{
    return (uint64_t)1 << kind % 64;
}

static uint32_t bare_cell(const wick_tile_grid *grid, int kind)
{
    return (uint32_t)(kind + 1) << CELL_KIND_SHIFT | (grid->kinds[kind].solid ? CELL_SOLID : 0u);
}

static void store_kind(wick_tile_grid *grid, int index, const wick_tile_kind *kind)
{
    grid->cells.optics[index + 1] = tile_optics_of(kind);
    grid->kinds[index] = *kind;
    grid->changed_kinds |= kind_bit(index);
    grid->edited = true;
}

static void store_cell(wick_tile_grid *grid, int column, int row, int kind)
{
    grid->cells.at[tile_index(grid, column, row)] = bare_cell(grid, kind);
    grid->block_kinds[tile_stale(grid, column, row) - grid->stale] |= kind_bit(kind);
}

/* Sets the flags that depend on which neighbours are solid, in `area` and beside it. */
static void link_cells(wick_tile_grid *grid, wick_rect area)
{
    const uint32_t own = ~0u << CELL_KIND_SHIFT | CELL_SOLID;
    const ptrdiff_t stride = grid->cells.stride;
    area = rect_intersect(rect_grow(area, 1), tile_grid_bounds(grid));
    for (int row = area.y; row < area.y + area.height; row++) {
        uint32_t *cell = &grid->cells.at[tile_index(grid, area.x, row)];
        for (int i = 0; i < area.width; i++, cell++) {
            const uint32_t left = ~cell[-1] & CELL_SOLID, right = ~cell[1] & CELL_SOLID;
            const uint32_t up = ~cell[-stride] & CELL_SOLID;
            const uint32_t down = ~cell[stride] & CELL_SOLID;
            *cell = (*cell & own) | (up | left) * CELL_UP_LEFT | (up | right) * CELL_UP_RIGHT |
                    (down | left) * CELL_DOWN_LEFT | (down | right) * CELL_DOWN_RIGHT |
                    (*cell & (left | right | up | down)) * CELL_EDGE;
        }
    }
}

static void store_map(wick_tile_grid *grid, const wick_tile_map *map)
{
    grid->cells.optics[0] = tile_optics_of(&(wick_tile_kind){.opacity = {1, 1, 1, 1}});
    for (int i = 0; i < map->kind_count; i++)
        store_kind(grid, i, &map->kinds[i]);
    const uint16_t *cell = map->cells;
    for (int row = 0; row < map->rows; row++)
        for (int column = 0; column < map->columns; column++)
            store_cell(grid, column, row, *cell++);
    link_cells(grid, tile_grid_bounds(grid));
}

wick_status wick_tile_grid_create(wick_context *context, const wick_tile_map *map, int glow_count,
                                  wick_tile_grid **grid, wick_report *report)
{
    *grid = NULL;
    const wick_status status = validate_map(map, glow_count, report);
    if (status)
        return status;
    wick_tile_grid *made = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, NULL);
    *made = (wick_tile_grid){
        .context = context,
        .columns = map->columns,
        .rows = map->rows,
        .kind_count = map->kind_count,
        .cells = {.stride = round_up(map->columns, CHUNK_TILES) + ROW_GAP,
                  .chunks = divide_up(map->columns, CHUNK_TILES)},
        .block_columns = divide_up(map->columns, BLOCK_TILES),
        .block_rows = divide_up(map->rows, BLOCK_TILES),
    };
    if (!allocate_arrays(made) || !tile_grid_reserve_glows(made, glow_count)) {
        wick_tile_grid_free(made);
        return report_no_memory(report, NULL);
    }
    store_map(made, map);
    *grid = made;
    return WICK_OK;
}

void wick_tile_grid_free(wick_tile_grid *grid)
{
    if (!grid)
        return;
    memory_free(grid->context, grid->glows);
    memory_free(grid->context, grid->memory);
    memory_free(grid->context, grid);
}

static void mark_edited(wick_tile_grid *grid, int column, int row)
{
    *tile_stale(grid, column, row) = true;
    grid->edited = true;
}

wick_status wick_tile_grid_set_cell(wick_tile_grid *grid, int column, int row, int kind,
                                    wick_report *report)
{
    if (column < 0 || column >= grid->columns || row < 0 || row >= grid->rows)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "column %d, row %d is outside the map of %dx%d tiles", column, row,
                            grid->columns, grid->rows);
    const wick_status status = validate_cell(column, row, kind, grid->kind_count, report);
    if (status || cell_kind(grid->cells.at[tile_index(grid, column, row)]) == kind)
        return status;
    store_cell(grid, column, row, kind);
    link_cells(grid, (wick_rect){column, row, 1, 1});
    mark_edited(grid, column, row);
    return WICK_OK;
}

static bool kinds_equal(const wick_tile_kind *a, const wick_tile_kind *b)
{
    return all_equal(a->opacity, b->opacity, 4) && all_equal(a->light, b->light, 4) &&
           a->reflectance.r == b->reflectance.r && a->reflectance.g == b->reflectance.g &&
           a->reflectance.b == b->reflectance.b && a->solid == b->solid;
}

static void refresh_cells(wick_tile_grid *grid, wick_rect area)
{
    for (int row = area.y; row < area.y + area.height; row++) {
        uint32_t *cells = &grid->cells.at[tile_index(grid, area.x, row)];
        for (int i = 0; i < area.width; i++)
            cells[i] = bare_cell(grid, cell_kind(cells[i]));
    }
    link_cells(grid, area);
}

wick_status wick_tile_grid_set_kind(wick_tile_grid *grid, int index, const wick_tile_kind *kind,
                                    wick_report *report)
{
    if (index < 0 || index >= grid->kind_count)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "there is no tile kind %d: the kinds are 0 to %d", index,
                            grid->kind_count - 1);
    const wick_status status = validate_kind(kind, index, report);
    if (status || kinds_equal(kind, &grid->kinds[index]))
        return status;
    const bool flags_hold = kind->solid == grid->kinds[index].solid;
    store_kind(grid, index, kind);
    for (int block = 0; !flags_hold && block < grid->block_columns * grid->block_rows; block++)
        if (grid->block_kinds[block] & kind_bit(index))
            refresh_cells(grid, tile_block_area(grid, block));
    return WICK_OK;
}

static void mark_glow(wick_tile_grid *grid, const wick_tile_glow *glow)
{
    const wick_rect area = tile_glow_area(grid, glow);
    if (tile_glow_is_lit(glow))
        mark_edited(grid, area.x, area.y);
}

wick_status wick_tile_grid_set_glow(wick_tile_grid *grid, int index, const wick_tile_glow *glow,
                                    wick_report *report)
{
    if (index < 0 || index >= grid->glow_count)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "there is no glow %d: the grid was made with %d", index,
                            grid->glow_count);
    if (!isfinite(glow->x) || !isfinite(glow->y) ||
        !all_within(glow->light, 4, WICK_MAX_TILE_LIGHT))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "glow %d needs a finite position, and light from 0 to %d", index,
                            (int)WICK_MAX_TILE_LIGHT);
    wick_tile_glow *kept = &grid->glows[index];
    if (glow->x == kept->x && glow->y == kept->y && all_equal(glow->light, kept->light, 4))
        return WICK_OK;
    mark_glow(grid, kept);
    mark_glow(grid, glow);
    *kept = *glow;
    return WICK_OK;
}

struct reading {
    const wick_tile_grid *grid;
    wick_rect area;
    float *levels;
    size_t stride;
    int rows_a_part;
};

static void read_part(void *data, int index, int slot)
{
    (void)slot;
    const struct reading *reading = data;
    const wick_tile_grid *grid = reading->grid;
    const wick_rect area = reading->area;
    const struct tile_spread direct = tile_grid_spread(grid, grid->direct);
    const struct tile_spread_kernels *kernels = KERNELS(grid->context, tile_spread);
    const int top = index * reading->rows_a_part;
    for (int y = top; y < min_int(top + reading->rows_a_part, area.height); y++)
        kernels->read(&direct, grid->bounces ? grid->bounce : NULL,
                      tile_index(grid, area.x, area.y + y), area.width,
                      reading->levels + (size_t)y * reading->stride);
}

wick_status wick_tile_grid_read(const wick_tile_grid *grid, wick_rect area, float *levels,
                                size_t stride, wick_report *report)
{
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > grid->columns - area.x || area.height > grid->rows - area.y)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the area %dx%d at (%d, %d) is outside the map of %dx%d tiles",
                            area.width, area.height, area.x, area.y, grid->columns, grid->rows);
    if (rect_empty(area))
        return WICK_OK;
    if (!levels || stride < 4 * (size_t)area.width)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the levels need room for %d floats a row", 4 * area.width);
    struct reading reading = {grid, area, NULL, stride, divide_up(TILES_A_READ, area.width)};
    reading.levels = levels;
    parallel_for(grid->context, divide_up(area.height, reading.rows_a_part), read_part, &reading);
    return WICK_OK;
}
