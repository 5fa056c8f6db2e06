/* Solving a grid after edits. Sweeps can only brighten, so every block that light could carry to
 * from an edit goes back to its sources first, and the light around it flows in again. */
#include "base/pool.h"
#include "light/tiles/grid.h"

#include <math.h>

enum {
    /* An edit also alters the diagonals, glow seeds, bounce and lit edges this near to it. */
    EDIT_MARGIN = 4
};

static int steps_until_dark(int64_t level, int32_t least_loss)
{
    if (level <= 0)
        return 0;
    return level >= (int64_t)least_loss * WICK_MAX_SIDE ? WICK_MAX_SIDE : (int)(level / least_loss);
}

/* The brightest light, and the least of each loss. */
static struct tile_optics best_optics(const wick_tile_grid *grid)
{
    struct tile_optics best = grid->cells.optics[0];
    for (int i = 1; i <= grid->kind_count; i++) {
        const struct tile_optics *optics = &grid->cells.optics[i];
        best.light = quad_max_int(best.light, optics->light);
        best.side = -quad_max_int(-best.side, -optics->side);
        best.reflection = -quad_max_int(-best.reflection, -optics->reflection);
    }
    for (int channel = 0; channel < 4; channel++) {
        double brightest = 0;
        for (int i = 0; i < grid->glow_count; i++)
            brightest = fmax(brightest, grid->glows[i].light[channel]);
        best.light[channel] = max_int(best.light[channel], tile_level_of(brightest));
    }
    return best;
}

/* The bounce has no reach when nothing reflects. */
static struct tile_reach measure_reach(const wick_tile_grid *grid)
{
    const struct tile_optics best = best_optics(grid);
    struct tile_reach reach = {0};
    for (int channel = 0; channel < 4; channel++) {
        const int64_t light = best.light[channel];
        const int32_t loss = best.side[channel], reflection = best.reflection[channel];
        reach.direct = max_int(reach.direct, steps_until_dark(light, loss) + EDIT_MARGIN);
        if (reflection < INT32_MAX)
            reach.bounce =
                max_int(reach.bounce, steps_until_dark(light - reflection, loss) + EDIT_MARGIN);
    }
    return reach;
}

/* Sets the `reach` flags that follow each one that is set. */
static void smear(bool *flags, int count, ptrdiff_t step, int reach)
{
    int left = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        left = flags[i * step] ? reach + 1 : max_int(left - 1, 0);
        flags[i * step] = left > 0;
    }
}

static void grow_stale(wick_tile_grid *grid, int tiles)
{
    const int reach = divide_up(tiles, BLOCK_TILES), rows = grid->block_rows;
    const int columns = grid->block_columns;
    for (ptrdiff_t row = 0; row < rows; row++) {
        smear(&grid->stale[row * columns], columns, 1, reach);
        smear(&grid->stale[row * columns + columns - 1], columns, -1, reach);
    }
    for (int column = 0; column < columns; column++) {
        smear(&grid->stale[column], rows, columns, reach);
        smear(&grid->stale[(rows - 1) * columns + column], rows, -columns, reach);
    }
}

/* The state of one solve, of either the direct light or the bounce. */
struct solving {
    wick_tile_grid *grid;
    const struct tile_spread_kernels *kernels;
    struct tile_spread spread;
    const quad_int *reflected; /* the direct levels, for the bounce */
};

static void schedule_block(struct tile_worklist worklist, wick_rect area)
{
    const int chunk = area.x / CHUNK_TILES;
    const uint64_t bits = ((uint64_t)1 << BLOCK_TILES / CHUNK_TILES) - 1;
    for (int y = area.y; y < area.y + area.height; y++) {
        worklist.chunks[y * worklist.stride + chunk / WORD_CHUNKS] |= bits << chunk % WORD_CHUNKS;
        worklist.rows[y] = true;
    }
}

static void seed_area(const struct solving *solving, wick_rect area)
{
    for (int y = area.y; y < area.y + area.height; y++)
        solving->kernels->seed(&solving->spread, solving->reflected,
                               tile_index(solving->grid, area.x, y), area.width);
}

/* Stale blocks side by side go together, so that memory is written in order. */
static void seed_block_row(const struct solving *solving, int block_row)
{
    wick_tile_grid *grid = solving->grid;
    const int end = (block_row + 1) * grid->block_columns;
    for (int block = end - grid->block_columns; block < end; block++) {
        wick_rect run = {0};
        for (; block < end && grid->stale[block]; block++) {
            const wick_rect area = tile_block_area(grid, block);
            schedule_block(grid->forward, area);
            schedule_block(grid->backward, area);
            run = rect_union(run, area);
            grid->band_seeded[area.y / BAND_ROWS] = true;
        }
        seed_area(solving, run);
    }
}

static int band_bottom(const wick_tile_grid *grid, int band)
{
    return min_int((band + 1) * BAND_ROWS, grid->rows);
}

static void seed_band(void *data, int band, int slot)
{
    (void)slot;
    const struct solving *solving = data;
    for (int y = band * BAND_ROWS; y < band_bottom(solving->grid, band); y += BLOCK_TILES)
        seed_block_row(solving, y / BLOCK_TILES);
}

static void seed_stale_glows(wick_tile_grid *grid)
{
    for (int i = 0; i < grid->glow_count; i++) {
        if (!tile_glow_is_lit(&grid->glows[i]))
            continue;
        const wick_rect area = tile_glow_area(grid, &grid->glows[i]);
        bool stale = false;
        for (int y = area.y; y < area.y + area.height; y++)
            for (int x = area.x; x < area.x + area.width; x++)
                stale |= *tile_stale(grid, x, y);
        if (stale)
            tile_glow_seed(grid, &grid->glows[i]);
    }
}

static void converge_band(void *data, int index, int slot)
{
    (void)slot;
    const struct solving *solving = data;
    const int band = solving->grid->band_queue[index];
    solving->kernels->converge(&solving->spread, band * BAND_ROWS,
                               band_bottom(solving->grid, band));
}

/* Queues every second band, from `first`, that has work. No two of them touch. */
static int queue_bands(wick_tile_grid *grid, int first)
{
    int count = 0;
    for (int band = first; band * BAND_ROWS < grid->rows; band += 2) {
        const int top = band * BAND_ROWS, last = band_bottom(grid, band) - 1;
        if (grid->band_seeded[band] || grid->forward.rows[top] || grid->backward.rows[last])
            grid->band_queue[count++] = band;
        grid->band_seeded[band] = false;
    }
    return count;
}

static void spread_in_stale_blocks(wick_tile_grid *grid, quad_int *levels,
                                   const quad_int *reflected)
{
    struct solving solving = {grid, KERNELS(grid->context, tile_spread),
                              tile_grid_spread(grid, levels), reflected};
    parallel_for(grid->context, divide_up(grid->rows, BAND_ROWS), seed_band, &solving);
    if (!reflected)
        seed_stale_glows(grid);
    for (int first = 0, idle_turns = 0; idle_turns < 2; first = !first) {
        const int count = queue_bands(grid, first);
        parallel_for(grid->context, count, converge_band, &solving);
        idle_turns = count ? 0 : idle_turns + 1;
    }
}

static wick_rect clear_stale(wick_tile_grid *grid)
{
    wick_rect bounds = {0};
    for (int block = 0; block < grid->block_columns * grid->block_rows; block++) {
        if (grid->stale[block])
            bounds = rect_union(bounds, tile_block_area(grid, block));
        grid->stale[block] = false;
    }
    return bounds;
}

wick_rect wick_tile_grid_solve(wick_tile_grid *grid)
{
    if (!grid->edited)
        return (wick_rect){0};
    const struct tile_reach old = grid->reach, now = measure_reach(grid);
    const bool bounce_is_new = now.bounce > 0 && !grid->bounces;
    for (int block = 0; block < grid->block_columns * grid->block_rows; block++)
        grid->stale[block] |= bounce_is_new || (grid->block_kinds[block] & grid->changed_kinds);
    grow_stale(grid, max_int(old.direct, now.direct));
    spread_in_stale_blocks(grid, grid->direct, NULL);
    grow_stale(grid, max_int(old.bounce, now.bounce));
    if (bounce_is_new)
        tile_levels_clear(grid, grid->bounce);
    grid->bounces = now.bounce > 0;
    if (grid->bounces)
        spread_in_stale_blocks(grid, grid->bounce, grid->direct);
    grid->reach = now;
    grid->changed_kinds = 0;
    grid->edited = false;
    return clear_stale(grid);
}
