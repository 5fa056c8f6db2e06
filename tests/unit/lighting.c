/* One frame against the formula. */
#include "support/formula.h"
#include "support/setups.h"

#include "base/view.h"

#include <math.h>
#include <stdlib.h>

static void assert_follows_formula(const wick_setup *setup, wick_format format, int tolerance)
{
    const wick_view frame = render_fresh(context, setup, format), color = setup->maps[0];
    for (int i = 0; i < frame.width * frame.height; i++) {
        const int x = i % frame.width, y = i / frame.width;
        const struct expected_pixel expected = formula_pixel(setup, x, y);
        for (int c = 0; c < 3 && !expected.near_edge; c++) {
            const int wanted = (int)lround(expected.color[c] * format_max(format));
            if (abs(sample_at(frame, x, y, c) - wanted) > tolerance)
                ck_abort_msg("(%d, %d) channel %d is %d, not %d", x, y, c,
                             sample_at(frame, x, y, c), wanted);
        }
        if (color.pixels && format_depth(color.format) == format_depth(format) &&
            sample_at(frame, x, y, 3) != sample_at(color, x, y, 3))
            ck_abort_msg("(%d, %d) has lost its alpha", x, y);
    }
}

START_TEST(eight_bits_are_within_a_level_of_the_formula)
{
    random_seed(_i);
    const wick_setup setup = random_setup(random_int(1, 600), random_int(1, 24));
    assert_follows_formula(&setup, _i % 2 ? WICK_RGBA8 : WICK_BGRA8, 1);
}

START_TEST(sixteen_bits_are_within_sixteen_levels_at_a_total_intensity_of_one)
{
    random_seed(1000 + _i);
    wick_setup setup;
    do
        setup = random_setup(random_int(1, 600), random_int(1, 24));
    while (setup.model == WICK_MODEL_AGS);
    for (int i = 0; i < setup.light_count; i++)
        ((wick_light *)setup.lights)[i].intensity = 1.0 / setup.light_count;
    assert_follows_formula(&setup, WICK_RGBA16, 16);
}

static void add_random_materials(wick_setup *setup)
{
    const int width = setup->size.width, height = setup->size.height, count = random_int(1, 256);
    wick_material *materials = test_memory((size_t)count * sizeof *materials);
    for (int i = 0; i < count; i++)
        materials[i] = random_setup(1, 1).material;
    setup->materials = materials;
    setup->material_count = count;
    setup->material_map = random_view(width, height, WICK_GRAY8);
    fill_view(wick_view_crop(setup->material_map, (wick_rect){0, 0, width / 2, height}), 1, 1, 1,
              255);
}

START_TEST(occlusion_roughness_metal_materials_and_flat_lights_follow_the_formula)
{
    random_seed(5000 + _i);
    wick_setup setup = random_setup(random_int(2, 600), random_int(1, 12));
    for (int role = WICK_MAP_OCCLUSION; role <= WICK_MAP_ORM; role++)
        if (setup.model != WICK_MODEL_AGS && random_int(0, 2) == 0)
            setup.maps[role] = random_view(setup.size.width, setup.size.height,
                                           (wick_format)random_int(WICK_GRAY8, WICK_RGBA16));
    for (int i = 0; i < setup.light_count; i++) {
        wick_light *light = (wick_light *)&setup.lights[i];
        light->flat = random_int(0, 3) == 0;
        light->intensity = fmin(light->intensity, 2);
    }
    if (_i % 2)
        add_random_materials(&setup);
    assert_follows_formula(&setup, WICK_RGBA8, 1);
}

/* The light is 300 pixels wide, and its square's edges are in the picture. */
START_TEST(a_cookie_of_any_format_is_bilinear_whether_enlarged_or_reduced)
{
    static const int widths[] = {1, 2, 9, 150, 299, 300, 301, 600, 2500};
    random_seed(3000 + _i);
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    light.position = (wick_vector){random_real(160, 370), random_real(0, 9), 200};
    light.radius = 150;
    light.falloff = _i % 2 ? WICK_FALLOFF_NONE : WICK_FALLOFF_QUADRATIC;
    light.cookie =
        random_view(widths[_i % 9], random_int(1, 90), (wick_format)(WICK_GRAY8 + _i / 9));
    setup.size = (wick_size){530, 9};
    setup.lights = &light;
    setup.light_count = 1;
    assert_follows_formula(&setup, WICK_RGBA16, 16);
    ck_assert_int_eq(
        view_difference(render_fresh(test_context(WICK_CPU_BASELINE, 1), &setup, WICK_RGBA16),
                        render_fresh(context, &setup, WICK_RGBA16)),
        0);
}

START_TEST(every_instruction_set_and_thread_count_gives_the_same_pixels)
{
    static const int widths[] = {1, 3, 7, 15, 17, 33, 255, 257, 271, 523};
    static const uint8_t colors[][3] = {{0, 0, 0}, {200, 30, 30}, {90, 90, 160}, {250, 240, 200}};
    random_seed(2000 + _i);
    wick_setup setup = random_setup(widths[_i % 10], 37);
    setup.style = (wick_style){_i % 3 ? 0 : 4, {colors, _i % 7 ? 0 : 4}, _i % 2};
    const wick_view first = render_fresh(test_context(WICK_CPU_BASELINE, 1), &setup, WICK_RGBA16);
    for (wick_cpu cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++) {
        const wick_view other = render_fresh(test_context(cpu, 2 + (int)cpu), &setup, WICK_RGBA16);
        ck_assert_int_eq(view_difference(first, other), 0);
    }
}

START_TEST(full_ambient_light_returns_every_sample_in_either_space)
{
    wick_setup setup = wick_setup_defaults();
    const wick_view color = setup.maps[WICK_MAP_COLOR] = test_view(256, 256, WICK_RGBA16);
    for (int i = 0; i < 65536; i++)
        set_pixel(color, i % 256, i / 256, i, 65535 - i, i ^ 0x5555, i);
    setup.ambient = (wick_color){1, 1, 1};
    setup.space = (wick_space)_i;
    ck_assert_int_eq(view_difference(color, render_fresh(context, &setup, WICK_RGBA16)), 0);
}

START_TEST(a_dome_lit_from_the_top_is_bright_on_top_in_both_conventions)
{
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    const wick_view dome = setup.maps[WICK_MAP_NORMAL] = test_view(1, 21, WICK_RGB8);
    for (int y = 0; y < 21; y++) {
        const double up = (10 - y) / 11.0;
        set_pixel(dome, 0, y, 128, (int)lround((1 + (_i ? -up : up)) * 127.5),
                  (int)lround((1 + sqrt(1 - up * up)) * 127.5), 255);
    }
    light.position = (wick_vector){0, -1000, 300};
    setup.flip_green = _i;
    setup.lights = &light;
    setup.light_count = 1;
    const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
    ck_assert_int_gt(sample_at(frame, 0, 2, 0), 240);
    ck_assert_int_eq(sample_at(frame, 0, 18, 0), 64);
}

START_TEST(a_hundred_small_lights_all_show)
{
    wick_setup setup = wick_setup_defaults();
    wick_light lights[100];
    for (int i = 0; i < 100; i++) {
        const int column = i % 10, row = i / 10;
        lights[i] = wick_light_defaults();
        lights[i].position = (wick_vector){column * 60 + 30, row * 12 + 6, 3};
        lights[i].radius = 5;
    }
    setup.size = (wick_size){600, 120};
    setup.lights = lights;
    setup.light_count = 100;
    const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
    for (int i = 0; i < 100; i++)
        ck_assert_int_eq(sample_at(frame, i % 10 * 60 + 30, i / 10 * 12 + 6, 1), 255);
    assert_follows_formula(&setup, WICK_RGB8, 1);
}

START_TEST(extreme_numbers_give_the_formula_still)
{
    static const struct {
        wick_vector position;
        double radius, gloss, quadratic;
    } cases[] = {{{1e30, 0, 1e30}, INFINITY, 4},
                 {{-1e30, 1e30, 1e30}, 3e30, 16},
                 {{5.5, 5, 1}, 1e-9, 16},
                 {{5, 5, 0}, 20, 16},
                 {{5, 5, 4}, 20, 0},
                 {{5, 5, -3}, INFINITY, 255},
                 {{5.5, 5, 2}, INFINITY, 8, 1},
                 {{5, 5, 1e-20}, 1e300, 1}};
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    setup.maps[WICK_MAP_NORMAL] = random_view(40, 12, WICK_RGB8);
    setup.material.specular = (wick_color){0.5, 0.5, 0.5};
    setup.material.gloss = cases[_i].gloss;
    light.position = cases[_i].position;
    light.radius = cases[_i].radius;
    light.attenuation[0] = 1 - cases[_i].quadratic;
    light.attenuation[2] = cases[_i].quadratic;
    setup.lights = &light;
    setup.light_count = 1;
    assert_follows_formula(&setup, WICK_RGB8, 1);
}

START_TEST(the_light_pass_is_the_picture_on_white)
{
    random_seed(3000 + _i);
    wick_setup setup = random_setup(70, 9);
    setup.maps[WICK_MAP_COLOR] = random_view(70, 9, WICK_RGB8);
    setup.pass = WICK_PASS_LIGHT;
    const wick_view light = render_fresh(context, &setup, WICK_RGB8);
    fill_view(setup.maps[WICK_MAP_COLOR], 255, 255, 255, 255);
    setup.pass = WICK_PASS_LIT;
    ck_assert_int_eq(view_difference(light, render_fresh(context, &setup, WICK_RGB8)), 0);
}

START_TEST(the_normal_pass_shows_the_slope_of_the_height_map)
{
    wick_setup setup = wick_setup_defaults();
    const wick_view height = setup.maps[WICK_MAP_HEIGHT] = test_view(300, 5, WICK_GRAY16);
    for (int i = 0; i < 1500; i++)
        set_sample(height, i % 300, i / 300, 0, i % 300 * 200 + i / 300 * 100);
    setup.height_scale = 65535 / 100.0; /* so the slopes are 2 and 1 */
    setup.pass = WICK_PASS_NORMAL;
    const wick_view wanted = test_view(300, 5, WICK_RGB8);
    fill_view(wanted, (int)lround((1 - 2 / sqrt(6)) * 127.5),
              (int)lround((1 + 1 / sqrt(6)) * 127.5), (int)lround((1 + 1 / sqrt(6)) * 127.5), 255);
    ck_assert_int_eq(view_difference(wanted, render_fresh(context, &setup, WICK_RGB8)), 0);
}

START_TEST(a_setup_with_no_meaning_is_refused)
{
    wick_renderer *renderer;
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    assert_fails(wick_renderer_create(context, &setup, &renderer, &report), WICK_ERROR_USAGE,
                 "size");
    setup.maps[WICK_MAP_COLOR] = test_view(4, 4, WICK_RGB8);
    setup.maps[WICK_MAP_GLOSS] = test_view(4, 5, WICK_GRAY8);
    assert_fails(wick_renderer_create(context, &setup, &renderer, &report), WICK_ERROR_DATA, "4x5");
    setup.maps[WICK_MAP_GLOSS] = (wick_view){0};
    setup.lights = &light;
    setup.light_count = 1;
    light.shadows = true;
    assert_fails(wick_renderer_create(context, &setup, &renderer, &report), WICK_ERROR_USAGE,
                 "height map");
    light.position.x = NAN;
    assert_fails(wick_renderer_create(context, &setup, &renderer, &report), WICK_ERROR_USAGE,
                 "finite");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, occlusion_roughness_metal_materials_and_flat_lights_follow_the_formula, 0, 120);
    tcase_add_loop_test(tests, eight_bits_are_within_a_level_of_the_formula, 0, 200);
    tcase_add_loop_test(tests, sixteen_bits_are_within_sixteen_levels_at_a_total_intensity_of_one,
                        0, 100);
    tcase_add_loop_test(tests, a_cookie_of_any_format_is_bilinear_whether_enlarged_or_reduced, 0,
                        9 * 9);
    tcase_add_loop_test(tests, every_instruction_set_and_thread_count_gives_the_same_pixels, 0,
                        100);
    tcase_add_loop_test(tests, full_ambient_light_returns_every_sample_in_either_space, 0, 2);
    tcase_add_loop_test(tests, a_dome_lit_from_the_top_is_bright_on_top_in_both_conventions, 0, 2);
    tcase_add_test(tests, a_hundred_small_lights_all_show);
    tcase_add_loop_test(tests, extreme_numbers_give_the_formula_still, 0, 8);
    tcase_add_loop_test(tests, the_light_pass_is_the_picture_on_white, 0, 10);
    tcase_add_test(tests, the_normal_pass_shows_the_slope_of_the_height_map);
    tcase_add_test(tests, a_setup_with_no_meaning_is_refused);
}
