#include "support/horizons.h"
#include "support/metered.h"
#include "support/pictures.h"
#include "support/relief.h"
#include "support/terrain.h"

#include <math.h>

START_TEST(walls_and_pillars_match_brute_force)
{
    const wick_view level = test_view(330, 270, WICK_GRAY8);
    draw_level(level, 7);
    const wick_occlusion_options options = {40, (double[]){3, 20, 150}[_i / 2],
                                            _i % 2 * WICK_WRAP_XY};
    ck_assert_double_lt(occlusion_error(level, options), 3);
}

/* Uphill, the horizon's tangent is s cos(angle), so the mean is (1 + 1 / sqrt(1 + s * s)) / 2. */
START_TEST(a_ramp_matches_its_formula_and_level_ground_is_white)
{
    const wick_view ramp = test_view(100, 100, WICK_GRAY16);
    for (int i = 0; i < 100 * 100; i++)
        set_sample(ramp, i % 100, i / 100, 0, 300 * (i % 100) + 200 * (i / 100));
    const double slope = hypot(300, 200) / 65535 * 200;
    const wick_view found = occlusion_on(context, ramp, (wick_occlusion_options){200, 20});
    for (int i = 0; i < 6; i++)
        ck_assert_double_eq_tol(sample_at(found, 50 + i, 50 - i, 0),
                                255 * (1 + 1 / sqrt(1 + slope * slope)) / 2, 1);
    const wick_view white = test_view(100, 100, WICK_GRAY8);
    fill_view(white, 255, 255, 255, 255);
    fill_view(ramp, 9000, 9000, 9000, 0);
    assert_same_pixels(occlusion_on(context, ramp, (wick_occlusion_options){200, 65535}), white);
}

START_TEST(a_transparent_pixel_blocks_nothing_and_is_white)
{
    const wick_view map = test_view(20, 20, WICK_GRAY_ALPHA8);
    fill_view(map, 255, 255, 255, 0);
    set_pixel(map, 5, 5, 0, 0, 0, 255);
    set_pixel(map, 15, 15, 255, 255, 255, 255);
    const wick_view found = occlusion_on(context, map, (wick_occlusion_options){50, 5});
    ck_assert_int_eq(sample_at(found, 5, 5, 0), 255);
    ck_assert_int_eq(sample_at(found, 14, 15, 0), 255);
    ck_assert_int_eq(sample_at(found, 14, 15, 3), 0);
}

START_TEST(every_cpu_and_thread_count_gives_the_same_pixels)
{
    const wick_view map =
        random_view((int[]){1, 150, 7, 261}[_i], (int[]){1, 3, 140, 77}[_i], WICK_RGBA8);
    const wick_occlusion_options options = {9, 60, (wick_wrap)(3 - _i), WICK_DEPTH_16};
    const wick_view first = occlusion_on(context, map, options);
    for (wick_cpu cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++)
        assert_same_pixels(occlusion_on(test_context(cpu, 1 + (int)cpu), map, options), first);
}

START_TEST(the_longest_row_takes_the_largest_radius)
{
    const wick_view map = test_view(WICK_MAX_SIDE, 1, WICK_GRAY8);
    set_sample(map, 100, 0, 0, 255);
    const wick_view found =
        occlusion_on(context, map, (wick_occlusion_options){1e5, WICK_MAX_SIDE});
    /* Only the direction along the row, which stands for 18.4 degrees, is blocked. */
    ck_assert_int_eq(sample_at(found, 900, 0, 0), (int)lround(255 * (1 - 18.435 / 360)));
}

static wick_status occlude_file(wick_context *metered, void *data)
{
    (void)data;
    return wick_occlusion(metered, wick_from_file("h.png"), NULL, wick_to_file("o.png"), &report);
}

START_TEST(running_out_of_memory_leaves_nothing_behind)
{
    save_view("h.png", random_view(20, 20, WICK_GRAY8));
    fail_each_allocation(2, occlude_file, NULL);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, walls_and_pillars_match_brute_force, 0, 6);
    tcase_add_test(tests, a_ramp_matches_its_formula_and_level_ground_is_white);
    tcase_add_test(tests, a_transparent_pixel_blocks_nothing_and_is_white);
    tcase_add_loop_test(tests, every_cpu_and_thread_count_gives_the_same_pixels, 0, 4);
    tcase_add_test(tests, the_longest_row_takes_the_largest_radius);
    tcase_add_test(tests, running_out_of_memory_leaves_nothing_behind);
}
