/* Images that are not the normal map that a command takes them for. */
#include "support/baking.h"
#include "support/normals.h"

static void save_maps(void)
{
    const wick_view hills = hill_normals(90, 300, WICK_RGB8), art = test_view(90, 300, WICK_RGB8);
    fill_view(art, 200, 40, 30, 255);
    save_view("art.png", art);
    save_view("up.png", hills);
    save_view("down.png", spoilt(hills, SPOIL_GREEN));
    save_view("xy.png", spoilt(hills, SPOIL_NO_BLUE));
    save_view("pale.png", spoilt(hills, SPOIL_TO_SRGB));
    save_dome("small_down.png", 64, true);
}

START_TEST(blend_refuses_what_does_not_match)
{
    save_maps();
    run_ok("cp art.png kept");
    run_fails(1, "art.png: is a colour image", "wick blend art.png up.png --in-place");
    run_ok("cmp art.png kept");
    run_fails(1, "convert it with --from xy", "wick blend up.png xy.png -o x.png");
    run_fails(1, "--to-green opengl", "wick blend up.png down.png -o x.png");
    run_fails(1, "--to-green opengl", "wick blend up.png small_down.png -o x.png");
    ck_assert(!file_exists("x.png"));
    run_ok("wick blend down.png small_down.png -o x.png");
    run_ok("wick blend art.png up.png --force -o x.png");
}

START_TEST(bake_and_preview_warn_and_go_on)
{
    save_maps();
    write_text("s.json", "[]");
    run_fails(0, "art.png: warning: is a colour image", "wick preview art.png --contact -o p.png");
    run_fails(0, "--undo-gamma lightened", "wick bake s.json art.png --normal pale.png -o x.png");
    ck_assert(file_exists("p.png") && file_exists("x.png"));
}

START_TEST(convert_says_what_its_green_options_did)
{
    save_maps();
    save_dome("dot.png", 1, false);
    run_fails(0, "would flip it back",
              "wick convert dot.png --from-green directx --to-green opengl --in-place");
    run_fails(0, "--to-green", "wick convert down.png --from-green directx -o x.png");
    run_fails(2, "did you mean --to-green opengl?", "wick convert down.png --to opengl -o x.png");
    run_ok("ln up.png link && wick convert up.png --to-green opengl --in-place");
    run_ok("test up.png -ef link");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, blend_refuses_what_does_not_match);
    tcase_add_test(tests, bake_and_preview_warn_and_go_on);
    tcase_add_test(tests, convert_says_what_its_green_options_did);
}
