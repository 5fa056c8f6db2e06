/* A glow seeds the four tiles whose middles surround it. Each seed is a blend of what the glow
 * gives the tile straight and what would spread there from the other three. The straight part fades
 * out before the tile leaves the four, so nothing jumps as the glow moves. */
#include "base/maths.h"
#include "light/tiles/grid.h"

#include <math.h>

/* One of the four. Bit 0 of its number is its column, and bit 1 its row. */
struct corner {
    const double *opacity;
    double near, far; /* the lesser and greater distance along an axis */
    bool walled;      /* from the opposite corner, by two solid tiles */
};

bool tile_glow_is_lit(const wick_tile_glow *glow)
{
    return glow->light[0] + glow->light[1] + glow->light[2] + glow->light[3] > 0;
}

/* With the middles of tiles at whole numbers, and clamped between the first and the last. */
static double on_grid(double position, int tiles)
{
    return clamp_double(position - 0.5, 0, tiles - 1);
}

wick_rect tile_glow_area(const wick_tile_grid *grid, const wick_tile_glow *glow)
{
    const wick_rect four = {(int)on_grid(glow->x, grid->columns), (int)on_grid(glow->y, grid->rows),
                            2, 2};
    return rect_intersect(four, tile_grid_bounds(grid));
}

static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

/* 1 - opacity * distance, but steeper as a tile nears opaque: a wall must get nothing from a glow
 * at its face, half a tile from its middle, or it would pass that on to its far side. */
static double transmittance_within(double opacity, double distance)
{
    return clamp_double(1 - opacity * distance * (1 + opacity * opacity), 0, 1);
}

/* The tiles at the grid's edge are taken to go on outward. */
static double transmittance_from_outside(double opacity, double distance)
{
    if (distance <= 0.5)
        return transmittance_within(opacity, distance);
    return transmittance_within(opacity, 0.5) * maths_power(1 - opacity, distance - 0.5);
}

/* How much of a corner's seed comes straight from the glow: all, when the glow is in that tile. */
static double straight_weight(const struct corner *corner)
{
    if (corner->far <= 0.5)
        return 1;
    const double weight = 2 * (1 - corner->far);
    if (!corner->walled)
        return weight;
    return corner->near >= 0.5 ? 0 : weight * (0.5 - corner->near) / (corner->far - corner->near);
}

static double spread_to(const struct corner *corners, int to, int channel, const double seeds[4])
{
    const double opacity = corners[to].opacity[channel];
    const double by_side = fmax(seeds[to ^ 1], seeds[to ^ 2]) * (1 - opacity);
    if (corners[to].walled)
        return by_side;
    return fmax(by_side, seeds[to ^ 3] * tile_diagonal_transmittance(opacity));
}

/* The fraction of the glow that each corner gets. */
static void find_seeds(const struct corner *corners, int channel, double outside, double seeds[4])
{
    double weights[4], straight[4];
    for (int i = 0; i < 4; i++) {
        const double opacity = corners[i].opacity[channel];
        weights[i] = straight_weight(&corners[i]);
        straight[i] = weights[i] * transmittance_from_outside(opacity, outside) *
                      transmittance_within(opacity, length_of(corners[i].near, corners[i].far));
    }
    for (int to = 0; to < 4; to++) {
        /* A corner's own light must not come back to it by way of one that is about to leave. */
        double others[4] = {straight[0], straight[1], straight[2], straight[3]}, relayed[4];
        others[to] = 0;
        for (int i = 0; i < 4; i++)
            relayed[i] = others[i] + (1 - weights[i]) * spread_to(corners, i, channel, others);
        seeds[to] = straight[to] + (1 - weights[to]) * spread_to(corners, to, channel, relayed);
    }
}

static struct corner find_corner(const wick_tile_grid *grid, double x, double y, int number)
{
    const int left = (int)x, top = (int)y, across = number % 2, down = number / 2;
    const double dx = fabs(x - (left + across)), dy = fabs(y - (top + down));
    /* A corner past the grid's end has no weight, so any tile may stand in for it. */
    const uint32_t cell = grid->cells.at[tile_index(grid, min_int(left + across, grid->columns - 1),
                                                    min_int(top + down, grid->rows - 1))];
    return (struct corner){grid->kinds[cell_kind(cell)].opacity, fmin(dx, dy), fmax(dx, dy),
                           tile_is_solid(grid, left + !across, top + down) &&
                               tile_is_solid(grid, left + across, top + !down)};
}

void tile_glow_seed(wick_tile_grid *grid, const wick_tile_glow *glow)
{
    const double x = on_grid(glow->x, grid->columns), y = on_grid(glow->y, grid->rows);
    const double outside = fmin(length_of(glow->x - 0.5 - x, glow->y - 0.5 - y), 1e15);
    const wick_rect area = tile_glow_area(grid, glow);
    struct corner corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = find_corner(grid, x, y, i);
    for (int channel = 0; channel < 4; channel++) {
        double seeds[4];
        find_seeds(corners, channel, outside, seeds);
        for (int i = 0; i < 4; i++) {
            if (i % 2 >= area.width || i / 2 >= area.height)
                continue;
            quad_int *level = &grid->direct[tile_index(grid, area.x + i % 2, area.y + i / 2)];
            (*level)[channel] =
                max_int((*level)[channel], tile_level_of(seeds[i] * glow->light[channel]));
        }
    }
}
