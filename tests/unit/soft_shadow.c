/* Soft shadows against the mean of many hard lights. */
#include "support/support.h"

#include "base/view.h"
#include "support/area_light.h"
#include "support/setups.h"
#include "support/terrain.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 256
};

static wick_light soft_light(wick_light_type type, wick_vector position, double size)
{
    wick_light light = wick_light_defaults();
    light.type = type;
    light.position = position;
    light.direction = (wick_vector){1, 0.6, -0.5};
    light.shadows = true;
    light.size = size;
    return light;
}

static wick_view shadow_pass(wick_view height, double scale, wick_light light)
{
    wick_setup setup = wick_setup_defaults();
    setup.maps[WICK_MAP_HEIGHT] = height;
    setup.height_scale = scale;
    setup.lights = &light;
    setup.light_count = 1;
    setup.pass = WICK_PASS_SHADOW;
    return render_fresh(context, &setup, WICK_GRAY8);
}

static wick_view reference(wick_view height, double scale, wick_light light)
{
    const wick_view mean = test_view(height.width, height.height, WICK_GRAY8);
    struct shadow_caster *caster =
        shadow_caster_create(context, (struct shadow_terrain){height, {0}, scale});
    ck_assert_ptr_nonnull(caster);
    cast_area_light(caster, light, mean);
    shadow_caster_free(caster);
    return mean;
}

static wick_view drawn_by(void (*draw)(wick_view, uint32_t))
{
    const wick_view height = test_view(SIDE, SIDE, WICK_GRAY8);
    draw(height, 7);
    return height;
}

START_TEST(a_soft_shadow_is_the_mean_of_hard_ones)
{
    void (*const scenes[])(wick_view, uint32_t) = {draw_pillars, draw_corridors, draw_flagstones};
    const wick_light lights[] = {soft_light(WICK_LIGHT_POINT, (wick_vector){93, 152, 20}, 8),
                                 soft_light(WICK_LIGHT_SPOT, (wick_vector){93, 152, 60}, 20),
                                 soft_light(WICK_LIGHT_DIRECTIONAL, (wick_vector){0}, 4)};
    const wick_view height = drawn_by(scenes[_i / 3]);
    const struct soft_errors errors = compare_soft_shadows(reference(height, 40, lights[_i % 3]),
                                                           shadow_pass(height, 40, lights[_i % 3]));
    ck_assert_double_gt(errors.penumbra, 0.01);
    ck_assert_double_le(errors.mean, 1.5);
    ck_assert_int_le(errors.percentile_99, 24);
}

/* The hardest kind: the lamp is large beside the picture, and passes just over the pillars. */
START_TEST(a_small_crowded_picture_is_accurate_too)
{
    const wick_view height = test_view(SIDE / 2, SIDE / 2, WICK_GRAY8);
    for (uint32_t layer = 0; layer < 3; layer++)
        draw_pillars(height, 1000003U * (3U * (uint32_t)_i + layer + 1));
    const wick_vector at = {40 + 4.3 * _i, 80 - 3.1 * _i, 31};
    const wick_light light = soft_light(WICK_LIGHT_POINT, at, 2 + _i);
    const struct soft_errors errors =
        compare_soft_shadows(reference(height, 30, light), shadow_pass(height, 30, light));
    ck_assert_double_gt(errors.penumbra, 0.01);
    ck_assert_double_le(errors.mean, 1.5);
    ck_assert_int_le(errors.percentile_99, 16);
}

START_TEST(a_light_shines_round_a_pillar_that_stands_in_its_disc)
{
    const wick_view height = test_view(SIDE / 2, SIDE / 2, WICK_GRAY8);
    fill_view(wick_view_crop(height, (wick_rect){66, 62 + _i, 1 + 2 * _i, 5}), 255, 255, 255, 255);
    const wick_light light = soft_light(WICK_LIGHT_POINT, (wick_vector){63.3, 64.2, 20}, 8);
    const struct soft_errors errors =
        compare_soft_shadows(reference(height, 30, light), shadow_pass(height, 30, light));
    /* Whether a few samples fall inside the pillar is chance, in the reference too. */
    ck_assert_double_le(errors.mean, 3);
    ck_assert_int_le(errors.percentile_99, 24);
}

/* A ray may pass up to half a pixel from a pixel's middle, so the pixels beside it count too. */
static bool all_around_are(wick_view view, int x, int y, int value)
{
    for (int i = 0; i < 9; i++)
        if (view_row(view, y + i / 3 - 1)[x + i % 3 - 1] != value)
            return false;
    return true;
}

START_TEST(floor_that_sees_the_whole_light_is_fully_lit)
{
    const wick_view height = drawn_by(draw_pillars);
    const wick_light light = soft_light(WICK_LIGHT_POINT, (wick_vector){93, 152, 10 + 50 * _i}, 8);
    const wick_view wanted = reference(height, 32, light), found = shadow_pass(height, 32, light);
    int lit = 0, dimmed = 0;
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            if (all_around_are(wanted, x, y, 255)) {
                lit++;
                dimmed += view_row(found, y)[x] != 255;
            }
    ck_assert_int_gt(lit, SIDE * SIDE / 5);
    ck_assert_int_eq(dimmed, 0);
}

/* The pillar is taller than the light, so the sides of its shadow do not depend on the floor. */
START_TEST(a_penumbra_does_not_snap_to_the_tiles_of_the_floor)
{
    const wick_view plain = test_view(SIDE, SIDE, WICK_GRAY8);
    const wick_view tiled = test_view(SIDE, SIDE, WICK_GRAY8);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const bool pillar = abs(x - 60) < 8 && abs(y - 110) < 8;
            view_row(plain, y)[x] = pillar ? 255 : 20;
            view_row(tiled, y)[x] = pillar ? 255 : x % 16 < 14 && y % 16 < 14 ? 20 : 0;
        }
    const wick_light light = soft_light(WICK_LIGHT_POINT, (wick_vector){20, 100, 25}, 10);
    const wick_view wanted = shadow_pass(plain, 30, light), found = shadow_pass(tiled, 30, light);
    int partial = 0, worst = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int value = view_row(wanted, y)[x], error = abs(view_row(found, y)[x] - value);
            partial += value > 0 && value < 255;
            worst = view_row(tiled, y)[x] && error > worst ? error : worst;
        }
    ck_assert_int_gt(partial, 5000);
    ck_assert_int_le(worst, 32);
}

/* In a wide penumbra, steps of one sample (8 levels) would show as bands, and would flicker as the
 * light moves. */
START_TEST(a_wide_penumbra_is_smooth_in_space_and_in_time)
{
    const wick_view height = test_view(SIDE, SIDE, WICK_GRAY8);
    fill_view(wick_view_crop(height, (wick_rect){50, 0, 4, 128}), 255, 255, 255, 255);
    wick_view before = {0};
    for (int frame = 0; frame < 8; frame++) {
        const wick_vector at = {20, 128 + frame * 0.1, 10};
        const wick_view now = shadow_pass(height, 30, soft_light(WICK_LIGHT_POINT, at, 12));
        int worst = 0;
        for (int y = 90; y < 166; y++)
            for (int x = 200; x < 240; x++) {
                const int value = view_row(now, y)[x];
                worst = (int)fmax(worst, abs(value - view_row(now, y - 1)[x]));
                if (frame > 0)
                    worst = (int)fmax(worst, abs(value - view_row(before, y)[x]));
            }
        ck_assert_int_le(worst, 5);
        before = now;
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_soft_shadow_is_the_mean_of_hard_ones, 0, 9);
    tcase_add_loop_test(tests, a_small_crowded_picture_is_accurate_too, 0, 12);
    tcase_add_loop_test(tests, a_light_shines_round_a_pillar_that_stands_in_its_disc, 0, 3);
    tcase_add_loop_test(tests, floor_that_sees_the_whole_light_is_fully_lit, 0, 2);
    tcase_add_test(tests, a_penumbra_does_not_snap_to_the_tiles_of_the_floor);
    tcase_add_test(tests, a_wide_penumbra_is_smooth_in_space_and_in_time);
}
