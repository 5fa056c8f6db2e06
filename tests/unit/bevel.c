#include "support/relief.h"

#include "kernel/maps/distance_transform.h"
#include "maps/normal/distance.h"

#include <math.h>
#include <stdlib.h>

static int gap(int a, int b, int size, bool wraps)
{
    return wraps ? min_int(abs(a - b), size - abs(a - b)) : abs(a - b);
}

static double nearest_outside(const struct height_map *map, int x, int y)
{
    const int width = map->rows.width, height = map->height;
    double nearest = fminf(map->wrap_x ? DISTANCE_FAR : (float)min_int(x + 1, width - x),
                           map->wrap_y ? DISTANCE_FAR : (float)min_int(y + 1, height - y));
    for (int at = 0; at < width * height; at++)
        if (view_at(map->rows, at % width, at / width)[1] < 128)
            nearest = fmin(nearest, hypot(gap(x, at % width, width, map->wrap_x),
                                          gap(y, at / width, height, map->wrap_y)));
    return nearest;
}

START_TEST(distances_are_exact)
{
    for (int n = 0; n < 80; n++) {
        const int width = random_int(1, 45), height = random_int(1, 40);
        const struct height_map map = {context, test_view(width, height, WICK_GRAY_ALPHA8),
                                       .height = height, .wrap_x = n & 1, .wrap_y = n & 2};
        fill_view(map.rows, 0, 0, 0, 128);
        for (int holes = n / 4 * (n / 4) / 4; holes > 0; holes--)
            set_sample(map.rows, random_int(0, width - 1), random_int(0, height - 1), 3, 127);
        struct arena arena = {context};
        struct distance_field field;
        ck_assert(distance_field_init(&field, &map, &arena));
        const float farthest = distance_field_update(&field, &map);
        double worst = 0, largest = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                const double expected = nearest_outside(&map, x, y);
                worst = fmax(worst, fabs(plane_row(&field.plane, y)[x] - expected));
                largest = fmax(largest, expected);
            }
        ck_assert_double_lt(worst, 1e-5);
        ck_assert_double_eq_tol(farthest, largest, 1e-5);
        plane_free(context, &field.plane);
        arena_free(&arena);
    }
}

/* Rows of many blocks, up to the longest, whose squares are the largest there can be. */
START_TEST(distances_are_exact_along_long_rows)
{
    const int width = (int[]){700, 4099, WICK_MAX_SIDE}[_i / 4], height = 3;
    const int hole_count = _i % 4 < 2 ? 1 : 9;
    const struct height_map map = {context, test_view(width, height, WICK_GRAY_ALPHA8),
                                   .height = height, .wrap_x = _i % 2, .wrap_y = true};
    int holes[9];
    fill_view(map.rows, 0, 0, 0, 255);
    for (int i = 0; i < hole_count; i++) {
        holes[i] = i ? random_int(0, width - 1) : 2;
        set_sample(map.rows, holes[i], i % height, 3, 0);
    }
    struct arena arena = {context};
    struct distance_field field;
    ck_assert(distance_field_init(&field, &map, &arena));
    distance_field_update(&field, &map);
    int wrong = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double least = map.wrap_x ? INFINITY : pow(min_int(x + 1, width - x), 2);
            for (int i = 0; i < hole_count; i++)
                least = fmin(least, pow(gap(x, holes[i], width, map.wrap_x), 2) +
                                        pow(gap(y, i % height, height, true), 2));
            wrong += plane_row(&field.plane, y)[x] != sqrtf((float)least);
        }
    ck_assert_int_eq(wrong, 0);
    plane_free(context, &field.plane);
    arena_free(&arena);
}

/* Antialiased, in the middle of a picture with three pixels to spare. */
static wick_view disc(int radius)
{
    const int side = 2 * radius + 7;
    const wick_view view = test_view(side, side, WICK_RGBA8);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const double inside = radius + 0.5 - hypot(x - radius - 3, y - radius - 3);
            set_pixel(view, x, y, 90, 90, 90, (int)(255 * fmin(fmax(inside, 0), 1)));
        }
    return view;
}

START_TEST(a_disc_becomes_a_ball_with_no_flat_halo)
{
    const int radius = (int[]){8, 30, 150}[_i];
    const wick_view map = normals_of(disc(radius), (wick_relief){.bevel = WICK_AUTO});
    double worst = 0;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++) {
            const wick_vector v = normal_at(map, x, y);
            const double right = x - radius - 3, up = radius + 3 - y;
            if (sample_at(map, x, y, 3))
                worst = fmax(worst, hypot(v.x - right / radius, v.y - up / radius));
        }
    ck_assert_double_lt(worst, radius < 10 ? 0.35 : 0.2);
}

START_TEST(a_bevel_is_as_high_as_it_is_wide_and_flat_beyond)
{
    const int width = (int[]){6, 20, 90}[_i % 3];
    const wick_relief relief = {
        .bevel = width, .bevel_shape = (wick_bevel_shape)(_i / 3), .wrap = WICK_WRAP_Y};
    const wick_view map = normals_of(test_view(300, 3, WICK_GRAY8), relief);
    double height = 0;
    for (int x = 0; x < 150; x++)
        height -= normal_at(map, x, 1).x / normal_at(map, x, 1).z;
    /* Whole pixels miss the upright foot of a quarter circle, the more so in a narrow one. */
    ck_assert_double_eq_tol(
        height / width, 1, relief.bevel_shape == WICK_BEVEL_ROUND ? 0.1 + 0.5 / sqrt(width) : 0.02);
    ck_assert_double_eq_tol(normal_at(map, width / 2, 1).x,
                            _i < 3 ? -0.5 + 0.5 / width : -M_SQRT1_2, 0.02);
    ck_assert_int_eq(sample_at(map, width + 8, 1, 0), 32768);
    ck_assert_int_eq(sample_at(map, 0, 0, 1), 32768);
}

START_TEST(the_stairs_of_a_sloping_edge_leave_no_streaks)
{
    const double slope = (double[]){0.04, 0.15, 0.4, 0.9}[_i];
    const wick_view wedge = test_view(400, 520, WICK_RGBA8);
    for (int x = 0; x < 400; x++)
        for (int y = (int)(x * slope); y < 520; y++)
            set_sample(wedge, x, y, 3, 255);
    const wick_view map = normals_of(wedge, (wick_relief){.bevel = 30});
    double worst = 0;
    for (int x = 100; x < 300; x++)
        for (int distance = 2; distance < 25; distance++) {
            const wick_vector v = normal_at(map, x, (int)(x * slope) + distance);
            worst = fmax(worst, fabs(atan2(v.x, v.y) - atan(slope)));
        }
    /* Raw distances turn by up to 45 degrees at each stair. */
    ck_assert_double_lt(worst * 180 / M_PI, 4.5);
}

START_TEST(a_bar_has_no_crease_where_its_edges_meet)
{
    const wick_view map =
        normals_of(test_view(200, 60, WICK_GRAY8), (wick_relief){.bevel = _i ? 500 : WICK_AUTO});
    double worst = 0;
    for (int y = 10; y < 50; y++)
        for (int x = 10; x < 190; x++) {
            const wick_vector a = normal_at(map, x, y - 1), b = normal_at(map, x, y + 1);
            const wick_vector v = normal_at(map, x, y);
            worst = fmax(worst, hypot(a.x + b.x - 2 * v.x, a.y + b.y - 2 * v.y));
        }
    ck_assert_double_lt(worst, 0.02);
}

START_TEST(a_bevel_adds_to_the_slopes_of_the_picture)
{
    const wick_view ramp = test_view(100, 100, WICK_GRAY8);
    for (int x = 0; x < 100; x++)
        fill_view(wick_view_crop(ramp, (wick_rect){x, 0, 1, 100}), x, x, x, 255);
    const wick_relief relief = {.strength = 51, .bevel = 16, .bevel_shape = WICK_BEVEL_LINEAR};
    const wick_view map = normals_of(ramp, relief);
    for (int i = 0; i < 3; i++) {
        const wick_vector v = normal_at(map, (int[]){6, 50, 93}[i], 50);
        ck_assert_double_eq_tol(-v.x / v.z, 0.2 + 1 - i, 0.01);
    }
}

START_TEST(a_texture_with_no_silhouette_has_no_bevel)
{
    const wick_view texture = random_view(40, 30, WICK_RGB8);
    wick_relief relief = {.strength = 2, .wrap = WICK_WRAP_XY};
    const wick_view plain = normals_of(texture, relief);
    relief.bevel = _i ? 65535 : WICK_AUTO;
    assert_same_pixels(normals_of(texture, relief), plain);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, distances_are_exact);
    tcase_add_loop_test(tests, distances_are_exact_along_long_rows, 0, 12);
    tcase_add_loop_test(tests, a_disc_becomes_a_ball_with_no_flat_halo, 0, 3);
    tcase_add_loop_test(tests, a_bevel_is_as_high_as_it_is_wide_and_flat_beyond, 0, 6);
    tcase_add_loop_test(tests, the_stairs_of_a_sloping_edge_leave_no_streaks, 0, 4);
    tcase_add_loop_test(tests, a_bar_has_no_crease_where_its_edges_meet, 0, 2);
    tcase_add_test(tests, a_bevel_adds_to_the_slopes_of_the_picture);
    tcase_add_loop_test(tests, a_texture_with_no_silhouette_has_no_bevel, 0, 2);
}
