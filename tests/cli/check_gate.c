/* `wick check` in a real project: engines' import files, severities, baselines and --fix. */
#include "support/checking.h"

#include <stdlib.h>

static wick_view green_down(void)
{
    return spoilt(wavy_normals(64, 64), SPOIL_GREEN);
}

static void write_godot(const char *image, const char *type, const char *parameters)
{
    write_text(
        test_format("%s.import", image),
        test_format(
            "[remap]\r\n\r\nimporter=\"texture\"\r\ntype=\"%s\"\r\n\r\n[params]\r\n\r\n%s\r\n",
            type, parameters));
}

static void write_unity(const char *image, int type, int srgb, int flip, int from_height)
{
    write_text(
        test_format("%s.meta", image),
        test_format("fileFormatVersion: 2\nTextureImporter:\n  mipmaps:\n    sRGBTexture: %d\n"
                    "  bumpmap:\n    convertToNormalMap: %d\n    flipGreenChannel: %d\n"
                    "  textureType: %d\n  swizzle: 50462976\n  spriteSheet:\n",
                    srgb, from_height, flip, type));
}

START_TEST(godot_says_which_way_green_must_run)
{
    static const struct {
        const char *type, *parameters;
        bool wants_down;
    } cases[] = {{"CompressedTexture2D", "process/normal_map_invert_y=false", false},
                 {"CompressedTexture2D", "process/normal_map_invert_y=true", true},
                 {"CompressedTexture2D", "process/channel_remap/green=5", true},
                 {"StreamTexture", "compress/mode=0", true},
                 {"StreamTexture", "compress/mode=2", false},
                 {"StreamTexture", "compress/mode=2\r\ndetect_3d=true", true},
                 {"StreamTexture",
                  "compress/mode=0\r\nflags/repeat=true\r\nflags/mipmaps=true\r\ndetect_3d=false",
                  false}};
    save_view("up_n.png", wavy_normals(64, 64));
    save_view("down_n.png", green_down());
    write_godot("up_n.png", cases[_i].type, cases[_i].parameters);
    write_godot("down_n.png", cases[_i].type, cases[_i].parameters);
    const char *wrong = cases[_i].wants_down ? "up" : "down";
    ck_assert_str_eq(check(".").findings, test_format("%s_n.png:green-direction ", wrong));
    if (_i < 3)
        ck_assert_str_eq(check(". --expect-green opengl").findings,
                         test_format("%s_n.png:green-direction! ", wrong));
    run_ok("wick check . --fix --strict");
    ck_assert_int_eq(view_difference(load_view("up_n.png"), load_view("down_n.png")), 0);
}

START_TEST(godot_declares_a_normal_map_and_ignores_its_blue)
{
    save_view("wall.png", spoilt(green_down(), SPOIL_NO_BLUE));
    write_godot("wall.png", "CompressedTexture2D", "compress/normal_map=0");
    ck_assert_str_eq(check(".").findings, "");
    write_godot("wall.png", "CompressedTexture2D", "compress/normal_map=1");
    ck_assert_str_eq(check(".").findings, "wall.png:green-direction ");
    run_ok("%s && wick check . --strict", check(".").repair);
    save_view("wall.png", random_view(16, 16, WICK_GRAY8));
    ck_assert_str_eq(check(".").findings, "wall.png:not-a-normal-map ");
}

START_TEST(unity_says_what_a_texture_is)
{
    enum {
        NORMAL_MAP = 1,
        SPRITE = 8
    };
    const char *map = "Assets/a_n.png";
    save_view(map, green_down());
    write_unity(map, NORMAL_MAP, 1, 1, 0);
    ck_assert_str_eq(check(".").findings, "");
    write_unity(map, NORMAL_MAP, 1, 0, 0);
    ck_assert_str_eq(check(".").findings, "Assets/a_n.png:green-direction ");

    save_view(map, random_view(16, 16, WICK_GRAY8));
    write_unity(map, NORMAL_MAP, 1, 0, 1);
    ck_assert_str_eq(check(".").findings, "");

    save_view(map, wavy_normals(64, 64));
    save_view("Assets/a_roughness.png", random_view(64, 64, WICK_GRAY8));
    save_sprite("Assets/a.png", 64);
    write_unity(map, SPRITE, 1, 0, 0);
    run_ok("cd Assets; cp a_n.png.meta a.png.meta; cp a_n.png.meta a_roughness.png.meta");
    ck_assert_str_eq(check(".").findings,
                     "Assets/a_n.png:srgb-import Assets/a_roughness.png:srgb-import ");
    assert_has(run_ok("wick check Assets/a_n.png"), "set Texture Type to Normal map");
    run_ok("mkdir ProjectSettings; echo '  m_ActiveColorSpace: 0' > "
           "ProjectSettings/ProjectSettings.asset");
    ck_assert_str_eq(check(".").findings, "");
}

START_TEST(unity_may_be_told_to_ignore_a_gamma_chunk)
{
    save_view("a_n.png", wavy_normals(64, 64));
    add_png_chunk("a_n.png", "gAMA", "\0\x01\x86\xa0", 4);
    write_text("a_n.png.meta", test_format("TextureImporter:\n  ignorePngGamma: %d\n", _i));
    ck_assert_str_eq(check(".").findings, _i ? "" : "a_n.png:color-profile ");
}

/* Random heights on 16x16 pixels, as in a block of a voxel game. Green is up. */
static wick_view grainy_normals(void)
{
    const wick_view heights = random_view(18, 18, WICK_GRAY8), map = test_view(16, 16, WICK_RGB8);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++) {
            const int right = sample_at(heights, x, y + 1, 0) - sample_at(heights, x + 2, y + 1, 0);
            const int up = sample_at(heights, x + 1, y + 2, 0) - sample_at(heights, x + 1, y, 0);
            set_sample(map, x, y, 0, 128 + right / 10);
            set_sample(map, x, y, 1, 128 + up / 10);
            set_sample(map, x, y, 2, 254);
        }
    return map;
}

/* The rest look too much like frames that an atlas has rotated. */
START_TEST(small_grainy_textures_often_show_their_green)
{
    for (int i = 0; i < 40; i++)
        save_view(test_format("a%dx_n.png", i), spoilt(grainy_normals(), _i));
    const char *count = "wick check . --format json | grep -c '\"green\": \"%s\"'";
    const bool is_down = _i == SPOIL_GREEN;
    ck_assert_int_ge(strtol(run(count, is_down ? "directx" : "opengl").out, NULL, 10), 12);
    ck_assert_str_eq(run(count, is_down ? "opengl" : "directx").out, "0\n");
}

START_TEST(a_baseline_matches_however_its_files_are_reached)
{
    save_view("game/art/a_n.png", green_down());
    run_ok("cd game; wick check . --format json > known.json");
    run_fails(1, NULL, "wick check game --strict");
    run_ok("wick check game --strict --baseline game/known.json");
    run_ok("cd game; wick check \"$PWD\" --strict --baseline known.json");
    run_ok("cd game/art; wick check a_n.png --strict --baseline ../known.json");
    run_fails(1, NULL, "cp -r game copy; wick check copy --strict --baseline game/known.json");
}

START_TEST(maps_with_no_expectation_only_have_to_agree)
{
    save_view("a_n.png", green_down());
    ck_assert_str_eq(check(".").findings, "a_n.png:green-direction ");
    run_ok("cp a_n.png b_n.png");
    assert_has(run_ok("wick check . --strict"), "in 2 of the normal maps, which pass");
    run_ok("wick check a_n.png --strict --fix && cmp a_n.png b_n.png");
    ck_assert_str_eq(check("a_n.png").files, "a_n.png ");
    ck_assert_str_eq(check(". --exclude b_n.png").findings, "a_n.png:green-direction ");
    ck_assert_int_eq(check(". --expect-green opengl").status, 1);
    save_view("c_n.png", wavy_normals(64, 64));
    ck_assert_str_eq(check(".").findings, "c_n.png:green-direction ");
    ck_assert_str_eq(check(".").repair, "");
}

START_TEST(flat_areas_may_not_lean_but_top_down_ground_may)
{
    const wick_view map = test_view(64, 64, WICK_RGB8);
    fill_view(map, 133, 123, 255, 255);
    save_view("a_n.png", map);
    ck_assert_str_eq(check(".").findings, "a_n.png:tilted ");
    run_ok("%s", check(".").repair);
    const wick_view ground = test_view(64, 64, WICK_RGB8);
    fill_view(ground, 128, 128, 255, 255);
    ck_assert_int_le(view_difference(load_view("repaired/a_n.png"), ground), 1);
    fill_view(ground, 127, 232, 200, 255);
    save_view("a_n.png", ground);
    ck_assert_str_eq(check(".").findings, "");
}

START_TEST(settings_give_an_encoding_and_severities)
{
    save_view("ag_n.png", spoilt(green_down(), SPOIL_SWIZZLE));
    save_view("xy_n.png", spoilt(wavy_normals(64, 64), SPOIL_NO_BLUE));
    write_quoted_json(
        "c",
        "{'check': [{'files': 'ag*', 'encoding': 'ag', 'severity': {'green-direction': 'error'}},"
        "{'files': 'xy*', 'encoding': 'xy'}, {'files': '*', 'severity': {'seam': 'off'}}]}");
    ck_assert_str_eq(check(".").findings, "ag_n.png:not-a-normal-map xy_n.png:not-a-normal-map ");
    ck_assert_str_eq(check(". --config c").findings, "ag_n.png:green-direction! ");
    ck_assert_str_eq(check(". --config c --severity green-direction=warning").findings,
                     "ag_n.png:green-direction ");
    ck_assert_str_eq(check(". --config c --severity gamma=error,green-direction=off").findings, "");
    run_ok("wick check . --config c --fix");
    ck_assert_int_eq(
        view_difference(load_view("ag_n.png"), spoilt(wavy_normals(64, 64), SPOIL_SWIZZLE)), 0);
    run_fails(2, "=off, =warning or =error", "wick check . --severity gamma");
    write_quoted_json("c",
                      "{'check': [{'files': '*', 'severity': {'gama': 'off', 'seam': 'loud'}}]}");
    run_fails(1, "did you mean \"gamma\"?", "wick check . --config c");
    run_fails(1, "severity.seam: expected", "wick check . --config c");
}

START_TEST(only_findings_that_the_baseline_lacks_count)
{
    save_view("\xff_n.png", spoilt(wavy_normals(64, 64), SPOIL_TO_SRGB));
    save_view("b_n.png", green_down());
    write_quoted_json("s.json", "{'lights': [], 'tone': 1}");
    run_fails(1, NULL, "wick check . --format json > known.json");
    assert_has(run_ok("wick check . --baseline known.json --strict"),
               "0 errors, 0 warnings, 3 known");
    run_ok("wick check ./b_n.png --baseline known.json --strict");
    ck_assert_str_eq(check(". --baseline known.json --expect-green opengl").findings,
                     "b_n.png:green-direction! ");
    write_quoted_json("s.json", "{'lights': [],\n 'exposure': 'x', 'tone': 1}");
    run_ok("cp \xff_n.png c_n.png");
    ck_assert_str_eq(check(". --baseline known.json").findings, "c_n.png:gamma! s.json:scene! ");
    run_fails(1, "is not a report", "wick check . --baseline s.json");
    run_fails(1, "gone.json", "wick check . --baseline gone.json");
}

START_TEST(long_lists_are_folded_and_unsupported_images_are_named)
{
    save_view("a.png", spoilt(wavy_normals(64, 64), SPOIL_TO_SRGB));
    run_ok("for n in $(seq 11); do cp a.png a${n}_n.png; done; touch sky.exr notes.txt");
    const char *text = run_fails(1, NULL, "wick check .");
    assert_has(text, "note: gamma: 11 errors in all, of which 3 are shown");
    assert_has(text, "cannot read the type of 1 image: sky.exr\n12 files checked, 2 skipped");
    ck_assert_str_eq(run_ok("wick check . | grep -c 'error: gamma'"), "3\n");
    ck_assert_str_eq(run_ok("wick check . --all | grep -c 'error: gamma'"), "11\n");
    assert_has(run("wick check . --format json").out, "\"sky.exr\"");
}

START_TEST(fix_flips_each_file_once_and_touches_nothing_else)
{
    save_view("a_n.png", green_down());
    save_view("light_n.png", spoilt(wavy_normals(64, 64), SPOIL_TO_SRGB));
    run_ok("ln a_n.png hard_n.png; ln -s a_n.png soft_n.png; cp a_n.png jpeg_n.jpg;"
           "cp light_n.png light; cp a_n.png down");
    const char *text = run_fails(1, NULL, "wick check . --expect-green opengl --fix");
    assert_has(text, "a_n.png: fixed: green-direction: ");
    assert_has(text, "to undo that: wick convert a_n.png --flip-green --in-place\n");
    assert_has(text, "2 errors, 0 warnings, 3 fixed");
    ck_assert_int_eq(view_difference(load_view("a_n.png"), wavy_normals(64, 64)), 0);
    run_ok("cmp light light_n.png && cmp down jpeg_n.jpg && cmp a_n.png hard_n.png && test -L "
           "soft_n.png");
}

/* A box that is seen from the front, with its top face up: only its silhouette shows the green. */
START_TEST(convert_and_bake_see_the_same_green_as_check)
{
    const wick_view box = test_view(32, 32, WICK_RGBA8);
    fill_view(wick_view_crop(box, (wick_rect){4, 4, 24, 24}), 128, 128, 255, 255);
    fill_view(wick_view_crop(box, (wick_rect){4, 4, 24, 8}), 128, 218, 218, 255);
    save_view("a_n.png", spoilt(box, SPOIL_GREEN));
    ck_assert_str_eq(check(".").findings, "a_n.png:green-direction ");
    write_quoted_json("s.json",
                      "{'maps': {'normal': 'a_n.png'}, 'lights': [{'position': [9, 9, 30]}]}");
    assert_has(run("wick bake s.json -o lit.png").err, "looks green down");
    run_ok("wick convert a_n.png --to-green opengl -o up.png");
    ck_assert_int_eq(view_difference(load_view("up.png"), box), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, convert_and_bake_see_the_same_green_as_check);
    tcase_add_loop_test(tests, godot_says_which_way_green_must_run, 0, 7);
    tcase_add_test(tests, godot_declares_a_normal_map_and_ignores_its_blue);
    tcase_add_loop_test(tests, unity_may_be_told_to_ignore_a_gamma_chunk, 0, 2);
    tcase_add_loop_test(tests, small_grainy_textures_often_show_their_green, SPOIL_NOTHING,
                        SPOIL_GREEN + 1);
    tcase_add_test(tests, a_baseline_matches_however_its_files_are_reached);
    tcase_add_test(tests, unity_says_what_a_texture_is);
    tcase_add_test(tests, maps_with_no_expectation_only_have_to_agree);
    tcase_add_test(tests, flat_areas_may_not_lean_but_top_down_ground_may);
    tcase_add_test(tests, settings_give_an_encoding_and_severities);
    tcase_add_test(tests, only_findings_that_the_baseline_lacks_count);
    tcase_add_test(tests, long_lists_are_folded_and_unsupported_images_are_named);
    tcase_add_test(tests, fix_flips_each_file_once_and_touches_nothing_else);
}
