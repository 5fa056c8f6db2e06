#include "light/tiles/tile_light.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/report.h"
#include "kernel/light/tile_pixels.h"
#include "light/tiles/grid.h"

enum {
    /* Fewer than this are not worth a thread. */
    TILES_A_PART = 1 << 13
};

struct tile_light {
    wick_context *context;
    wick_tile_grid *grid;
    struct tile_picture picture;
    /* The picture's arrays, from the start of their borders. */
    quad *levels;
    struct tile_neighbours *neighbours;
    struct tile_sample *samples;
};

static wick_status validate_settings(const wick_tiles *tiles, wick_report *report)
{
    if (tiles->size < 1 || tiles->size > WICK_MAX_SIDE)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the size of a tile must be from 1 to %d pixels, not %d", WICK_MAX_SIDE,
                            tiles->size);
    if (!(tiles->occlusion >= 0 && tiles->occlusion <= 1 && tiles->relief >= 0 &&
          tiles->relief <= 1))
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the occlusion and relief of tiles must be from 0 to 1");
    return WICK_OK;
}

static bool allocate_picture(struct tile_light *light, const wick_tiles *tiles)
{
    const ptrdiff_t stride = tiles->map.columns + 2, border = stride + 1;
    const size_t count = (size_t)stride * (size_t)(tiles->map.rows + 2);
    light->levels = memory_zeroed(light->context, count, sizeof *light->levels);
    light->neighbours = memory_zeroed(light->context, count, sizeof *light->neighbours);
    light->samples = memory_zeroed(light->context, count, sizeof *light->samples);
    if (!light->levels || !light->neighbours || !light->samples)
        return false;
    light->picture = (struct tile_picture){
        .levels = light->levels + border,
        .neighbours = light->neighbours + border,
        .samples = light->samples + border,
        .stride = stride,
        .columns = tiles->map.columns,
        .rows = tiles->map.rows,
        .size = tiles->size,
        .smooth = tiles->smooth,
        .occlusion = (float)tiles->occlusion,
        .relief = (float)tiles->relief,
    };
    return true;
}

wick_status tile_light_create(wick_context *context, const wick_tiles *tiles, int light_count,
                              struct tile_light **made, wick_report *report)
{
    *made = NULL;
    wick_status status = validate_settings(tiles, report);
    if (status)
        return status;
    struct tile_light *light = memory_zeroed(context, 1, sizeof *light);
    if (!light)
        return report_no_memory(report, NULL);
    light->context = context;
    status = wick_tile_grid_create(context, &tiles->map, light_count, &light->grid, report);
    if (!status && !allocate_picture(light, tiles))
        status = report_no_memory(report, NULL);
    if (status)
        tile_light_free(light);
    else
        *made = light;
    return status;
}

void tile_light_free(struct tile_light *tiles)
{
    if (!tiles)
        return;
    wick_tile_grid_free(tiles->grid);
    memory_free(tiles->context, tiles->levels);
    memory_free(tiles->context, tiles->neighbours);
    memory_free(tiles->context, tiles->samples);
    memory_free(tiles->context, tiles);
}

wick_status tile_light_set_kind(struct tile_light *tiles, int index, const wick_tile_kind *kind,
                                wick_report *report)
{
    return wick_tile_grid_set_kind(tiles->grid, index, kind, report);
}

wick_status tile_light_set_cell(struct tile_light *tiles, int column, int row, int kind,
                                wick_report *report)
{
    return wick_tile_grid_set_cell(tiles->grid, column, row, kind, report);
}

bool tile_light_reserve_glows(struct tile_light *tiles, int light_count)
{
    return tile_grid_reserve_glows(tiles->grid, light_count);
}

/* A pixel's own position is its middle. */
static double pixels_to_tiles(double position, int size)
{
    return clamp_double((position + 0.5) / size, -1e15, 1e15);
}

void tile_light_set_glow(struct tile_light *tiles, int index, const wick_light *light)
{
    wick_tile_glow glow = {0};
    if (light->type == WICK_LIGHT_GLOW) {
        const double channels[4] = {light->color.r, light->color.g, light->color.b, light->uv};
        glow.x = pixels_to_tiles(light->position.x, tiles->picture.size);
        glow.y = pixels_to_tiles(light->position.y, tiles->picture.size);
        for (int i = 0; i < 4; i++)
            glow.light[i] = clamp_double(channels[i] * light->intensity, 0, WICK_MAX_TILE_LIGHT);
    }
    wick_tile_grid_set_glow(tiles->grid, index, &glow, NULL);
}

static unsigned solid_neighbours(const wick_tile_grid *grid, int column, int row)
{
    unsigned solid = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        solid |= (unsigned)tile_is_solid(grid, column + i % 3 - 1, row + i / 3 - 1) << i;
    return solid;
}

static unsigned neighbours_off_grid(const wick_tile_grid *grid, int column, int row)
{
    const unsigned left = NEAR_UP_LEFT | NEAR_LEFT | NEAR_DOWN_LEFT;
    const unsigned top = NEAR_UP_LEFT | NEAR_UP | NEAR_UP_RIGHT;
    return (column == 0 ? left : 0) | (column == grid->columns - 1 ? left << 2 : 0) |
           (row == 0 ? top : 0) | (row == grid->rows - 1 ? top << 6 : 0);
}

static unsigned closed_diagonals(uint32_t cell)
{
    return (cell & CELL_UP_LEFT ? 0u : NEAR_UP_LEFT) | (cell & CELL_UP_RIGHT ? 0u : NEAR_UP_RIGHT) |
           (cell & CELL_DOWN_LEFT ? 0u : NEAR_DOWN_LEFT) |
           (cell & CELL_DOWN_RIGHT ? 0u : NEAR_DOWN_RIGHT);
}

static struct tile_neighbours find_neighbours(const wick_tile_grid *grid, int column, int row)
{
    const uint32_t cell = grid->cells.at[tile_index(grid, column, row)];
    const unsigned on_grid = ~neighbours_off_grid(grid, column, row);
    if (cell & CELL_SOLID)
        return (struct tile_neighbours){(uint16_t)on_grid, 0};
    const unsigned solid = solid_neighbours(grid, column, row);
    return (struct tile_neighbours){(uint16_t)(on_grid & ~solid & ~closed_diagonals(cell)),
                                    (uint16_t)solid};
}

/* Returns the bounds of the tiles whose neighbours changed. */
static wick_rect update_neighbours(struct tile_light *tiles, wick_rect area)
{
    wick_rect changed = {0};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            struct tile_neighbours *kept =
                &tiles->picture.neighbours[y * tiles->picture.stride + x];
            const struct tile_neighbours now = find_neighbours(tiles->grid, x, y);
            if (now.linked != kept->linked || now.occluding != kept->occluding)
                changed = rect_union(changed, (wick_rect){x, y, 1, 1});
            *kept = now;
        }
    return changed;
}

struct sampling {
    struct tile_light *tiles;
    wick_rect area;
    int rows_a_part;
    wick_rect changed[WICK_MAX_THREADS]; /* in tiles, by slot */
};

static void sample_part(void *data, int index, int slot)
{
    struct sampling *sampling = data;
    struct tile_light *tiles = sampling->tiles;
    const wick_rect area = sampling->area;
    const int rows = sampling->rows_a_part;
    const wick_rect part =
        rect_intersect(area, (wick_rect){area.x, area.y + index * rows, area.width, rows});
    const wick_rect rebuilt = update_neighbours(tiles, part);
    const wick_rect relit = KERNELS(tiles->context, tile_pixels)->sample(&tiles->picture, part);
    sampling->changed[slot] = rect_union(
        sampling->changed[slot], rect_union(rebuilt, rect_grow(relit, tiles->picture.smooth)));
}

/* Returns the tiles whose pixels change. */
static wick_rect update_samples(struct tile_light *tiles, wick_rect area)
{
    struct sampling sampling = {tiles, area, TILES_A_PART / max_int(area.width, 1) + 1};
    const int parts = divide_up(area.height, sampling.rows_a_part);
    parallel_for(tiles->context, parts, sample_part, &sampling);
    wick_rect changed = {0};
    for (int slot = 0; slot < parallel_slots(tiles->context, parts); slot++)
        changed = rect_union(changed, sampling.changed[slot]);
    return changed;
}

/* No image is wider than the limit, however far the grid runs on. */
static int tiles_to_pixels(int tiles, int size)
{
    const int64_t pixels = (int64_t)tiles * size;
    return pixels < WICK_MAX_SIDE ? (int)pixels : WICK_MAX_SIDE;
}

wick_rect tile_light_update(struct tile_light *tiles)
{
    const struct tile_picture *picture = &tiles->picture;
    const wick_rect solved = wick_tile_grid_solve(tiles->grid);
    const wick_rect bounds = tile_grid_bounds(tiles->grid);
    if (rect_empty(solved))
        return solved;
    wick_tile_grid_read(tiles->grid, solved,
                        (float *)&picture->levels[solved.y * picture->stride + solved.x],
                        4 * (size_t)picture->stride, NULL);
    const wick_rect changed =
        rect_intersect(update_samples(tiles, rect_intersect(rect_grow(solved, 1), bounds)), bounds);
    return rect_between(tiles_to_pixels(changed.x, picture->size),
                        tiles_to_pixels(changed.y, picture->size),
                        tiles_to_pixels(changed.x + changed.width, picture->size),
                        tiles_to_pixels(changed.y + changed.height, picture->size));
}

void tile_light_span(const struct tile_light *tiles, int x, int y, int count,
                     const float *const *normal, float *const levels[4])
{
    KERNELS(tiles->context, tile_pixels)->span(&tiles->picture, x, y, count, normal, levels);
}
