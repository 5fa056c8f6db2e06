#include "support/pictures.h"
#include "support/spoil.h"

#include "base/view.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return test_format("%s", text ? text : "");
}

struct checked {
    int status;
    const char *files;    /* "PATH " for each */
    const char *findings; /* "PATH:RULE " for each, with "!" after the rule of an error */
    const char *repair;   /* the first */
};

static struct checked check(const char *arguments)
{
    const struct outcome outcome = run("wick check --format json %s", arguments);
    struct checked checked = {outcome.status, "", "", ""};
    cJSON *root = cJSON_ParseWithOpts(outcome.out, NULL, true), *file, *finding;
    ck_assert_msg(root, "not JSON: %.999s%.999s", outcome.out, outcome.err);
    cJSON_ArrayForEach(file, cJSON_GetObjectItem(root, "files"))
    {
        checked.files = test_format("%s%s ", checked.files, text_of(file, "path"));
        cJSON_ArrayForEach(finding, cJSON_GetObjectItem(file, "findings"))
        {
            checked.findings = test_format(
                "%s%s:%s%s ", checked.findings, text_of(file, "path"), text_of(finding, "rule"),
                strcmp(text_of(finding, "severity"), "error") ? "" : "!");
            checked.repair = *checked.repair ? checked.repair : text_of(finding, "repair");
        }
    }
    cJSON_Delete(root);
    return checked;
}

static void assert_repaired(const char *arguments, const char *rule)
{
    const struct checked before = check(arguments);
    ck_assert_msg(strstr(before.findings, rule) && *before.repair, "no repair for %s in %s", rule,
                  before.findings);
    run_ok("%s", before.repair);
    ck_assert_str_eq(check(arguments).findings, "");
}

static void assert_has(const char *text, const char *words)
{
    ck_assert_msg(strstr(text, words), "no \"%s\" in %.2000s", words, text);
}

static void save_sprite(const char *path, int side)
{
    const wick_view art = test_view(side, side, WICK_RGBA8);
    fill_view(art, 200, 30, 30, 255);
    save_view(path, art);
}

/* Puts a gAMA chunk after the header. */
static void tag_with_gamma(const char *path)
{
    size_t count;
    const char *bytes = read_bytes(path, &count);
    uint8_t chunk[16] = {0, 0, 0, 4, 'g', 'A', 'M', 'A', 0, 0, 0xb1, 0x8f};
    for (int i = 0; i < 4; i++)
        chunk[12 + i] = (uint8_t)(crc32(0, chunk + 4, 8) >> (24 - 8 * i));
    char *tagged = test_memory(count + sizeof chunk);
    memcpy(tagged, bytes, 33);
    memcpy(tagged + 33, chunk, sizeof chunk);
    memcpy(tagged + 33 + sizeof chunk, bytes + 33, count - 33);
    write_bytes(path, tagged, count + sizeof chunk);
}

START_TEST(the_suggested_command_repairs_each_spoiling)
{
    save_sprite("hero.png", 64);
    save_view("hero_n.png", spoilt(wavy_normals(64, 64), _i));
    if (_i == SPOIL_GRAY)
        run_ok("cp hero_n.png hero_h.png");
    assert_repaired(".", spoiling_rules[_i]);
    if (_i != SPOIL_GRAY && _i != SPOIL_BLACK)
        ck_assert_int_le(view_difference(load_view("hero_n.png"), wavy_normals(64, 64)), 3);
}

START_TEST(the_suggested_command_repairs_other_faults)
{
    save_sprite("hero.png", 64);
    save_view("hero_n.png", wavy_normals(128, 128));
    assert_repaired(".", "hero_n.png:size-mismatch!");
    tag_with_gamma("hero.png");
    tag_with_gamma("hero_n.png");
    assert_repaired(".", "hero_n.png:color-profile");

    const wick_view heights = random_view(64, 64, WICK_GRAY16),
                    packed = test_view(64, 64, WICK_RGB8);
    save_view("hero_h.png", heights);
    tag_with_gamma("hero_h.png");
    assert_repaired(".", "hero_h.png:color-profile");
    ck_assert_int_eq(view_difference(load_view("hero_h.png"), heights), 0);

    fill_view(packed, 90, 40, 200, 255);
    save_view("{name}:r_m.png", packed);
    assert_repaired(".", ":stencil");
    fill_view(packed, 90, 40, 255, 255);
    ck_assert_int_eq(view_difference(load_view("{name}:r_m.png"), packed), 0);
    fill_view(packed, 90, 0, 255, 255);
    save_view("hero_m.png", packed);
    assert_repaired(".", "hero_m.png:gloss");
}

START_TEST(a_file_that_is_no_png_is_repaired_beside_itself)
{
    save_view("a.png", spoilt(wavy_normals(64, 64), SPOIL_GREEN));
    run_ok("mv a.png a_n.tga");
    run_ok("%s && rm a_n.tga", check(".").repair);
    ck_assert_str_eq(check("a_n.png").findings, "");
}

START_TEST(one_command_repairs_all_the_faults_of_a_file_that_is_no_png)
{
    save_sprite("a.png", 64);
    save_view("b.png", spoilt(wavy_normals(128, 128), SPOIL_GREEN));
    tag_with_gamma("b.png");
    run_ok("mv b.png a_n.jpg");
    const struct checked checked = check(".");
    ck_assert_str_eq(checked.findings,
                     "a_n.jpg:green-direction a_n.jpg:color-profile a_n.jpg:size-mismatch! ");
    run_ok("%s", checked.repair);
    ck_assert_str_eq(check("a_n.jpg").repair, "");
    ck_assert_str_eq(check("a_n.png").findings, "");
}

START_TEST(drawings_are_doubted_by_their_company)
{
    static const char *const cases[][2] = {
        {"door door_n door_s", "door_n.png:not-a-normal-map "},
        {"road road_n road_ne", "road_n.png:not-a-normal-map "},
        {"button button_normal", "button_normal.png:not-a-normal-map "},
        {"slime slime_boss slime_normal", "slime_normal.png:not-a-normal-map "},
        {"slime slime_2 slimes slime_normal", "slime_normal.png:not-a-normal-map! "},
        {"slime slime_boss slime_nrm", "slime_nrm.png:not-a-normal-map! "},
        {"hero hero_e hero_walk hero_n", "hero_n.png:not-a-normal-map! "}};
    save_sprite("art", 8);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        run_ok("rm -f *.png; for name in %s; do cp art $name.png; done", cases[i][0]);
        ck_assert_str_eq(check(".").findings, cases[i][1]);
        assert_has(run("wick check .").out, "if it is art, rename it or --exclude it");
    }
}

START_TEST(no_repair_replaces_what_may_be_art)
{
    /* Red, grey, yellow as if it had no Z, and blue as if it were darkened. */
    static const int colors[][3] = {{200, 30, 30}, {90, 90, 90}, {150, 140, 0}, {50, 50, 200}};
    const wick_view art = test_view(32, 32, WICK_RGB8);
    fill_view(art, colors[_i][0], colors[_i][1], colors[_i][2], 255);
    set_pixel(art, 3, 3, 255, 255, 255, 255);
    save_view("hero_n.png", art);
    tag_with_gamma("hero_n.png");
    save_view("icon_m.png", art);
    save_sprite("hero.png", 32);
    ck_assert_int_eq(check(".").status, 1);
    ck_assert_str_eq(check(".").repair, "");
    assert_has(check("hero_n.png --as normal").repair, "--in-place");
    if (_i == 3) { /* a blue that nearly passes for flat normals */
        fill_view(wick_view_crop(art, (wick_rect){0, 4, 32, 28}), 120, 130, 246, 255);
        save_view("hero_n.png", wick_view_crop(art, (wick_rect){0, 3, 32, 29}));
        assert_has(check("hero_n.png").findings, "size-mismatch!");
        ck_assert_str_eq(check("hero_n.png").repair, "");
    } else if (_i == 0) {
        save_view("hero.png", art);
        assert_repaired("hero_n.png", "not-a-normal-map!");
    }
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
    write_text("t", text);
    run_ok("tr \\' \\\" < t > a.json");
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

START_TEST(json_that_only_others_can_read_is_passed_over)
{
    const char *deep = "";
    for (int i = 0; i < 70; i++)
        deep = test_format("[%s]", deep);
    const char *const others[] = {"{\n// {\n'compilerOptions': {/* ] */},}", "{'a': '\\u0000'}",
                                  "{'a': 1e999}", deep};
    const char *const broken[] = {"{// c\n'lights': []}", "{// c\n'a': [", "{'a': #fff}",
                                  "[{/* c */ 'position': [1, 2]}]", test_format("[%s", deep)};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        write_json(others[i]);
        ck_assert_str_eq(check(".").files, "");
    }
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        write_json(broken[i]);
        ck_assert_str_eq(check(".").findings, "a.json:unreadable! ");
    }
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
    write_text("d.json", "{\n \"a\": 1,}");
    write_text("other.json", "{\"frames\": [], \"frames\": 2}");
    const char *text =
        run_fails(1, NULL, "head -c 300 b_n.png > e.png; touch notes.txt; wick check .");
    assert_has(text, "a_n.png: error: gamma: the normals were lightened by an sRGB conversion");
    assert_has(text,
               "swizzled, with X in alpha; to repair: wick convert b_n.png --from ag --in-place\n");
    assert_has(text, "c.png: error: unreadable: is a Git LFS pointer");
    assert_has(text, "\nd.json:2:");
    assert_has(text, "e.png: error: unreadable");
    assert_has(text, "\n5 files checked, 2 passed over: 4 errors, 1 warning\n");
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
    save_sprite("lone_n.png", 64);
    save_sprite("icon.png", 64);
    save_sprite("icon_s.png", 16);
    tag_with_gamma("icon_s.png");
    save_view("icon_m.png", random_view(32, 32, WICK_RGBA8));
    run_ok(
        "for name in walk walk_n walk_w; do cp icon.png $name.png; done; cp icon_s.png walk_s.png");
    ck_assert_str_eq(
        check(".").findings,
        "hero_n.png:not-a-normal-map! lone_n.png:not-a-normal-map walk_n.png:not-a-normal-map ");
    ck_assert_str_eq(check("hero_n.png").findings, "hero_n.png:not-a-normal-map! ");
    ck_assert_str_eq(check("lone_n.png").repair, "");

    const wick_view normals = wavy_normals(64, 64);
    fill_view(wick_view_crop(normals, (wick_rect){3, 2, 20, 20}), 128, 128, 255, 0);
    save_view("hero_n.png", normals);
    assert_has(
        run_ok("wick check hero_n.png"),
        "alpha-mismatch: pixel 3,2: the silhouette differs from that of hero.png in 400 pixels");
    save_view("hero.png", normals);
    ck_assert_str_eq(check("hero*").findings, "");
    save_view("hero_n.png", wavy_normals(64, 64));
    ck_assert_str_eq(check("hero*").findings, "");

    save_view("icon_h.png", random_view(8, 8, WICK_GRAY8));
    ck_assert_str_eq(check("icon*").findings, "icon_h.png:size-mismatch ");
    ck_assert_str_eq(check("icon.png").findings, "icon.png:size-mismatch ");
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
    write_text("s.json", "{\"maps\": {\"color\": \"art/one.png\", \"normal\": \"art/two.png\",\n"
                         "\"height\": \"gone.png\"}, \"lights\": [{\"position\": [1, 1],\n"
                         "\"radus\": 3}], \"exposure\": \"x\"}");
    ck_assert_str_eq(check("s.json").findings,
                     "art/two.png:not-a-normal-map! s.json:scene! s.json:scene! s.json:scene! "
                     "s.json:size-mismatch! ");
    assert_has(run("wick check s.json --format github").out,
               "::error file=s.json,line=3,col=1,title=scene::lights[0].radus: unknown key");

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
    };
    const wick_view plateau = test_view(64, 64, WICK_GRAY8);
    fill_view(plateau, 255, 255, 255, 255);
    save_view("top.png", plateau);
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
    tcase_add_loop_test(tests, the_suggested_command_repairs_each_spoiling, SPOIL_GREEN,
                        SPOIL_TILT);
    tcase_add_test(tests, the_suggested_command_repairs_other_faults);
    tcase_add_test(tests, a_file_that_is_no_png_is_repaired_beside_itself);
    tcase_add_test(tests, one_command_repairs_all_the_faults_of_a_file_that_is_no_png);
    tcase_add_test(tests, drawings_are_doubted_by_their_company);
    tcase_add_loop_test(tests, no_repair_replaces_what_may_be_art, 0, 4);
    tcase_add_loop_test(tests, what_the_colour_map_hides_is_not_judged, 0, 3);
    tcase_add_test(tests, in_a_folder_a_scene_is_known_by_its_shape);
    tcase_add_test(tests, json_that_only_others_can_read_is_passed_over);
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
