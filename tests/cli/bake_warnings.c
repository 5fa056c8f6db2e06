/* `wick bake` says why a picture is dark, in the words of `wick check`. */
#include "support/staging.h"

#include "support/baking.h"

#include <string.h>

static void save_plain(const char *path, int level, int alpha)
{
    const wick_view view = test_view(32, 32, WICK_RGBA8);
    fill_view(view, level, level, level, alpha);
    save_view(path, view);
}

/* More maps, a light, and the warning's words. */
static const char *const cases[][3] = {
    {", 'height': 'white.png'", "'position': [5, 5, 9]", "inside a wall"},
    {", 'height': 'white.png'", "'position': [5, 5, 11]", NULL},
    {", 'height': 'clear.png'", "'position': [5, 5, 9]", NULL},
    {"", "'position': [90, 5, 9], 'radius': 20", "reaches no pixel"},
    {"", "'position': [90, 5, 9]", NULL},
    {"", "'position': [5, 5, 0]", "at z 0"},
    {"", "'position': {'keys': [[0, [5, 5, 0]], [1, [5, 5, 9]]]}", NULL},
    {", 'normal': 'auto'", "'position': [5, 5, 0]", NULL},
    {"", "'type': 'directional', 'direction': [1, 0, 0]", "travels level"},
    {", 'stencil': 'black.png'", "'position': [5, 5, 9]", "off everywhere"},
    {", 'stencil': 'clear.png'", "'position': [5, 5, 9]", "off everywhere"},
    {", 'packed': 'black.png'", "'position': [5, 5, 9]", "off everywhere"},
    {", 'stencil': 'white.png'", "'position': [5, 5, 9]", NULL},
    {", 'height': 'black.png'",
     "'position': [5, 5, 9], 'shadows': true, 'ambient': 1, 'diffuse': 0", "shadows do not block"},
    {", 'height': 'black.png'", "'position': [5, 5, 9], 'shadows': true, 'ambient': 1", NULL},
};

START_TEST(bake_and_check_warn_of_a_dead_light)
{
    save_plain("art.png", 200, 255);
    save_plain("white.png", 255, 255);
    save_plain("black.png", 0, 255);
    save_plain("clear.png", 255, 0);
    write_json("s.json", test_format("{'maps': {'color': 'art.png'%s}, 'lights': [{%s}]}",
                                     cases[_i][0], cases[_i][1]));
    if (!cases[_i][2]) {
        run_ok("wick bake s.json -o lit.png");
        return;
    }
    run_fails(0, cases[_i][2], "wick bake s.json -o lit.png");
    ck_assert(file_exists("lit.png"));
    ck_assert_ptr_nonnull(strstr(run("wick check s.json").out, cases[_i][2]));
}

START_TEST(ambient_levels_out_of_255_are_named)
{
    save_plain("art.png", 200, 255);
    write_json("s.json", "[]");
    run_fails(0, "write #0a0a0f", "wick bake s.json art.png --ambient 10,10,15 -o lit.png");
    run_ok("wick bake s.json art.png --ambient 2 -o lit.png");
    write_json("s.json", "{'ambient': [10, 10, 15]}");
    run_fails(0, "write #0a0a0f", "wick bake s.json art.png -o lit.png");
}

START_TEST(a_position_as_an_object_is_told_to_be_a_list)
{
    write_json("s.json", "[{'position': {'x': 5, 'y': 5}}]");
    run_fails(1, "expected [x, y, z] or [x, y], not an object", "wick bake s.json -o lit.png");
    ck_assert_ptr_null(strstr(run("wick bake s.json -o lit.png").err, "keys"));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bake_and_check_warn_of_a_dead_light, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_test(tests, ambient_levels_out_of_255_are_named);
    tcase_add_test(tests, a_position_as_an_object_is_told_to_be_a_list);
}
