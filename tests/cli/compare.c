#include "support/checking.h"
#include "support/normals.h"

#include <math.h>

static wick_view plain(wick_format format, int red, int green, int blue, int alpha)
{
    const wick_view view = test_view(300, 500, format);
    fill_view(view, red, green, blue, alpha);
    return view;
}

START_TEST(the_depth_the_format_and_hidden_colour_do_not_count)
{
    const wick_view a = plain(WICK_RGBA8, 10, 20, 30, 255),
                    b = plain(WICK_RGBA16, 2570, 5140, 7710, 65535);
    set_pixel(a, 299, 7, 1, 2, 3, 0);
    set_pixel(b, 299, 7, 9000, 9000, 9000, 0);
    save_view("a.png", a);
    save_view("b.png", b);
    save_view("c.webp", a);
    run_ok("wick compare a.png b.png && wick compare - b.png < c.webp");
    set_pixel(b, 0, 0, 2571, 5140, 7710, 65535);
    save_view("b.png", b);
    run_fails(1, NULL, "wick compare a.png b.png");
    run_ok("wick compare a.png b.png --tolerance 0.5");
}

START_TEST(differences_over_the_tolerance_are_counted_and_drawn)
{
    const wick_view view = plain(WICK_RGBA8, 100, 100, 100, 255);
    save_view("a.png", view);
    set_pixel(view, 5, 2, 102, 100, 100, 255);
    set_pixel(view, 290, 260, 100, 100, 97, 255);
    set_pixel(view, 1, 499, 100, 100, 100, 248);
    save_view("b.png", view);
    assert_has(run_fails(1, NULL, "wick compare a.png b.png --tolerance 2 --diff d.png"),
               "a.png: error: difference: pixel 290,260: it differs from b.png in 2 of 150000 "
               "pixels, by up to 7 levels\n");
    const wick_view diff = load_view("d.png");
    assert_pixel(diff, 290, 260, (int[]){255, 0, 0}, 0);
    assert_pixel(diff, 1, 499, (int[]){255, 0, 0}, 0);
    ck_assert_int_eq(sample_at(diff, 5, 2, 0), sample_at(diff, 5, 2, 1));
    run_ok("wick compare a.png b.png --tolerance 7 --diff d.png");
    ck_assert_int_gt(sample_at(load_view("d.png"), 1, 499, 1), 128);
    save_view("b.png", test_view(300, 499, WICK_RGB8));
    assert_has(run_fails(1, NULL, "wick compare a.png b.png"),
               "it is 300x500, but b.png is 300x499");
}

START_TEST(normal_maps_are_compared_by_angle)
{
    const wick_view view = test_view(1, 1, WICK_RGB16);
    set_vector(view, 0, 0, (wick_vector){0, 0, 1});
    save_view("a_n.png", view);
    set_vector(view, 0, 0, (wick_vector){0.8 * sin(M_PI / 60), 0, 0.8 * cos(M_PI / 60)});
    save_view("b.png", view);
    assert_has(run_fails(1, NULL, "wick compare a_n.png b.png --tolerance 2.9"),
               "by up to 3 degrees");
    assert_has(run_fails(1, NULL, "wick compare a_n.png b.png"), "by up to 3 degrees and ");
    run_ok("wick compare b.png a_n.png --tolerance 3.1");
    run_fails(1, NULL, "wick compare a_n.png b.png --tolerance 3.1 --as color");
    run_ok("mv a_n.png a.png; wick compare a.png b.png --tolerance 3.1 --as normal");
}

START_TEST(animations_are_compared_frame_by_frame)
{
    save_view("art.png", plain(WICK_RGB8, 200, 200, 200, 255));
    for (int last = 1; last <= 2; last++)
        write_quoted_json(test_format("%d.json", last),
                          test_format("{'ambient': {'keys': [[0, 0.1], [0.2, 0.3], [0.3, 0.%d]]},"
                                      "'animation': {'frames': 4, 'fps': 10}}",
                                      4 + last));
    run_ok("wick bake 1.json art.png -o a.png && wick bake 1.json art.png -o a.gif &&"
           "wick bake 2.json art.png -o b.png && wick bake 1.json art.png --frames 3 -o c.png");
    run_ok("wick compare a.png a.gif");
    const char *text = run_fails(1, NULL, "wick compare a.png b.png");
    assert_has(text, "pixel 0,0 of frame 3: ");
    assert_has(text, "1 of the 4 frames differ");
    assert_has(run_fails(1, NULL, "wick compare a.png c.png"), "it has 4 frames, but c.png has 3");
    run_ok("wick bake 1.json art.png --fps 5 -o d.png");
    assert_has(run_fails(1, NULL, "wick compare a.png d.png"),
               "frame 0 ends after 100 ms, but in d.png after 200 ms");
}

START_TEST(folders_are_paired_by_path)
{
    save_sprite("a/same.png", 8);
    save_sprite("a/deep/changed.png", 8);
    run_ok("touch a/notes.txt; cp -r a b; wick compare a b/ && cd a && wick compare . ../b");
    save_view("b/deep/changed.png", random_view(8, 8, WICK_RGB8));
    run_ok("cp a/same.png a/new.png; cp a/same.png b/old.png; cp a/same.png a/cut.png; touch "
           "b/cut.png");
    const char *text = run_fails(1, NULL, "wick compare a b --diff d");
    assert_has(
        text,
        "a/cut.png: error: unreadable: b/cut.png: is empty\na/deep/changed.png: error: difference");
    assert_has(
        text,
        "a/new.png: error: difference: b has no such image\nb/old.png: error: difference: a has");
    assert_has(text, "5 files checked, 2 skipped: 4 errors");
    ck_assert_str_eq(run_ok("find d -type f"), "d/deep/changed.png\n");
    assert_has(run("wick compare a b --format json").out, "\"rule\": \"difference\"");
    assert_has(run("wick compare a b --format github").out,
               "::error file=a/new.png,title=difference::");
    assert_has(run("wick compare a b --format junit").out,
               "name=\"wick compare\" tests=\"5\" failures=\"4\"");
    assert_has(run_fails(1, NULL, "wick compare a gone"), "gone: error: unreadable");
    run_fails(1, "no image to compare", "mkdir e f; wick compare e f");
}

START_TEST(the_picture_of_the_differences_replaces_nothing_that_is_compared)
{
    save_sprite("top/a/x.png", 8);
    save_view("b/x.png", random_view(8, 8, WICK_RGB8));
    const char *const lines[] = {"top/a/x.png b/x.png --diff ./b/x.png",
                                 "top/a/x.png b/x.png:g --diff link.png", "top/a b --diff b/",
                                 "top/a b --diff b/new/deep", "top/a b --diff top"};
    run_ok("ln -s b/x.png link.png");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        run_fails(2, "--diff must be apart", "wick compare %s", lines[i]);
    run_fails(2, "only be compared with a folder", "wick compare b b/x.png");
    run_fails(2, "name two", "wick compare b");
}

START_TEST(the_library_compares_views_alike_with_every_instruction_set)
{
    const wick_view a = random_view(67, 9, WICK_RGB8), b = copy_of(a, WICK_BGRA8);
    set_sample(b, 66, 8, 1, sample_at(a, 66, 8, 1) ^ 16);
    wick_check_result *result;
    assert_ok(wick_compare(test_context(_i, 1), wick_from_view(a), wick_from_view(b), NULL, &result,
                           &report));
    ck_assert(result->failed);
    ck_assert_str_eq(result->files->findings->place, "pixel 66,8");
    assert_has(result->files->findings->message, "in 1 of 603 pixels, by up to 16 levels");
    wick_check_result_free(result);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_depth_the_format_and_hidden_colour_do_not_count);
    tcase_add_test(tests, differences_over_the_tolerance_are_counted_and_drawn);
    tcase_add_test(tests, normal_maps_are_compared_by_angle);
    tcase_add_test(tests, animations_are_compared_frame_by_frame);
    tcase_add_test(tests, folders_are_paired_by_path);
    tcase_add_test(tests, the_picture_of_the_differences_replaces_nothing_that_is_compared);
    tcase_add_loop_test(tests, the_library_compares_views_alike_with_every_instruction_set, 0, 3);
}
