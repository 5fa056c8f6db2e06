/* Maps that a bake makes or resamples, compared with those that the commands write. */
#include "support/staging.h"

#include "support/aseprite_files.h"
#include "support/baking.h"

#include "base/view.h"

static wick_view disc(int side, int radius)
{
    const wick_view art = test_view(side, side, WICK_RGBA8);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            if ((x - side / 2) * (x - side / 2) + (y - side / 2) * (y - side / 2) < radius * radius)
                set_pixel(art, x, y, 200, 150, 100, 255);
    return art;
}

static void assert_close(const char *a, const char *b)
{
    ck_assert_int_le(view_difference(load_view(a), load_view(b)), 1);
}

START_TEST(a_bare_sprite_casts_a_shadow_on_itself)
{
    save_view("art.png", disc(48, 20));
    write_json("s.json", "[{'type': 'directional', 'direction': [1, 0, -0.3], 'shadows': true}]");
    run_fails(1, "--height auto", "wick bake s.json art.png -o lit.png");
    run_ok("wick bake s.json art.png --height auto --pass shadow -o shadow.png");
    ck_assert_int_eq(sample_at(load_view("shadow.png"), 10, 24, 0), 255);
    ck_assert_int_eq(sample_at(load_view("shadow.png"), 41, 24, 0), 0);
}

START_TEST(auto_maps_are_those_of_the_commands)
{
    save_view("art.png", random_view(48, 48, WICK_RGB8));
    save_dome("n.png", 48, false);
    write_json("s.json",
               "{'height_scale': 30, 'ambient': 0.6, 'lights': [{'position': [0, 9, 40]}]}");
    run_ok("wick height n.png --force -o h.png && wick specular art.png -o s.png &&"
           "wick occlusion h.png --height-scale 30 -o o.png &&"
           "wick bake s.json art.png --normal n.png --height h.png --specular s.png --occlusion "
           "o.png -o files.png &&"
           "wick bake s.json art.png --normal n.png --height auto --specular auto --occlusion auto "
           "-o auto.png");
    assert_close("auto.png", "files.png");
}

START_TEST(occlusion_from_art_is_that_of_its_heights_at_their_own_scale)
{
    run_ok("cp \"$PROJECT/testdata/sprites/knight.png\" art.png");
    run_fails(1, "give --auto for art", "wick occlusion art.png -o auto.png");
    run_ok("wick normal art.png --auto --depth 16 -o n.png &&"
           "scale=$(wick height n.png --force --print-scale -o h.png) &&"
           "wick occlusion h.png --height-scale $scale -o steps.png &&"
           "wick occlusion h.png --height-scale 0 -o open.png &&"
           "wick occlusion art.png --auto -o auto.png");
    ck_assert_int_le(view_difference(load_view("auto.png"), load_view("steps.png")), 1);
    ck_assert_int_gt(view_difference(load_view("auto.png"), load_view("open.png")), 30);
}

START_TEST(each_cell_of_a_sheet_gets_its_own_auto_maps)
{
    const wick_view sheet = test_view(64, 32, WICK_RGBA8);
    view_copy(disc(32, 16), wick_view_crop(sheet, (wick_rect){0, 0, 32, 32}));
    view_copy(disc(32, 9), wick_view_crop(sheet, (wick_rect){32, 0, 32, 32}));
    save_view("sheet.png", sheet);
    save_view("small.png", disc(32, 9));
    write_json(
        "s.json",
        "{'maps': {'height': 'auto', 'occlusion': 'auto'}, 'lights': [{'position': [0, 9, 14]}]}");
    run_ok("wick bake s.json sheet.png --grid 32x32 -o cells.png && wick bake s.json small.png -o "
           "alone.png");
    ck_assert_int_le(
        view_difference(wick_view_crop(load_view("cells.png"), (wick_rect){32, 0, 32, 32}),
                        load_view("alone.png")),
        1);
}

START_TEST(a_packed_material_lights_as_its_three_maps)
{
    save_view("art.png", random_view(16, 16, WICK_RGB8));
    save_view("orm.png", random_view(16, 16, WICK_RGB8));
    write_json("s.json",
               "{'ambient': 0.5, 'lights': [{'position': [8, 8, 20], 'intensity': 0.4}]}");
    run_ok("wick bake s.json art.png --orm orm.png -o packed.png && wick bake s.json art.png -o "
           "plain.png &&"
           "wick bake s.json art.png --occlusion orm.png:r --roughness orm.png:g --metallic "
           "orm.png:b -o apart.png");
    assert_same_files("packed.png", "apart.png");
    ck_assert_int_gt(view_difference(load_view("packed.png"), load_view("plain.png")), 40);
}

START_TEST(a_map_of_the_same_shape_is_resampled)
{
    save_view("art.png", random_view(32, 32, WICK_RGB8));
    save_dome("large.png", 128, false);
    save_view("wide.png", test_view(64, 32, WICK_RGB8));
    write_json("s.json", "[{'position': [0, 0, 20]}]");
    run_ok("wick convert large.png --resize 32x32 -o small.png &&"
           "wick bake s.json art.png --normal large.png -o a.png && wick bake s.json art.png "
           "--normal small.png -o b.png");
    assert_close("a.png", "b.png");
    run_fails(1, "wide.png is 64x32 but art.png is 32x32",
              "wick bake s.json art.png --height wide.png -o c.png");
}

static const char *ask_pillow(const char *program)
{
    return run_ok("/usr/bin/python3 -c \"from PIL import Image; %s\"", program);
}

/* Magenta is transparent, no pixel has the darkest red, and green is unused too. */
START_TEST(an_indexed_sprite_keeps_its_indices)
{
    ask_pillow("i = Image.new('P', (3, 1)); i.putpalette([0, 255, 0, 255, 0, 255, 200, 0, 0, 100, "
               "0, 0, 50, 0, 0]);"
               "i.putdata([1, 2, 3]); i.save('art.png', transparency=1)");
    write_json("s.json", "{'ambient': 0.5, 'style': {'palette': 'ega'}}");
    run_ok("wick bake s.json art.png --palette art -o lit.png && wick bake s.json art.png "
           "--palette art --frames 2 -o loop.png");
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(
            ask_pillow(test_format(
                "i = Image.open('%s.png'); print(list(i.getdata()), i.getpalette()[:15])",
                i ? "loop" : "lit")),
            "[1, 3, 4] [0, 255, 0, 255, 0, 255, 200, 0, 0, 100, 0, 0, 50, 0, 0]\n");
}

START_TEST(an_indexed_bmp_or_aseprite_file_keeps_its_indices_too)
{
    static const uint8_t colors[][4] = {
        {255, 0, 255, 255}, {0, 255, 0, 255}, {100, 0, 0, 255}, {200, 0, 0, 255}};
    struct ase_file *file = ase_begin(1, 1, 8, false);
    ase_frame(file, 100);
    ase_palette(file, colors, 4);
    ase_layer(file, (struct ase_layer){"body"});
    ase_cel(file, (struct ase_cel){.width = 1, .height = 1, .pixels = (uint8_t[]){3}});
    ase_save(file, "art.aseprite");
    ask_pillow("i = Image.new('P', (1, 1), 3); i.putpalette([255, 0, 255, 0, 255, 0, 100, 0, 0, "
               "200, 0, 0]); i.save('art.bmp')");
    write_json("s.json", "{'ambient': 0.5, 'style': {'palette': 'art'}}");
    for (int i = 0; i < 2; i++) {
        run_ok("wick bake s.json art.%s -o lit.png", i ? "bmp" : "aseprite");
        ck_assert_str_eq(
            ask_pillow("i = Image.open('lit.png'); print(list(i.getdata()), i.getpalette()[:6])"),
            "[2] [255, 0, 255, 0, 255, 0]\n");
    }
}

START_TEST(the_arts_palette_has_the_colours_of_every_frame)
{
    ask_pillow(
        "f = [Image.new('RGBA', (2, 2), c) for c in ((200, 0, 0, 255), (100, 0, 0, 77), (0, 0, 0, "
        "0))];"
        "f[0].save('art.webp', save_all=True, append_images=f[1:], lossless=True, duration=100)");
    write_json("s.json", "{'ambient': 0.55, 'style': {'palette': 'art'}}");
    run_ok("wick bake s.json art.webp -o lit.png");
    ck_assert_int_eq(sample_at(load_view("lit.png"), 0, 0, 0), 100);
}

START_TEST(light_moves_a_colour_along_its_ramp_and_leaves_the_outline)
{
    const wick_view art = test_view(2, 1, WICK_RGB8);
    set_pixel(art, 0, 0, 0xc0, 0x80, 0x40, 255);
    set_pixel(art, 1, 0, 0x30, 0x30, 0x50, 255);
    save_view("art.png", art);
    write_json("s.json",
               "{'ambient': 0.2, 'style': {'ramps': [['#402040', '#c08040', '#ffe0a0']]}}");
    run_ok("wick bake s.json art.png -o lit.png");
    set_pixel(art, 0, 0, 0x40, 0x20, 0x40, 255);
    assert_same_pixels(load_view("lit.png"), art);
}

START_TEST(auto_ramps_use_only_the_arts_colours)
{
    write_json("s.json", "{'maps': {'normal': 'auto'}, 'style': {'ramps': 'auto'}, 'lights': "
                         "[{'position': [0, 0, 9]}]}");
    run_ok("cp \"$PROJECT/testdata/sprites/knight.png\" art.png && wick bake s.json art.png -o "
           "lit.png");
    ck_assert_str_eq(ask_pillow("a, b = [[p for p in Image.open(n).convert('RGBA').getdata() if "
                                "p[3]] for n in ('art.png', 'lit.png')];"
                                "print(set(b) <= set(a), a != b)"),
                     "True True\n");
}

START_TEST(ramps_on_the_command_line_replace_the_scenes)
{
    static const char lights[] = "'maps': {'normal': 'auto'}, 'lights': [{'position': [0, 0, 9]}]";
    write_json("plain.json", test_format("{%s}", lights));
    write_json("ramps.json", test_format("{%s, 'style': {'ramps': 'auto'}}", lights));
    run_ok(
        "cp \"$PROJECT/testdata/sprites/knight.png\" art.png &&"
        "wick bake plain.json art.png -o plain.png && wick bake ramps.json art.png -o ramps.png &&"
        "wick bake plain.json art.png --ramps auto -o on.png &&"
        "wick bake ramps.json art.png --ramps none -o off.png && ! cmp -s on.png off.png");
    assert_same_files("on.png", "ramps.png");
    assert_same_files("off.png", "plain.png");
    run_fails(2, "auto or none", "wick bake plain.json art.png --ramps art -o lit.png");
}

START_TEST(a_palette_on_the_command_line_is_an_input)
{
    save_view("art.png", disc(8, 3));
    save_view("colors.png", disc(2, 9));
    write_json("s.json", "[]");
    run_ok("wick bake s.json art.png --palette colors.png -o lit.png");
    ck_assert_int_eq(sample_at(load_view("lit.png"), 4, 4, 0), 200);
    run_fails(2, "would replace it", "wick bake s.json art.png --palette colors.png -o colors.png");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_bare_sprite_casts_a_shadow_on_itself);
    tcase_add_test(tests, auto_maps_are_those_of_the_commands);
    tcase_add_test(tests, occlusion_from_art_is_that_of_its_heights_at_their_own_scale);
    tcase_add_test(tests, each_cell_of_a_sheet_gets_its_own_auto_maps);
    tcase_add_test(tests, a_packed_material_lights_as_its_three_maps);
    tcase_add_test(tests, a_map_of_the_same_shape_is_resampled);
    tcase_add_test(tests, an_indexed_sprite_keeps_its_indices);
    tcase_add_test(tests, an_indexed_bmp_or_aseprite_file_keeps_its_indices_too);
    tcase_add_test(tests, the_arts_palette_has_the_colours_of_every_frame);
    tcase_add_test(tests, light_moves_a_colour_along_its_ramp_and_leaves_the_outline);
    tcase_add_test(tests, auto_ramps_use_only_the_arts_colours);
    tcase_add_test(tests, ramps_on_the_command_line_replace_the_scenes);
    tcase_add_test(tests, a_palette_on_the_command_line_is_an_input);
}
