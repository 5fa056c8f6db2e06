/* Shadows as the renderer shows them. */
#include "support/support.h"

#include "base/view.h"

enum {
    WIDTH = 200,
    HEIGHT = 90
};

static const wick_rect wall = {70, 0, 1, HEIGHT}, door = {70, 35, 1, 20};
static const wick_rect beyond = {71, 0, WIDTH - 71, HEIGHT};

/* A hard lamp, a soft one, a spot or the sun, all to the left of the wall and lower. */
static wick_light light_of_kind(int kind)
{
    wick_light light = wick_light_defaults();
    light.type = kind == 2   ? WICK_LIGHT_SPOT
                 : kind == 3 ? WICK_LIGHT_DIRECTIONAL
                             : WICK_LIGHT_POINT;
    light.position = (wick_vector){30, 45, 25};
    light.direction = (wick_vector){1, 0, -0.25};
    light.cone = 50;
    light.size = kind == 1 ? 6 : 0;
    light.shadows = true;
    return light;
}

/* Bumpy and shiny, so that any light that gets through shows. */
static wick_setup walled_room(const wick_light *light)
{
    wick_setup setup = wick_setup_defaults();
    setup.maps[WICK_MAP_HEIGHT] = test_view(WIDTH, HEIGHT, WICK_GRAY8);
    setup.maps[WICK_MAP_NORMAL] = random_view(WIDTH, HEIGHT, WICK_RGB8);
    fill_view(wick_view_crop(setup.maps[WICK_MAP_HEIGHT], wall), 255, 255, 255, 255);
    setup.height_scale = 40;
    setup.material.specular = (wick_color){1, 1, 1};
    setup.ambient = (wick_color){0.2, 0.2, 0.2};
    setup.lights = light;
    setup.light_count = 1;
    return setup;
}

static wick_view render_afresh(const wick_setup *setup)
{
    const wick_view frame = test_view(WIDTH, HEIGHT, WICK_RGB8);
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(context, setup, &renderer, &report));
    assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
    wick_renderer_free(renderer);
    return frame;
}

static int most_above_ambient(wick_view frame, wick_rect rect)
{
    const wick_view ambient = test_view(rect.width, rect.height, WICK_RGB8);
    fill_view(ambient, 51, 51, 51, 255);
    return view_difference(wick_view_crop(frame, rect), ambient);
}

START_TEST(a_light_behind_a_wall_adds_neither_bumps_nor_highlights)
{
    wick_light light = light_of_kind(_i);
    const wick_setup setup = walled_room(&light);
    ck_assert_int_eq(most_above_ambient(render_afresh(&setup), beyond), 0);
    light.shadows = false;
    ck_assert_int_gt(most_above_ambient(render_afresh(&setup), beyond), 100);
}

START_TEST(a_door_that_opens_and_shuts_shows_in_the_next_frame)
{
    const wick_light light = light_of_kind(_i % 4);
    wick_setup setup = walled_room(&light);
    const wick_view frame = test_view(WIDTH, HEIGHT, WICK_RGB8);
    wick_renderer *renderer;
    if (_i >= 4)
        setup.cache_bytes = 0;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
    for (int gray = 0; gray <= 255; gray += 255) {
        fill_view(wick_view_crop(setup.maps[WICK_MAP_HEIGHT], door), gray, gray, gray, 255);
        wick_renderer_invalidate(renderer, door);
        assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
        ck_assert_int_eq(most_above_ambient(frame, (wick_rect){180, 40, 20, 10}) > 0, gray == 0);
        ck_assert_int_eq(view_difference(frame, render_afresh(&setup)), 0);
    }
    wick_renderer_free(renderer);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_light_behind_a_wall_adds_neither_bumps_nor_highlights, 0, 4);
    tcase_add_loop_test(tests, a_door_that_opens_and_shuts_shows_in_the_next_frame, 0, 8);
}
