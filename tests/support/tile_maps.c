#include "support/tile_maps.h"

#include <math.h>

static const int sides[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

wick_tile_kind kind_of_opacity(double opacity)
{
    return (wick_tile_kind){.opacity = {opacity, opacity, opacity, opacity}};
}

static struct test_map map_of_kinds(int columns, int rows, int kind_count)
{
    uint16_t *cells = test_memory((size_t)columns * rows * sizeof *cells);
    wick_tile_kind *kinds = test_memory(kind_count * sizeof *kinds);
    for (int i = 0; i < kind_count; i++)
        kinds[i] = wick_tile_kind_defaults();
    return (struct test_map){{columns, rows, cells, kinds, kind_count}, cells, kinds};
}

struct test_map blank_map(int columns, int rows)
{
    const struct test_map map = map_of_kinds(columns, rows, BLANK_KINDS);
    map.kinds[WALL] = kind_of_opacity(1);
    map.kinds[WALL].solid = true;
    for (int channel = 0; channel < 4; channel++)
        map.kinds[LAMP].light[channel] = 1;
    return map;
}

wick_tile_kind random_kind(bool reflects)
{
    wick_tile_kind kind = {.solid = random_int(0, 1)};
    const bool shines = random_int(0, 3) == 0;
    for (int channel = 0; channel < 4; channel++) {
        kind.opacity[channel] = fmin(fmax(random_real(-0.2, 1.2), 0), 1);
        kind.light[channel] = shines ? random_real(0, 2) : 0;
    }
    if (reflects && random_int(0, 1))
        kind.reflectance = (wick_color){random_real(0, 1), random_real(0, 1), random_real(0, 1)};
    return kind;
}

struct test_map random_map(int columns, int rows, int kind_count, bool reflects)
{
    const struct test_map map = map_of_kinds(columns, rows, kind_count);
    for (int i = 1; i < kind_count; i++)
        map.kinds[i] = random_kind(reflects);
    map.kinds[1].light[random_int(0, 3)] = 1;
    for (int i = 0; i < columns * rows; i++) {
        const int kind = random_int(0, 1) ? random_int(1, kind_count - 1) : AIR;
        const double *light = map.kinds[kind].light;
        const bool shines = light[0] + light[1] + light[2] + light[3] > 0;
        map.cells[i] = shines && random_int(0, 30) ? AIR : (uint16_t)kind;
    }
    *cell_at(map, random_int(0, columns - 1), random_int(0, rows - 1)) = 1;
    return map;
}

static bool on_map(const wick_tile_map *map, int x, int y)
{
    return x >= 0 && x < map->columns && y >= 0 && y < map->rows;
}

static const wick_tile_kind *kind_at(const wick_tile_map *map, int x, int y)
{
    return &map->kinds[map->cells[y * map->columns + x]];
}

static double *levels_at(const wick_tile_map *map, double *levels, int x, int y)
{
    return levels + 4 * ((ptrdiff_t)y * map->columns + x);
}

static bool raise_to(double *level, double least)
{
    const bool rises = least > *level;
    if (rises)
        *level = least;
    return rises;
}

static bool apply_equation(const wick_tile_map *map, double *levels, int x, int y)
{
    bool changed = false;
    for (int i = 0; i < 9; i++) {
        const int from_x = x + i % 3 - 1, from_y = y + i / 3 - 1;
        const bool diagonal = from_x != x && from_y != y;
        if (!on_map(map, from_x, from_y) ||
            (diagonal && kind_at(map, from_x, y)->solid && kind_at(map, x, from_y)->solid))
            continue;
        for (int channel = 0; channel < 4; channel++) {
            const double kept = 1 - (diagonal ? sqrt(2) : 1) * kind_at(map, x, y)->opacity[channel];
            changed |= raise_to(&levels_at(map, levels, x, y)[channel],
                                levels_at(map, levels, from_x, from_y)[channel] * kept);
        }
    }
    return changed;
}

/* The order turns about each time only so that the tests end sooner. */
static void repeat_until_settled(const wick_tile_map *map, double *levels)
{
    const int count = map->columns * map->rows;
    for (bool changed = true, back = false; changed; back = !back) {
        changed = false;
        for (int i = 0; i < count; i++) {
            const int at = back ? count - 1 - i : i;
            changed |= apply_equation(map, levels, at % map->columns, at / map->columns);
        }
    }
}

static void reflect_into(const wick_tile_map *map, double *direct, double *bounce, int x, int y)
{
    for (int i = 0; i < 4 && !kind_at(map, x, y)->solid; i++) {
        if (!on_map(map, x + sides[i][0], y + sides[i][1]))
            continue;
        const wick_color color = kind_at(map, x + sides[i][0], y + sides[i][1])->reflectance;
        const double reflectance[3] = {color.r, color.g, color.b};
        for (int channel = 0; channel < 3; channel++)
            raise_to(&levels_at(map, bounce, x, y)[channel],
                     levels_at(map, direct, x, y)[channel] * reflectance[channel]);
    }
}

static void light_edge(const wick_tile_map *map, double *levels, int x, int y)
{
    for (int i = 0; i < 4 && kind_at(map, x, y)->solid; i++) {
        const int open_x = x + sides[i][0], open_y = y + sides[i][1];
        if (!on_map(map, open_x, open_y) || kind_at(map, open_x, open_y)->solid)
            continue;
        for (int channel = 0; channel < 4; channel++)
            raise_to(&levels_at(map, levels, x, y)[channel],
                     levels_at(map, levels, open_x, open_y)[channel]);
    }
}

double *reference_tile_levels(const wick_tile_map *map)
{
    const int count = map->columns * map->rows;
    double *levels = test_memory(sizeof *levels * 4 * count);
    double *bounce = test_memory(sizeof *bounce * 4 * count);
    for (int i = 0; i < 4 * count; i++)
        levels[i] = map->kinds[map->cells[i / 4]].light[i % 4];
    repeat_until_settled(map, levels);
    for (int i = 0; i < count; i++)
        reflect_into(map, levels, bounce, i % map->columns, i / map->columns);
    repeat_until_settled(map, bounce);
    for (int i = 0; i < 4 * count; i++)
        levels[i] += bounce[i];
    for (int i = 0; i < count; i++)
        light_edge(map, levels, i % map->columns, i / map->columns);
    return levels;
}
