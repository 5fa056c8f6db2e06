/* Animations, layers and sheets through the map commands and `wick export`. */
#include "support/staging.h"

#include "support/aseprite_files.h"
#include "support/baking.h"
#include "support/png_files.h"

enum {
    SIDE = 12,
    FRAMES = 4
};

static wick_view part(wick_view view, int x, int y, int width, int height)
{
    return wick_view_crop(view, (wick_rect){x, y, width, height});
}

static wick_view solid(int red, int green, int blue, int alpha)
{
    const wick_view view = test_view(SIDE, SIDE, WICK_RGBA8);
    fill_view(view, red, green, blue, alpha);
    return view;
}

/* a.aseprite, whose frames are also a0.png and so on, and last 15, 20, 30 and 40 ms. */
static void save_sprite(void)
{
    struct ase_file *file = ase_begin(SIDE, SIDE, 32, false);
    for (int i = 0; i < FRAMES; i++) {
        const wick_view art = random_view(SIDE, SIDE, WICK_RGBA8);
        for (int at = 0; at < SIDE * SIDE; at++)
            set_sample(art, at % SIDE, at / SIDE, 3, 255);
        save_view(test_format("a%d.png", i), art);
        ase_frame(file, i ? 10 + 10 * i : 15);
        if (i == 0) {
            ase_layer(file, (struct ase_layer){"body"});
            ase_tag(file, "back", 1, 3, 1);
            ase_slice(file, "hit", 2, (wick_rect[]){{-1, 0, 8, 9}, {2, 0, 8, 9}}, 2);
        }
        ase_cel(file, (struct ase_cel){.width = SIDE, .height = SIDE, .pixels = art.pixels});
    }
    ase_save(file, "a.aseprite");
}

/* Each has %s for its input. The normal maps n.webp and n0.png to n3.png are at hand. */
static const char *const commands[][2] = {
    {"export %s", "a"},
    {"normal %s --bevel 3", "a"},
    {"convert %s --from-green opengl --rotate 90 --resize 50%%", "n"},
    {"blend %s n0.png --force", "n"},
    {"pack --specular %s:g --gloss a0.png:b:invert", "a"}};

START_TEST(each_frame_comes_out_as_it_would_alone_in_every_form)
{
    save_sprite();
    run_ok("wick export a.aseprite -o a.webp && wick normal a.webp --strength 1 -o n.webp &&"
           "for i in 0 1 2 3; do wick normal a$i.png --strength 1 -o n$i.png; done");
    const char *all = test_format(commands[_i][0], test_format("%s.webp", commands[_i][1]));
    run_ok("wick %s -o all.png && wick %s -o f%%d.png && wick %s --frame 2 -o two.png &&"
           "wick %s --sheet --columns 1 --range 1: -o sheet.png",
           all, all, all, all);
    int count;
    const wick_view *frames = decode_apng("all.png", &count);
    ck_assert_int_eq(count, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        run_ok("wick %s -o alone.png",
               test_format(commands[_i][0], test_format("%s%d.png", commands[_i][1], i)));
        const wick_view alone = load_view("alone.png");
        assert_same_pixels(frames[i], alone);
        assert_same_pixels(load_view(test_format("f%d.png", i)), alone);
        if (i > 0)
            assert_same_pixels(
                part(load_view("sheet.png"), 0, (i - 1) * alone.height, alone.width, alone.height),
                alone);
    }
    assert_same_files("two.png", "f2.png");
    ck_assert_str_eq(ask_json("sheet.json", "[f['duration'] for f in j['frames']]"),
                     "[20, 30, 40]");
}

START_TEST(unpack_writes_an_animation_for_each_channel)
{
    save_sprite();
    run_ok("wick unpack a.aseprite -o '{channel}.png' && wick unpack a.aseprite -o "
           "'{channel}%%d.png'");
    int count;
    assert_same_pixels(decode_apng("gloss.png", &count)[3], load_view("a3.png:g"));
    assert_same_files("stencil1.png", "a1.png:b");
}

START_TEST(a_sheet_keeps_its_tags_and_plays_them_again)
{
    save_sprite();
    run_ok("wick export a.aseprite --sheet -o s.png &&"
           "wick export s.png --atlas s.json --tag back -o s%%d.png &&"
           "wick export a.aseprite --tag back --sheet --range 1: -o back.png");
    ck_assert_str_eq(ask_json("s.json", "j['meta']['frameTags']"),
                     "[{'name': 'back', 'from': 1, 'to': 3, 'direction': 'reverse'}]");
    ck_assert_str_eq(ask_json("back.json", "[f['duration'] for f in j['frames']], "
                                           "j['meta']['frameTags'][0]['to']"),
                     "[30, 20] 1");
    for (int i = 0; i < 3; i++)
        assert_same_files(test_format("s%d.png", i), test_format("a%d.png", 3 - i));
    ck_assert(!file_exists("s3.png"));
}

START_TEST(what_is_missing_is_listed_and_nothing_is_written)
{
    save_sprite();
    run_fails(1, "its tags are \"back\"", "wick export a.aseprite --tag run -o out/x.png");
    run_fails(1, "no tags at all", "wick normal a0.png --tag run -o out/x.png");
    run_fails(1, "its layers are \"body\"", "wick normal 'a.aseprite#arm' -o out/x%%d.png");
    run_fails(1, "a PNG file as one flat picture", "wick export 'a0.png#arm' -o out/x.png");
    run_fails(2, "has frames 0 to 3", "wick export a.aseprite --frame 4 -o out/x.png");
    run_fails(1, "past the limit", "wick export a.aseprite --scale 60000 -o out/x.gif");
    run_ok("wick export a.aseprite --range :3 -o three.webp");
    run_fails(1, "has 3 frames", "wick pack --specular a.aseprite --gloss three.webp -o out/x.png");
    ck_assert(!file_exists("out"));
}

START_TEST(no_frame_or_json_replaces_an_input)
{
    save_sprite();
    run_ok("cp a1.png kept.png && wick export a.aseprite --sheet -o s.png");
    run_fails(2, "would replace", "wick pack --specular a.aseprite --gloss a1.png:r -o a%%d.png");
    run_ok("cp s.png t.png");
    run_fails(2, "would replace", "wick normal t.png --atlas s.json --sheet -o s.png");
    assert_same_files("a1.png", "kept.png");
}

START_TEST(converting_in_place_keeps_every_frame_and_its_time)
{
    save_sprite();
    run_ok("wick normal a.aseprite --strength 1 -o n.png && cp n.png before.png &&"
           "wick convert n.png --flip-green --in-place && wick export n.png --sheet -o s.png");
    int count;
    const wick_view *before = decode_apng("before.png", &count),
                    *after = decode_apng("n.png", &count);
    ck_assert_int_eq(count, FRAMES);
    for (int i = 0; i < FRAMES; i++)
        ck_assert_int_eq(sample_at(after[i], 5, 5, 1), 255 - sample_at(before[i], 5, 5, 1));
    ck_assert_str_eq(ask_json("s.json", "[f['duration'] for f in j['frames']]"),
                     "[15, 20, 30, 40]");
    run_fails(2, "keeps every frame", "wick convert n.png --flip-green --frame 0 --in-place");
}

START_TEST(convert_turns_each_cell_in_its_place)
{
    save_view("h.png", random_view(2 + 3 * 7, 2 + 2 * 5, WICK_GRAY8));
    run_ok("wick normal h.png --strength 1 -o n.png");
    const char *step = _i ? "--rotate 90 --from-green opengl" : "--mirror x";
    const int width = _i ? 4 : 6, height = _i ? 6 : 4;
    run_ok("wick convert n.png --grid 6x4 --margin 2 --spacing 1 %s -o out.png", step);
    for (int i = 0; i < 6; i++) {
        save_view("cell.png", part(load_view("n.png"), 2 + i % 3 * 7, 2 + i / 3 * 5, 6, 4));
        run_ok("wick convert cell.png --force %s -o alone.png", step);
        assert_same_pixels(part(load_view("out.png"), 2 + i % 3 * (width + 1),
                                2 + i / 3 * (height + 1), width, height),
                           load_view("alone.png"));
    }
    write_text("n.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 6, \"h\": 4}}]}");
    run_fails(1, "no longer fit", "wick convert n.png --atlas n.json --force --rotate 90 -o x.png");
}

START_TEST(an_atlas_is_unpacked_into_whole_upright_sprites)
{
    const wick_view sheet = random_view(8, 8, WICK_RGB8);
    save_view("s.png", sheet);
    write_text(
        "s.json",
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 8}},"
        "{\"frame\": {\"x\": 2, \"y\": 1, \"w\": 3, \"h\": 2}, \"rotated\": true,"
        " \"spriteSourceSize\": {\"x\": 1, \"y\": 2}, \"sourceSize\": {\"w\": 5, \"h\": 4}}]}");
    run_ok("wick export s.png --atlas s.json -o %%d.png");
    assert_same_pixels(load_view("0.png"), part(sheet, 0, 0, 2, 8));
    const wick_view sprite = load_view("1.png");
    ck_assert(sprite.width == 5 && sprite.height == 4 && sample_at(sprite, 0, 0, 3) == 0);
    ck_assert_int_eq(sample_at(sprite, 1, 2, 0), sample_at(sheet, 3, 1, 0));
    ck_assert_int_eq(sample_at(sprite, 3, 3, 0), sample_at(sheet, 2, 3, 0));
}

START_TEST(normal_takes_painted_heights_and_normals_as_those_maps)
{
    const wick_view heights = solid(0, 0, 0, 255), painted = solid(200, 100, 230, 255);
    fill_view(part(heights, 0, 0, 4, SIDE), 90, 90, 90, 255);
    save_view("heights.png", heights);
    struct ase_file *file = ase_begin(SIDE, SIDE, 32, false);
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"color"});
    ase_layer(file, (struct ase_layer){"Height", .hidden = true});
    ase_layer(file, (struct ase_layer){"normal"});
    ase_cel(file, (struct ase_cel){0, .width = SIDE, .height = SIDE,
                                   .pixels = solid(9, 200, 9, 255).pixels});
    ase_cel(file, (struct ase_cel){1, .width = SIDE, .height = SIDE, .pixels = heights.pixels});
    ase_cel(file, (struct ase_cel){2, .width = SIDE, .height = 2, .pixels = painted.pixels});
    ase_save(file, "a.aseprite");
    run_ok("wick normal a.aseprite --flip-green -o n.png && wick normal heights.png --flip-green "
           "-o h.png");
    const wick_view normals = load_view("n.png");
    assert_same_pixels(part(normals, 0, 2, SIDE, SIDE - 2),
                       part(load_view("h.png"), 0, 2, SIDE, SIDE - 2));
    assert_same_pixels(part(normals, 0, 0, SIDE, 2),
                       part(solid(200, 155, 230, 255), 0, 0, SIDE, 2));
}

START_TEST(a_key_a_background_a_scale_and_a_bleed_do_as_they_say)
{
    const wick_view art = solid(255, 0, 255, 255);
    set_pixel(art, 2, 2, 10, 20, 30, 255);
    set_pixel(art, 9, 9, 255, 255, 255, 51);
    save_view("a.png", art);
    /* A still, and an animation of two frames. */
    const char *input = _i ? "a.png --grid 12x12" : "a.png";
    const wick_view twice = test_view(2 * SIDE, SIDE, WICK_RGBA8);
    for (int i = 0; _i && i < 2 * SIDE * SIDE * 4; i++)
        set_sample(twice, i / 4 % 24, i / 96, i % 4, sample_at(art, i / 4 % SIDE, i / 96, i % 4));
    if (_i)
        save_view("a.png", twice);
    run_ok("wick export %s --key magenta --background 0,100,0 --scale 3 -o flat.png &&"
           "wick export %s --key ff00ff --scale 2 --bleed 1 -o bled.png",
           input, input);
    int count;
    const wick_view flat = _i ? decode_apng("flat.png", &count)[1] : decode_png("flat.png");
    const wick_view bled = _i ? decode_apng("bled.png", &count)[1] : decode_png("bled.png");
    ck_assert(flat.width == 36 && flat.height == 36);
    ck_assert(sample_at(flat, 5, 6, 1) == 100 && sample_at(flat, 6, 6, 1) == 20);
    ck_assert(sample_at(flat, 8, 8, 1) == 20 && sample_at(flat, 9, 8, 3) == 255);
    ck_assert(sample_at(flat, 27, 27, 0) == 51 && sample_at(flat, 27, 27, 1) == 131);
    ck_assert(sample_at(bled, 3, 4, 2) == 30 && sample_at(bled, 3, 4, 3) == 0);
    ck_assert_int_eq(sample_at(bled, 2, 4, 2), 0);
    run_fails(2, "magenta", "wick export a.png --key 300,0,0 -o x.png");
}

START_TEST(a_folder_of_sprites_may_hold_an_adobe_palette)
{
    save_sprite();
    write_bytes("colors.ase", "ASEF\0\1\0\0\0\0\0\0", 12);
    run_ok("mkdir art && mv a.aseprite art/a.ase && mv colors.ase art && wick normal art -o out/");
    ck_assert(file_exists("out/a.png"));
}

START_TEST(fps_retimes_an_export)
{
    save_sprite();
    run_ok("wick export a.aseprite --fps 20 --sheet -o s.png &&"
           "wick export a0.png --grid 6x12 --sheet -o grid.png");
    ck_assert_str_eq(ask_json("s.json", "[f['duration'] for f in j['frames']]"),
                     "[50, 50, 50, 50]");
    ck_assert_str_eq(ask_json("grid.json", "[f['duration'] for f in j['frames']]"), "[100, 100]");
}

START_TEST(a_sheet_keeps_its_slices_with_their_frames)
{
    static const char *const cases[][2] = {
        {"export a.aseprite", "[(2, -1, 8), (3, 2, 8)]"},
        {"export a.aseprite --range 3: --scale 2", "[(0, 4, 16)]"},
        {"export a.aseprite --range :2", "[]"},
        {"export a.aseprite --tag back", "[(0, 2, 8), (1, -1, 8), (2, 0, 0)]"},
        {"bake scene.json a.aseprite", "[(2, -1, 8), (3, 2, 8)]"},
        {"convert a.aseprite --force --mirror x", "[]"}};
    save_sprite();
    write_json("scene.json", "[{'position': [0, 0]}]");
    run_ok("wick %s --sheet -o s.png", cases[_i][0]);
    ck_assert_str_eq(ask_json("s.json", "[(k['frame'], k['bounds']['x'], k['bounds']['w']) "
                                        "for s in j['meta']['slices'] for k in s['keys']]"),
                     cases[_i][1]);
    if (_i == 1)
        ck_assert_str_eq(
            ask_json("s.json",
                     "[j['meta']['slices'][0]['keys'][0][k] for k in ('center', 'pivot')]"),
            "[{'x': 2, 'y': 4, 'w': 6, 'h': 8}, {'x': 10, 'y': 12}]");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_frame_comes_out_as_it_would_alone_in_every_form, 0,
                        sizeof commands / sizeof *commands);
    tcase_add_test(tests, unpack_writes_an_animation_for_each_channel);
    tcase_add_test(tests, a_sheet_keeps_its_tags_and_plays_them_again);
    tcase_add_test(tests, what_is_missing_is_listed_and_nothing_is_written);
    tcase_add_test(tests, no_frame_or_json_replaces_an_input);
    tcase_add_test(tests, converting_in_place_keeps_every_frame_and_its_time);
    tcase_add_loop_test(tests, convert_turns_each_cell_in_its_place, 0, 2);
    tcase_add_test(tests, an_atlas_is_unpacked_into_whole_upright_sprites);
    tcase_add_test(tests, normal_takes_painted_heights_and_normals_as_those_maps);
    tcase_add_loop_test(tests, a_key_a_background_a_scale_and_a_bleed_do_as_they_say, 0, 2);
    tcase_add_test(tests, a_folder_of_sprites_may_hold_an_adobe_palette);
    tcase_add_test(tests, fps_retimes_an_export);
    tcase_add_loop_test(tests, a_sheet_keeps_its_slices_with_their_frames, 0, 6);
}
