/* Baking real art. */
#include "support/baking.h"

static const char torch[] = "[{\"position\": [\"30%\", \"20%\"], \"flicker\": \"torch\"}]";

START_TEST(real_atlases_keep_all_but_their_images_name)
{
    static const char *const sheets[] = {"sprites/aseprite_player/player",
                                         "sprites/texturepacker_platformer/texture"};
    write_text("s.json", torch);
    for (int i = 0; i < 2; i++) {
        const char *stem = corpus_path(sheets[i]);
        run_ok("cp '%s.json' in.json && "
               "wick bake s.json '%s.png' --normal auto --atlas in.json --sheet -o lit.png",
               stem, stem);
        ck_assert_str_eq(ask_json("lit.json",
                                  "[j['frames'] == k['frames'] and "
                                  "j['meta'].get('frameTags') == k['meta'].get('frameTags') "
                                  "for k in [json.load(open('in.json'))]], j['meta']['image']"),
                         "[True] lit.png");
        ck_assert_int_gt(
            view_difference(load_view("lit.png"), load_view(test_format("%s.png", stem))), 50);
    }
}

START_TEST(only_the_published_directx_map_gets_the_green_warning)
{
    const char *stem = corpus_path("materials/onyx015/Onyx015_1K-PNG_Normal");
    write_text("s.json", "[{\"position\": [9, 9]}]");
    run_ok("wick bake s.json --normal '%sGL.png' -o gl.png", stem);
    run_fails(0, "upside down", "wick bake s.json --normal '%sDX.png' -o wrong.png", stem);
    run_ok("wick bake s.json --normal '%sDX.png' --flip-green -o dx.png", stem);
    ck_assert_int_le(view_difference(load_view("gl.png"), load_view("dx.png")), 2);
}

START_TEST(grey_art_with_a_colour_profile_gives_a_valid_file)
{
    write_text("s.json", torch);
    run_ok("wick bake s.json '%s' --normal '%s' --flip-green --frame 0 -o lit.png && pngcheck -q "
           "lit.png",
           corpus_path("sprites/godot_head/godot.png"),
           corpus_path("sprites/godot_head/godot_normal.png"));
    ck_assert_int_eq(load_view("lit.png").format, WICK_RGBA8);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, real_atlases_keep_all_but_their_images_name);
    tcase_add_test(tests, only_the_published_directx_map_gets_the_green_warning);
    tcase_add_test(tests, grey_art_with_a_colour_profile_gives_a_valid_file);
}
