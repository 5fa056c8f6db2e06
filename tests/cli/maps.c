/* encode, decode, convert, blend, pack and unpack, from the shell. */
#include "support/normals.h"
#include "support/pictures.h"

#define RGB(...) ((const int[]){__VA_ARGS__})

static void save_plain(const char *path, int side, int red, int green, int blue, int alpha)
{
    const wick_view view = test_view(side, side, WICK_RGBA8);
    fill_view(view, red, green, blue, alpha);
    save_view(path, view);
}

START_TEST(one_vector_or_pixel_is_printed)
{
    ck_assert_str_eq(run_ok("wick encode --vector 0,1,0"), "128 255 128\n");
    ck_assert_str_eq(run_ok("wick encode --vector 0,1e300,0 --flip-green"), "128 0 128\n");
    ck_assert_str_eq(run_ok("wick encode --vector 0,0,0 --depth 16"), "32768 32768 65535\n");
    ck_assert_str_eq(run_ok("wick encode --vector -1,0,0 --encoding ag"), "255 128 255 0\n");
    save_plain("n.png", 2, 51, 255, 204, 255);
    ck_assert_str_eq(run_ok("wick decode n.png --at 1,1 --flip-green"),
                     "-0.600000 -1.000000 0.600000\n");
    ck_assert_str_eq(run_ok("wick decode n.png --at 0,0 --normalize"),
                     "-0.457496 0.762493 0.457496\n");
    ck_assert_str_eq(run_ok("wick decode n.png --format csv -o - | sed -n 3p"),
                     "1,0,-0.600000,1.000000,0.600000\n");
    run_fails(1, "no pixel 2,0", "wick decode n.png --at 2,0");
    run_fails(2, "12,30", "wick decode n.png --at 1.5,0");
}

START_TEST(vectors_go_through_pipes_and_folders)
{
    const wick_view map = hill_normals(300, 200, WICK_RGB8);
    save_view("n.png", map);
    run_ok("cat n.png | wick decode - -o - | wick encode - -o piped.png");
    ck_assert_int_eq(view_difference(load_view("piped.png"), map), 0);
    run_ok("wick decode n.png -o v/ && wick encode v/n.pfm -o again/");
    ck_assert_int_eq(view_difference(load_view("again/n.png"), map), 0);
    run_fails(1, "truncated", "head -c 300000 v/n.pfm | wick encode - -o cut.png");
    run_fails(1, "wick convert", "wick encode n.png -o cut.png");
    run_fails(2, "wick convert", "wick decode n.png -o cut.png");
    ck_assert(!file_exists("cut.png"));
}

START_TEST(a_folder_of_mixed_maps_becomes_opengl_and_stays_so)
{
    const wick_view map = hill_normals(700, 600, WICK_RGB8);
    save_view("up.png", map);
    save_view("down.png", spoilt(map, SPOIL_GREEN));
    for (int i = 0; i < 2; i++) {
        run_ok("wick convert *.png --to-green opengl --in-place");
        ck_assert_int_eq(view_difference(load_view("up.png"), map), 0);
        ck_assert_int_eq(view_difference(load_view("down.png"), map), 0);
    }
    run_ok("wick convert up.png --mirror x -o - | wick convert - --mirror x -o back.png");
    ck_assert_int_eq(view_difference(load_view("back.png"), map), 0);
}

START_TEST(convert_refuses_other_images_and_odd_options)
{
    const wick_view gray = random_view(900, 700, WICK_GRAY8);
    save_view("h.png", gray);
    run_fails(1, "grey image", "wick convert h.png --flip-green -o n.png");
    run_fails(1, "no alpha", "wick convert h.png --from ag -o n.png");
    run_fails(2, "--surface", "wick convert h.png --to-world -o n.png");
    run_fails(2, "along",
              "wick convert h.png --to-world --surface 0,1,0 --tangent 0,-2,0 -o n.png");
    run_fails(2, "50%", "wick convert h.png --resize 0%% -o n.png");
    ck_assert(!file_exists("n.png"));
    run_ok("wick convert h.png --force -o n.png");
    ck_assert_int_eq(load_view("n.png").format, WICK_GRAY8);
    ck_assert_int_eq(view_difference(load_view("n.png"), gray), 0);
}

START_TEST(two_slopes_of_45_degrees_blend_to_90)
{
    save_plain("base.png", 8, 218, 128, 218, 77);
    save_plain("detail.png", 3, 218, 128, 218, 255);
    run_ok("wick blend base.png detail.png -o out.png");
    assert_pixel(load_view("out.png"), 7, 7, RGB(255, 128, 128), 1);
    ck_assert_int_eq(sample_at(load_view("out.png"), 7, 7, 3), 77);
    run_fails(1, "--resize", "wick blend detail.png base.png -o out.png");
    run_fails(2, "two maps", "wick blend base.png -o out.png");
}

START_TEST(colour_under_alpha_0_is_packed_and_unpacked)
{
    save_plain("a.png", 2, 200, 64, 50, 255);
    run_ok("wick pack --layout rgba --red a.png --green 100 --blue a.png --alpha 0 -o m.png");
    run_ok("wick unpack m.png --layout rgba -o '{name}_{channel}.png'");
    static const char *const names[] = {"m_red.png", "m_green.png", "m_blue.png", "m_alpha.png"};
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(sample_at(load_view(names[i]), 1, 1, 0), RGB(200, 100, 50, 0)[i]);
    run_fails(2, "{channel}", "wick unpack m.png -o parts.png");
}

START_TEST(sources_are_selected_and_inverted)
{
    save_plain("a.png", 2, 200, 64, 50, 255);
    run_ok("cat a.png | wick pack --specular -:g:invert --gloss 64:invert --stencil -:r -o m.png");
    assert_pixel(load_view("m.png"), 0, 0, RGB(191, 191, 255), 0);
    run_ok("cp m.png m3.png");
    run_ok("wick pack --layout unity-mask --roughness a.png:b -o m.png");
    ck_assert_int_eq(sample_at(load_view("m.png"), 0, 0, 3), 205);
    run_fails(2, "did you mean :invert", "wick pack --gloss a.png:invret -o x.png");
    run_fails(2, "0 to 255", "wick pack --specular a.png --gloss 0.5 -o x.png");
    run_fails(2, "--layout orm", "wick pack --metallic a.png -o x.png");
    run_fails(2, "must be a file", "wick pack --gloss 3 -o x.png");
    run_fails(1, ":g", "wick pack --layout orm --roughness a.png -o x.png");
    run_fails(1, ":luma", "wick pack --layout rgba --alpha - -o x.png < m3.png");
    run_fails(2, "same channel",
              "wick pack --layout unity-mask --roughness a.png --smoothness 1 -o x.png");
    save_plain("b.png", 6, 0, 99, 0, 255);
    run_ok("wick pack --specular a.png --gloss b.png -o m.png");
    assert_pixel(load_view("m.png"), 5, 5, RGB(200, 99, 255), 0);
    save_view("b.png", test_view(2, 3, WICK_GRAY8));
    run_fails(1, "same size", "wick pack --specular a.png --gloss b.png -o x.png");
    ck_assert(!file_exists("x.png"));
}

START_TEST(a_batch_packs_each_sprite_and_passes_over_its_maps)
{
    for (int i = 1; i <= 2; i++) {
        save_plain(test_format("art/%d.png", i), 4, 0, 0, 0, 255);
        save_plain(test_format("art/%d_s.png", i), 4, 50 * i, 0, 0, 255);
    }
    run_ok("wick pack art/*.png --specular '{dir}/{name}_s.png' -o 'out/{name}_m.png'");
    ck_assert_str_eq(run_ok("ls out"), "1_m.png\n2_m.png\n");
    assert_pixel(load_view("out/2_m.png"), 3, 3, RGB(100, 16, 255), 0);
}

START_TEST(a_packed_map_bakes_as_its_three_sources_do)
{
    save_view("c.png", random_view(70, 50, WICK_RGB8));
    save_view("s.png", random_view(70, 50, WICK_GRAY8));
    save_view("g.png", random_view(70, 50, WICK_RGB8));
    save_view("t.png", random_view(70, 50, WICK_RGBA8));
    write_text("l.json", "[{\"position\": [30, 20, 25]}]");
    run_ok("wick pack --specular s.png --gloss g.png --stencil t.png -o m.png");
    run_ok("wick bake l.json c.png --packed m.png -o packed.png");
    run_ok("wick bake l.json c.png --specular s.png --gloss g.png --stencil t.png -o apart.png");
    ck_assert_int_eq(view_difference(load_view("packed.png"), load_view("apart.png")), 0);
    ck_assert_int_gt(view_difference(load_view("packed.png"), load_view("c.png")), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, one_vector_or_pixel_is_printed);
    tcase_add_test(tests, vectors_go_through_pipes_and_folders);
    tcase_add_test(tests, a_folder_of_mixed_maps_becomes_opengl_and_stays_so);
    tcase_add_test(tests, convert_refuses_other_images_and_odd_options);
    tcase_add_test(tests, two_slopes_of_45_degrees_blend_to_90);
    tcase_add_test(tests, colour_under_alpha_0_is_packed_and_unpacked);
    tcase_add_test(tests, sources_are_selected_and_inverted);
    tcase_add_test(tests, a_batch_packs_each_sprite_and_passes_over_its_maps);
    tcase_add_test(tests, a_packed_map_bakes_as_its_three_sources_do);
}
