#include "support/aseprite_files.h"
#include "support/checking.h"

#include "base/view.h"

#include <string.h>

static void assert_repaired(const char *arguments, const char *rule)
{
    const struct checked before = check(arguments);
    assert_has(before.findings, rule);
    run_ok("%s", before.repair);
    ck_assert_str_eq(check(arguments).findings, "");
}

START_TEST(a_drawing_is_told_from_a_map_by_its_company)
{
    static const char *const cases[][2] = {
        {"door door_n door_s", ""},
        {"road road_n road_ne", ""},
        {"button button_normal button_hover", ""},
        {"slime slime_boss slime_normal", ""},
        {"lone_n", ""},
        {"slime slime_2 slimes slime_normal", "slime_normal.png:not-a-normal-map! "},
        {"hero hero_n", "hero_n.png:not-a-normal-map! "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_ok("rm -f *.png");
        for (char *name = strtok(test_format("%s", cases[i][0]), " "); name;
             name = strtok(NULL, " "))
            save_view(test_format("%s.png", name), random_view(16, 16, WICK_RGB8));
        ck_assert_str_eq(check(".").findings, cases[i][1]);
    }
    run_ok("cp hero.png hero_n.png; cp hero.png hero_walk.png");
    assert_has(run_ok("wick check ."), "it is a copy of hero.png; if it is art, rename it");
}

START_TEST(what_the_colour_map_hides_is_not_judged)
{
    static const int backgrounds[][3] = {{255, 255, 255}, {128, 128, 128}, {255, 0, 255}};
    const wick_rect middle = {32, 32, 64, 64};
    const wick_view color = test_view(128, 128, WICK_RGBA8), map = test_view(128, 128, WICK_RGBA8);
    fill_view(wick_view_crop(color, middle), 200, 30, 30, 255);
    save_view("a.png", color);
    fill_view(map, backgrounds[_i][0], backgrounds[_i][1], backgrounds[_i][2], 255);
    view_copy(wavy_normals(64, 64), wick_view_crop(map, middle));
    save_view("a_n.png", map);
    ck_assert_str_eq(check(".").findings, "");
    view_copy(spoilt(wavy_normals(64, 64), SPOIL_GREEN), wick_view_crop(map, middle));
    save_view("a_n.png", map);
    assert_repaired(".", "green-direction");
    /* As JPEG leaves it: opaque, with the background in the outermost pixels. */
    const wick_view bled = test_view(128, 128, WICK_RGB8), normals = wavy_normals(64, 64);
    for (int y = 1; y < 63; y++)
        for (int x = 1; x < 63; x++)
            set_pixel(bled, 32 + x, 32 + y, sample_at(normals, x, y, 0),
                      sample_at(normals, x, y, 1), sample_at(normals, x, y, 2), 255);
    fill_view(wick_view_crop(bled, (wick_rect){32, 32, 64, 1}), 60, 60, 90, 255);
    save_view("a_n.png", bled);
    ck_assert_str_eq(check(".").findings, "");
    fill_view(wick_view_crop(map, middle), 30, 90, 30, 255);
    save_view("a_n.png", map);
    ck_assert_str_eq(check(".").findings, "a_n.png:not-a-normal-map! ");
}

static void write_json(const char *text)
{
    write_quoted_json("a.json", text);
}

START_TEST(in_a_folder_a_scene_is_known_by_its_shape)
{
    static const char *const others[] = {"{'columns': 8, 'tiles': [{'id': 0}]}",
                                         "{'maps': [{'fileName': 'a'}], 'type': 'world'}",
                                         "{'camera': 'Camera', 'quit': 'Quit'}",
                                         "{'material': 'iron', 'damage': 3}",
                                         "{'style': 'dark'}",
                                         "{'animation': {'frametime': 2}}",
                                         "{'ambient': 0.5, 'music': 1}",
                                         "[{'type': 'goblin', 'position': [3, 4]}]",
                                         "{'lights': 'Lights'}"};
    static const char *const scenes[] = {"{'lights': [], 'zzz': 1}",
                                         "{'ligths': [{'position': [1, 2]}]}",
                                         "{'lights': 3}",
                                         "{'maps': {'colour': 'a.png'}}",
                                         "{'$schema': 'wick.schema.json', 'tone': 1}",
                                         "[{'position': [1, 2], 'radus': 3}]",
                                         "{'ambient': '#fff', 'tone': 'x'}",
                                         "{'lights': [{'type': 'laser'}]}"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        write_json(others[i]);
        ck_assert_msg(!*check(".").files, "%s", others[i]);
        assert_has(check("a.json").findings, "a.json:scene!");
    }
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        write_json(scenes[i]);
        ck_assert_msg(strstr(run("wick check .").out, "--exclude it"), "%s", scenes[i]);
    }
}

START_TEST(json_that_does_not_parse_counts_only_if_it_is_a_scene)
{
    const char *const others[] = {"{\n// {\n'compilerOptions': {/* ] */},}",
                                  "{'a': '\\u0000'}",
                                  "{'a': [",
                                  "{'style': 'dark',}",
                                  "[{'hp': 3, 'position': 1},]",
                                  "",
                                  "<html>"};
    const char *const scenes[] = {"{// c\n'lights': []}", "{'ambient': #fff, 'maps': {",
                                  "[{/* c */ 'position': [1, 2]}]", "{'lights': [{'pos"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        write_json(others[i]);
        ck_assert_str_eq(check(".").files, "");
    }
    ck_assert_str_eq(check("a.json").findings, "a.json:unreadable! ");
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        write_json(scenes[i]);
        ck_assert_str_eq(check(".").findings, "a.json:unreadable! ");
    }
}

START_TEST(a_scene_cannot_pass_by_quoting_another_message)
{
    write_json("{'lights': [], 'tone': 'the maps must be the same size'}");
    ck_assert_str_eq(check("a.json --ignore size-mismatch").findings, "a.json:scene! ");
}

START_TEST(an_exif_orientation_is_a_warning)
{
    /* The start of a JPEG, and an APP1 segment whose one tag is orientation 6. */
    static const char start[] = "\xff\xd8\xff\xe1\0\x22"
                                "Exif\0\0MM\0*\0\0\0\x08\0\x01"
                                "\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    write_bytes("a.jpg", start, sizeof start - 1);
    run_ok("cp '%s' b.jpg && tail -c +3 b.jpg >> a.jpg",
           project_path("tests/fuzz/seeds/image/gray.jpg"));
    ck_assert_str_eq(check(".").findings, "a.jpg:orientation ");
}

static void save_layers(const char *path, wick_view color, wick_view normals)
{
    struct ase_file *file = ase_begin(color.width, color.height, 32, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"body"});
    ase_layer(file, (struct ase_layer){"normal", .hidden = true});
    ase_cel(file, (struct ase_cel){0, .width = color.width, color.height, color.pixels});
    ase_cel(file, (struct ase_cel){1, .width = color.width, color.height, normals.pixels});
    ase_save(file, path);
}

START_TEST(the_normal_layer_of_an_aseprite_file_is_checked)
{
    const wick_view color = test_view(64, 64, WICK_RGBA8), normals = wavy_normals(64, 64);
    fill_view(color, 200, 30, 30, 255);
    save_layers("good.aseprite", color, normals);
    save_layers("down.aseprite", color, spoilt(normals, SPOIL_GREEN));
    save_layers("light.ase", color, spoilt(normals, SPOIL_TO_SRGB));
    run_ok("head -c 200 good.aseprite > cut.aseprite; echo '<map' > level.tmx");
    write_bytes("swatches.ase", "ASEF\0\1\0\0\0\0\0\0", 12);
    const struct checked checked = check(".");
    ck_assert_str_eq(checked.files, "cut.aseprite down.aseprite good.aseprite light.ase ");
    ck_assert_str_eq(checked.findings,
                     "cut.aseprite:unreadable! down.aseprite:green-direction light.ase:gamma! ");
    ck_assert_str_eq(checked.repair, "");
    ck_assert_str_eq(check("'down.aseprite#normal' --as normal").findings,
                     "down.aseprite#normal:green-direction ");
    ck_assert_str_eq(check("level.tmx").findings, "level.tmx:unreadable! ");
}

START_TEST(sizes_may_differ_by_resolution_or_by_frames)
{
    static const struct {
        wick_size color;
        bool fits;
    } cases[] = {{{16, 16}, true},  {{100, 100}, true}, {{100, 101}, true},
                 {{32, 96}, true},  {{48, 16}, true},   {{96, 64}, true},
                 {{32, 31}, false}, {{34, 34}, false},  {{48, 32}, false}};
    save_view("a_n.png", wavy_normals(32, 32));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        save_view("a.png", random_view(cases[i].color.width, cases[i].color.height, WICK_RGB8));
        ck_assert_str_eq(check(".").findings, cases[i].fits ? "" : "a_n.png:size-mismatch! ");
        ck_assert_str_eq(check(".").repair, "");
    }
    ck_assert_str_eq(check("a.png").findings, "a.png:size-mismatch! ");
}

START_TEST(an_animated_png_is_valid_and_is_never_replaced)
{
    save_view("a.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    write_json("{'ambient': 1, 'animation': {'frames': 2}}");
    run_ok("wick bake a.json a.png -o loop.png && grep -q acTL loop.png");
    ck_assert_str_eq(check("loop.png").findings, "");
    const struct checked checked = check("loop.png --as normal");
    assert_has(checked.findings, "green-direction");
    ck_assert_str_eq(checked.repair, "");
}

START_TEST(findings_name_the_cause)
{
    const wick_view flat = test_view(8, 8, WICK_RGB8);
    fill_view(flat, 188, 188, 255, 255);
    save_view("a_n.png", flat);
    save_view("b_n.png", spoilt(wavy_normals(64, 64), SPOIL_SWIZZLE));
    write_text("c.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
    write_text("d.json", "{\n \"lights\": [],}");
    write_text("other.json", "{\"frames\": [], \"frames\": 2}");
    const char *text =
        run_fails(1, NULL, "head -c 300 b_n.png > e.png; touch notes.txt; wick check .");
    assert_has(text, "a_n.png: error: gamma: the normals were lightened by an sRGB conversion");
    assert_has(text, "swizzled, with X in alpha; to repair: wick convert b_n.png --from ag "
                     "--no-clobber -o '{dir}/repaired/{name}.png'\n");
    assert_has(text, "c.png: error: unreadable: is a Git LFS pointer");
    assert_has(text, "\nd.json:2:");
    assert_has(text, "e.png: error: unreadable");
    assert_has(text, "\n5 files checked, 2 skipped: 4 errors, 1 warning\n");
}

START_TEST(the_status_follows_errors_and_strictness)
{
    run_fails(1, "no image or scene", "wick check .");
    run_fails(2, "nothing is named", "wick check");
    save_view("a_n.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    run_ok("wick check . && wick check - --as normal < a_n.png");
    run_fails(1, NULL, "wick check . --strict");
    run_fails(1, NULL, "wick check . --expect-green opengl");
    run_ok("wick check . --strict --max-size 8 --ignore green-direction --ignore seam,dimensions");
    run_fails(2, "did you mean \"non-unit\"?", "wick check . --ignore nonunit");
    run_fails(1, "no image or scene", "wick check . --exclude '*_n.png' --exclude x");
    const struct checked checked = check("gone a_n.png --ignore unreadable");
    ck_assert_str_eq(checked.findings, "a_n.png:green-direction gone:unreadable! ");
    ck_assert_int_eq(checked.status, 1);
    if (file_exists("/dev/full"))
        run_fails(1, "No space left", "wick check . --strict > /dev/full");
}

START_TEST(a_walk_ends_and_sees_each_file_once)
{
    save_sprite("art/z/a.png", 4);
    save_sprite("elsewhere/b.png", 4);
    save_sprite("outside.png", 4);
    run_ok(
        "cd art; ln -s z link; ln -s .. up; ln -s ../elsewhere far; ln -s ../art ../elsewhere/back;"
        "ln -s nowhere lost.png; mkfifo pipe.png; mkdir .git; touch .git/c.png ._a.png");
    const struct checked checked = check("art/z/a.png art/ art/z ./art/z/a.png");
    ck_assert_str_eq(checked.files, "art/far/b.png art/lost.png art/z/a.png ");
    ck_assert_str_eq(checked.findings, "art/lost.png:unreadable! ");
    ck_assert_str_eq(check("art art/z/a.png --exclude z --exclude 'l*'").files, "art/far/b.png ");
    ck_assert_str_eq(run("wick check art --threads 1").out, run("wick check art --threads 5").out);
}

START_TEST(sets_are_compared_and_art_is_not_taken_for_maps)
{
    save_sprite("hero.png", 64);
    save_sprite("hero_n.png", 64);
    save_sprite("icon.png", 64);
    save_view("icon_s.png", random_view(16, 11, WICK_RGB8));
    save_view("icon_m.png", random_view(32, 32, WICK_RGBA8));
    ck_assert_str_eq(check(".").findings, "hero_n.png:not-a-normal-map! ");
    ck_assert_str_eq(check("hero_n.png").findings, "hero_n.png:not-a-normal-map! ");

    const wick_view normals = wavy_normals(64, 64);
    fill_view(wick_view_crop(normals, (wick_rect){3, 2, 20, 20}), 128, 128, 255, 0);
    save_view("hero_n.png", normals);
    assert_has(run_ok("wick check hero_n.png"),
               "alpha-mismatch: pixel 3,2: it is transparent in 400 pixels that hero.png shows");
    run_ok("cp hero.png hero.bmp"); /* a source file, which comes first by name */
    save_view("hero.png", normals);
    ck_assert_str_eq(check("hero*").findings, "");
    save_view("hero_n.png", wavy_normals(64, 64));
    ck_assert_str_eq(check("hero*").findings, "");

    save_view("icon_h.png", random_view(8, 5, WICK_GRAY8));
    ck_assert_str_eq(check("icon*").findings, "");
    save_view("icon_n.png", wavy_normals(64, 64));
    assert_has(check("icon*").findings, "icon_h.png:size-mismatch! ");
    save_view("axe_specular.png", random_view(8, 8, WICK_GRAY8));
    save_view("axe_gloss.png", test_view(8, 8, WICK_GRAY8));
    ck_assert_str_eq(check("axe*").findings, "axe_gloss.png:gloss ");
}

START_TEST(a_scene_has_all_its_faults_listed_and_its_maps_checked)
{
    save_sprite("art/one.png", 64);
    save_sprite("art/two.png", 32);
    save_view("art/one.png", wick_view_crop(load_view("art/one.png"), (wick_rect){0, 0, 64, 40}));
    write_text("s.json", "{\"maps\": {\"color\": \"art/one.png\", \"normal\": \"art/two.png\",\n"
                         "\"height\": \"gone.png\"}, \"lights\": [{\"position\": [1, 1],\n"
                         "\"radus\": 3}], \"exposure\": \"x\"}");
    ck_assert_str_eq(check("s.json").findings,
                     "art/two.png:not-a-normal-map! s.json:scene! s.json:scene! s.json:scene! "
                     "s.json:size-mismatch! ");
    assert_has(run("wick check s.json --format github").out,
               "::error file=s.json,line=3,col=1,title=scene::s.json:3:1: error: scene: "
               "lights[0].radus: unknown key");

    write_text("s.json", "[{\"position\": [\"50%\", \"50%\"], \"radius\": 9}]");
    ck_assert_str_eq(check("s.json --strict").findings, "");
    save_view("art/two.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    write_text("s.json", "{\"maps\": {\"normal\": \"art/two.png\"}, \"flip_green\": true}");
    ck_assert_str_eq(check(".").findings, "");
    save_view("art/two.png", wavy_normals(64, 64));
    assert_has(run_ok("wick check . --expect-green opengl"), "but s.json reads it as down");
    assert_repaired(".", "art/two.png:green-direction ");
    write_text("s.json", "{\"material\": {\"specular\": 1, \"gloss\": 0}}");
    ck_assert_str_eq(check("s.json").findings, "s.json:gloss ");
}

START_TEST(useless_lights_are_found)
{
    static const char *const cases[][2] = {
        {"'position': [-30, 5, 20], 'radius': 30", "reaches no pixel"},
        {"'position': [-30, 5, 20], 'radius': 31", NULL},
        {"'position': [5, 5, 20], 'radius': 900, 'min_radius': 99", "reaches no pixel"},
        {"'position': {'keys': [[0, [-99, 5, 20]], [1, [5, 5, 20]]]}, 'radius': 9", NULL},
        {"'position': [5, 5, 9]", "buried"},
        {"'position': [5, 5, 11]", NULL},
        {"'position': [5, 5, 9], 'ambient': 1", NULL},
        {"'type': 'directional', 'direction': [1, 1, 1]", "points away"},
        {"'type': 'directional', 'direction': [1, 1, -1]", NULL},
        {"'type': 'spot', 'position': [5, 5, 30], 'direction': [0, 0, 1]", "points away"},
        {"'type': 'spot', 'position': [-40, 30, 100], 'cone': 15", "points away"},
        {"'type': 'spot', 'position': [-40, 30, 100], 'cone': 22", NULL},
        {"'type': 'spot', 'position': [-90, 0, 50], 'target': [-200, 0]", "aim its target"},
        {"'type': 'spot', 'position': [-9, 30, 5], 'direction': [-1, 0, 0]", "aim its target"},
        {"'type': 'spot', 'position': [-9, 30, 5], 'direction': [1, 0, 0]", NULL},
        {"'type': 'spot', 'position': [-9, -9, 5], 'direction': [1, 0, 0], 'cone': 5", "aim its"},
        {"'type': 'spot', 'position': [-9, -9, 5], 'direction': [1, 0, 0], 'cone': 7.15", NULL},
        {"'position': [5, 5, 20], 'radius': 30, 'cookie': 'black.png'", "black or transparent"},
        {"'position': [5, 5, 20], 'radius': 30, 'cookie': 'top.png'", NULL},
    };
    const wick_view plateau = test_view(64, 64, WICK_GRAY8);
    fill_view(plateau, 255, 255, 255, 255);
    save_view("top.png", plateau);
    save_view("black.png", test_view(8, 8, WICK_GRAY8));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("t",
                   test_format("{'maps': {'height': 'top.png'}, 'lights': [{%s}]}", cases[i][0]));
        const char *text = run_ok("tr \\' \\\" < t > s.json; wick check s.json");
        assert_has(text, cases[i][1] ? cases[i][1] : "0 errors, 0 warnings");
    }
}

START_TEST(settings_go_by_glob_and_the_later_win)
{
    save_view("art/a_n.png", spoilt(wavy_normals(50, 64), SPOIL_GREEN));
    run_ok("cd art; mkdir tiles dx old; for to in tiles dx old; do cp a_n.png $to; done");
    write_text("art/rules.json",
               "{\"check\": [{\"files\": \"**\", \"expect_green\": \"opengl\"},"
               "{\"files\": \"/tiles/*\", \"wrap\": \"xy\", \"ignore\": [\"green-direction\"]},"
               "{\"files\": [\"dx/*\"], \"expect_green\": \"directx\"},"
               "{\"files\": \"old\", \"exclude\": true}]}");
    ck_assert_str_eq(check("art --config art/rules.json").findings,
                     "art/a_n.png:green-direction! art/tiles/a_n.png:seam! ");
    ck_assert_str_eq(
        check("art --config art/rules.json --expect-green directx --ignore seam").findings, "");
    write_text("bad.json",
               "{\"check\": [{\"files\": \"*\", \"wrapp\": \"x\", \"ignore\": [\"gama\"]}, {}]}");
    const struct outcome outcome = run("wick check art --config bad.json");
    ck_assert_int_eq(outcome.status, 1);
    assert_has(outcome.err, "check[0].wrapp: unknown key; did you mean \"wrap\"?");
    assert_has(outcome.err, "did you mean \"gamma\"?");
    assert_has(outcome.err, "\"files\" is missing");
}

START_TEST(names_stay_text_in_every_format)
{
    save_view("::a,\"<&'%s\n\033\xff\\\xc3\xa9_n.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    const char *text = run_ok("wick check .");
    ck_assert(strstr(text, "./::a,\"<&'%s\\x0a\\x1b\\xff\\\xc3\xa9_n.png: warning: ") == text);
    ck_assert_str_eq(check(".").files, "::a,\"<&'%s\n\033\\xff\\\xc3\xa9_n.png ");
    assert_has(
        run_ok("wick check . --format github"),
        "::warning file=%3A%3Aa%2C\"<&'%25s%0A\\x1b\\xff\\\xc3\xa9_n.png,title=green-direction::");
    const char *junit = run_fails(1, NULL, "wick check . --format junit --strict");
    assert_has(junit, "tests=\"1\" failures=\"1\"");
    assert_has(junit, " name=\"::a,&quot;&lt;&amp;'%s&#10;\\x1b\\xff\\\xc3\xa9_n.png\"");
    ck_assert_str_eq(
        run_ok("for format in text json github junit; do wick check . --format $format; done |"
               "LC_ALL=C tr -d ' -~\\n\\303\\251'"),
        "");
    assert_repaired(".", "green-direction");
    const char *names[] = {"-a_n.png", "it's $(touch x) `touch y` {name}_n.png"};
    for (int i = 0; i < 2; i++) {
        save_view(names[i], spoilt(wavy_normals(64, 64), SPOIL_GREEN));
        assert_repaired(".", "green-direction");
    }
    ck_assert(!file_exists("x") && !file_exists("y"));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_drawing_is_told_from_a_map_by_its_company);
    tcase_add_loop_test(tests, what_the_colour_map_hides_is_not_judged, 0, 3);
    tcase_add_test(tests, in_a_folder_a_scene_is_known_by_its_shape);
    tcase_add_test(tests, json_that_does_not_parse_counts_only_if_it_is_a_scene);
    tcase_add_test(tests, a_scene_cannot_pass_by_quoting_another_message);
    tcase_add_test(tests, an_exif_orientation_is_a_warning);
    tcase_add_test(tests, the_normal_layer_of_an_aseprite_file_is_checked);
    tcase_add_test(tests, sizes_may_differ_by_resolution_or_by_frames);
    tcase_add_test(tests, an_animated_png_is_valid_and_is_never_replaced);
    tcase_add_test(tests, findings_name_the_cause);
    tcase_add_test(tests, the_status_follows_errors_and_strictness);
    tcase_add_test(tests, a_walk_ends_and_sees_each_file_once);
    tcase_add_test(tests, sets_are_compared_and_art_is_not_taken_for_maps);
    tcase_add_test(tests, a_scene_has_all_its_faults_listed_and_its_maps_checked);
    tcase_add_test(tests, useless_lights_are_found);
    tcase_add_test(tests, settings_go_by_glob_and_the_later_win);
    tcase_add_test(tests, names_stay_text_in_every_format);
}
