/* `wick check` on published art: no false errors, and no misses. */
#include "support/pictures.h"
#include "support/spoil.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *normals, *other; /* its colour or height map */
    wick_green green;
} maps[] = {
    {"materials/red_bricks_04/red_bricks_04_nor_gl_2k.jpg", "red_bricks_04_diff_2k.jpg",
     WICK_GREEN_OPENGL},
    {"materials/rock058/normal.jpg", "albedo.jpg", WICK_GREEN_OPENGL},
    {"materials/onyx015/Onyx015_1K-PNG_NormalGL.png", "Onyx015_1K-PNG_Displacement.png",
     WICK_GREEN_OPENGL},
    {"materials/onyx015/Onyx015_1K-PNG_NormalDX.png", "Onyx015_1K-PNG_Displacement.png",
     WICK_GREEN_DIRECTX},
    {"materials/leaves/leaves_normal.png", "leaves_albedo.png", WICK_GREEN_DIRECTX},
    {"materials/cheese/texture_cheese_normal.png", "texture_cheese_albedo.png", WICK_GREEN_OPENGL},
    {"sprites/gdquest_character/azagaya_n.png", "azagaya.png", WICK_GREEN_DIRECTX},
    {"sprites/gdquest_sheet/spritesheet_n.png", "spritesheet.png", WICK_GREEN_DIRECTX},
    {"sprites/godot_head/godot_normal.png", "godot.png", WICK_GREEN_DIRECTX},
    {"sprites/scifi_decals/scifi_1_normal.png", "scifi_1_albedo.png", WICK_GREEN_OPENGL},
    {"sprites/scifi_decals/scifi_2_normal.png", "scifi_2_albedo.png", WICK_GREEN_OPENGL},
};

enum {
    MAP_COUNT = sizeof maps / sizeof *maps
};

struct seen {
    wick_green green;
    const char *rules;
};

static struct seen check_as_normals(wick_view view, wick_green expected)
{
    wick_check_result *result;
    const wick_check_settings settings = {WICK_KIND_NORMAL, expected};
    assert_ok(wick_check_view(context, view, "map.png", &settings, &result, &report));
    struct seen seen = {result->files->green, ""};
    for (size_t i = 0; i < result->files->finding_count; i++)
        seen.rules =
            test_format("%s%s ", seen.rules, wick_rule_names[result->files->findings[i].rule]);
    wick_check_result_free(result);
    return seen;
}

START_TEST(published_art_has_no_errors)
{
    run_ok("wick check '%s' '%s'", corpus_path("materials"), corpus_path("sprites"));
}

START_TEST(tiling_materials_have_no_seam_and_terrain_has)
{
    run_ok("wick check '%s' --wrap xy --exclude 'terrain_*'", corpus_path("materials"));
    const char *text = run_fails(1, NULL, "wick check '%s' --wrap xy",
                                 corpus_path("materials/terrain_srtm_n48e009"));
    ck_assert(strstr(text, "seam: left and right") && strstr(text, "seam: top and bottom"));
}

START_TEST(what_wick_makes_of_it_has_no_warnings)
{
    run_ok("find '%s' '%s' \\( -name '*.png' -o -name '*.jpg' \\) ! -iname '*_n.png' ! -iname "
           "'*nor*' -exec "
           "wick normal --compress fast -o 'made/{name}_n.png' {} + && wick check made --strict",
           corpus_path("materials"), corpus_path("sprites"));
}

START_TEST(green_is_never_wrong_and_seldom_unknown)
{
    int right = 0;
    for (int i = 0; i < MAP_COUNT; i++) {
        const struct seen seen =
            check_as_normals(load_view(corpus_path(maps[i].normals)), maps[i].green);
        ck_assert_msg(!*seen.rules, "%s: %s", maps[i].normals, seen.rules);
        right += seen.green == maps[i].green;
    }
    ck_assert_double_ge(right, 0.9 * MAP_COUNT);
}

START_TEST(every_spoiling_is_caught)
{
    const char *path = corpus_path(maps[_i].normals);
    const wick_view view = load_view(path);
    for (enum spoiling how = SPOIL_GREEN; how < SPOIL_COUNT; how++) {
        const struct seen seen = check_as_normals(spoilt(view, how), maps[_i].green);
        ck_assert_msg(strstr(seen.rules, spoiling_rules[how]), "%s, spoiling %d: %s", path, how,
                      seen.rules);
    }
    const char *other =
        test_format("%.*s/%s", (int)(strrchr(path, '/') - path), path, maps[_i].other);
    ck_assert_str_eq(check_as_normals(load_view(other), maps[_i].green).rules, "not-a-normal-map ");

    save_view("a_n.png",
              wick_view_crop(view, (wick_rect){0, 0, view.width / 2, view.height * 3 / 7}));
    const char *text = run_fails(
        1, NULL,
        "cp '%s' a.png; head -c $(($(wc -c < '%s') * 9 / 10)) '%s' > b_n.png; wick check .", other,
        path, path);
    ck_assert(strstr(text, "a_n.png: error: size-mismatch") &&
              strstr(text, "b_n.png: error: unreadable"));
}

/* Each pair is checked by itself, under plain names, as it is and with its green flipped. */
START_TEST(authored_sprites_pass_and_show_their_green)
{
    int count = 0, known = 0, with_findings = 0;
    char color[256], normals[256], green[16];
    for (const char *line = read_bytes(corpus_path("pairs/pairs.tsv"), NULL);
         sscanf(line, "%255s %255s %15s", color, normals, green) == 3;
         line = strchr(line, '\n') + 1) {
        run_ok("cat '%s/%s' > a.png; cat '%s/%s' > a_n.png", corpus_path("pairs"), color,
               corpus_path("pairs"), normals);
        const char *right = run_ok("wick check . --expect-green %s --format json", green);
        with_findings += strstr(right, "\"rule\"") != NULL;
        run_ok("wick convert a_n.png --flip-green --in-place");
        known += run("wick check . --expect-green %s", green).status == 1;
        count++;
    }
    ck_assert_int_le(with_findings * 10L, count);
    ck_assert_int_ge(known * 10L, count * 9L);
}

START_TEST(sound_files_of_every_format_have_no_findings)
{
    run_ok("wick check '%s' '%s' --strict", corpus_path("other-formats"), corpus_path("levels"));
}

START_TEST(only_the_damaged_files_of_pngsuite_are_unreadable)
{
    const char *count = "wick check '%s' --all | grep -c '/%s[^/]*: error: unreadable'";
    ck_assert_str_eq(run(count, corpus_path("pngsuite"), "x").out, "14\n");
    ck_assert_str_eq(run(count, corpus_path("pngsuite"), "[^x]").out, "0\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, published_art_has_no_errors);
    tcase_add_test(tests, tiling_materials_have_no_seam_and_terrain_has);
    tcase_add_test(tests, what_wick_makes_of_it_has_no_warnings);
    tcase_add_test(tests, green_is_never_wrong_and_seldom_unknown);
    tcase_add_loop_test(tests, every_spoiling_is_caught, 0, MAP_COUNT);
    tcase_add_test(tests, authored_sprites_pass_and_show_their_green);
    tcase_add_test(tests, sound_files_of_every_format_have_no_findings);
    tcase_add_test(tests, only_the_damaged_files_of_pngsuite_are_unreadable);
}
