/* Walls, which stop light at any height. */
#include "support/support.h"

#include "base/view.h"
#include "support/setups.h"
#include "support/terrain.h"

#include <math.h>

enum {
    WIDTH = 160,
    HEIGHT = 120
};

static wick_light shadowed_light(wick_light_type type, double z, double size)
{
    wick_light light = wick_light_defaults();
    light.type = type;
    light.position = (wick_vector){30, 60, z};
    light.direction = (wick_vector){1, 0, -z};
    light.shadows = true;
    light.size = size;
    return light;
}

static wick_setup walled(wick_rect wall, wick_format format, const wick_light *light)
{
    const int white = format_max(format);
    wick_setup setup = wick_setup_defaults();
    setup.walls.mask = test_view(WIDTH, HEIGHT, format);
    fill_view(wick_view_crop(setup.walls.mask, wall), white, white, white, white);
    setup.lights = light;
    setup.light_count = 1;
    setup.pass = WICK_PASS_SHADOW;
    return setup;
}

START_TEST(a_thin_wall_stops_a_light_at_any_height)
{
    const double z = (const double[]){0, 5, 1e6}[_i % 3];
    const wick_light light = shadowed_light(_i / 3 % 3, z, _i < 9 || z > 5 ? 0 : 6);
    const wick_setup setup = walled((wick_rect){80, 0, 1, HEIGHT}, _i % WICK_RGB_FLOAT, &light);
    const wick_view found = render_fresh(context, &setup, WICK_GRAY8);
    for (int x = 0; x < WIDTH; x++)
        ck_assert_int_eq(view_row(found, 60)[x], x < 80 ? 255 : 0);
}

START_TEST(a_wide_light_does_not_pass_through_the_wall_beside_a_doorway)
{
    wick_light light = shadowed_light(WICK_LIGHT_POINT, 20, 8);
    light.position = (wick_vector){77, 50, 20};
    const wick_setup setup = walled((wick_rect){80, 0, 1, 60}, WICK_GRAY8, &light);
    const wick_view found = render_fresh(context, &setup, WICK_GRAY8);
    ck_assert_int_eq(view_row(found, 50)[90], 0);
    ck_assert_int_gt(view_row(found, 50)[60], 128);
}

START_TEST(light_fades_into_a_wall_and_does_not_come_out_behind)
{
    const int thickness = _i % 2 ? 3 : 30, depth = 8;
    const wick_light light = shadowed_light(WICK_LIGHT_POINT, 20, _i < 2 ? 0 : 5);
    wick_setup setup = walled((wick_rect){80, 0, thickness, HEIGHT}, WICK_GRAY8, &light);
    setup.walls.depth = depth;
    const wick_view found = render_fresh(context, &setup, WICK_GRAY8);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 70; x < WIDTH; x++) {
            const double faded = fmin(fmax(1 - (x - 79.0) / (depth + 1), 0), 1);
            ck_assert_double_eq_tol(view_row(found, y)[x], x < 80 + thickness ? 255 * faded : 0, 1);
        }
}

START_TEST(walls_cast_the_shadows_of_a_height_map_taller_than_the_light)
{
    const wick_light light = shadowed_light(WICK_LIGHT_POINT, 5, _i * 6);
    wick_setup walls = walled((wick_rect){0}, WICK_GRAY8, &light), heights = walls;
    const wick_view mask = walls.walls.mask;
    draw_pillars(mask, 3);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            view_row(mask, y)[x] = view_row(mask, y)[x] ? 255 : 0;
    heights.walls.mask = (wick_view){0};
    heights.maps[WICK_MAP_HEIGHT] = mask;
    const wick_view found = render_fresh(context, &walls, WICK_GRAY8);
    const wick_view wanted = render_fresh(context, &heights, WICK_GRAY8);
    int hidden = 0, differing = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const int error = view_row(found, y)[x] - view_row(wanted, y)[x];
            hidden += view_row(wanted, y)[x] == 0;
            differing += !view_row(mask, y)[x] && (error > 16 || error < -16);
        }
    ck_assert_int_gt(hidden, 500);
    ck_assert_int_le(differing, 10);
}

START_TEST(walls_and_a_height_map_both_cast_shadows)
{
    const wick_light light = shadowed_light(WICK_LIGHT_POINT, 20, 0);
    wick_setup setup = walled((wick_rect){120, 0, 1, HEIGHT}, WICK_GRAY8, &light);
    setup.maps[WICK_MAP_HEIGHT] = test_view(WIDTH, HEIGHT, WICK_GRAY8);
    fill_view(wick_view_crop(setup.maps[WICK_MAP_HEIGHT], (wick_rect){50, 0, 1, HEIGHT}), 255, 255,
              255, 255);
    const wick_view found = render_fresh(context, &setup, WICK_GRAY8);
    /* The ridge is half as high as the light, and 20 pixels from it. */
    for (int x = 0; x < WIDTH; x++)
        ck_assert_int_eq(view_row(found, 60)[x], (x > 50 && x < 70) || x >= 120 ? 0 : 255);
}

START_TEST(a_light_from_straight_above_passes_no_wall)
{
    wick_light light = shadowed_light(WICK_LIGHT_DIRECTIONAL, 0, 0);
    light.direction = (wick_vector){0, 0, -1};
    const wick_setup setup = walled((wick_rect){80, 0, 1, HEIGHT}, WICK_GRAY8, &light);
    const wick_view found = render_fresh(context, &setup, WICK_GRAY8);
    for (int x = 0; x < WIDTH; x++)
        ck_assert_int_eq(view_row(found, 60)[x], x == 80 ? 0 : 255);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_thin_wall_stops_a_light_at_any_height, 0, 18);
    tcase_add_loop_test(tests, light_fades_into_a_wall_and_does_not_come_out_behind, 0, 4);
    tcase_add_loop_test(tests, walls_cast_the_shadows_of_a_height_map_taller_than_the_light, 0, 2);
    tcase_add_test(tests, a_wide_light_does_not_pass_through_the_wall_beside_a_doorway);
    tcase_add_test(tests, walls_and_a_height_map_both_cast_shadows);
    tcase_add_test(tests, a_light_from_straight_above_passes_no_wall);
}
