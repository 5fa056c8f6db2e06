/* Light that moves pixels along their own ramps of colour. */
#include "support/setups.h"

#include "base/view.h"

#include <string.h>

static const uint8_t reds[][3] = {
    {70, 20, 30}, {120, 35, 40}, {170, 60, 50}, {215, 100, 70}, {245, 150, 110}};
static const uint8_t blues[][3] = {{30, 45, 100}, {50, 85, 160}, {100, 145, 215}};
static const uint8_t ink[3] = {20, 15, 25};
static const wick_palette lists[] = {{reds, 5}, {blues, 3}};

static void paint(wick_view view, wick_rect rect, const uint8_t color[3])
{
    fill_view(wick_view_crop(view, rect), color[0], color[1], color[2], 255);
}

/* Stripes two pixels wide, the reds and then the blues, in an outline on a transparent ground. */
static wick_view striped_sprite(void)
{
    const wick_view art = test_view(20, 8, WICK_RGBA8);
    paint(art, (wick_rect){1, 1, 18, 6}, ink);
    for (int i = 0; i < 8; i++)
        paint(art, (wick_rect){2 + 2 * i, 2, 2, 4}, i < 5 ? reds[i] : blues[i - 5]);
    return art;
}

static wick_setup ramped(wick_view art, double ambient)
{
    wick_setup setup = wick_setup_defaults();
    setup.maps[WICK_MAP_COLOR] = art;
    setup.ambient = (wick_color){ambient, ambient, ambient};
    setup.style.ramps = (wick_ramps){lists, 2};
    return setup;
}

static bool has_color(wick_view view, int x, int y, const uint8_t color[3])
{
    return memcmp(view_at(view, x, y), color, 3) == 0;
}

START_TEST(light_moves_each_pixel_along_its_own_ramp_and_leaves_the_outline)
{
    static const struct {
        double ambient;
        int entries[8];
    } cases[] = {{0, {0, 0, 0, 0, 0, 0, 0, 0}},
                 {0.5, {0, 0, 1, 1, 2, 0, 0, 1}},
                 {1, {0, 1, 2, 3, 4, 0, 1, 2}},
                 {1.5, {2, 2, 3, 3, 4, 1, 1, 2}},
                 {900, {4, 4, 4, 4, 4, 2, 2, 2}}};
    const wick_setup setup = ramped(striped_sprite(), cases[_i].ambient);
    const wick_view lit = render_fresh(context, &setup, WICK_RGBA8);
    for (int i = 0; i < 8; i++)
        ck_assert_msg(has_color(lit, 2 + 2 * i, 3, (i < 5 ? reds : blues)[cases[_i].entries[i]]),
                      "stripe %d", i);
    ck_assert(has_color(lit, 1, 1, ink));
    ck_assert_int_eq(sample_at(lit, 0, 0, 3), 0);
}

/* One pixel in nine faces away from a light that would otherwise leave the art as it is. */
START_TEST(a_lone_pixel_with_a_stray_normal_does_not_pop)
{
    const wick_view art = test_view(300, 9, WICK_RGB8), normals = test_view(300, 9, WICK_RGB8);
    paint(art, view_bounds(art), reds[3]);
    fill_view(normals, 128, 128, 255, 255);
    for (int i = 0; i < 300; i++)
        set_pixel(normals, i / 3 * 3, i % 3 * 3 + 1, 255, 128, 128, 255);
    wick_light light = wick_light_defaults();
    light.type = WICK_LIGHT_DIRECTIONAL;
    wick_setup setup = ramped(art, 0);
    setup.maps[WICK_MAP_NORMAL] = normals;
    setup.lights = &light;
    setup.light_count = 1;
    ck_assert_int_eq(view_difference(render_fresh(context, &setup, WICK_RGB8), art), 0);
}

START_TEST(the_stencil_leaves_pixels_as_they_are)
{
    wick_setup setup = ramped(striped_sprite(), 0);
    setup.maps[WICK_MAP_STENCIL] = test_view(20, 8, WICK_GRAY8);
    set_sample(setup.maps[WICK_MAP_STENCIL], 10, 3, 0, 255);
    const wick_view lit = render_fresh(context, &setup, WICK_RGBA8);
    ck_assert(has_color(lit, 10, 3, reds[0]));
    ck_assert(has_color(lit, 11, 3, reds[4]));
}

START_TEST(the_ramps_of_a_sprite_are_found_without_its_outline)
{
    wick_ramps ramps;
    assert_ok(wick_ramps_find(context, striped_sprite(), &ramps, &report));
    ck_assert_int_eq(ramps.count, 2);
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(ramps.lists[i].count, lists[i].count);
        ck_assert_mem_eq(ramps.lists[i].colors, lists[i].colors, 3 * (size_t)lists[i].count);
    }
    wick_ramps_free(context, &ramps);
}

/* Each colour is close to the next, but the ends have opposite hues. */
START_TEST(a_ramp_does_not_lead_from_leather_through_grey_to_steel)
{
    static const uint8_t colors[][3] = {
        {85, 52, 30}, {88, 74, 64}, {96, 96, 98}, {110, 120, 150}, {150, 165, 195}};
    const wick_view art = test_view(5, 1, WICK_RGB8);
    for (int i = 0; i < 5; i++)
        paint(art, (wick_rect){i, 0, 1, 1}, colors[i]);
    wick_setup setup = ramped(art, 0);
    assert_ok(wick_ramps_find(context, art, &setup.style.ramps, &report));
    const wick_view dark = render_fresh(context, &setup, WICK_RGB8);
    ck_assert(!has_color(dark, 4, 0, colors[4]));
    ck_assert_int_ge(sample_at(dark, 4, 0, 2), sample_at(dark, 4, 0, 0));
    wick_ramps_free(context, &setup.style.ramps);
}

START_TEST(an_empty_sprite_has_an_empty_ramp_and_a_photograph_is_refused)
{
    wick_ramps ramps;
    assert_ok(wick_ramps_find(context, test_view(4, 4, WICK_RGBA8), &ramps, &report));
    ck_assert_int_eq(ramps.count, 1);
    ck_assert_int_eq(ramps.lists[0].count, 0);
    ck_assert_uint_eq(report.count, 1);
    wick_ramps_free(context, &ramps);
    ck_assert_int_eq(wick_ramps_find(context, random_view(64, 64, WICK_RGB8), &ramps, NULL),
                     WICK_ERROR_LIMIT);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, light_moves_each_pixel_along_its_own_ramp_and_leaves_the_outline, 0,
                        5);
    tcase_add_test(tests, a_lone_pixel_with_a_stray_normal_does_not_pop);
    tcase_add_test(tests, the_stencil_leaves_pixels_as_they_are);
    tcase_add_test(tests, the_ramps_of_a_sprite_are_found_without_its_outline);
    tcase_add_test(tests, a_ramp_does_not_lead_from_leather_through_grey_to_steel);
    tcase_add_test(tests, an_empty_sprite_has_an_empty_ramp_and_a_photograph_is_refused);
}
