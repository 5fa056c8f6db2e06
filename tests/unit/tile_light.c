#include "support/metered.h"
#include "support/tile_maps.h"

#include "base/rect.h"
#include "kernel/kernel.h"
#include "light/tiles/tile_light.h"

#include <math.h>

struct picture {
    int width, height;
    float *levels; /* four a pixel */
};

static float level_at(struct picture picture, int x, int y, int channel)
{
    return picture.levels[4 * (y * picture.width + x) + channel];
}

static float red_at(struct picture picture, int x, int y)
{
    return level_at(picture, x, y, 0);
}

static wick_tiles tiles_of(struct test_map map, int size)
{
    wick_tiles tiles = wick_tiles_defaults();
    tiles.map = map.map;
    tiles.size = size;
    return tiles;
}

static struct tile_light *make_light(wick_context *with, const wick_tiles *tiles)
{
    struct tile_light *light;
    assert_ok(tile_light_create(with, tiles, 1, &light, &report));
    return light;
}

/* In spans of `span` pixels, with the same `normal` everywhere, or none. */
static struct picture draw(const struct tile_light *light, const wick_tiles *tiles,
                           const wick_vector *normal, int span)
{
    const int width = tiles->map.columns * tiles->size, height = tiles->map.rows * tiles->size;
    const struct picture picture = {width, height, test_memory(sizeof(float) * 4 * width * height)};
    float x_plane[SPAN], y_plane[SPAN], z_plane[SPAN], red[SPAN], green[SPAN], blue[SPAN], uv[SPAN];
    const float *const normals[] = {x_plane, y_plane, z_plane};
    float *const planes[] = {red, green, blue, uv}, *next = picture.levels;
    for (int i = 0; normal && i < SPAN; i++) {
        x_plane[i] = (float)normal->x;
        y_plane[i] = (float)normal->y;
        z_plane[i] = (float)normal->z;
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += span) {
            const int count = min_int(span, width - x);
            tile_light_span(light, x, y, count, normal ? normals : NULL, planes);
            for (int i = 0; i < 4 * count; i++)
                *next++ = planes[i % 4][i / 4];
        }
    return picture;
}

static struct picture draw_afresh(const wick_tiles *tiles, const wick_vector *normal,
                                  const wick_light *glow)
{
    struct tile_light *light = make_light(context, tiles);
    if (glow)
        tile_light_set_glow(light, 0, glow);
    tile_light_update(light);
    const struct picture picture = draw(light, tiles, normal, SPAN);
    tile_light_free(light);
    return picture;
}

/* The bounds of the pixels that differ. */
static wick_rect difference(struct picture a, struct picture b)
{
    wick_rect bounds = {0};
    for (int i = 0; i < 4 * a.width * a.height; i++)
        if (a.levels[i] != b.levels[i])
            bounds = rect_union(bounds, (wick_rect){i / 4 % a.width, i / 4 / a.width, 1, 1});
    return bounds;
}

static bool lies_within(wick_rect inner, wick_rect outer)
{
    return rect_area(rect_intersect(inner, outer)) == rect_area(inner);
}

static wick_light glow_at(double x, double y)
{
    wick_light light = wick_light_defaults();
    light.type = WICK_LIGHT_GLOW;
    light.position = (wick_vector){x, y, 0};
    return light;
}

static const int tile_sizes[] = {1, 2, 3, 7, 16, 50};
static const wick_vector slope = {0.48, -0.6, 0.64};

START_TEST(without_smoothing_each_pixel_has_the_level_of_its_tile)
{
    const struct test_map map = random_map(11, 5, 6, true);
    wick_tiles tiles = tiles_of(map, tile_sizes[_i]);
    tiles.smooth = false;
    const struct picture picture = draw_afresh(&tiles, NULL, NULL);
    const double *wanted = reference_tile_levels(&map.map);
    double worst = 0;
    for (int i = 0; i < 4 * picture.width * picture.height; i++) {
        const int column = i / 4 % picture.width / tiles.size;
        const int row = i / 4 / picture.width / tiles.size;
        worst = fmax(worst, fabs(picture.levels[i] - wanted[4 * (row * 11 + column) + i % 4]));
    }
    ck_assert_double_lt(worst, 1.0 / 4096);
}

START_TEST(even_light_stays_even_up_to_walls_and_edges)
{
    const struct test_map map = blank_map(7, 6);
    map.kinds[AIR].light[0] = 0.75;
    *cell_at(map, 3, 3) = *cell_at(map, 4, 2) = *cell_at(map, 0, 0) = WALL;
    const wick_tiles tiles = tiles_of(map, tile_sizes[_i]);
    const struct picture picture = draw_afresh(&tiles, NULL, NULL);
    int even = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        even += fabs(red_at(picture, i % picture.width, i / picture.width) - 0.75) < 1e-6;
    ck_assert_int_eq(even, (intmax_t)picture.width * picture.height);
}

/* Light falls by at most 0.06 a tile here. A block would show all of that in one pixel, and plain
 * bilinear enlargement would show a crease of up to twice 0.06 / 16. */
START_TEST(smoothing_shows_no_blocks_and_no_creases)
{
    const struct test_map map = blank_map(9, 9);
    *cell_at(map, 4, 4) = LAMP;
    const wick_tiles tiles = tiles_of(map, 16);
    const struct picture picture = draw_afresh(&tiles, NULL, NULL);
    double step = 0, crease = 0;
    for (int y = 0; y < 144; y++)
        for (int x = 1; x < 143; x++) {
            const double rise = red_at(picture, x + 1, y) - red_at(picture, x, y);
            step = fmax(step, fabs(rise));
            crease = fmax(crease, fabs(rise - red_at(picture, x, y) + red_at(picture, x - 1, y)));
            ck_assert_double_eq_tol(red_at(picture, x, y), red_at(picture, y, 143 - x), 1e-5);
        }
    ck_assert_double_lt(step, 0.06 / 16 * 1.05);
    ck_assert_double_lt(crease, 0.06 / 16 / 4);
    ck_assert(red_at(picture, 72, 72) > 0.94f);
}

/* Negative on the dark side of an upright, a level or a diagonal wall, and 0 in it. */
static int side_of_wall(int wall, int column, int row)
{
    return (int[]){column - 3, 4 - row, column - row, column + row - 7}[wall];
}

START_TEST(smoothing_carries_no_light_across_a_wall_one_tile_thick)
{
    const struct test_map map = blank_map(8, 8);
    for (int i = 0; i < 64; i++) {
        const int side = side_of_wall(_i, i % 8, i / 8);
        map.cells[i] = side == 0 ? WALL : side > 0 ? LAMP : AIR;
    }
    const wick_tiles tiles = tiles_of(map, 12);
    const struct picture picture = draw_afresh(&tiles, NULL, NULL);
    for (int i = 0; i < 96 * 96; i++) {
        const int side = side_of_wall(_i, i % 96 / 12, i / 96 / 12);
        const float red = red_at(picture, i % 96, i / 96);
        ck_assert(side < 0 ? red == 0 : side > 0 ? red > 0.9999f : red > 0.1f);
    }
}

START_TEST(occlusion_darkens_edges_and_corners_most)
{
    const struct test_map map = blank_map(8, 8);
    for (int i = 0; i < 64; i++)
        map.cells[i] = i < 8 || i % 8 == 0 || i == 5 * 8 + 5 ? WALL : LAMP;
    wick_tiles tiles = tiles_of(map, 16);
    tiles.smooth = _i;
    const struct picture plain = draw_afresh(&tiles, NULL, NULL);
    tiles.occlusion = 0.5;
    const struct picture shaded = draw_afresh(&tiles, NULL, NULL);
    const double edge = 1 - 0.5 * 0.7 * pow(15.5 / 16, 3);
    ck_assert_double_eq_tol(red_at(shaded, 16, 56), edge, 1e-5);
    ck_assert_double_eq_tol(red_at(shaded, 88, 79), edge, 1e-5);
    ck_assert_double_eq_tol(red_at(shaded, 16, 16), edge * edge, 1e-5);
    /* It runs on round the corners of a pillar. */
    ck_assert_double_eq_tol(red_at(shaded, 79, 79), edge, 0.04);
    ck_assert_double_eq_tol(red_at(shaded, 96, 96), edge, 0.04);
    ck_assert_float_eq(red_at(shaded, 56, 56), red_at(plain, 56, 56));
    ck_assert_float_eq(red_at(shaded, 88, 88), red_at(plain, 88, 88));
}

START_TEST(relief_leaves_a_flat_surface_alone)
{
    wick_tiles tiles = tiles_of(random_map(9, 9, 6, true), 8);
    const struct picture flat = draw_afresh(&tiles, NULL, NULL);
    ck_assert(rect_empty(difference(flat, draw_afresh(&tiles, &(wick_vector){0, 0, 1}, NULL))));
    ck_assert(!rect_empty(difference(flat, draw_afresh(&tiles, &slope, NULL))));
    tiles.relief = 0;
    ck_assert(rect_empty(difference(flat, draw_afresh(&tiles, &slope, NULL))));
}

START_TEST(a_slope_is_bright_where_it_faces_the_light)
{
    const int dx = (int[]){1, -1, 0, 0}[_i], dy = (int[]){0, 0, 1, -1}[_i];
    const struct test_map map = blank_map(9, 9);
    *cell_at(map, 4, 4) = LAMP;
    const wick_tiles tiles = tiles_of(map, 8);
    const struct picture flat = draw_afresh(&tiles, NULL, NULL);
    const struct picture sloped =
        draw_afresh(&tiles, &(wick_vector){0.6 * dx, 0.6 * dy, 0.8}, NULL);
    const int x = 36 - 20 * dx, y = 36 - 20 * dy;
    ck_assert(red_at(sloped, x, y) > 1.2f * red_at(flat, x, y));
    ck_assert(red_at(sloped, 72 - x, 72 - y) < 0.4f * red_at(flat, 72 - x, 72 - y));
}

START_TEST(a_glow_is_placed_in_pixels_and_other_lights_clear_it)
{
    const struct test_map map = blank_map(5, 5);
    wick_tiles tiles = tiles_of(map, 10);
    tiles.smooth = false;
    wick_light glow = glow_at(34.5, 14.5);
    glow.color = (wick_color){1, 0.5, -1};
    glow.uv = 0.25;
    glow.intensity = 2;
    struct tile_light *light = make_light(context, &tiles);
    tile_light_set_glow(light, 0, &glow);
    tile_light_update(light);
    const struct picture lit = draw(light, &tiles, NULL, SPAN);
    for (int channel = 0; channel < 4; channel++)
        ck_assert_float_eq(level_at(lit, 30, 10, channel), ((float[]){2, 1, 0, 0.5f})[channel]);
    glow.type = WICK_LIGHT_POINT;
    tile_light_set_glow(light, 0, &glow);
    tile_light_update(light);
    ck_assert_float_eq(red_at(draw(light, &tiles, NULL, SPAN), 30, 10), 0);
    tile_light_free(light);
}

START_TEST(extreme_numbers_give_finite_levels)
{
    const double far = (double[]){3, -1e300, INFINITY, NAN}[_i];
    const struct test_map map = blank_map(3, 1);
    map.kinds[AIR] = (wick_tile_kind){.opacity = {0, 1, 1e-300, 0.5}, .reflectance = {1e6, 1e-300}};
    wick_light glow = glow_at(far, far);
    glow.intensity = 1e300;
    const wick_tiles tiles = tiles_of(map, 4);
    const struct picture picture = draw_afresh(&tiles, &slope, &glow);
    for (int i = 0; i < 4 * 12 * 4; i++)
        ck_assert(picture.levels[i] >= 0 && picture.levels[i] < 2e12f);
    ck_assert(red_at(picture, 11, 3) > 1e11f);
}

START_TEST(instruction_sets_threads_and_spans_give_the_same_bits)
{
    wick_tiles tiles =
        tiles_of(random_map(300 / tile_sizes[_i], 300 / tile_sizes[_i], 9, true), tile_sizes[_i]);
    tiles.occlusion = 0.6;
    const struct picture wanted = draw_afresh(&tiles, &slope, NULL);
    for (int cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++) {
        struct tile_light *light = make_light(test_context((wick_cpu)cpu, 1 + cpu), &tiles);
        tile_light_update(light);
        ck_assert(rect_empty(difference(wanted, draw(light, &tiles, &slope, MAX_LANES << cpu))));
        tile_light_free(light);
    }
}

START_TEST(an_update_bounds_what_changed_and_matches_a_fresh_start)
{
    random_seed(_i);
    const struct test_map map = random_map(150, 8, 4, false);
    for (int i = 0; i < 4 * 4; i++)
        map.kinds[i / 4].opacity[i % 4] = random_real(0.6, 1);
    wick_tiles tiles = tiles_of(map, 3);
    tiles.smooth = _i % 2;
    tiles.occlusion = 0.5;
    struct tile_light *light = make_light(context, &tiles);
    struct picture before = draw(light, &tiles, &slope, SPAN);
    wick_light glow = wick_light_defaults();
    for (int round = 0; round < 25; round++) {
        const int column = random_int(0, 149), row = random_int(0, 7), kind = random_int(0, 3);
        if (round % 5 == 1) {
            glow = glow_at(random_real(-9, 460), random_real(-9, 30));
            tile_light_set_glow(light, 0, &glow);
        } else if (round % 5 == 2) {
            map.kinds[kind].solid = !map.kinds[kind].solid;
            assert_ok(tile_light_set_kind(light, kind, &map.kinds[kind], &report));
        } else {
            *cell_at(map, column, row) = (uint16_t)kind;
            assert_ok(tile_light_set_cell(light, column, row, kind, &report));
        }
        const wick_rect changed = tile_light_update(light);
        const struct picture after = draw(light, &tiles, &slope, SPAN);
        ck_assert(lies_within(difference(before, after), changed));
        ck_assert(rect_empty(difference(after, draw_afresh(&tiles, &slope, &glow))));
        before = after;
    }
    tile_light_free(light);
}

START_TEST(a_flicker_in_a_closed_room_changes_only_that_room)
{
    const struct test_map map = blank_map(60, 60);
    for (int i = 0; i < 25; i++)
        *cell_at(map, 20 + i % 5, 30 + i / 5) = i == 12 ? LAMP : WALL;
    const wick_tiles tiles = tiles_of(map, 16);
    struct tile_light *light = make_light(context, &tiles);
    ck_assert_int_eq(tile_light_update(light).width, 960);
    ck_assert(rect_empty(tile_light_update(light)));
    map.kinds[LAMP].light[0] = 0.5;
    assert_ok(tile_light_set_kind(light, LAMP, &map.kinds[LAMP], &report));
    const wick_rect changed = tile_light_update(light);
    ck_assert(!rect_empty(changed));
    ck_assert(lies_within(changed, (wick_rect){19 * 16, 29 * 16, 7 * 16, 7 * 16}));
    tile_light_free(light);
}

START_TEST(settings_without_meaning_are_refused)
{
    wick_tiles tiles = tiles_of(blank_map(2, 2), 0);
    struct tile_light *light;
    assert_fails(tile_light_create(context, &tiles, 0, &light, &report), WICK_ERROR_USAGE, "size");
    tiles.size = 1;
    tiles.relief = NAN;
    assert_fails(tile_light_create(context, &tiles, 0, &light, &report), WICK_ERROR_USAGE,
                 "relief");
}

static wick_status create_and_maybe_use(wick_context *metered, void *use)
{
    const wick_tiles tiles = tiles_of(blank_map(40, 300), 2);
    const wick_light glow = glow_at(5, 5);
    struct tile_light *light;
    const wick_status status = tile_light_create(metered, &tiles, 1, &light, &report);
    if (!status && use) {
        tile_light_set_glow(light, 0, &glow);
        assert_ok(tile_light_set_kind(light, AIR, &(wick_tile_kind){.reflectance = {1}}, &report));
        tile_light_update(light);
        ck_assert_double_eq_tol(red_at(draw(light, &tiles, NULL, SPAN), 79, 599), 2, 1e-5);
    }
    tile_light_free(light);
    return status;
}

START_TEST(creation_survives_any_lack_of_memory_and_nothing_later_allocates)
{
    fail_each_allocation(2, create_and_maybe_use, NULL);
    ck_assert_uint_eq(peak_memory(2, create_and_maybe_use, &(bool){true}),
                      peak_memory(2, create_and_maybe_use, NULL));
}

void add_tests(TCase *tests)
{
    const int sizes = sizeof tile_sizes / sizeof *tile_sizes;
    tcase_add_loop_test(tests, without_smoothing_each_pixel_has_the_level_of_its_tile, 0, sizes);
    tcase_add_loop_test(tests, even_light_stays_even_up_to_walls_and_edges, 0, sizes);
    tcase_add_test(tests, smoothing_shows_no_blocks_and_no_creases);
    tcase_add_loop_test(tests, smoothing_carries_no_light_across_a_wall_one_tile_thick, 0, 4);
    tcase_add_loop_test(tests, occlusion_darkens_edges_and_corners_most, 0, 2);
    tcase_add_test(tests, relief_leaves_a_flat_surface_alone);
    tcase_add_loop_test(tests, a_slope_is_bright_where_it_faces_the_light, 0, 4);
    tcase_add_test(tests, a_glow_is_placed_in_pixels_and_other_lights_clear_it);
    tcase_add_loop_test(tests, extreme_numbers_give_finite_levels, 0, 4);
    tcase_add_loop_test(tests, instruction_sets_threads_and_spans_give_the_same_bits, 0, sizes);
    tcase_add_loop_test(tests, an_update_bounds_what_changed_and_matches_a_fresh_start, 0, 4);
    tcase_add_test(tests, a_flicker_in_a_closed_room_changes_only_that_room);
    tcase_add_test(tests, settings_without_meaning_are_refused);
    tcase_add_test(tests, creation_survives_any_lack_of_memory_and_nothing_later_allocates);
}
