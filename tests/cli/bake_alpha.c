/* What transparent pixels mean in the maps, and what a bake leaves under them. */
#include "support/staging.h"

#include "support/baking.h"

#include "base/bleed.h"

#include <stdlib.h>

static const char glossy[] =
    "{'maps': {'color': 'art.png'}, 'ambient': 0, 'material': {'specular': 0.5},"
    " 'lights': [{'position': [2, 3, 14], 'intensity': 0.7}]}";

static wick_view bake_with(const char *option, int red, int green, int blue, int alpha)
{
    const wick_view view = test_view(20, 8, WICK_RGBA8);
    fill_view(view, 120, 120, 120, 255);
    save_view("art.png", view);
    fill_view(view, red, green, blue, alpha);
    save_view("map.png", view);
    write_json("s.json", glossy);
    ck_assert_int_eq(run("wick bake s.json --%s map.png -o lit.png", option).status, 0);
    return load_view("lit.png");
}

START_TEST(a_transparent_pixel_has_no_shine_or_height)
{
    assert_same_pixels(bake_with("specular", 255, 255, 255, 0),
                       bake_with("specular", 0, 0, 0, 255));
    assert_same_pixels(bake_with("height", 255, 255, 255, 0), bake_with("height", 0, 0, 0, 255));
    assert_same_pixels(bake_with("gloss", 200, 200, 200, 0), bake_with("gloss", 16, 16, 16, 255));
    assert_same_pixels(bake_with("packed", 255, 9, 255, 0), bake_with("packed", 255, 9, 255, 255));
}

START_TEST(a_transparent_pixel_is_flat_unless_it_hides_a_normal)
{
    const wick_view flat = bake_with("height", 0, 0, 0, 255);
    ck_assert_int_le(view_difference(bake_with("normal", 0, 0, 0, 0), flat), 1);
    ck_assert_int_le(view_difference(bake_with("normal", 255, 255, 255, 0), flat), 1);
    assert_same_pixels(bake_with("normal", 204, 128, 230, 0),
                       bake_with("normal", 204, 128, 230, 255));
}

/* A tall bar, so that a still has several bands, on a canvas that hides the bar's colour. */
START_TEST(hidden_colour_is_lit_like_the_edge_beside_it_in_every_form)
{
    const wick_view art = test_view(64, 900, WICK_RGBA8);
    fill_view(art, 200, 150, 100, 0);
    for (int top = 5; top < 880; top += 11)
        fill_view(wick_view_crop(art, (wick_rect){20, top, 24, 5}), 200, 150, 100, 255);
    save_view("art.png", art);
    write_json("s.json",
               "{'maps': {'color': 'art.png', 'normal': 'auto'}, 'animation': {'frames': 2},"
               " 'lights': [{'type': 'directional', 'direction': [1, 1, -0.5]}]}");
    run_ok("wick bake s.json --frame 0 -o still.png && wick bake s.json -o f%%d.png &&"
           "wick bake s.json --grid 64x900 --sheet -o cells.png");
    const wick_view lit = load_view("still.png");
    for (int top = 5; top < 880; top += 11) {
        for (int out = 1; out <= 3; out++) {
            ck_assert_int_eq(sample_at(lit, 43 + out, top + 2, 0), sample_at(lit, 43, top + 2, 0));
            ck_assert_int_eq(sample_at(lit, 30, top + 4 + out, 1), sample_at(lit, 30, top + 4, 1));
            ck_assert_int_eq(sample_at(lit, 30, top - out, 2), sample_at(lit, 30, top, 2));
            ck_assert_int_eq(sample_at(lit, 30, top - out, 3), 0);
        }
    }
    assert_same_files("still.png", "f1.png");
    assert_same_files("still.png", "cells.png");
}

START_TEST(bleeding_takes_the_nearest_visible_colour_within_its_distance)
{
    const wick_view view = test_view(150, 80, _i ? WICK_RGBA16 : WICK_RGBA8);
    set_pixel(view, 60, 60, 10, 20, 30, 1);
    set_pixel(view, 71, 65, 40, 50, 60, 255);
    bleed_edges(context, view, 9);
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            const int to_first = abs(x - 60) > 9 || abs(y - 60) > 9
                                     ? 999
                                     : (x - 60) * (x - 60) + (y - 60) * (y - 60);
            const int to_second = abs(x - 71) > 9 || abs(y - 65) > 9
                                      ? 999
                                      : (x - 71) * (x - 71) + (y - 65) * (y - 65);
            if (to_first != to_second || to_first == 999)
                ck_assert_int_eq(sample_at(view, x, y, 1), to_first < to_second ? 20
                                                           : to_second < 999    ? 50
                                                                                : 0);
        }
    }
    ck_assert_int_eq(sample_at(view, 61, 60, 3), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_transparent_pixel_has_no_shine_or_height);
    tcase_add_test(tests, a_transparent_pixel_is_flat_unless_it_hides_a_normal);
    tcase_add_test(tests, hidden_colour_is_lit_like_the_edge_beside_it_in_every_form);
    tcase_add_loop_test(tests, bleeding_takes_the_nearest_visible_colour_within_its_distance, 0, 2);
}
