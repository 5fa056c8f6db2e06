/* Baking art that has frames, tags and layers of its own. */
#include "support/staging.h"

#include "support/aseprite_files.h"
#include "support/baking.h"

/* Ambient light that rises by 0.1 every 100 ms, from 0.1. */
static const char ramp[] = "{'ambient': {'keys': [[0, 0.1], [0.9, 1]]}%s}";

static void add_cel(struct ase_file *file, int layer, int red, int green, int blue)
{
    const wick_view view = test_view(4, 4, WICK_RGBA8);
    fill_view(view, red, green, blue, 255);
    ase_cel(file, (struct ase_cel){layer, .width = 4, .height = 4, .pixels = view.pixels});
}

/* Four frames of 100, 200, 100 and 300 ms, of which the last two are a tag. Green tells the frames
 * apart, and a second layer leans to the right at 3 in 4. */
static void save_hero(const char *second_layer)
{
    static const int durations[] = {100, 200, 100, 300};
    struct ase_file *file = ase_begin(4, 4, 32, false);
    for (int frame = 0; frame < 4; frame++) {
        ase_frame(file, durations[frame]);
        if (frame == 0) {
            ase_layer(file, (struct ase_layer){"body"});
            if (second_layer)
                ase_layer(file, (struct ase_layer){second_layer});
            ase_tag(file, "walk", 2, 3, 0);
        }
        add_cel(file, 0, 200, 50 * (frame + 1), 0);
        if (second_layer)
            add_cel(file, 1, 204, 128, 230);
    }
    ase_save(file, "hero.aseprite");
}

static int sample_of(const char *path, int channel)
{
    return sample_at(load_view(path), 1, 1, channel);
}

START_TEST(each_frame_is_lit_at_its_own_time_within_its_tag)
{
    save_hero(NULL);
    write_json("s.json", test_format(ramp, ""));
    run_ok("wick bake s.json hero.aseprite -o f%%d.png && wick bake s.json hero.aseprite --frame 3 "
           "-o one.png &&"
           "wick bake s.json hero.aseprite --sheet --columns 4 -o sheet.png");
    static const int reds[] = {20, 40, 20, 40};
    for (int frame = 0; frame < 4; frame++) {
        const char *path = test_format("f%d.png", frame);
        ck_assert_int_eq(sample_of(path, 0), reds[frame]);
        ck_assert_int_eq(sample_of(path, 1), reds[frame] * (frame + 1) / 4);
        assert_same_pixels(wick_view_crop(load_view("sheet.png"), (wick_rect){4 * frame, 0, 4, 4}),
                           load_view(path));
    }
    ck_assert(!file_exists("f4.png"));
    assert_same_files("one.png", "f3.png");
    ck_assert_str_eq(ask_json("sheet.json", "[f['duration'] for f in j['frames']], [(t['name'], "
                                            "t['from']) for t in j['meta']['frameTags']]"),
                     "[100, 200, 100, 300] [('walk', 2)]");
}

START_TEST(the_art_plays_under_a_scene_that_sets_the_frames)
{
    save_hero(NULL);
    write_json("s.json", "{'ambient': 1, 'animation': {'frames': 9, 'fps': 10}}");
    run_ok("wick bake s.json hero.aseprite -o f%%d.png");
    static const int greens[] = {50, 100, 100, 150, 200, 200, 200, 50, 100};
    for (int frame = 0; frame < 9; frame++)
        ck_assert_int_eq(sample_of(test_format("f%d.png", frame), 1), greens[frame]);
}

START_TEST(fps_alone_retimes_the_art)
{
    save_hero(NULL);
    write_json("s.json", "[]");
    run_ok("wick bake s.json hero.aseprite --fps 20 --sheet -o sheet.png");
    ck_assert_str_eq(ask_json("sheet.json", "[f['duration'] for f in j['frames']]"),
                     "[50, 50, 50, 50]");
}

START_TEST(a_layer_named_as_a_map_is_that_map)
{
    save_hero("normal");
    write_json("s.json", "{'maps': {'normal': ['{name}_n.png', 'auto']}, 'ambient': 0,"
                         " 'lights': [{'type': 'directional', 'direction': [-1, 0, 0]}]}");
    run_ok("wick bake s.json hero.aseprite --frame 1 -o lit.png");
    ck_assert_int_eq(sample_of("lit.png", 0), 120);
    ck_assert_int_eq(sample_of("lit.png", 2), 0);
    run_ok("wick bake s.json hero.aseprite --normal auto --frame 1 -o auto.png");
    ck_assert_int_lt(sample_of("auto.png", 0), 60);
}

START_TEST(animated_maps_must_agree_in_their_frames)
{
    save_hero(NULL);
    write_json("s.json", "[]");
    run_ok("wick bake s.json hero.aseprite --range 0:3 -o short.webp");
    run_fails(1, "has 3 frames but hero.aseprite has 4",
              "wick bake s.json hero.aseprite --height short.webp -o lit.png");
}

START_TEST(a_stage_plays_the_art_for_a_game)
{
    save_hero(NULL);
    write_json("s.json", test_format(ramp, ", 'maps': {'color': 'hero.aseprite'}"));
    wick_scene *scene;
    wick_stage *stage;
    wick_renderer *renderer;
    const wick_view target = test_view(4, 4, WICK_RGBA8);
    assert_ok(wick_scene_load(context, "s.json", NULL, &scene, &report));
    assert_ok(wick_stage_create(context, scene, NULL, &stage, &report));
    assert_ok(wick_renderer_create(context, wick_stage_setup(stage), &renderer, &report));
    ck_assert_int_eq(wick_stage_timing(stage).frames, 4);
    assert_ok(wick_renderer_render(renderer, target, NULL, &report));
    /* In the second loop, 100 ms into the last frame, and so 200 ms into its tag. */
    assert_ok(wick_stage_show_time(stage, 1.2, renderer, &report));
    assert_ok(wick_renderer_render(renderer, target, NULL, &report));
    ck_assert_int_eq(sample_at(target, 1, 1, 1), 60);
    wick_renderer_free(renderer);
    wick_stage_free(stage);
    wick_scene_free(scene);
}

START_TEST(a_tag_picks_the_same_frames_of_a_file_and_of_its_sheet)
{
    save_hero(NULL);
    write_json("s.json", test_format(ramp, ""));
    run_ok("wick bake s.json hero.aseprite -o all%%d.png && wick bake s.json hero.aseprite --tag "
           "walk -o walk%%d.png &&"
           "wick export hero.aseprite --sheet -o hero.png && wick bake s.json hero.png --atlas "
           "hero.json --tag walk -o cell%%d.png");
    assert_same_files("walk1.png", "all3.png");
    assert_same_files("cell1.png", "all3.png");
    ck_assert(!file_exists("walk2.png") && !file_exists("cell2.png"));
    run_fails(1, "its tags are \"walk\"", "wick bake s.json hero.aseprite --tag run -o lit.png");
}

START_TEST(a_key_colour_is_transparent_in_a_gif)
{
    const wick_view art = test_view(2, 1, WICK_RGB8);
    set_pixel(art, 0, 0, 255, 0, 255, 255);
    set_pixel(art, 1, 0, 200, 100, 0, 255);
    save_view("art.png", art);
    write_json("s.json", "{'ambient': 0.5}");
    run_ok("wick bake s.json art.png --key '#f0f' --scale 4 -o lit.gif");
    const wick_view lit = load_view("lit.gif");
    ck_assert(lit.width == 8 && sample_at(lit, 3, 3, 3) == 0 && sample_at(lit, 4, 3, 0) == 100);
}

START_TEST(art_is_not_taken_for_a_map_by_its_name_alone)
{
    /* The first has a hidden sketch, and the second has nothing but a layer called "normal". */
    struct ase_file *file = ase_begin(4, 4, 32, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){_i ? "normal" : "body"});
    ase_layer(file, (struct ase_layer){_i ? "angry" : "Rough", .hidden = true});
    add_cel(file, 0, 200, 100, 50);
    add_cel(file, 1, 220, 220, 220);
    ase_save(file, "hero.aseprite");
    write_json("s.json", "{'ambient': 0, 'lights': [{'type': 'directional'}]}");
    run_ok("wick bake s.json hero.aseprite -o lit.png");
    ck_assert_int_eq(sample_of("lit.png", 0), 200);
    ck_assert_int_eq(sample_of("lit.png", 2), 50);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_frame_is_lit_at_its_own_time_within_its_tag);
    tcase_add_test(tests, the_art_plays_under_a_scene_that_sets_the_frames);
    tcase_add_test(tests, fps_alone_retimes_the_art);
    tcase_add_test(tests, a_layer_named_as_a_map_is_that_map);
    tcase_add_test(tests, animated_maps_must_agree_in_their_frames);
    tcase_add_test(tests, a_stage_plays_the_art_for_a_game);
    tcase_add_test(tests, a_tag_picks_the_same_frames_of_a_file_and_of_its_sheet);
    tcase_add_test(tests, a_key_colour_is_transparent_in_a_gif);
    tcase_add_loop_test(tests, art_is_not_taken_for_a_map_by_its_name_alone, 0, 2);
}
