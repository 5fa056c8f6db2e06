/* Bare tile levels against the usual approximation: three passes, each sweeping rows, columns and
 * both diagonals, forth and back. Prints a Markdown table.
 *
 * Both sides start from a map that is in memory, with their tables made and their pages touched,
 * and end with the levels of every tile, lit edges included, in an array of floats. Errors are
 * against the equation, repeated until nothing changes. */
#include "bench/common/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    AIR,
    SKY,
    ROCK,
    WALL,
    TORCH,
    GLASS,
    KINDS
};

struct world {
    int columns, rows;
    uint16_t *cells;
    wick_tile_kind kinds[KINDS];
};

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count, size);
    bench_require(block, "getting memory");
    return block;
}

static size_t tile_count(const struct world *world)
{
    return (size_t)world->columns * world->rows;
}

static uint16_t *cell_at(const struct world *world, int x, int y)
{
    return &world->cells[(size_t)y * world->columns + x];
}

static struct world world_of_air(int columns, int rows, double opacity)
{
    const wick_tile_kind air = {.opacity = {opacity, opacity, opacity, opacity}};
    struct world world = {columns, rows, allocate((size_t)columns * rows, sizeof(uint16_t))};
    world.kinds[AIR] = world.kinds[SKY] = world.kinds[TORCH] = air;
    memcpy(world.kinds[SKY].light, (double[]){1, 0.97, 0.9, 0.6}, sizeof air.light);
    memcpy(world.kinds[TORCH].light, (double[]){1, 0.64, 0.2, 0.1}, sizeof air.light);
    world.kinds[ROCK] = (wick_tile_kind){.opacity = {0.4, 0.4, 0.4, 0.4}, .solid = true};
    world.kinds[WALL] = (wick_tile_kind){.opacity = {1, 1, 1, 1}, .solid = true};
    world.kinds[GLASS] = (wick_tile_kind){.opacity = {0.06, 0.9, 0.9, 0.5}};
    return world;
}

/* 0..1. */
static double hash(uint32_t x, uint32_t y)
{
    uint32_t bits = x * 0x9e3779b1u ^ y * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return (bits ^ bits >> 15) / 4294967296.0;
}

static double noise(int x, int y, int grain)
{
    const int left = x / grain + grain, top = y / grain;
    const double across = (double)(x % grain) / grain, down = (double)(y % grain) / grain;
    return (hash(left, top) * (1 - across) + hash(left + 1, top) * across) * (1 - down) +
           (hash(left, top + 1) * (1 - across) + hash(left + 1, top + 1) * across) * down;
}

/* Sky over hills, then rock with winding tunnels, a torch in every 250 open tiles, and glass. */
static uint16_t cave_tile(int x, int y, int rows)
{
    if (y < rows * 0.1 + 20 * noise(x, 0, 30))
        return SKY;
    if (fabs(0.7 * noise(x, y, 16) + 0.3 * noise(x, y, 5) - 0.5) > 0.1)
        return ROCK;
    return hash(y, x) < 0.004 ? TORCH : hash(y, x) < 0.02 ? GLASS : AIR;
}

static struct world cave_world(int columns, int rows)
{
    const struct world world = world_of_air(columns, rows, 0.06);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            *cell_at(&world, x, y) = cave_tile(x, y, rows);
    return world;
}

static struct world open_world(int side)
{
    const struct world world = world_of_air(side, side, 0.001);
    *cell_at(&world, side / 2, side / 2) = TORCH;
    return world;
}

/* One corridor, a tile wide, that winds out from a torch in the middle. */
static struct world spiral_world(int side)
{
    const struct world world = world_of_air(side, side, 0.001);
    for (size_t i = 0; i < tile_count(&world); i++)
        world.cells[i] = WALL;
    int x = side / 2, y = side / 2;
    for (int leg = 0, step = 0; x >= 0 && y >= 0 && x < side && y < side;) {
        *cell_at(&world, x, y) = leg + step == 0 ? TORCH : AIR;
        *(leg % 2 ? &y : &x) += leg % 4 < 2 ? 1 : -1;
        if (++step == leg / 2 * 2 + 2) {
            step = 0;
            leg++;
        }
    }
    return world;
}

/* The peer keeps a tile's channels together, where the compiler makes one vector of them, and walks
 * memory in order in every sweep. */
struct level {
    _Alignas(16) float channel[4];
};

struct peer {
    const struct world *world;
    struct level *levels;
    struct level light[KINDS];
    struct level side[KINDS];
    struct level diagonal[KINDS][2]; /* open, and closed by two solid tiles */
    uint8_t *solid;
};

static struct peer peer_create(const struct world *world)
{
    struct peer peer = {world, allocate(tile_count(world), sizeof(struct level)),
                        .solid = allocate(tile_count(world), 1)};
    for (int i = 0; i < KINDS * 4; i++) {
        const wick_tile_kind *kind = &world->kinds[i / 4];
        /* Not quite 0, which spares it slow subnormal numbers. */
        peer.light[i / 4].channel[i % 4] = (float)fmax(kind->light[i % 4], 1e-20);
        peer.side[i / 4].channel[i % 4] = (float)(1 - kind->opacity[i % 4]);
        peer.diagonal[i / 4][0].channel[i % 4] = (float)fmax(1 - sqrt(2) * kind->opacity[i % 4], 0);
    }
    for (size_t i = 0; i < tile_count(world); i++)
        peer.solid[i] = world->kinds[world->cells[i]].solid;
    return peer;
}

static inline struct level enter(struct level own, struct level from, struct level kept)
{
    for (int channel = 0; channel < 4; channel++) {
        const float arriving = from.channel[channel] * kept.channel[channel];
        own.channel[channel] = arriving > own.channel[channel] ? arriving : own.channel[channel];
    }
    return own;
}

static void sweep_rows(const struct peer *peer)
{
    const int columns = peer->world->columns;
    for (int y = 0; y < peer->world->rows; y++) {
        const uint16_t *cells = cell_at(peer->world, 0, y);
        struct level *row = peer->levels + (size_t)y * columns, last = row[0];
        for (int x = 1; x < columns; x++)
            row[x] = last = enter(row[x], last, peer->side[cells[x]]);
        for (int x = columns - 2; x >= 0; x--)
            row[x] = last = enter(row[x], last, peer->side[cells[x]]);
    }
}

/* Carries light `dx` across and `dy`, which is 1 or -1, down. */
static void sweep_between_rows(const struct peer *peer, int dx, int dy)
{
    const int columns = peer->world->columns, rows = peer->world->rows;
    const ptrdiff_t back = (ptrdiff_t)dy * columns;
    for (int i = 1; i < rows; i++) {
        const size_t start = (size_t)(dy > 0 ? i : rows - 1 - i) * columns;
        const uint16_t *cells = peer->world->cells + start;
        const uint8_t *solid = peer->solid + start;
        struct level *row = peer->levels + start;
        if (dx == 0)
            for (int x = 0; x < columns; x++)
                row[x] = enter(row[x], row[x - back], peer->side[cells[x]]);
        else
            for (int x = dx > 0; x < columns - (dx < 0); x++)
                row[x] = enter(row[x], row[x - back - dx],
                               peer->diagonal[cells[x]][solid[x - dx] & solid[x - back]]);
    }
}

static void peer_pass(const struct peer *peer)
{
    sweep_rows(peer);
    for (int dx = -1; dx <= 1; dx++) {
        sweep_between_rows(peer, dx, 1);
        sweep_between_rows(peer, -dx, -1);
    }
}

static void peer_kindle(const struct peer *peer)
{
    for (size_t i = 0; i < tile_count(peer->world); i++)
        peer->levels[i] = peer->light[peer->world->cells[i]];
}

static void peer_light_edges(const struct peer *peer)
{
    const int columns = peer->world->columns, rows = peer->world->rows;
    const struct level all = {{1, 1, 1, 1}};
    const uint8_t *solid = peer->solid;
    struct level *level = peer->levels;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++, solid++, level++) {
            if (!*solid)
                continue;
            if (x > 0 && !solid[-1])
                *level = enter(*level, level[-1], all);
            if (x < columns - 1 && !solid[1])
                *level = enter(*level, level[1], all);
            if (y > 0 && !solid[-columns])
                *level = enter(*level, level[-columns], all);
            if (y < rows - 1 && !solid[columns])
                *level = enter(*level, level[columns], all);
        }
}

static void run_peer(void *peer, int round)
{
    (void)round;
    peer_kindle(peer);
    for (int pass = 0; pass < 3; pass++)
        peer_pass(peer);
    peer_light_edges(peer);
}

static float *exact_levels(const struct peer *peer)
{
    const size_t bytes = tile_count(peer->world) * sizeof(struct level);
    void *before = allocate(bytes, 1);
    peer_kindle(peer);
    do {
        memcpy(before, peer->levels, bytes);
        peer_pass(peer);
    } while (memcmp(before, peer->levels, bytes) != 0);
    peer_light_edges(peer);
    return memcpy(before, peer->levels, bytes);
}

static double worst_error(const struct world *world, const float *found, const float *exact)
{
    float worst = 0;
    for (size_t i = 0; i < 4 * tile_count(world); i++)
        if (fabsf(found[i] - exact[i]) > worst)
            worst = fabsf(found[i] - exact[i]);
    return worst;
}

struct ours {
    const struct world *world;
    wick_tile_grid *grid;
    float *levels;
};

/* Changing every kind and changing it back makes the solve start from nothing. */
static void run_ours(void *data, int round)
{
    (void)round;
    const struct ours *ours = data;
    const struct world *world = ours->world;
    for (int i = 0; i < KINDS; i++) {
        wick_tile_kind other = world->kinds[i];
        other.light[0] += 1;
        wick_tile_grid_set_kind(ours->grid, i, &other, NULL);
        wick_tile_grid_set_kind(ours->grid, i, &world->kinds[i], NULL);
    }
    const wick_rect solved = wick_tile_grid_solve(ours->grid);
    bench_require(solved.width == world->columns && solved.height == world->rows, "solving it all");
    bench_require(
        !wick_tile_grid_read(ours->grid, solved, ours->levels, (size_t)4 * solved.width, NULL),
        "reading the levels");
}

/* Prints a row, frees the world, and returns wick's time. */
static double compare(wick_context *context, const char *name, struct world world, int rounds)
{
    const wick_tile_map map = {world.columns, world.rows, world.cells, world.kinds, KINDS};
    struct peer peer = peer_create(&world);
    float *exact = exact_levels(&peer), *levels = allocate(tile_count(&world), 4 * sizeof(float));
    wick_tile_grid *grid;
    bench_require(!wick_tile_grid_create(context, &map, 0, &grid, NULL), "making a grid");
    struct contender both[] = {{run_ours, &(struct ours){&world, grid, levels}}, {run_peer, &peer}};
    bench_race(both, 2, rounds);
    const double ours = both[0].seconds, theirs = both[1].seconds;
    printf("| %s, %dx%d | %.3f ms | %.3f ms | %.1fx | %.5f | %.5f |\n", name, world.columns,
           world.rows, ours * 1e3, theirs * 1e3, theirs / ours, worst_error(&world, levels, exact),
           worst_error(&world, (const float *)peer.levels, exact));
    fflush(stdout);
    wick_tile_grid_free(grid);
    free(levels);
    free(exact);
    free(peer.levels);
    free(peer.solid);
    free(world.cells);
    return ours;
}

int main(void)
{
    wick_context *context = bench_context();
    puts("| Tile levels | wick | Three passes | Ratio | wick's worst error | Theirs |");
    puts("|---|--:|--:|--:|--:|--:|");
    compare(context, "Cave", cave_world(100, 100), 300);
    const double open = compare(context, "Open, opacity 0.001", open_world(100), 300);
    const double spiral = compare(context, "Spiral, opacity 0.001", spiral_world(100), 300);
    compare(context, "Cave", cave_world(8400, 2400), 4);
    printf("\nThe spiral takes %.1fx the time of the open map.\n", spiral / open);
    wick_context_free(context);
    return 0;
}
