/* Walls, and the options that help to place lights. */
#include "support/staging.h"

#include "support/baking.h"

#include <string.h>

static void save_floor(void)
{
    const wick_view floor = test_view(48, 32, WICK_RGB8);
    fill_view(floor, 200, 200, 200, 255);
    save_view("floor.png", floor);
}

/* A wall from x = 16 to 31, whose door opens after a second. */
static wick_view bake_walls(const char *walls, const char *options)
{
    write_json(
        "s.json",
        test_format(
            "{'maps': {'color': 'floor.png'}, 'ambient': 0, 'walls': {%s},"
            " 'tiles': {'map': ['.D.', '.#.'], 'legend': {'.': {}, '#': {'solid': true, 'opacity': "
            "1},"
            "   'D': {'solid': true, 'opacity': {'keys': [[0, 1], [1, 0]], 'ease': 'step'}}}},"
            " 'animation': {'frames': 2, 'fps': 1},"
            " 'lights': [{'position': [4, 8, 900], 'shadows': true}]}",
            walls));
    run_ok("wick bake s.json %s -o lit.png", options);
    return load_view("lit.png");
}

START_TEST(a_mask_a_polygon_and_tiles_make_the_same_wall)
{
    save_floor();
    const wick_view mask = test_view(24, 16, WICK_GRAY8);
    fill_view(wick_view_crop(mask, (wick_rect){8, 0, 8, 16}), 255, 255, 255, 255);
    save_view("mask.png", mask);
    const wick_view lit = bake_walls("'mask': 'mask.png'", "--frame 0");
    ck_assert_int_eq(sample_at(lit, 15, 8, 0), 200);
    ck_assert_int_gt(sample_at(lit, 17, 8, 0), sample_at(lit, 21, 8, 0));
    ck_assert_int_eq(sample_at(lit, 26, 8, 0), 0);
    ck_assert_int_eq(sample_at(lit, 40, 8, 0), 0);
    assert_same_pixels(
        bake_walls("'polygons': [[[16, 0], [32, 0], [32, '100%'], [16, 32]]]", "--frame 0"), lit);
    assert_same_pixels(bake_walls("'tiles': true", "--frame 0"), lit);
    ck_assert_int_eq(sample_at(bake_walls("'tiles': true, 'depth': 0", "--frame 0"), 16, 8, 0), 0);
}

START_TEST(a_door_lets_light_through_once_it_opens)
{
    save_floor();
    const wick_view sheet = bake_walls("'tiles': true", "--sheet --columns 1");
    ck_assert_int_eq(sample_at(sheet, 40, 8, 0), 0);
    ck_assert_int_eq(sample_at(sheet, 40, 32 + 8, 0), 200);
    assert_same_pixels(wick_view_crop(sheet, (wick_rect){0, 32, 48, 32}),
                       bake_walls("'tiles': true", "--frame 1"));
}

START_TEST(mistakes_about_walls_are_named)
{
    save_floor();
    save_view("tall.png", test_view(8, 32, WICK_GRAY8));
    write_json("s.json", "{'walls': {'mask': 'tall.png'}}");
    run_fails(1, "must be the same shape", "wick bake s.json floor.png -o lit.png");
    write_json("s.json", "{'walls': {'polygons': [[1, 2], [3, 4], [5, 6]]}}");
    run_fails(1, "three or more corners", "wick bake s.json floor.png -o lit.png");
    write_json(
        "s.json",
        "{'maps': {'color': 'floor.png'}, 'walls': {'polygons': [[[0, 0], [20, 0], [0, 20]]]},"
        " 'lights': [{'position': [3, 3], 'shadows': true}]}");
    run_fails(0, "inside a wall", "wick bake s.json -o lit.png");
    ck_assert_ptr_nonnull(strstr(run("wick check s.json").out, "inside a wall"));
}

static const char two_lights[] =
    "{'maps': {'color': 'floor.png'}, 'ambient': 0, 'lights': ["
    "{'name': 'red', 'type': 'directional', 'color': [1, 0, 0]},"
    "{'type': 'directional', 'color': [0, 1, 0]},"
    "{'name': 'blue', 'type': 'directional', 'color': [0, 0, 1], 'enabled': false}]}";

static int lit_color(const char *options)
{
    run_ok("wick bake s.json %s -o lit.png", options);
    const wick_view lit = load_view("lit.png");
    return sample_at(lit, 0, 0, 0) << 16 | sample_at(lit, 0, 0, 1) << 8 | sample_at(lit, 0, 0, 2);
}

START_TEST(lights_can_be_turned_off_or_tried_alone)
{
    save_floor();
    write_json("s.json", two_lights);
    ck_assert_int_eq(lit_color(""), 0xc8c800);
    ck_assert_int_eq(lit_color("--solo red"), 0xc80000);
    ck_assert_int_eq(lit_color("--solo 1"), 0x00c800);
    ck_assert_int_eq(lit_color("--solo blue --exposure 0.5"), 0x000064);
    run_fails(1, "from 0 to 2, or one of \"red\", \"blue\"",
              "wick bake s.json --solo 3 -o lit.png");
}

static bool is_marked(wick_view view, int x, int y)
{
    return sample_at(view, x, y, 0) != sample_at(view, x, y, 2);
}

START_TEST(guides_mark_the_position_radius_cone_and_walls)
{
    save_floor();
    write_json("s.json",
               "{'maps': {'color': 'floor.png'}, 'walls': {'polygons': [[[40, 0], [48, 0], [48, "
               "32], [40, 32]]]},"
               " 'lights': [{'type': 'spot', 'position': [16, 16, 8], 'cone': 45, 'radius': 14,"
               " 'shadows': true}]}");
    run_ok("wick bake s.json --guides -o lit.png");
    const wick_view lit = load_view("lit.png");
    ck_assert(is_marked(lit, 16, 16) && is_marked(lit, 2, 16) && is_marked(lit, 8, 16) &&
              is_marked(lit, 40, 5));
    ck_assert(!is_marked(lit, 5, 16) && !is_marked(lit, 44, 5) && !is_marked(lit, 36, 5));
}

START_TEST(a_flat_light_at_ground_level_is_stopped_only_by_walls)
{
    save_floor();
    write_json("s.json",
               "{'ambient': 0, 'walls': {'polygons': [[[30, 0], [32, 0], [32, 32], [30, 32]]]},"
               " 'lights': [{'position': [4, 8, 0], 'flat': true, 'shadows': true}]}");
    run_ok("wick bake s.json floor.png -o lit.png");
    ck_assert_int_eq(sample_at(load_view("lit.png"), 25, 20, 0), 200);
    ck_assert_int_eq(sample_at(load_view("lit.png"), 40, 20, 0), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_mask_a_polygon_and_tiles_make_the_same_wall);
    tcase_add_test(tests, a_door_lets_light_through_once_it_opens);
    tcase_add_test(tests, mistakes_about_walls_are_named);
    tcase_add_test(tests, lights_can_be_turned_off_or_tried_alone);
    tcase_add_test(tests, guides_mark_the_position_radius_cone_and_walls);
    tcase_add_test(tests, a_flat_light_at_ground_level_is_stopped_only_by_walls);
}
