/* Sheets as Aseprite and TexturePacker export them, under each of their options. */
#include "support/baking.h"

#include <stdlib.h>

/* The picture is 20 at the start, and 20 brighter every tenth of a second. */
static const char ramp[] = "{\"ambient\": {\"keys\": [[0, 0.1], [0.9, 1.0]]}, \"lights\": [],"
                           " \"animation\": {\"frames\": 10, \"fps\": 10, \"loop\": false}}";
static const char aseprite[] = "'app': 'https://www.aseprite.org/'";

/* The tests write ' for ". */
static void write_json(const char *path, const char *text)
{
    char *json = test_format("%s", text);
    for (char *letter = json; (letter = strchr(letter, '\''));)
        *letter = '"';
    write_text(path, json);
}

static wick_view save_gray(int width, int height)
{
    const wick_view sheet = test_view(width, height, WICK_RGBA8);
    fill_view(sheet, 200, 200, 200, 255);
    save_view("a.png", sheet);
    return sheet;
}

static const char *frame(const char *name, wick_rect place, wick_rect source, int side)
{
    return test_format("'%s': {'frame': {'x': %d, 'y': %d, 'w': %d, 'h': %d}, 'duration': 100,"
                       " 'spriteSourceSize': {'x': %d, 'y': %d, 'w': %d, 'h': %d},"
                       " 'sourceSize': {'w': %d, 'h': %d}}",
                       name, place.x, place.y, place.width, place.height, source.x, source.y,
                       source.width, source.height, side, side);
}

static wick_view bake(const char *scene)
{
    write_json("s.json", scene);
    run_ok("wick bake s.json a.png --atlas a.json --sheet -o lit.png");
    return load_view("lit.png");
}

#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"

static const struct {
    const char *names; /* of the frames; each ends in ',', or in '.' for ".aseprite" */
    const char *tags;
    const char *times; /* in tenths of a second, a digit for each frame */
} exports[] = {
    /* One tag, or a range of frames, though the JSON lists all the tags. */
    {"a 0.a 1.a 2.a 3.", TAG("idle", 0, 3) "," TAG("walk", 4, 7), "0123"},
    {"a 0.a 1.a 2.", TAG("idle", 0, 1) "," TAG("walk", 2, 4), "012"},
    {"a 0.a 1.a 2.", TAG("idle", 0, 1) ", {'from': 2, 'to': 4, 'direction': 'reverse'}", "210"},
    /* Split layers, with Aseprite's names, with others, and with a single frame. */
    {"a (b) 0.a (b) 1.a (b) 2.a (c) 0.a (c) 1.a (c) 2.", TAG("i", 0, 0) "," TAG("w", 1, 2),
     "001001"},
    {"b_1,b_2,b_3,c_1,c_2,c_3,", TAG("i", 0, 0) "," TAG("w", 1, 2), "001001"},
    {"a (Layer 1).a (Layer 2).", "", "00"},
    /* A tag inside another, alone and with split tags. */
    {"a 0.a 1.a 2.a 3.a 4.a 5.", TAG("all", 0, 5) "," TAG("hit", 3, 5), "012012"},
    {"a #all 0.a #all 1.a #all 2.a #hit 0.a #hit 1.", TAG("all", 0, 2) "," TAG("hit", 1, 2),
     "01201"},
    /* Numbers that count within each tag. */
    {"i 0,i 1,w 0,w 1,w 2,", TAG("i", 0, 1) "," TAG("w", 2, 4), "01012"},
    /* Ignore empty. */
    {"a 1.a 3.a 4.a 6.", TAG("i", 0, 2) "," TAG("w", 3, 7), "1013"},
    /* Two sprites, each with tags of its own. */
    {"a 0.a 1.a 2.b 0.b 1.b 2.", TAG("i", 0, 0) "," TAG("w", 1, 2) "," TAG("x", 0, 2), "001012"},
    /* One name for every frame of a hash. */
    {"a,a,a,", "", "012"},
};

START_TEST(each_frame_is_lit_at_its_time_in_the_sprite)
{
    const char *frames = "", *times = exports[_i].times, *name = exports[_i].names;
    for (int i = 0; *name; i++) {
        const int length = (int)strcspn(name, ".,");
        const char *whole =
            test_format("%.*s%s", length, name, name[length] == '.' ? ".aseprite" : "");
        frames = test_format("%s%s%s", frames, i ? "," : "",
                             frame(whole, (wick_rect){4 * i, 0, 4, 4}, (wick_rect){0, 0, 4, 4}, 4));
        name += length + 1;
    }
    save_gray(4 * (int)strlen(times), 4);
    write_json("a.json", test_format("{'frames': {%s}, 'meta': {%s, 'frameTags': [%s]}}", frames,
                                     aseprite, exports[_i].tags));
    const wick_view lit = bake(ramp);
    for (int i = 0; times[i]; i++)
        ck_assert_int_eq(sample_at(lit, 4 * i, 0, 0), 20 + 20 * (times[i] - '0'));
    ck_assert_int_eq(atoi(run_ok("grep -c sourceSize lit.json")), strlen(times));
}

START_TEST(pixi_animations_time_their_frames)
{
    const wick_rect whole = {0, 0, 4, 4};
    save_gray(12, 4);
    write_json("a.json",
               test_format("{'frames': {%s, %s, %s}, 'animations': {'run': ['run1', 'run2']}}",
                           frame("coin", whole, whole, 4),
                           frame("run2", (wick_rect){4, 0, 4, 4}, whole, 4),
                           frame("run1", (wick_rect){8, 0, 4, 4}, whole, 4)));
    const wick_view lit = bake(ramp);
    ck_assert(sample_at(lit, 4, 0, 0) == 40 && sample_at(lit, 8, 0, 0) == 20);
}

/* Two frames of noise, 6 pixels wide, each with `border` pixels of extrusion. */
START_TEST(an_extruded_border_follows_its_frames_edge)
{
    const int border = 1 + _i % 2, step = 6 + 2 * border;
    const wick_view sheet = test_view(2 * step, step, WICK_RGB8),
                    art = random_view(12, 6, WICK_RGB8);
    int from[32] = {0};
    for (int at = 0; at < step; at++)
        from[at] = at < border ? 0 : at < border + 6 ? at - border : 5;
    for (int i = 0; i < 2 * step * step * 3; i++) {
        const int x = i % (2 * step), y = i / (2 * step) % step, channel = i / (2 * step * step);
        set_sample(sheet, x, y, channel,
                   sample_at(art, x / step * 6 + from[x % step], from[y], channel));
    }
    save_view("a.png", sheet);
    const wick_rect whole = {0, 0, 6, 6};
    write_json("a.json",
               test_format("{'frames': {%s, %s}}",
                           frame("a", (wick_rect){border, border, 6, 6}, whole, 6),
                           frame("b", (wick_rect){step + border, border, 6, 6}, whole, 6)));
    write_json("s.json", "{'ambient': 0.2, 'lights': []}");
    const char *cells =
        _i < 2 ? "--atlas a.json"
               : test_format("--grid 6x6 --margin %d --spacing %d", border, 2 * border);
    run_ok("wick bake s.json a.png %s --sheet -o lit.png && wick normal a.png %s -o n.png", cells,
           cells);
    const wick_view lit = load_view("lit.png"), normals = load_view("n.png");
    for (int i = 0; i < 2 * step * step; i++) {
        const int x = i % (2 * step), y = i / (2 * step);
        const int edge_x = x / step * step + border + from[x % step], edge_y = border + from[y];
        ck_assert_int_eq(sample_at(lit, x, y, 0), (sample_at(sheet, x, y, 0) + 2) / 5);
        ck_assert_int_eq(sample_at(normals, x, y, 0), sample_at(normals, edge_x, edge_y, 0));
    }
}

/* The brightest pixel of a row, from column `left` on. */
static int brightest(wick_view lit, int left, int width, int y)
{
    int best = left;
    for (int x = left; x < left + width; x++)
        best = sample_at(lit, x, y, 0) > sample_at(lit, best, y, 0) ? x : best;
    return best;
}

START_TEST(inner_padding_is_no_part_of_the_sprite)
{
    save_gray(20, 20);
    write_json("a.json", test_format("{'frames': {%s}}", frame("a", (wick_rect){0, 0, 20, 20},
                                                               (wick_rect){0, 0, 16, 16}, 16)));
    const wick_view lit =
        bake("{'ambient': 0, 'lights': [{'position': [8, 8, 4], 'radius': 1, 'falloff': 'none'}]}");
    const wick_view alone = wick_view_crop(lit, (wick_rect){2, 2, 16, 16});
    save_gray(16, 16);
    run_ok("wick bake s.json a.png -o alone.png");
    assert_same_pixels(alone, load_view("alone.png"));
    ck_assert_int_gt(sample_at(lit, 10, 10, 0), 100);
}

START_TEST(each_cell_of_a_split_grid_is_a_picture_of_the_same_frame)
{
    const char *frames = "";
    for (int i = 0; i < 4; i++)
        frames = test_format("%s%s%s", frames, i ? "," : "",
                             frame(i < 2 ? "a 0.aseprite" : "a 1.aseprite",
                                   (wick_rect){16 * i, 0, 16, 16},
                                   (wick_rect){16 * (i % 2), 0, 16, 16}, 16));
    save_gray(64, 16);
    write_json("a.json", test_format("{'frames': {%s}, 'meta': {%s}}", frames, aseprite));
    const wick_view spots = bake("{'ambient': 0, 'lights': [{'position': ['50%', '50%', 4], "
                                 "'radius': 1, 'falloff': 'none'}]}");
    const wick_view timed = bake(ramp);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(brightest(spots, 16 * i, 16, 8), 16 * i + 8);
        ck_assert_int_eq(sample_at(timed, 16 * i, 0, 0), i < 2 ? 20 : 40);
    }
}

/* Two triangles share one square, and so have rectangles that overlap. */
START_TEST(polygons_are_lit_each_at_its_own_time)
{
    save_gray(9, 8);
    write_json("a.json", "{'frames': ["
                         "{'frame': {'x': 0, 'y': 0, 'w': 7, 'h': 7},"
                         " 'verticesUV': [[0, 0], [7, 0], [0, 7]], 'triangles': [[0, 1, 2]]},"
                         "{'frame': {'x': 1, 'y': 0, 'w': 8, 'h': 8}, 'rotated': true,"
                         " 'verticesUV': [[9, 0], [9, 8], [1, 8]], 'triangles': [[0, 1, 2]]}]}");
    const wick_view lit = bake(ramp);
    for (int i = 0; i < 9 * 8; i++) {
        const int sum = i % 9 + i / 9;
        ck_assert_int_eq(sample_at(lit, i % 9, i / 9, 0), sum < 7 ? 20 : sum > 7 ? 40 : 200);
    }
}

START_TEST(a_copy_of_a_phaser_atlas_names_only_its_own_image)
{
    const char *frames = "'frames': [{'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}}]";
    save_gray(4, 4);
    write_json("a.json", test_format("{'textures': [{'image': 'b.png', 'frames': []},"
                                     " {'image': 'a.png', 'normalMap': 'a_n.png', %s}]}",
                                     frames));
    bake(ramp);
    ck_assert_str_eq(ask_json("lit.json", "[(t['image'], sorted(t)) for t in j['textures']]"),
                     "[('lit.png', ['frames', 'image'])]");
    run_ok("cp a.png a_h.png && cp a.png c.png && wick normal a_h.png --atlas a.json -o n.png");
    run_fails(1, "they are \"b.png\", \"a.png\"", "wick normal c.png --atlas a.json -o n.png");
}

START_TEST(the_json_states_the_real_format_and_keeps_numbers_as_they_came)
{
    save_view("a.png", random_view(4, 4, WICK_RGB16));
    write_json("a.json",
               "{'frames': [{'frame': {'x': 1, 'y': 0, 'w': 3, 'h': 4}, 'pivot': {'x': 0.5}}],"
               " 'meta': {'format': 'I8', 'slices': [{'keys': [{'frame': 9007199254740993,"
               " 'bounds': {'x': 2}, 'pivot': {'x': 1}}]}]}}");
    bake(ramp);
    const char *question = "j['meta']['format'], j['meta']['slices'][0]['keys'][0], "
                           "j['frames'][0]['frame']['w'], j['frames'][0]['pivot']";
    ck_assert_str_eq(ask_json("lit.json", question),
                     "RGB161616 {'frame': 9007199254740993, 'bounds': {'x': 2}, 'pivot': {'x': 1}} "
                     "3 {'x': 0.5}");
    run_ok("wick bake s.json a.png --atlas a.json --sheet --scale 3 -o lit.png");
    ck_assert_str_eq(ask_json("lit.json", question),
                     "RGB161616 {'frame': 9007199254740993, 'bounds': {'x': 6}, 'pivot': {'x': 3}} "
                     "9 {'x': 0.5}");
    run_ok("wick bake s.json a.png --sheet --columns 5 -o lit.png");
    ck_assert_str_eq(ask_json("lit.json", "j['meta']['format']"), "RGB161616");
}

START_TEST(an_atlas_of_another_kind_is_named)
{
    save_gray(4, 4);
    write_text("a.atlas", "\na.png\nsize: 4,4\nformat: RGBA8888\n");
    write_text("a.xml", "<?xml version=\"1.0\"?>\n<TextureAtlas imagePath=\"a.png\"/>\n");
    run_fails(1, "libGDX", "wick normal a.png --atlas a.atlas -o n.png");
    run_fails(1, "Starling", "wick normal a.png --atlas a.xml -o n.png");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_frame_is_lit_at_its_time_in_the_sprite, 0,
                        sizeof exports / sizeof *exports);
    tcase_add_test(tests, pixi_animations_time_their_frames);
    tcase_add_loop_test(tests, an_extruded_border_follows_its_frames_edge, 0, 4);
    tcase_add_test(tests, inner_padding_is_no_part_of_the_sprite);
    tcase_add_test(tests, each_cell_of_a_split_grid_is_a_picture_of_the_same_frame);
    tcase_add_test(tests, polygons_are_lit_each_at_its_own_time);
    tcase_add_test(tests, a_copy_of_a_phaser_atlas_names_only_its_own_image);
    tcase_add_test(tests, the_json_states_the_real_format_and_keeps_numbers_as_they_came);
    tcase_add_test(tests, an_atlas_of_another_kind_is_named);
}
