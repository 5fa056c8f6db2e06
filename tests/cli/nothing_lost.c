/* Files that an output's name hits by accident. */
#include "support/baking.h"

#include <string.h>

/* As another program would write it, with no chunk of ours. */
static void make_foreign(const char *path)
{
    enum {
        HEADER = 33,
        MARK = 25
    };
    size_t count;
    char *bytes = read_bytes(path, &count);
    ck_assert_mem_eq(bytes + HEADER, "\0\0\0\15tEXtSoftware\0wick", MARK - 4);
    memmove(bytes + HEADER, bytes + HEADER + MARK, count - HEADER - MARK);
    write_bytes(path, bytes, count - MARK);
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

START_TEST(a_normal_map_is_replaced_but_art_facing_north_is_not)
{
    const char *normal = "wick normal *.png -o '{dir}/{name}_n.png'";
    save_red_art("walk.png");
    save_red_art("walk_n.png");
    run_fails(2, "did not write", "%s", normal);
    assert_same_files("walk_n.png", "walk.png");
    save_dome("walk_n.png", 32, false);
    make_foreign("walk_n.png");
    run_ok("%s && %s", normal, normal);
    ck_assert_int_eq(load_view("walk_n.png").width, 16);
    ck_assert(!file_exists("walk_n_n.png"));
}

START_TEST(a_scene_keeps_the_maps_that_the_command_line_replaces)
{
    static const char *const slips[] = {
        "hero.png -o wall.png", "--normal auto -o wall_n.png", "hero.png -o wall_n.png",
        "hero.png --normal auto -o hero_n.png", "--normal auto --pass normal -o wall_n.png"};
    write_text("w.json", "{\"maps\": {\"color\": \"wall.png\", \"normal\": \"{name}_n.png\"}}");
    save_red_art("wall.png");
    save_red_art("hero.png");
    save_dome("wall_n.png", 16, false);
    save_dome("hero_n.png", 16, false);
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
        run_fails(2, "one of the scene's maps", "wick bake w.json %s", slips[i]);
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
    tcase_add_test(tests, a_normal_map_is_replaced_but_art_facing_north_is_not);
    tcase_add_test(tests, a_scene_keeps_the_maps_that_the_command_line_replaces);
    tcase_add_test(tests, no_clobber_never_pairs_an_old_file_with_a_new_one);
}
