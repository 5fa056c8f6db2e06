#include "support/tile_maps.h"

#include "base/rect.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* A quarter of the 1/1024 that the manual promises. */
#define TOLERANCE (1.0 / 4096)

static wick_tile_grid *make_grid(wick_context *with, const wick_tile_map *map,
                                 const wick_tile_glow *glows, int glow_count)
{
    wick_tile_grid *grid;
    assert_ok(wick_tile_grid_create(with, map, glow_count, &grid, &report));
    for (int i = 0; i < glow_count; i++)
        assert_ok(wick_tile_grid_set_glow(grid, i, &glows[i], &report));
    return grid;
}

static size_t level_count(const wick_tile_map *map)
{
    return (size_t)4 * map->columns * map->rows;
}

static float *read_levels(const wick_tile_grid *grid, const wick_tile_map *map)
{
    float *levels = test_memory(level_count(map) * sizeof *levels);
    assert_ok(wick_tile_grid_read(grid, (wick_rect){0, 0, map->columns, map->rows}, levels,
                                  (size_t)4 * map->columns, &report));
    return levels;
}

static float *solve_afresh(wick_context *with, const wick_tile_map *map,
                           const wick_tile_glow *glows, int glow_count)
{
    wick_tile_grid *grid = make_grid(with, map, glows, glow_count);
    wick_tile_grid_solve(grid);
    float *levels = read_levels(grid, map);
    wick_tile_grid_free(grid);
    return levels;
}

static float *solve_with_glow(struct test_map map, double x, double y)
{
    return solve_afresh(context, &map.map, &(wick_tile_glow){x, y, {1, 1, 1, 1}}, 1);
}

static float red_at(struct test_map map, const float *levels, int column, int row)
{
    return levels[4 * (cell_at(map, column, row) - map.cells)];
}

static void assert_near(const wick_tile_map *map, const float *found, const double *wanted)
{
    for (size_t i = 0; i < level_count(map); i++)
        if (!(fabs(found[i] - wanted[i]) <= TOLERANCE))
            ck_abort_msg("column %zu, row %zu, channel %zu is %g, not %g", i / 4 % map->columns,
                         i / 4 / map->columns, i % 4, found[i], wanted[i]);
}

static const float *assert_solves_the_equation(const wick_tile_map *map)
{
    const float *levels = solve_afresh(context, map, NULL, 0);
    assert_near(map, levels, reference_tile_levels(map));
    return levels;
}

/* Across the ends of chunks, blocks, bands and words of the agenda. */
static const wick_size sizes[] = {{1, 1},   {1, 300},  {1100, 1}, {2, 2},   {7, 9},    {8, 129},
                                  {33, 64}, {20, 400}, {512, 5},  {513, 6}, {1030, 9}, {70, 140}};

START_TEST(random_maps_solve_the_equation)
{
    random_seed(_i);
    const wick_size size = sizes[_i / 4];
    const struct test_map map = random_map(size.width, size.height, _i % 2 ? 5 : 90, _i % 4 > 1);
    assert_solves_the_equation(&map.map);
}

START_TEST(clear_air_carries_light_unchanged_from_any_corner)
{
    const wick_size size = sizes[_i / 4];
    const struct test_map map = blank_map(size.width, size.height);
    map.kinds[AIR] = kind_of_opacity(0);
    *cell_at(map, _i % 2 * (size.width - 1), _i / 2 % 2 * (size.height - 1)) = LAMP;
    const float *levels = solve_afresh(context, &map.map, NULL, 0);
    size_t full = 0;
    for (size_t i = 0; i < level_count(&map.map); i++)
        full += levels[i] == 1;
    ck_assert_uint_eq(full, level_count(&map.map));
}

START_TEST(the_longest_row_and_column_are_solved)
{
    const struct test_map map = blank_map(_i ? 1 : WICK_MAX_SIDE, _i ? WICK_MAX_SIDE : 1);
    map.kinds[AIR] = kind_of_opacity(0.0002);
    map.cells[WICK_MAX_SIDE - 1] = LAMP;
    assert_solves_the_equation(&map.map);
}

/* A walk that digs on wherever it can, and backs up where it cannot. */
static void dig_maze(struct test_map map)
{
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int columns = map.map.columns, rows = map.map.rows;
    int *trail = test_memory(sizeof *trail * columns * rows);
    for (int i = 1; i < columns * rows; i++)
        map.cells[i] = WALL;
    for (int depth = 0; depth >= 0; depth--) {
        const int x = trail[depth] % columns, y = trail[depth] / columns, turn = random_int(0, 3);
        for (int i = 0; i < 4; i++) {
            const int *step = steps[(turn + i) % 4], to_x = x + 2 * step[0], to_y = y + 2 * step[1];
            if (to_x < 0 || to_x >= columns || to_y < 0 || to_y >= rows ||
                *cell_at(map, to_x, to_y) == AIR)
                continue;
            *cell_at(map, to_x, to_y) = *cell_at(map, x + step[0], y + step[1]) = AIR;
            trail[depth + 1] = to_y * columns + to_x;
            depth += 2;
            break;
        }
    }
}

START_TEST(light_reaches_the_end_of_every_corridor_of_a_maze)
{
    random_seed(_i);
    const struct test_map map = _i ? blank_map(11, 271) : blank_map(51, 51);
    dig_maze(map);
    map.kinds[AIR] = kind_of_opacity(0.001);
    map.cells[0] = LAMP;
    const float *levels = assert_solves_the_equation(&map.map);
    ck_assert(red_at(map, levels, map.map.columns - 1, map.map.rows - 1) > 0.2f);
}

START_TEST(the_spread_is_an_octagon_and_glass_tints_it)
{
    const struct test_map map = blank_map(9, 9);
    map.kinds[WALL] = (wick_tile_kind){.opacity = {0.06, 0.9, 1, 0.5}};
    *cell_at(map, 0, 0) = LAMP;
    for (int row = 0; row < 9; row++)
        *cell_at(map, 6, row) = WALL;
    const float *levels = solve_afresh(context, &map.map, NULL, 0), *behind = &levels[28];
    ck_assert_double_eq_tol(red_at(map, levels, 5, 2), pow(0.94, 3) * pow(1 - 0.06 * sqrt(2), 2),
                            1e-6);
    ck_assert_double_eq_tol(behind[0], pow(0.94, 7), 1e-6);
    ck_assert_double_eq_tol(behind[1], pow(0.94, 6) * 0.1, 1e-6);
    ck_assert_double_eq(behind[2], 0);
    ck_assert_double_eq_tol(behind[3], pow(0.94, 6) * 0.5, 1e-6);
}

START_TEST(a_diagonal_wall_leaves_its_far_side_dark)
{
    const struct test_map map = blank_map(12, 12);
    for (int i = 0; i < 12; i++)
        *cell_at(map, i, i) = WALL;
    *cell_at(map, 6, 5) = LAMP;
    const float *levels = solve_afresh(context, &map.map, NULL, 0);
    for (int row = 0; row < 12; row++)
        for (int column = 0; column < 12; column++)
            ck_assert_int_eq(red_at(map, levels, column, row) > 0, column >= row);
}

static wick_tile_glow random_glow(const wick_tile_map *map)
{
    return (wick_tile_glow){random_real(-3, map->columns + 3),
                            random_real(-3, map->rows + 3),
                            {random_real(0, 3), random_int(0, 1), 0, random_real(0, 1)}};
}

START_TEST(threads_and_instruction_sets_give_the_same_bits)
{
    const struct test_map map = random_map(150, 700, 12, true);
    const wick_tile_glow glows[] = {random_glow(&map.map), random_glow(&map.map)};
    const float *wanted = solve_afresh(test_context(WICK_CPU_BASELINE, 1), &map.map, glows, 2);
    const float *found = solve_afresh(test_context((wick_cpu)_i, 2 + 2 * _i), &map.map, glows, 2);
    ck_assert(!memcmp((const void *)found, wanted, level_count(&map.map) * sizeof *found));
}

/* Hazy enough that an edit reaches only part of the map. */
static wick_tile_kind hazy_kind(bool reflects)
{
    wick_tile_kind kind = random_kind(reflects);
    for (int channel = 0; channel < 4; channel++)
        kind.opacity[channel] = fmax(kind.opacity[channel], 0.3);
    return kind;
}

static void edit_at_random(wick_tile_grid *grid, struct test_map map, wick_tile_glow *glow)
{
    const int kind = random_int(1, map.map.kind_count - 1), choice = random_int(0, 4);
    const int column = random_int(0, map.map.columns - 1), row = random_int(0, map.map.rows - 1);
    if (choice == 0) {
        map.kinds[kind] = hazy_kind(true);
        assert_ok(wick_tile_grid_set_kind(grid, kind, &map.kinds[kind], &report));
    } else if (choice < 3) {
        *glow = random_glow(&map.map);
        assert_ok(wick_tile_grid_set_glow(grid, 0, glow, &report));
    } else {
        *cell_at(map, column, row) = (uint16_t)kind;
        assert_ok(wick_tile_grid_set_cell(grid, column, row, kind, &report));
    }
}

static void assert_same_outside(const wick_tile_map *map, const float *a, const float *b,
                                wick_rect area)
{
    for (size_t i = 0; i < level_count(map); i++) {
        const wick_rect tile = {(int)i / 4 % map->columns, (int)i / 4 / map->columns, 1, 1};
        if (a[i] != b[i] && rect_empty(rect_intersect(tile, area)))
            ck_abort_msg("column %d, row %d is %g and %g", tile.x, tile.y, a[i], b[i]);
    }
}

START_TEST(edits_give_the_same_bits_as_a_fresh_grid)
{
    random_seed(_i);
    const struct test_map map = random_map(_i % 2 ? 560 : 24, _i % 2 ? 24 : 560, 4, false);
    for (int i = 1; i < 4; i++)
        map.kinds[i] = hazy_kind(false);
    map.kinds[AIR] = kind_of_opacity(0.3);
    wick_tile_glow glows[] = {random_glow(&map.map), random_glow(&map.map)};
    wick_tile_grid *grid = make_grid(context, &map.map, glows, 2);
    wick_tile_grid_solve(grid);
    const float *before = read_levels(grid, &map.map);
    for (int round = 0; round < 20; round++) {
        for (int edits = random_int(1, 3); edits > 0; edits--)
            edit_at_random(grid, map, &glows[0]);
        const wick_rect solved = wick_tile_grid_solve(grid);
        const float *after = read_levels(grid, &map.map);
        assert_same_outside(&map.map, after, solve_afresh(context, &map.map, glows, 2),
                            (wick_rect){0});
        assert_same_outside(&map.map, after, before, solved);
        before = after;
    }
    wick_tile_grid_free(grid);
}

START_TEST(a_light_that_goes_out_leaves_nothing_and_far_tiles_are_left_alone)
{
    const struct test_map map = blank_map(2000, 3);
    map.kinds[WALL].reflectance = (wick_color){_i, _i, _i};
    for (int column = 0; column < 2000; column++)
        *cell_at(map, column, 0) = WALL;
    wick_tile_grid *grid = make_grid(context, &map.map, &(wick_tile_glow){1000, 2, {500}}, 1);
    ck_assert_int_eq(wick_tile_grid_solve(grid).width, 2000);
    assert_ok(wick_tile_grid_set_glow(grid, 0, &(wick_tile_glow){0}, &report));
    ck_assert_int_lt(wick_tile_grid_solve(grid).width, 1300);
    assert_near(&map.map, read_levels(grid, &map.map), reference_tile_levels(&map.map));
    assert_ok(wick_tile_grid_set_cell(grid, 5, 0, WALL, &report));
    assert_ok(wick_tile_grid_set_kind(grid, WALL, &map.kinds[WALL], &report));
    assert_ok(wick_tile_grid_set_glow(grid, 0, &(wick_tile_glow){0}, &report));
    ck_assert(rect_empty(wick_tile_grid_solve(grid)));
    wick_tile_grid_free(grid);
}

START_TEST(a_glow_in_the_middle_of_a_tile_is_that_tile_shining)
{
    random_seed(_i);
    const struct test_map map = random_map(9, 9, 8, true);
    const int column = random_int(0, 8), row = random_int(0, 8);
    *cell_at(map, column, row) = 7;
    for (int i = 0; i < 81; i++)
        map.cells[i] = map.cells[i] == 7 && i != row * 9 + column ? AIR : map.cells[i];
    const float *levels = solve_with_glow(map, column + 0.5, row + 0.5);
    for (int channel = 0; channel < 4; channel++)
        map.kinds[7].light[channel] = fmax(map.kinds[7].light[channel], 1);
    assert_near(&map.map, levels, reference_tile_levels(&map.map));
}

START_TEST(a_glow_loses_the_opacity_over_its_distance)
{
    const struct test_map map = blank_map(5, 5);
    ck_assert_double_eq_tol(red_at(map, solve_with_glow(map, 2.8, 2.1), 2, 2), 1 - 0.06 * 0.5,
                            TOLERANCE);
    ck_assert_double_eq_tol(red_at(map, solve_with_glow(map, -9.5, 2.5), 0, 2), pow(0.94, 10),
                            1e-3);
    ck_assert_double_eq(red_at(map, solve_with_glow(map, 1e300, -1e300), 4, 0), 0);
}

/* The most that any level changes in a step of 1/500 of a tile, from off the grid and across. */
static double largest_jump(struct test_map map, double start_y, double slope)
{
    wick_tile_grid *grid = make_grid(context, &map.map, &(wick_tile_glow){0}, 1);
    const float *before = NULL;
    double largest = 0;
    for (int step = 0; step < 500 * (map.map.columns + 2); step++) {
        const wick_tile_glow glow = {step / 500.0 - 1, start_y + slope * step / 500, {1, 1, 1, 1}};
        wick_tile_grid_set_glow(grid, 0, &glow, NULL);
        wick_tile_grid_solve(grid);
        const float *after = read_levels(grid, &map.map);
        for (size_t i = 0; before && i < level_count(&map.map); i++)
            largest = fmax(largest, fabsf(after[i] - before[i]));
        before = after;
    }
    wick_tile_grid_free(grid);
    return largest;
}

START_TEST(a_glow_slides_without_popping)
{
    random_seed(_i);
    ck_assert_double_lt(largest_jump(blank_map(4, 4), random_real(0, 4), random_real(-1, 1)), 5e-4);
    ck_assert_double_lt(largest_jump(random_map(5, 5, 6, false), 0.3 + _i, 0.1), 0.02);
}

START_TEST(a_glow_does_not_seed_through_a_wall)
{
    const bool diagonal = _i;
    const struct test_map map = blank_map(5, 5);
    for (int row = 0; row < 5; row++)
        *cell_at(map, diagonal ? row : 2, row) = WALL;
    for (int step = 0; step < 121; step++) {
        const int across = step % 11, down = step / 11;
        const float *levels = solve_with_glow(map, 3 + across / 10.0, 2 + down / 10.0);
        ck_assert(red_at(map, levels, 3, 2) > 0.95f);
        ck_assert(red_at(map, levels, diagonal ? 2 : 1, 3) == 0 || (diagonal && step == 110));
    }
}

static void assert_refused(const wick_tile_map *map, wick_status status, const char *words)
{
    wick_tile_grid *grid;
    assert_fails(wick_tile_grid_create(context, map, 0, &grid, &report), status, words);
    ck_assert_ptr_null(grid);
}

START_TEST(maps_without_meaning_are_refused)
{
    const struct test_map map = blank_map(4, 3);
    assert_refused(&(wick_tile_map){0}, WICK_ERROR_USAGE, "at least one cell");
    assert_refused(&(wick_tile_map){65535, 65535, map.cells, map.kinds, 1}, WICK_ERROR_LIMIT,
                   "65535x65535");
    *cell_at(map, 3, 1) = 7;
    assert_refused(&map.map, WICK_ERROR_USAGE, "column 3, row 1 is of kind 7");
    map.kinds[2].light[3] = INFINITY;
    assert_refused(&map.map, WICK_ERROR_USAGE, "light and reflectance of tile kind 2");
    map.kinds[1].opacity[0] = NAN;
    assert_refused(&map.map, WICK_ERROR_USAGE, "opacity of tile kind 1");
}

START_TEST(edits_without_meaning_are_refused_and_change_nothing)
{
    const struct test_map map = blank_map(4, 3);
    const wick_tile_kind murk = kind_of_opacity(1.5);
    const wick_status usage = WICK_ERROR_USAGE;
    wick_tile_grid *grid = make_grid(context, &map.map, &(wick_tile_glow){0}, 1);
    float room[8];
    wick_tile_grid_solve(grid);
    assert_fails(wick_tile_grid_set_cell(grid, 4, 0, AIR, &report), usage, "outside the map");
    assert_fails(wick_tile_grid_set_cell(grid, 0, 0, -1, &report), usage, "kinds are 0 to 2");
    assert_fails(wick_tile_grid_set_kind(grid, 3, map.kinds, &report), usage, "no tile kind 3");
    assert_fails(wick_tile_grid_set_kind(grid, 0, &murk, &report), usage, "from 0 to 1");
    assert_fails(wick_tile_grid_set_glow(grid, 1, &(wick_tile_glow){0}, &report), usage, "glow 1");
    assert_fails(wick_tile_grid_set_glow(grid, 0, &(wick_tile_glow){NAN}, &report), usage,
                 "finite");
    assert_fails(wick_tile_grid_read(grid, (wick_rect){3, 0, 2, 1}, room, 8, &report), usage,
                 "outside the map");
    assert_fails(wick_tile_grid_read(grid, (wick_rect){0, 0, 2, 1}, room, 7, &report), usage,
                 "8 floats");
    ck_assert(rect_empty(wick_tile_grid_solve(grid)));
    wick_tile_grid_free(grid);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_maps_solve_the_equation, 0, 4 * COUNT_OF(sizes));
    tcase_add_loop_test(tests, clear_air_carries_light_unchanged_from_any_corner, 0,
                        4 * COUNT_OF(sizes));
    tcase_add_loop_test(tests, the_longest_row_and_column_are_solved, 0, 2);
    tcase_add_loop_test(tests, light_reaches_the_end_of_every_corridor_of_a_maze, 0, 2);
    tcase_add_test(tests, the_spread_is_an_octagon_and_glass_tints_it);
    tcase_add_test(tests, a_diagonal_wall_leaves_its_far_side_dark);
    tcase_add_loop_test(tests, threads_and_instruction_sets_give_the_same_bits, 0, 3);
    tcase_add_loop_test(tests, edits_give_the_same_bits_as_a_fresh_grid, 0, 6);
    tcase_add_loop_test(tests, a_light_that_goes_out_leaves_nothing_and_far_tiles_are_left_alone, 0,
                        2);
    tcase_add_loop_test(tests, a_glow_in_the_middle_of_a_tile_is_that_tile_shining, 0, 20);
    tcase_add_test(tests, a_glow_loses_the_opacity_over_its_distance);
    tcase_add_loop_test(tests, a_glow_slides_without_popping, 0, 5);
    tcase_add_loop_test(tests, a_glow_does_not_seed_through_a_wall, 0, 2);
    tcase_add_test(tests, maps_without_meaning_are_refused);
    tcase_add_test(tests, edits_without_meaning_are_refused_and_change_nothing);
}
