/* Stills, batches, and what a bake refuses to replace. */
#include "support/baking.h"

#include <string.h>

static const char plain[] = "{\"maps\": {\"color\": \"art.png\"}, \"ambient\": 1}";
static const char from_above[] =
    "{\"ambient\": 0, \"lights\": [{\"type\": \"directional\", \"direction\": [0, 1, -1]}]}";

START_TEST(full_ambient_gives_the_art_back_with_its_alpha)
{
    const wick_view art = save_art("art.png", 37, 300);
    write_text("s.json", plain);
    run_ok("wick bake s.json -o lit.png && wick bake - -o - < s.json > piped.png");
    assert_same_pixels(load_view("lit.png"), art);
    assert_same_files("piped.png", "lit.png");
    run_ok("cat art.png | wick bake s.json - -o - | cmp - lit.png");
}

START_TEST(grey_art_takes_a_coloured_light)
{
    const wick_view art = test_view(3, 2, WICK_GRAY8);
    fill_view(art, 200, 200, 200, 255);
    save_view("art.png", art);
    write_text("s.json", plain);
    run_ok("wick bake s.json --ambient 1,0.5,0.25 -o lit.png");
    const wick_view lit = load_view("lit.png");
    ck_assert_int_eq(lit.format, WICK_RGB8);
    ck_assert_int_eq(sample_at(lit, 2, 1, 0), 200);
    ck_assert_int_eq(sample_at(lit, 2, 1, 1), 100);
    ck_assert_int_eq(sample_at(lit, 2, 1, 2), 50);
}

START_TEST(depth_follows_the_colour_map_unless_told)
{
    const wick_view deep = random_view(9, 5, WICK_RGBA16);
    save_view("deep.png", deep);
    const wick_view art = save_art("art.png", 9, 5);
    write_text("s.json", plain);
    run_ok("wick bake s.json deep.png -o a.png && wick bake s.json deep.png --depth 8 -o b.png &&"
           "wick bake s.json --depth 16 -o c.png && wick bake s.json --height deep.png -o d.png");
    assert_same_pixels(load_view("a.png"), deep);
    ck_assert_int_eq(sample_at(load_view("b.png"), 4, 4, 1),
                     (sample_at(deep, 4, 4, 1) + 128) / 257);
    ck_assert_int_eq(sample_at(load_view("c.png"), 4, 4, 1), sample_at(art, 4, 4, 1) * 257L);
    ck_assert_int_eq(load_view("d.png").format, WICK_RGBA8);
}

START_TEST(ags_writes_only_8_bits)
{
    save_view("deep.png", random_view(9, 5, WICK_RGB16));
    write_text("s.json", "{\"model\": \"ags\", \"lights\": [{\"position\": [1, 1, 7], "
                         "\"radius\": 30}]}");
    run_fails(1, "16-bit", "wick bake s.json deep.png --depth 16 -o lit.png");
    ck_assert(!file_exists("lit.png"));
    run_ok("wick bake s.json deep.png -o lit.png");
    ck_assert_int_eq(load_view("lit.png").format, WICK_RGB8);
}

static bool has_chunk(const char *path, const char *name)
{
    size_t count;
    const char *bytes = read_bytes(path, &count);
    return memmem(bytes, count, name, 4) != NULL;
}

START_TEST(only_the_lit_picture_keeps_the_colour_tags)
{
    run_ok(
        "/usr/bin/python3 -c \"from PIL import Image, PngImagePlugin as P; i = P.PngInfo();"
        "i.add(b'sRGB', bytes(1)); Image.new('RGB', (24, 16), 'red').save('art.png', pnginfo=i)\"");
    write_text("s.json", moving_scene);
    static const char *const forms[] = {"--frame 1", "", "--sheet", "--grid 8x8 --sheet"};
    for (int i = 0; i < 4; i++) {
        run_ok("wick bake s.json %s -o lit.png", forms[i]);
        ck_assert(has_chunk("lit.png", "sRGB"));
        run_ok("wick bake s.json %s --pass %s --exposure 0.5 -o data.png", forms[i],
               i % 2 ? "normal" : "light");
        ck_assert(!has_chunk("data.png", "sRGB"));
    }
}

START_TEST(a_palette_gives_an_indexed_file_in_every_form)
{
    save_view("art.png", random_view(24, 16, WICK_RGB8));
    write_text("s.json", test_format("{\"style\": {\"palette\": \"ega\"}, %s", moving_scene + 1));
    run_ok("wick bake s.json --frame 0 -o still.png && wick bake s.json -o movie.png &&"
           "wick bake s.json --sheet --columns 3 -o sheet.png");
    ck_assert(has_chunk("still.png", "PLTE") && has_chunk("movie.png", "PLTE") &&
              has_chunk("sheet.png", "PLTE"));
    assert_same_files("still.png", "movie.png");
}

START_TEST(a_dome_is_bright_on_the_lights_side_in_both_conventions)
{
    save_dome("up.png", 64, false);
    save_dome("down.png", 64, true);
    write_text("s.json", from_above);
    run_ok("wick bake s.json --normal up.png -o a.png &&"
           "wick bake s.json --normal down.png --flip-green -o b.png");
    const wick_view lit = load_view("a.png");
    ck_assert_int_gt(sample_at(lit, 32, 4, 0), sample_at(lit, 32, 60, 0) + 100);
    ck_assert_int_le(view_difference(lit, load_view("b.png")), 1);
}

START_TEST(green_that_runs_the_other_way_is_a_warning)
{
    const wick_view height = random_view(96, 96, WICK_GRAY8);
    save_view("height.png", height);
    write_text("s.json", from_above);
    run_ok("wick normal height.png --blur 2 -o up.png &&"
           "wick normal height.png --blur 2 --flip-green -o down.png &&"
           "wick bake s.json --normal up.png -o a.png &&"
           "wick bake s.json --normal down.png --flip-green -o a.png");
    run_fails(0, "give --flip-green", "wick bake s.json --normal down.png -o b.png");
    run_fails(0, "leave out --flip-green",
              "wick bake s.json --normal up.png --flip-green -o c.png");
    ck_assert(file_exists("b.png") && file_exists("c.png"));
}

START_TEST(a_batch_uses_each_sprites_own_maps_and_can_be_repeated)
{
    save_art("a.png", 16, 16);
    save_dome("a_n.png", 16, false);
    save_art("b.png", 24, 24);
    save_dome("b_n.png", 24, false);
    write_text("s.json", from_above);
    for (int round = 0; round < 2; round++)
        run_ok("wick bake s.json *.png --normal '{dir}/{name}_n.png' -o '{name}_lit.png'");
    ck_assert_str_eq(run_ok("LC_ALL=C ls *.png | xargs"),
                     "a.png a_lit.png a_n.png b.png b_lit.png b_n.png\n");
    run_ok("wick bake s.json b.png --normal b_n.png -o alone.png");
    assert_same_files("alone.png", "b_lit.png");
}

START_TEST(a_truncated_sprite_does_not_stop_the_rest)
{
    save_art("art.png", 40, 40);
    write_text("s.json", plain);
    run_ok("cp art.png a.png && head -c 900 art.png > b.png && cp art.png c.png");
    run_fails(1, "b.png", "wick bake s.json a.png b.png c.png -o out/");
    ck_assert_str_eq(run_ok("ls -A out | xargs"), "a.png c.png\n");
}

START_TEST(a_folder_takes_the_name_of_the_scenes_own_colour_map)
{
    save_art("art.png", 4, 4);
    write_text("s.json", plain);
    run_ok("wick bake s.json -o out/");
    assert_same_files("out/art.png", "art.png");
}

START_TEST(no_output_replaces_an_input)
{
    static const char *const inputs[] = {"art.png", "n.png", "cookie.png", "scene.png",
                                         "atlas.png"};
    save_art("art.png", 8, 8);
    save_dome("n.png", 8, false);
    save_art("cookie.png", 4, 4);
    write_text("scene.png",
               "{\"maps\": {\"color\": \"art.png\", \"normal\": \"n.png\"}, \"lights\":"
               "[{\"position\": [1, 1], \"radius\": 5, \"cookie\": \"cookie.png\"}]}");
    write_text("atlas.png",
               "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}}]}");
    const char *before = run_ok("cksum *");
    for (int i = 0; i < 5; i++)
        run_fails(2, "would replace it", "wick bake scene.png --atlas atlas.png -o ./%s",
                  inputs[i]);
    ck_assert_str_eq(run_ok("cksum *"), before);
}

START_TEST(no_clobber_keeps_every_form)
{
    save_art("art.png", 24, 16);
    write_text("s.json", moving_scene);
    write_text("f1.png", "mine");
    run_ok("wick bake s.json --sheet -o t.png && mv t.json f1.json");
    run_ok("for form in '--frame 1' '' --sheet; do wick bake s.json $form --no-clobber -o f1.png "
           "|| exit; done; wick bake s.json --no-clobber -o f%%d.png");
    ck_assert_str_eq(read_bytes("f1.png", NULL), "mine");
    ck_assert(file_exists("f0.png") && file_exists("f7.png"));
}

START_TEST(typos_in_the_command_are_named)
{
    save_art("art.png", 4, 4);
    write_text("s.json", plain);
    run_fails(2, "no scene", "wick bake -o lit.png");
    run_fails(2, "no output", "wick bake s.json");
    run_fails(2, "the scene is still", "wick bake s.json --frame 1 -o lit.png");
    run_fails(1, "gone.png", "wick bake s.json --normal gone.png -o lit.png");
    ck_assert_int_ne(run("wick bake s.json -o lit.jpg").status, 0);
    ck_assert_str_eq(run_ok("ls -A | xargs"), "art.png s.json\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, full_ambient_gives_the_art_back_with_its_alpha);
    tcase_add_test(tests, grey_art_takes_a_coloured_light);
    tcase_add_test(tests, depth_follows_the_colour_map_unless_told);
    tcase_add_test(tests, ags_writes_only_8_bits);
    tcase_add_test(tests, only_the_lit_picture_keeps_the_colour_tags);
    tcase_add_test(tests, a_palette_gives_an_indexed_file_in_every_form);
    tcase_add_test(tests, a_dome_is_bright_on_the_lights_side_in_both_conventions);
    tcase_add_test(tests, green_that_runs_the_other_way_is_a_warning);
    tcase_add_test(tests, a_batch_uses_each_sprites_own_maps_and_can_be_repeated);
    tcase_add_test(tests, a_truncated_sprite_does_not_stop_the_rest);
    tcase_add_test(tests, a_folder_takes_the_name_of_the_scenes_own_colour_map);
    tcase_add_test(tests, no_output_replaces_an_input);
    tcase_add_test(tests, no_clobber_keeps_every_form);
    tcase_add_test(tests, typos_in_the_command_are_named);
}
