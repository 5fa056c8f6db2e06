#include "support/baking.h"

enum {
    SIDE = 32
};

/* How much brighter a dome is toward (right, down) than on the far side. */
static int lean(wick_view dome, int right, int down)
{
    const int x = 10 * right, y = 10 * down;
    return sample_at(dome, SIDE / 2 + x, SIDE / 2 + y, 0) -
           sample_at(dome, SIDE / 2 - x, SIDE / 2 - y, 0);
}

START_TEST(the_light_circles_clockwise_from_the_top)
{
    save_dome("n.png", SIDE, _i);
    run_ok("wick preview n.png %s --scale 1 -o p.apng && ffmpeg -v error -i p.apng -start_number 0 "
           "%%d.png",
           _i ? "--flip-green" : "");
    ck_assert(file_exists("23.png") && !file_exists("24.png"));
    ck_assert_int_gt(lean(load_view("0.png"), 0, -1), 50);
    ck_assert_int_gt(lean(load_view("6.png"), 1, 0), 50);
    ck_assert_int_gt(lean(load_view("12.png"), 0, 1), 50);
    ck_assert_int_gt(lean(load_view("18.png"), -1, 0), 50);
}

START_TEST(each_picture_of_a_contact_sheet_is_lit_from_its_own_side)
{
    save_dome("n.png", SIDE, false);
    run_ok("wick preview - --contact --scale 1 -o sides.png < n.png");
    ck_assert_str_eq(run_ok("ls -A | xargs"), "n.png sides.png\n");
    const wick_view sheet = load_view("sides.png");
    ck_assert(sheet.width == 3 * SIDE && sheet.height == 3 * SIDE);
    for (int i = 0; i < 9; i++) {
        const wick_rect place = {i % 3 * SIDE, i / 3 * SIDE, SIDE, SIDE};
        if (i != 4)
            ck_assert_int_gt(lean(wick_view_crop(sheet, place), i % 3 - 1, i / 3 - 1), 50);
    }
}

START_TEST(the_art_or_else_the_map_gives_colour_and_alpha)
{
    const wick_view art = test_view(4, 4, WICK_RGBA8), map = test_view(4, 4, WICK_RGBA8);
    fill_view(art, 200, 0, 0, 90);
    fill_view(map, 128, 128, 255, 30);
    save_view("a_color.png", art);
    save_view("a.png", map);
    run_ok("wick preview a.png --color '{name}_color.png' -o art.png && wick preview a.png -o "
           "bare.png");
    const wick_view lit = load_view("art.png"), bare = load_view("bare.png");
    ck_assert_int_gt(sample_at(lit, 2, 1, 0), 100);
    ck_assert(sample_at(lit, 2, 1, 2) == 0 && sample_at(lit, 2, 1, 3) == 90);
    ck_assert(sample_at(bare, 2, 1, 0) == sample_at(bare, 2, 1, 2) &&
              sample_at(bare, 2, 1, 3) == 30);
}

START_TEST(bad_input_leaves_no_output)
{
    save_dome("n.png", SIDE, false);
    save_art("art.png", 8, 16);
    run_fails(1, "same size", "wick preview n.png --color art.png -o p.png");
    run_fails(1, "gone.png", "wick preview gone.png -o p.png");
    run_fails(2, "would replace", "wick preview n.png --color art.png -o art.png");
    ck_assert(!file_exists("p.png"));
}

START_TEST(a_tiny_sprite_is_enlarged_and_a_pipe_keeps_its_alpha)
{
    const wick_view map = test_view(16, 8, WICK_RGBA8);
    fill_view(map, 128, 128, 255, 30);
    save_view("n.png", map);
    save_dome("large.png", 100, false);
    run_ok("cat n.png | wick preview - -o p.png && wick preview large.png -o q.png");
    const wick_view tiny = load_view("p.png");
    ck_assert(tiny.width == 256 && tiny.height == 128 && sample_at(tiny, 9, 9, 3) == 30);
    ck_assert_int_eq(load_view("q.png").width, 100);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_light_circles_clockwise_from_the_top, 0, 2);
    tcase_add_test(tests, each_picture_of_a_contact_sheet_is_lit_from_its_own_side);
    tcase_add_test(tests, the_art_or_else_the_map_gives_colour_and_alpha);
    tcase_add_test(tests, bad_input_leaves_no_output);
    tcase_add_test(tests, a_tiny_sprite_is_enlarged_and_a_pipe_keeps_its_alpha);
}
