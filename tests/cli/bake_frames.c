/* The forms of an animation. */
#include "support/baking.h"

#include <string.h>

static void set_scene(void)
{
    save_art("art.png", 24, 16);
    write_text("s.json", moving_scene);
}

static wick_view numbered(int frame)
{
    return load_view(test_format("f%d.png", frame));
}

/* The file holds the frames' RGBA bytes, one after the other. */
static void assert_holds_frames(const char *path, int first, int count)
{
    size_t bytes;
    char *pixels = read_bytes(path, &bytes);
    const ptrdiff_t row = (ptrdiff_t)24 * 4;
    ck_assert_uint_eq(bytes, row * 16 * count);
    for (int i = 0; i < count; i++)
        assert_same_pixels(((wick_view){pixels + row * 16 * i, 24, 16, row, WICK_RGBA8}),
                           numbered(first + i));
}

START_TEST(pillow_and_ffmpeg_read_the_numbered_frames_from_the_apng)
{
    set_scene();
    run_ok("wick bake s.json -o f%%d.png && wick bake s.json -o lit.apng");
    for (int frame = 1; frame < 8; frame++)
        ck_assert_int_gt(view_difference(numbered(frame - 1), numbered(frame)), 0);
    run_ok("ffmpeg -v error -i lit.apng -f rawvideo -pix_fmt rgba ffmpeg.raw");
    assert_holds_frames("ffmpeg.raw", 0, 8);
    run_ok("/usr/bin/python3 -c \"from PIL import Image, ImageSequence as S;"
           "a = Image.open('lit.apng'); assert (a.info['duration'], a.info['loop']) == (125, 0);"
           "open('pillow.raw', 'wb').write(b''.join(f.tobytes() for f in S.Iterator(a)))\"");
    assert_holds_frames("pillow.raw", 0, 8);
}

/* The radius goes up and down, so small and large changes alternate, and more small ones follow
 * each other than the writer holds back at once. */
START_TEST(a_long_movie_keeps_its_order_and_its_bytes_on_any_threads)
{
    save_view("art.png", random_view(200, 200, WICK_RGBA8));
    write_text(
        "s.json",
        "{\"animation\": {\"frames\": 90, \"fps\": 10}, \"lights\": [{\"position\": [99, 99], "
        "\"radius\": {\"keys\": [[0, 5], [0.4, 150], [0.8, 5], [9, 40]]}}]}");
    run_ok("wick bake s.json art.png --threads 1 -o one.png && "
           "wick bake s.json art.png --threads 4 -o four.png && cmp one.png four.png && "
           "wick bake s.json art.png --sheet --columns 1 -o column.png");
    ck_assert_str_eq(run_ok("ffmpeg -v error -f apng -i four.png -f rawvideo - | cksum"),
                     run_ok("ffmpeg -v error -i column.png -f rawvideo - | cksum"));
}

START_TEST(a_later_frame_stores_only_what_changed)
{
    save_art("art.png", 200, 200);
    write_text("s.json", moving_scene);
    run_ok("wick bake s.json -o lit.png && wick bake s.json --frame 0 -o still.png");
    size_t movie, still;
    read_bytes("lit.png", &movie);
    read_bytes("still.png", &still);
    /* The lights stay within 27x19 pixels, and noise does not compress. */
    ck_assert_uint_lt(movie, still + (size_t)7 * (27 * 19 * 4 + 200));
}

START_TEST(a_frame_is_the_same_alone_in_a_range_and_on_any_threads)
{
    set_scene();
    run_ok("wick bake s.json --threads 4 -o f%%d.png &&"
           "wick bake s.json --threads 1 --range 5: -o part/%%03d.png &&"
           "wick bake s.json --range :2 -o part/%%03d.png &&"
           "wick bake s.json --frame 3 -o part/%%03d.png");
    ck_assert_str_eq(run_ok("ls -A part | xargs"),
                     "000.png 001.png 003.png 005.png 006.png 007.png\n");
    for (int frame = 0; frame < 8; frame++) {
        run_ok("wick bake s.json --frame %d -o one.png", frame);
        assert_same_pixels(load_view("one.png"), numbered(frame));
        if (frame != 2 && frame != 4)
            assert_same_pixels(load_view(test_format("part/%03d.png", frame)), numbered(frame));
    }
    run_ok("wick bake s.json --range 2:5 -o part.png &&"
           "ffmpeg -v error -f apng -i part.png -f rawvideo -pix_fmt rgba part.raw");
    assert_holds_frames("part.raw", 2, 3);
}

START_TEST(a_percent_sign_in_a_name_stays_text)
{
    set_scene();
    run_ok("cp art.png '%%d%%s.png' && wick bake s.json '%%d%%s.png' -o movie/ &&"
           "wick bake s.json '%%d%%s.png' --range 1:3 -o 'out/{name}_%%%%_%%02d.png'");
    ck_assert_str_eq(run_ok("ls movie"), "%d%s.png\n");
    ck_assert_str_eq(run_ok("ls out"), "%d%s_%_01.png\n%d%s_%_02.png\n");
}

START_TEST(a_bare_list_with_a_torch_is_an_animation_whatever_the_locale)
{
    save_art("art.png", 24, 16);
    write_text("s.json", "[{\"position\": [8, 8], \"flicker\": \"torch\"}]");
    run_ok("wick bake s.json art.png -o f%%d.png && wick bake s.json art.png -o a.png &&"
           "LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo wick bake s.json art.png -o b.png && cmp a.png b.png");
    ck_assert(file_exists("f23.png") && !file_exists("f24.png"));
    ck_assert_int_gt(view_difference(numbered(0), numbered(5)), 0);
    run_ok("wick bake s.json art.png --frames 3 -o short/%%d.png");
    ck_assert_str_eq(run_ok("ls short | xargs"), "0.png 1.png 2.png\n");
}

START_TEST(bad_timing_is_refused_before_any_work)
{
    static const char *const typos[][2] = {
        {"--frames 0", "frames"},
        {"--fps 0", "fps"},
        {"--frames 100001", "100000"},
        {"--frame 8", "frames 0 to 7"},
        {"--range 4:9", "no frame 8"},
        {"--range 8:", "no frame 8"},
        {"--range 3:3", "A:B"},
        {"--range 0:0", "A:B"},
        {"--range 3", "A:B"},
        {"--range 1:99999999999", "A:B"},
        {"--frame 1 --range 0:2", "not both"},
        {"--frame 1 --sheet", "only one"},
        {"--columns 2", "--sheet too"},
        {"--sheet --grid 8x8 --columns 2", "layout"},
    };
    set_scene();
    for (size_t i = 0; i < sizeof typos / sizeof *typos; i++)
        run_fails(2, typos[i][1], "wick bake s.json %s -o out/lit.png", typos[i][0]);
    run_fails(2, "no frame number", "wick bake s.json --sheet -o out/%%d.png");
    ck_assert(!file_exists("out"));
}

START_TEST(no_numbered_frame_replaces_an_input)
{
    set_scene();
    run_ok("cp art.png f5.png");
    run_fails(2, "would replace it", "wick bake s.json --emissive f5.png -o f%%d.png");
    ck_assert(!file_exists("f0.png"));
}

START_TEST(an_interrupt_leaves_the_old_file_and_nothing_else)
{
    save_art("art.png", 200, 200);
    write_text("s.json", "[{\"position\": [8, 8], \"flicker\": \"torch\"}]");
    run_ok("mkdir out && echo old > out/lit.png");
    const struct outcome outcome =
        run("env --default-signal=INT wick bake s.json art.png --frames 100000 -o out/lit.png &"
            "while kill -0 $! && [ -z \"$(find out -type f -size +100)\" ]; do sleep 0.01; done;"
            "kill -INT $!; wait $!");
    ck_assert_int_eq(outcome.status, 130);
    ck_assert_str_eq(run_ok("ls -A out; cat out/lit.png"), "lit.png\nold\n");
}

START_TEST(an_animation_too_fast_for_browsers_gets_one_warning)
{
    const char *bake =
        "wick bake s.json art.png --frames 3 -o lit.png 2>&1 | grep -c browsers || true";
    save_view("art.png", test_view(4, 4, WICK_RGB8));
    write_text("s.json", test_format("{\"animation\": {\"fps\": %d}, \"lights\": []}", 99 + _i));
    ck_assert_str_eq(run_ok("%s", bake), _i ? "1\n" : "0\n");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_animation_too_fast_for_browsers_gets_one_warning, 0, 2);
    tcase_add_test(tests, pillow_and_ffmpeg_read_the_numbered_frames_from_the_apng);
    tcase_add_test(tests, a_long_movie_keeps_its_order_and_its_bytes_on_any_threads);
    tcase_add_test(tests, a_later_frame_stores_only_what_changed);
    tcase_add_test(tests, a_frame_is_the_same_alone_in_a_range_and_on_any_threads);
    tcase_add_test(tests, a_percent_sign_in_a_name_stays_text);
    tcase_add_test(tests, a_bare_list_with_a_torch_is_an_animation_whatever_the_locale);
    tcase_add_test(tests, bad_timing_is_refused_before_any_work);
    tcase_add_test(tests, no_numbered_frame_replaces_an_input);
    tcase_add_test(tests, an_interrupt_leaves_the_old_file_and_nothing_else);
}
