/* Folders as inputs, and the files behind an image's name. */
#include "support/baking.h"

#include <string.h>

/* Each word is a path. The files lack wick's stamp, as an artist's do. */
static void save_images(const char *paths)
{
    size_t count;
    save_dome("dome.png", 16, false);
    char *bytes = read_bytes("dome.png", &count);
    memmove(bytes + count - 40, bytes + count - 12, 12);
    write_bytes("dome.png", bytes, count - 28);
    run_ok("for f in %s; do mkdir -p $(dirname $f) && cp dome.png $f; done; rm dome.png", paths);
}

#define assert_files(folder, list)                                                                 \
    ck_assert_str_eq(run_ok("cd %s && find . -type f | cut -c3- | LC_ALL=C sort | xargs", folder), \
                     list "\n")

START_TEST(a_tree_is_mirrored)
{
    save_images("art/a.png art/x/a.png art/x/{dir}%d/b.PNG art/.git/c.png art/._a.png");
    run_ok("echo text > art/notes.txt && mkfifo art/pipe.png && wick normal art -o out/ && "
           "wick normal art/ -o new && wick normal art/x/a.png -o one.png && "
           "cmp one.png out/x/a.png && wick normal art -o 'n/{name}_n.png' && "
           "cd art && wick normal . -o ../here/");
    assert_files("out", "a.png x/a.png x/{dir}%d/b.png");
    assert_files("new", "a.png x/a.png x/{dir}%d/b.png");
    assert_files("here", "a.png x/a.png x/{dir}%d/b.png");
    assert_files("n", "a_n.png x/a_n.png x/{dir}%d/b_n.png");
}

START_TEST(maps_on_the_command_line_are_mirrored_like_outputs)
{
    run_ok("mkdir -p art/x");
    save_art("art/a.png", 8, 8);
    save_art("art/x/a.png", 12, 12);
    write_text("s.json", "[{\"position\": [4, 4], \"radius\": 20}]");
    run_ok("wick normal art -o normals/ && wick preview normals --color 'art/{name}.png' -o seen/"
           " && wick bake s.json art --normal 'normals/{name}.png' -o lit/ --depfile d && "
           "wick bake s.json art/x/a.png --normal normals/x/a.png -o one.png && "
           "cmp one.png lit/x/a.png && grep -qx normals/x/a.png: d");
    assert_files("seen", "a.png x/a.png");
}

START_TEST(links_are_followed_but_never_in_a_circle)
{
    save_images("art/real/a.png one/b.png two/c.png");
    run_ok("ln -s .. art/up && ln -s real art/alias && ln -s ../one art/one && "
           "ln -s ../two one/two && ln -s ../one two/one && ln -s loop art/loop && "
           "ln -s gone art/broken.png && wick normal art -o out/");
    assert_files("out", "one/b.png one/two/c.png real/a.png");
}

START_TEST(a_second_run_ignores_the_outputs_inside_the_tree)
{
    static const char *const cases[][2] = {
        {"art/out/", "a.png out/a.png out/x/b.png x/b.png"},
        {"'{dir}/{name}_n.png'", "a.png a_n.png x/b.png x/b_n.png"},
        {"'{dir}/made/{name}.png'", "a.png made/a.png x/b.png x/made/b.png"}};
    save_images("art/a.png art/x/b.png");
    run_ok("for run in 1 2 3; do wick normal art -o %s || exit; done", cases[_i][0]);
    ck_assert_str_eq(run_ok("cd art && find * -type f | LC_ALL=C sort | xargs"),
                     test_format("%s\n", cases[_i][1]));
}

START_TEST(nothing_of_the_artists_in_the_tree_is_replaced)
{
    save_images("art/a.png art/a_n.png art/old/a.png");
    const char *before = run_ok("cksum art/*.png art/old/*");
    run_fails(2, "art/a_n.png: is an input that", "wick normal art -o '{dir}/{name}_n.png'");
    run_fails(2, "art/old/a.png: is an input that", "wick normal art -o art/old/");
    run_fails(2, "would replace it", "wick normal art -o art/");
    ck_assert_str_eq(run_ok("cksum art/*.png art/old/*"), before);
    run_ok("wick normal art -o '{dir}/{name}_n.png' --no-clobber");
    assert_files("art", "a.png a_n.png old/a.png old/a_n.png");
}

START_TEST(each_command_takes_the_images_that_suit_it)
{
    save_images("art/hero.png art/hero_n.png art/hero_h.png art/hero_m.png art/x/RockNormalGL.png");
    write_text("s.json", "{\"ambient\": 1}");
    run_ok("wick bake s.json art -o bake/ && wick pack art --gloss '{dir}/{name}_h.png:r' -o pack/"
           " && wick convert art --mirror x -o convert/ && wick blend art art/hero_n.png -o blend/"
           " && wick preview art -o preview/ && wick decode art -o decode/ && "
           "wick encode decode -o encode/ && wick unpack art -o 'unpack/{name}_{channel}.png' && "
           "wick normal art -o normal/ && wick convert normal --mirror x -o unnamed/");
    assert_files("bake", "hero.png");
    assert_files("pack", "hero.png");
    assert_files("normal", "hero.png hero_h.png");
    assert_files("convert", "hero_n.png x/RockNormalGL.png");
    assert_files("blend", "x/RockNormalGL.png");
    assert_files("preview", "hero_n.png x/RockNormalGL.png");
    assert_files("encode", "hero_n.png x/RockNormalGL.png");
    assert_files("unpack", "hero_m_gloss.png hero_m_specular.png hero_m_stencil.png");
    assert_files("unnamed", "hero.png");
}

START_TEST(art_with_a_name_like_a_map_is_art)
{
    save_images("art/walk.png art/walk_n.png art/walk_s.png art/walk_w.png art/speed_bump.png "
                "art/button_normal.png art/rock_s.png art/rock_m.png");
    write_text("s.json", "{\"ambient\": 1}");
    ck_assert_str_eq(run_ok("wick bake s.json art -o out/ && ls out"), run_ok("ls art"));
}

START_TEST(of_two_formats_with_one_name_one_is_used)
{
    save_images("art/a.png art/a.apng");
    run_fails(0, "art/a.apng: warning: is skipped, since a.png", "wick normal art -o out/");
    run_ok("cp out/a.png first.png && cp out/a.png art/a.png && wick normal art -o out/ && "
           "cmp out/a.png first.png");
    save_images("art/a.tga");
    run_fails(2, "would be the output of both art/a.apng and art/a.tga", "wick normal art -o out/");
}

START_TEST(an_empty_folder_is_an_error_that_stops_no_other)
{
    save_images("art/a.png");
    run_fails(1, "empty: holds no file", "mkdir empty && wick normal empty art -o out/");
    assert_files("out", "a.png");
}

START_TEST(a_new_file_in_the_tree_is_a_change)
{
    const char *make = "env -u MAKEFLAGS -u MFLAGS make -s";
    save_images("art/a.png art/x/b.png");
    write_text("Makefile", "art/out/a.png: ; @echo ran; wick normal art -o art/out/ --depfile d\n"
                           "-include d\n");
    ck_assert_str_eq(run_ok("%1$s && %1$s", make), "ran\n");
    ck_assert_str_eq(run_ok("sleep 0.02 && cp art/a.png art/x/c.png && %1$s && %1$s", make),
                     "ran\n");
    run_ok("wick normal art -o art/w/ --watch 2> log & "
           "until test -e art/w/a.png; do sleep 0.01; done; mkdir art/y; cp art/a.png art/y/d.png; "
           "until test -e art/w/y/d.png; do sleep 0.01; done; kill $!");
}

START_TEST(the_plan_sees_the_file_behind_a_channel)
{
    save_images("a.png 'b#1.png'");
    run_fails(2, "a.png: is an input", "wick normal a.png:g -o a.png");
    run_fails(2, "a.png: is an input", "wick blend 'b#1.png' a.png:invert -o a.png");
    run_fails(2, "only part of a file", "wick normal a.png:g --in-place");
    run_fails(2, "both a.png:r and a.png:g", "wick normal a.png:r a.png:g -o out/");
    ck_assert_str_eq(
        run_ok("wick normal a.png:g:invert 'b#1.png:r' -o out/ --depfile d && cat d"),
        "out/a.png \\\n out/b\\#1.png: \\\n  a.png \\\n  b\\#1.png\na.png:\nb\\#1.png:\n");
}

#define LEVEL(name, width)                                                                         \
    "{\"identifier\": \"" name "\", \"pxWid\": " #width ", \"pxHei\": 8, \"layerInstances\": ["    \
    "{\"__identifier\": \"Art\", \"__gridSize\": 8, \"__tilesetDefUid\": 7, "                      \
    "\"gridTiles\": [{\"px\": [0, 0], \"src\": [8, 0]}]}]}"

START_TEST(a_project_of_levels_is_a_batch_that_depends_on_its_tile_sets)
{
    save_images("art/tiles.png");
    write_text("art/w.ldtk",
               "{\"app\": \"LDtk\", \"defs\": {\"tilesets\": [{\"uid\": 7, "
               "\"relPath\": \"tiles.png\", \"tileGridSize\": 8}]}, \"levels\": [" LEVEL(
                   "Cellar", 16) ", " LEVEL("../Roof", 24) "]}");
    run_ok("wick normal art/w.ldtk:g art/tiles.png -o all/ && wick normal art -o walked/ && "
           "wick normal art/w.ldtk#Cellar/Art -o one/ --depfile d && grep -qx art/tiles.png: d");
    assert_files("all", "Cellar.png _._Roof.png tiles.png");
    assert_files("one", "Cellar.png");
    assert_files("walked", "tiles.png");
    ck_assert_int_eq(load_view("all/_._Roof.png").width, 24);
    run_fails(2, "name one level", "wick normal art/w.ldtk -o one.png");
    run_fails(2, "would replace", "wick normal art/w.ldtk#Cellar -o art/tiles.png");
    run_ok("wick normal art/w.ldtk#Cellar -o lit.png --watch 2> log & "
           "until test -e lit.png; do sleep 0.01; done; ln lit.png first.png; touch art/tiles.png; "
           "while test lit.png -ef first.png; do sleep 0.01; done; kill $!");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tree_is_mirrored);
    tcase_add_test(tests, a_project_of_levels_is_a_batch_that_depends_on_its_tile_sets);
    tcase_add_test(tests, maps_on_the_command_line_are_mirrored_like_outputs);
    tcase_add_test(tests, links_are_followed_but_never_in_a_circle);
    tcase_add_loop_test(tests, a_second_run_ignores_the_outputs_inside_the_tree, 0, 3);
    tcase_add_test(tests, nothing_of_the_artists_in_the_tree_is_replaced);
    tcase_add_test(tests, each_command_takes_the_images_that_suit_it);
    tcase_add_test(tests, art_with_a_name_like_a_map_is_art);
    tcase_add_test(tests, of_two_formats_with_one_name_one_is_used);
    tcase_add_test(tests, an_empty_folder_is_an_error_that_stops_no_other);
    tcase_add_test(tests, a_new_file_in_the_tree_is_a_change);
    tcase_add_test(tests, the_plan_sees_the_file_behind_a_channel);
}
