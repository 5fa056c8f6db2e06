/* Files that an output's name hits by accident. */
#include "support/baking.h"

#include <string.h>

/* As another program would write it, with no chunk of ours. */
static void make_foreign(const char *path)
{
    enum {
        END = 12,
        STAMP = 28
    };
    size_t count;
    char *bytes = read_bytes(path, &count);
    ck_assert_mem_eq(bytes + count - END - STAMP + 4, "wiCK", 4);
    memmove(bytes + count - END - STAMP, bytes + count - END, END);
    write_bytes(path, bytes, count - STAMP);
}

static void save_red_art(const char *path)
{
    const wick_view art = test_view(16, 16, WICK_RGB8);
    fill_view(art, 200, 40, 30, 255);
    save_view(path, art);
    make_foreign(path);
}

START_TEST(a_sprite_with_the_name_of_a_frame_is_kept)
{
    const char *bake = "wick bake s.json *.png --frames 2 -o '{dir}/{name}_%d.png'";
    write_text("s.json", "[]");
    save_red_art("walk.png");
    save_red_art("walk_1.png");
    run_ok("cp walk_1.png kept");
    run_fails(2, "walk_1.png: is an input that wick did not write", "%s", bake);
    ck_assert(!file_exists("walk_0.png"));
    run_ok("%s --no-clobber && cmp walk_1.png kept && rm walk_1.png", bake);
    run_ok("%s && %s", bake, bake);
    ck_assert_str_eq(run_ok("echo *.png"), "walk.png walk_0.png walk_1.png\n");
}

START_TEST(stale_frames_go_if_wick_wrote_them_and_all_are_baked)
{
    const char *bake = "wick bake s.json art.png -o 'f/%02d.png'";
    write_text("s.json", "[]");
    save_red_art("art.png");
    run_ok("%s --frames 30 && cp f/00.png f/64.png && cp f/00.png f/5.png", bake);
    save_red_art("f/12.png");
    run_ok("%1$s --frames 10 --range 0:5 && %1$s --frames 10 --frame 9 && "
           "%1$s --frames 10 --no-clobber && test -e f/10.png -a -e f/29.png",
           bake);
    run_fails(1, "gone.png", "%s --frames 10 --normal gone.png", bake);
    ck_assert(file_exists("f/10.png"));
    ck_assert_str_eq(run_ok("%s --frames 3 --normal f/04.png 2> log && cd f && echo *", bake),
                     "00.png 01.png 02.png 04.png 12.png 5.png 64.png\n");
}

START_TEST(a_wildcard_does_not_take_stale_frames_for_art)
{
    write_text("s.json", "[]");
    save_red_art("a.png");
    ck_assert_str_eq(run_ok("for n in 5 2; do wick bake s.json *.png --frames $n -o "
                            "'{name}_%%d.png'; done; echo *.png"),
                     "a.png a_0.png a_1.png\n");
}

START_TEST(of_frames_that_all_fail_the_first_is_named)
{
    write_text("s.json", "[]");
    save_red_art("a.png");
    for (int i = 0; i < 20; i++)
        ck_assert_str_eq(
            run("wick bake s.json a.png --frames 40 --threads 8 -o 'a.png/%%d.png'").err,
            "wick: a.png/0.png: cannot write: Not a directory\n");
}

static const char normal_beside[] = "wick normal *.png -o '{dir}/{name}_n.png'";

static void assert_map_is_kept(void)
{
    run_ok("cp hero_n.png kept");
    run_fails(2, "hero_n.png: is an input that wick did not write", "%s", normal_beside);
    run_ok("cmp hero_n.png kept");
}

START_TEST(a_hand_made_map_and_blue_art_are_kept)
{
    const wick_view blue = test_view(16, 16, WICK_RGB8);
    fill_view(blue, 120, 130, 250, 255);
    save_red_art("hero.png");
    if (_i)
        save_view("hero_n.png", blue);
    else
        save_dome("hero_n.png", 16, false);
    make_foreign("hero_n.png");
    assert_map_is_kept();
    run_ok("wick convert hero_n.png --mirror x --in-place");
    assert_map_is_kept();
    run_ok("rm hero_n.png && %1$s && wick convert hero_n.png --mirror x --in-place && %1$s",
           normal_beside);
    ck_assert(!file_exists("hero_n_n.png"));
}

/* The editor keeps every chunk of wick's, and changes only the pixels. */
START_TEST(a_map_that_was_painted_over_is_kept)
{
    enum {
        STAMP_AND_END = 28 + 12
    };
    size_t count, painted_count;
    save_red_art("hero.png");
    run_ok("%s", normal_beside);
    const char *own = read_bytes("hero_n.png", &count);
    save_dome("hero_n.png", 16, false);
    char *painted = read_bytes("hero_n.png", &painted_count);
    ck_assert_mem_eq(own + count - STAMP_AND_END, "\0\0\0\20wiCK", 8);
    memcpy(painted + painted_count - STAMP_AND_END, own + count - STAMP_AND_END, STAMP_AND_END);
    write_bytes("hero_n.png", painted, painted_count);
    assert_map_is_kept();
}

START_TEST(a_table_with_the_name_of_an_output_is_kept)
{
    save_dome("a.png", 8, false);
    write_text("a.csv", "hit points,12\n");
    run_fails(2, "a.csv: is an input", "wick decode a.* -o '{name}.csv'");
    ck_assert_str_eq(read_bytes("a.csv", NULL), "hit points,12\n");
}

START_TEST(the_folder_of_an_input_stays_inside_the_output)
{
    run_ok("mkdir art work");
    save_red_art("art/a.png");
    run_ok("cd work && wick normal ../art/a.png -o 'out/{dir}/{name}_n.png' && "
           "wick normal \"$PWD/../art/a.png\" -o 'all/{dir}/{name}_n.png' && "
           "test -f \"all$OLDPWD/art/a_n.png\"");
    ck_assert_str_eq(run_ok("find art work/out -type f"), "art/a.png\nwork/out/art/a_n.png\n");
}

START_TEST(a_scene_keeps_the_maps_that_the_command_line_replaces)
{
    static const char *const typos[] = {
        "hero.png -o wall.png", "--normal auto -o wall_n.png", "hero.png -o wall_n.png",
        "hero.png --normal auto -o hero_n.png", "--normal auto --pass normal -o wall_n.png"};
    write_text("w.json", "{\"maps\": {\"color\": \"wall.png\", \"normal\": \"{name}_n.png\"}}");
    save_red_art("wall.png");
    save_red_art("hero.png");
    save_dome("wall_n.png", 16, false);
    save_dome("hero_n.png", 16, false);
    for (size_t i = 0; i < sizeof typos / sizeof *typos; i++)
        run_fails(2, "one of the scene's maps", "wick bake w.json %s", typos[i]);
    run_fails(2, "the depfile would replace",
              "wick bake w.json hero.png -o x.png --depfile wall.png");
    ck_assert_str_eq(run_ok("wick bake w.json *.png -o lit/ && ls lit"), "hero.png\nwall.png\n");
}

START_TEST(no_clobber_never_pairs_an_old_file_with_a_new_one)
{
    const char *bake = "wick bake s.json art.png --sheet --no-clobber -o t.png";
    write_text("s.json", "[]");
    save_red_art("art.png");
    run_ok("%s --frames 2 && %s --frames 3 && mv t.json old", bake, bake);
    run_fails(1, "t.png: is there without t.json", "%s --frames 3", bake);
    run_ok("test ! -e t.json && mv old t.json && rm t.png");
    run_fails(1, "t.json: is there without t.png", "%s --frames 3", bake);
    ck_assert(!file_exists("t.png"));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_sprite_with_the_name_of_a_frame_is_kept);
    tcase_add_test(tests, stale_frames_go_if_wick_wrote_them_and_all_are_baked);
    tcase_add_test(tests, a_wildcard_does_not_take_stale_frames_for_art);
    tcase_add_test(tests, of_frames_that_all_fail_the_first_is_named);
    tcase_add_loop_test(tests, a_hand_made_map_and_blue_art_are_kept, 0, 2);
    tcase_add_test(tests, a_map_that_was_painted_over_is_kept);
    tcase_add_test(tests, a_table_with_the_name_of_an_output_is_kept);
    tcase_add_test(tests, the_folder_of_an_input_stays_inside_the_output);
    tcase_add_test(tests, a_scene_keeps_the_maps_that_the_command_line_replaces);
    tcase_add_test(tests, no_clobber_never_pairs_an_old_file_with_a_new_one);
}
