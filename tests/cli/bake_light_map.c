/* Light maps: the warning when one clips, and what a doubled one gives. */
#include "support/staging.h"

#include "support/baking.h"

static void set_up(void)
{
    const wick_view stencil = test_view(64, 64, WICK_GRAY8);
    fill_view(wick_view_crop(stencil, (wick_rect){0, 0, 64, 50}), 255, 255, 255, 255);
    save_view("stencil.png", stencil);
    save_view("art.png", random_view(64, 64, WICK_RGB8));
    save_dome("n.png", 64, false);
    write_json("s.json", "{'maps': {'color': 'art.png', 'normal': 'n.png', 'stencil': "
                         "'stencil.png'}, 'ambient': 0.2,"
                         " 'lights': [{'type': 'directional', 'color': [1.7, 1.2, 0.5]}]}");
}

START_TEST(a_light_map_that_clips_is_a_warning_in_every_form)
{
    static const char *const forms[] = {"", "--frames 2", "--grid 64x64", "--guides"};
    set_up();
    for (int i = 0; i < 4; i++)
        run_fails(0, "reaches 1.9 and it holds up to 1; give --exposure 0.5, and multiply by 2",
                  "wick bake s.json --pass light %s -o light.png", forms[i]);
    write_json("s.json", "{'ambient': 3}");
    run_fails(0, "give --exposure 0.25, and multiply by 4",
              "wick bake s.json art.png --pass light --exposure 0.5 -o light.png");
    write_json("s.json", "{'ambient': 1}");
    run_ok("wick bake s.json art.png --pass light -o light.png");
}

START_TEST(a_doubled_light_map_over_the_art_gives_the_bake)
{
    set_up();
    run_ok(
        "wick bake s.json -o lit.png && wick bake s.json --pass light --exposure 0.5 -o light.png");
    const wick_view art = load_view("art.png"), light = load_view("light.png");
    for (int at = 0; at < 64 * 64 * 3; at++) {
        const int x = at / 3 % 64, y = at / 3 / 64, channel = at % 3;
        const int drawn =
            (2 * sample_at(art, x, y, channel) * sample_at(light, x, y, channel) + 127) / 255;
        set_sample(art, x, y, channel, drawn < 255 ? drawn : 255);
    }
    ck_assert_int_le(view_difference(art, load_view("lit.png")), 1);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_light_map_that_clips_is_a_warning_in_every_form);
    tcase_add_test(tests, a_doubled_light_map_over_the_art_gives_the_bake);
}
