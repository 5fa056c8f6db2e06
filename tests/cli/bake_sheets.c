/* Sheets as output, and as input. */
#include "support/baking.h"

static void set_scene(int width, int height)
{
    save_art("art.png", width, height);
    write_text("s.json", moving_scene);
}

static wick_view part_of(const char *path, int x, int y, int width, int height)
{
    return wick_view_crop(load_view(path), (wick_rect){x, y, width, height});
}

static wick_view lit_alone(wick_view sprite, const char *options, int frame)
{
    save_view("alone.png", sprite);
    run_ok("wick bake s.json alone.png %s --frame %d -o alone_lit.png", options, frame);
    return load_view("alone_lit.png");
}

START_TEST(a_sheet_holds_the_frames_where_its_json_says)
{
    save_view("art.png", random_view(24, 16, WICK_RGB8));
    write_text("s.json", moving_scene);
    run_ok("wick bake s.json -o f%%d.png && wick bake s.json --sheet -o out/lit.png");
    for (int i = 0; i < 8; i++)
        assert_same_pixels(part_of("out/lit.png", i % 3 * 24, i / 3 * 16, 24, 16),
                           load_view(test_format("f%d.png", i)));
    ck_assert_int_eq(sample_at(load_view("out/lit.png"), 71, 47, 3), 0);
    ck_assert_str_eq(ask_json("out/lit.json", "len(j['frames']), j['frames'][5]['frame'], "
                                              "j['frames'][5]['duration'], j['meta']['image'], "
                                              "j['meta']['size']"),
                     "8 {'x': 48, 'y': 16, 'w': 24, 'h': 16} 125 lit.png {'w': 72, 'h': 48}");

    run_ok("wick bake s.json --sheet --columns 2 --range 3:7 -o out/lit.png");
    const wick_view sheet = load_view("out/lit.png");
    ck_assert(sheet.width == 48 && sheet.height == 32 && sheet.format == WICK_RGB8);
    assert_same_pixels(part_of("out/lit.png", 24, 16, 24, 16), load_view("f6.png"));
}

START_TEST(a_sheets_name_stays_text_in_its_json)
{
    set_scene(24, 16);
    run_ok("wick bake s.json --sheet -o 'a\"\\\t%%s.png' && mv a*s.json lit.json");
    ck_assert_str_eq(ask_json("lit.json", "j['meta']['image'], j['frames'][1]['filename']"),
                     "a\"\\\t%s.png a\"\\\t%s 1");
    run_fails(1, "UTF-8", "wick bake s.json --sheet -o 'b\xff.png'");
}

START_TEST(a_sheet_on_a_stream_has_no_json)
{
    set_scene(24, 16);
    run_ok("wick bake s.json --sheet --columns 8 -o - > lit.png");
    ck_assert_int_eq(load_view("lit.png").width, 8 * 24L);
    ck_assert_str_eq(run_ok("ls -A | xargs"), "art.png lit.png s.json\n");
}

START_TEST(the_json_replaces_only_what_wick_wrote)
{
    set_scene(24, 16);
    write_text("mine.json", "{\"frames\": [], \"meta\": {}}");
    run_fails(1, "not written by wick", "wick bake s.json --sheet -o mine.png");
    run_fails(2, "would replace it", "wick bake s.json --sheet -o s.png");
    ck_assert_str_eq(run_ok("ls -A | xargs; cat mine.json"),
                     "art.png mine.json s.json\n{\"frames\": [], \"meta\": {}}");
    run_ok("wick bake s.json --sheet -o lit.png && cp lit.png copy.png");
    run_fails(2, "would replace it",
              "wick bake s.json copy.png --atlas lit.json --sheet -o lit.png");
}

START_TEST(an_oversized_sheet_is_refused_before_any_work)
{
    set_scene(100, 100);
    run_fails(1, "past the limit", "wick bake s.json --frames 100000 --sheet -o out/lit.png");
    run_fails(1, "70000x100", "wick bake s.json --frames 700 --columns 700 --sheet -o out/lit.png");
    ck_assert(!file_exists("out"));
}

START_TEST(each_cell_of_a_grid_is_lit_alone)
{
    set_scene(48, 32);
    run_ok("wick bake s.json --normal auto --grid 24x16 --sheet -o lit.png &&"
           "wick bake s.json --normal auto --grid 24x16 -o f%%d.png &&"
           "wick bake s.json --normal auto --grid 24x16 --frame 6 -o six.png &&"
           "wick bake s.json --normal auto --grid 24x16 -o movie.apng &&"
           "ffmpeg -v error -i movie.apng -start_number 0 m%%d.png");
    assert_same_files("six.png", "f6.png");
    assert_same_files("m6.png", "f6.png");
    for (int i = 0; i < 4; i++) {
        const int x = i % 2 * 24, y = i / 2 * 16;
        const wick_view sprite = part_of("art.png", x, y, 24, 16);
        assert_same_pixels(part_of("lit.png", x, y, 24, 16), lit_alone(sprite, "--normal auto", i));
        assert_same_pixels(part_of("f6.png", x, y, 24, 16), lit_alone(sprite, "--normal auto", 6));
    }
    ck_assert_str_eq(ask_json("lit.json", "len(j['frames']), j['frames'][3]['frame']"),
                     "4 {'x': 24, 'y': 16, 'w': 24, 'h': 16}");
    run_fails(1, "48x32", "wick bake s.json --grid 20x16 -o bad.png");
}

/* Cells this large keep their renderers from frame to frame. */
START_TEST(large_cells_with_shadows_have_the_same_frames_in_a_run_as_alone)
{
    save_art("art.png", 128, 64);
    write_text("s.json",
               "{\"maps\": {\"color\": \"art.png\", \"height\": \"art.png\"}, \"lights\": [{"
               "\"position\": [20, 30, 12], \"shadows\": true, \"flicker\": \"torch\","
               "\"radius\": {\"keys\": [[0, 10], [0.25, 60], [0.5, 20]]}}]}");
    run_ok("wick bake s.json --grid 64x64 --frames 7 --threads 1 -o f%%d.png");
    ck_assert_int_gt(view_difference(load_view("f0.png"), load_view("f3.png")), 0);
    for (int frame = 0; frame < 7; frame += 3) {
        run_ok("wick bake s.json --grid 64x64 --frames 7 --frame %d -o one.png", frame);
        assert_same_files("one.png", test_format("f%d.png", frame));
    }
}

static const char tagged_atlas[] =
    "{\"frames\": ["
    "{\"filename\": \"idle\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 24, \"h\": 16},"
    " \"duration\": 250, \"pivot\": {\"x\": 0.5, \"y\": 1}},"
    "{\"filename\": \"run 0\", \"frame\": {\"x\": 24, \"y\": 0, \"w\": 24, \"h\": 16},"
    " \"duration\": 375},"
    "{\"filename\": \"run 1\", \"frame\": {\"x\": 0, \"y\": 16, \"w\": 10, \"h\": 6},"
    " \"duration\": 100, \"rotated\": true, \"trimmed\": true, \"sourceSize\": {\"w\": 24, \"h\": "
    "16},"
    " \"spriteSourceSize\": {\"x\": 3, \"y\": 5, \"w\": 10, \"h\": 6}}],"
    "\"meta\": {\"image\": \"art.png\", \"frameTags\": [{\"name\": \"run\", \"from\": 1, \"to\": "
    "2}]}}";

START_TEST(an_atlas_keeps_its_layout_tags_and_timing)
{
    set_scene(48, 32);
    write_text("art.json", tagged_atlas);
    run_ok("wick bake s.json --atlas '{name}.json' --sheet -o lit.png");
    for (int x = 0; x < 48; x += 24)
        assert_same_pixels(part_of("lit.png", x, 0, 24, 16),
                           lit_alone(part_of("art.png", x, 0, 24, 16), "", 0));
    assert_same_pixels(part_of("lit.png", 6, 16, 42, 16), part_of("art.png", 6, 16, 42, 16));
    ck_assert_str_eq(ask_json("lit.json", "j['meta']['image'], j['meta']['frameTags'][0]['name'], "
                                          "j['frames'] == json.load(open('art.json'))['frames']"),
                     "lit.png run True");
}

/* Dither is fixed to the sprite's corner, which trimming has cut off. */
START_TEST(a_turned_and_trimmed_frame_is_lit_as_the_whole_sprite_at_its_time)
{
    const wick_view art = save_art("art.png", 48, 32), sprite = test_view(24, 16, WICK_RGBA8);
    write_text("s.json",
               test_format("{%s%s", _i ? "\"style\": {\"bands\": 3, \"dither\": true}, " : "",
                           moving_scene + 1));
    write_text("art.json", tagged_atlas);
    run_ok("wick bake s.json --atlas art.json --sheet -o lit.png");
    for (int i = 0; i < 10 * 6 * 4; i++) {
        const int x = i % 10, y = i / 10 % 6, channel = i / 60;
        set_sample(sprite, 3 + x, 5 + y, channel, sample_at(art, 5 - y, 16 + x, channel));
    }
    /* 375 ms into the tag, at 8 frames a second. */
    const wick_view wanted = lit_alone(sprite, "", 3), lit = load_view("lit.png");
    for (int i = 0; i < 10 * 6 * 4; i++) {
        const int x = i % 10, y = i / 10 % 6, channel = i / 60;
        ck_assert_int_eq(sample_at(lit, 5 - y, 16 + x, channel),
                         sample_at(wanted, 3 + x, 5 + y, channel));
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_sheet_holds_the_frames_where_its_json_says);
    tcase_add_test(tests, a_sheets_name_stays_text_in_its_json);
    tcase_add_test(tests, a_sheet_on_a_stream_has_no_json);
    tcase_add_test(tests, the_json_replaces_only_what_wick_wrote);
    tcase_add_test(tests, an_oversized_sheet_is_refused_before_any_work);
    tcase_add_test(tests, each_cell_of_a_grid_is_lit_alone);
    tcase_add_test(tests, large_cells_with_shadows_have_the_same_frames_in_a_run_as_alone);
    tcase_add_test(tests, an_atlas_keeps_its_layout_tags_and_timing);
    tcase_add_loop_test(tests, a_turned_and_trimmed_frame_is_lit_as_the_whole_sprite_at_its_time, 0,
                        2);
}
