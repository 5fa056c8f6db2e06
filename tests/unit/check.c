#include "support/metered.h"
#include "support/pictures.h"
#include "support/spoil.h"

#include "check/discovery/glob.h"
#include "document/map_names.h"

#include <math.h>
#include <string.h>

/* The rules that fire, each with "!" if as an error, and then a space. */
static const char *rules_for(wick_view view, const char *name, wick_check_settings settings)
{
    wick_check_result *result;
    const char *rules = "";
    assert_ok(wick_check_view(context, view, name, &settings, &result, &report));
    for (size_t i = 0; i < result->files->finding_count; i++) {
        const wick_finding *finding = &result->files->findings[i];
        rules = test_format("%s%s%s ", rules, wick_rule_names[finding->rule],
                            finding->is_error ? "!" : "");
    }
    wick_check_result_free(result);
    return rules;
}

#define assert_rules(rules, view, name, ...)                                                       \
    ck_assert_str_eq(rules_for(view, name, (wick_check_settings){__VA_ARGS__}), rules)

START_TEST(names_give_a_kind_a_green_and_a_set)
{
    static const char *const cases[][2] = {
        {"art_n/hero.png", "color  hero "},
        {"Hero_N.PNG", "normal  hero "},
        {"HeroNormalMap.png", "normal  hero "},
        {"hero-normalmap@2x.png", "normal  hero 2x "},
        {"normal.jpg", "normal  "},
        {"brick_04_nor_gl_2k.jpg", "normal opengl brick 04 2k "},
        {"Rock058_1K-PNG_NormalDX.png", "normal directx rock 058 1k png "},
        {"ROCK_NORMALDX.png", "normal directx rock "},
        {"rock_Normal_OpenGL.png", "normal opengl rock "},
        {"rock_normal_DirectX.png", "normal directx rock "},
        {"rock_BaseColor.png", "color  rock "},
        {"rock_AmbientOcclusion.png", "data  rock "},
        {"rock heightmap.png", "height  rock "},
        {"normal_enemy.png", "color  normal enemy "},
        {"abnormal.png", "color  abnormal "},
        {"world_map.png", "color  world map "},
        {"logo_dx.png", "color  logo dx "},
        {"n.png", "color  n "},
        {"__.png", "color  "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct name_meaning meaning = name_meaning_of(cases[i][0]);
        ck_assert_str_eq(test_format("%s %s %s", wick_kind_names[meaning.kind],
                                     wick_green_names[meaning.green], meaning.set),
                         cases[i][1]);
    }
    char *long_name = test_memory(2001);
    for (int i = 0; i < 2000; i++)
        long_name[i] = "aB"[i % 2];
    ck_assert_int_eq(name_meaning_of(long_name).kind, WICK_KIND_COLOR);
}

START_TEST(globs_match_the_end_of_a_path)
{
    static const struct {
        const char *glob, *path;
        bool matches;
    } cases[] = {
        {"**", "a/b/c.png", true},
        {"*.png", "a/b/c.png", true},
        {"b/*", "a/b/c.png", true},
        {"a/*", "a/b/c.png", false},
        {"a/", "a/b/c.png", true},
        {"c.png/", "a/b/c.pngs", false},
        {"/b/*", "a/b/c.png", false},
        {"./a/**", "./a/b/c.png", true},
        {"a/**/c.png", "a/c.png", true},
        {"a/**/c.png", "a/b/xc.png", false},
        {"iles/*", "tiles/c.png", false},
        {"?.png", "\xc3\xa9.png", true},
        {"a?b", "a/b", false},
        {"[a-c][!0-9]", "bx", true},
        {"[a-c][!0-9]", "b5", false},
        {"[]][", "][", true},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
         false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_msg(glob_matches(cases[i].glob, cases[i].path, false) == cases[i].matches,
                      "%s on %s", cases[i].glob, cases[i].path);
    ck_assert(glob_matches("a/*", "a/b/c.png", true));
}

START_TEST(each_spoiling_fires_its_rule_alone)
{
    const char *rule = spoiling_rules[_i];
    const wick_view view = spoilt(wavy_normals(67, 64), _i);
    const bool is_error = _i >= SPOIL_GREEN && _i <= SPOIL_BLACK;
    assert_rules(rule ? test_format("%s%s ", rule, is_error ? "!" : "") : "", view, "a.png",
                 WICK_KIND_NORMAL, WICK_GREEN_OPENGL);
    assert_rules("", view, "a.png", 0);
    assert_rules("", view, "a_n.png", .ignore = ~0U);
}

START_TEST(green_is_expected_by_option_then_name_then_opengl)
{
    const wick_view up = wavy_normals(64, 64), down = spoilt(up, SPOIL_GREEN);
    assert_rules("green-direction ", down, "a_n.png", 0);
    assert_rules("", down, "a_nor_dx.png", 0);
    assert_rules("green-direction ", up, "a_nor_dx.png", 0);
    assert_rules("", up, "a_nor_dx.png", .expect_green = WICK_GREEN_OPENGL);
    assert_rules("green-direction! ", up, "a_n.png", .expect_green = WICK_GREEN_DIRECTX);
    assert_rules("", random_view(40, 40, WICK_RGB8), "walk_n.png", 0);
    assert_rules("not-a-normal-map ", random_view(40, 40, WICK_GRAY8), "wall_n.png", 0);
}

START_TEST(flat_maps_of_any_shape_pass_every_rule)
{
    const wick_size sizes[] = {{1, 1}, {1, 65535}, {65535, 1}, {33, 2}};
    const wick_view view = test_view(sizes[_i].width, sizes[_i].height, WICK_RGB8);
    fill_view(view, 127, 128, 255, 255);
    for (wick_kind kind = WICK_KIND_NORMAL; kind < WICK_KIND_SCENE; kind++)
        assert_rules("", view, "a.png", kind, WICK_GREEN_DIRECTX, WICK_WRAP_XY);
    fill_view(view, 188, 188, 255, 255);
    assert_rules("gamma! ", view, "a_n.png", 0);
}

static wick_view hill(int levels)
{
    const wick_view view = test_view(200, 160, WICK_GRAY16);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            set_sample(view, x, y, 0,
                       (int)(fmin(hypot(x - 90, y - 70) / 140, 0.999) * levels) * 200);
    return view;
}

START_TEST(staircases_are_banding_and_walls_are_not)
{
    assert_rules("banding ", hill(6), "a_h.png", 0);
    assert_rules("banding ", hill(30), "a_h.png", 0);
    assert_rules("", hill(256), "a_h.png", 0);
    const wick_view level = test_view(160, 160, WICK_GRAY8);
    for (int cell = 0; cell < 100; cell++)
        fill_view(wick_view_crop(level, (wick_rect){cell % 10 * 16, cell / 10 * 16, 16, 16}),
                  60 * random_int(0, 4), 0, 0, 255);
    assert_rules("", level, "a_h.png", 0);
}

START_TEST(a_seam_is_sharper_than_any_line_inside)
{
    const wick_view view = wavy_normals(320, 64),
                    short_row = wick_view_crop(view, (wick_rect){0, 0, 270, 64});
    assert_rules("", view, "a.png", .wrap = WICK_WRAP_XY);
    assert_rules("seam! ", short_row, "a.png", .wrap = WICK_WRAP_XY);
    assert_rules("", short_row, "a.png", .wrap = WICK_WRAP_Y);
    assert_rules("seam! ", wick_view_crop(view, (wick_rect){0, 0, 64, 50}), "a.png",
                 .wrap = WICK_WRAP_Y);
    const wick_view stripes = test_view(32, 32, WICK_RGBA8);
    fill_view(wick_view_crop(stripes, (wick_rect){0, 0, 16, 32}), 255, 255, 255, 255);
    assert_rules("", stripes, "a.png", .wrap = WICK_WRAP_XY);
    for (int y = 0; y < 32; y++)
        fill_view(wick_view_crop(stripes, (wick_rect){0, y, 32, 1}), y * 8, 0, 0, 0);
    assert_rules("", stripes, "a.png", .wrap = WICK_WRAP_XY);
}

START_TEST(a_bevel_is_no_seam)
{
    const wick_view block = test_view(16, 16, WICK_GRAY8);
    fill_view(block, 90, 0, 0, 255);
    fill_view(wick_view_crop(block, (wick_rect){0, 0, 16 - _i, 16 - _i}), 200, 0, 0, 255);
    fill_view(wick_view_crop(block, (wick_rect){_i, _i, 16 - 2 * _i, 16 - 2 * _i}), 150, 0, 0, 255);
    assert_rules("", block, "a.png", .wrap = WICK_WRAP_XY);
    for (int x = 0; x < 16; x++)
        fill_view(wick_view_crop(block, (wick_rect){x, 0, 1, 16}), x * 10, 0, 0, 255);
    assert_rules("seam! ", block, "a.png", .wrap = WICK_WRAP_XY);
}

START_TEST(packed_maps_need_a_clean_stencil_and_some_gloss)
{
    const wick_view view = test_view(300, 3, WICK_RGB8);
    assert_rules("stencil ", view, "a_m.png", 0);
    fill_view(view, 0, 0, 255, 255);
    set_pixel(view, 5, 1, 200, 0, 0, 255);
    assert_rules("", view, "a_m.png", 0);
    set_pixel(view, 290, 2, 200, 0, 200, 255);
    assert_rules("stencil gloss ", view, "a_m.png", 0);
    wick_check_result *result;
    assert_ok(wick_check_view(context, view, "a_m.png", NULL, &result, &report));
    ck_assert_str_eq(result->files->findings[1].place, "pixel 290,2");
    wick_check_result_free(result);
}

START_TEST(sizes_are_held_only_to_what_is_asked)
{
    assert_rules("", test_view(64, 1, WICK_GRAY8), "a.png", .power_of_two = true, 64);
    assert_rules("dimensions! dimensions! ", test_view(64, 65, WICK_GRAY8), "a.png",
                 .power_of_two = true, 64);
}

static wick_status check_folder(wick_context *metered, void *data)
{
    wick_check_result *result;
    const wick_status status =
        wick_check(metered, (const char *[]){"a_n.png", "."}, 2, data, &result, &report);
    ck_assert(status != WICK_OK || (result->warnings == 4 && result->errors == 1));
    wick_check_result_free(result);
    return status;
}

START_TEST(lack_of_memory_never_changes_the_findings)
{
    const wick_view normals = spoilt(wavy_normals(64, 64), SPOIL_GREEN);
    save_view("a.png", normals);
    fill_view(wick_view_crop(normals, (wick_rect){0, 0, 20, 20}), 0, 0, 0, 0);
    save_view("a_n.png", normals);
    save_view("b.png", hill(6));
    save_view("a_h.png", random_view(5, 3, WICK_GRAY16));
    write_text("s.json",
               "{\"maps\": {\"height\": \"b.png\"}, \"lights\": [{\"position\": [1, 1, -5]}]}");
    write_text("c.json", "{\"check\": [{\"files\": \"a*\", \"wrap\": \"x\"}]}");
    fail_each_allocation(1, check_folder, &(wick_check_options){.config = "c.json"});
}

static wick_status check_and_compare(wick_context *metered, void *data)
{
    (void)data;
    wick_check_result *result;
    const wick_check_options options = {.baseline = "known.json"};
    wick_status status = wick_check(metered, (const char *[]){"a"}, 1, &options, &result, &report);
    ck_assert(status != WICK_OK || (result->known == 1 && !result->warnings));
    wick_check_result_free(result);
    if (status != WICK_OK)
        return status;
    status =
        wick_compare(metered, wick_from_file("a"), wick_from_file("b"), NULL, &result, &report);
    ck_assert(status != WICK_OK || result->errors == 1);
    wick_check_result_free(result);
    return status;
}

START_TEST(lack_of_memory_never_changes_a_baseline_or_a_comparison)
{
    save_view("a/x_n.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    save_view("b/x_n.png", wavy_normals(64, 64));
    run_ok("wick check a --format json > known.json");
    fail_each_allocation(1, check_and_compare, NULL);
}

static wick_status check_many(wick_context *metered, void *data)
{
    wick_check_result *result;
    const wick_status status =
        wick_check(metered, (const char *[]){"."}, 1, data, &result, &report);
    ck_assert(result && result->file_count == 41);
    wick_check_result_free(result);
    return status;
}

START_TEST(only_a_few_images_are_held_at_once)
{
    save_view("a.png", wavy_normals(512, 512));
    run_ok("for n in $(seq 40); do ln a.png ${n}_n.png; done");
    ck_assert_uint_lt(peak_memory(2, check_many, NULL), (size_t)3 << 20);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, names_give_a_kind_a_green_and_a_set);
    tcase_add_test(tests, globs_match_the_end_of_a_path);
    tcase_add_loop_test(tests, each_spoiling_fires_its_rule_alone, 0, SPOIL_COUNT);
    tcase_add_test(tests, green_is_expected_by_option_then_name_then_opengl);
    tcase_add_loop_test(tests, flat_maps_of_any_shape_pass_every_rule, 0, 4);
    tcase_add_test(tests, staircases_are_banding_and_walls_are_not);
    tcase_add_test(tests, a_seam_is_sharper_than_any_line_inside);
    tcase_add_loop_test(tests, a_bevel_is_no_seam, 1, 4);
    tcase_add_test(tests, packed_maps_need_a_clean_stencil_and_some_gloss);
    tcase_add_test(tests, sizes_are_held_only_to_what_is_asked);
    tcase_add_test(tests, lack_of_memory_never_changes_a_baseline_or_a_comparison);
    tcase_add_test(tests, only_a_few_images_are_held_at_once);
    tcase_add_test(tests, lack_of_memory_never_changes_the_findings);
}
