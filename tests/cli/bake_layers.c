/* Layers: each test compares them with maps that it has put together itself. */
#include "support/staging.h"

#include "support/baking.h"

#include "base/view.h"

#define LAMP "'ambient': 0.2, 'lights': [{'position': [20, 9, 30], 'shadows': true}]"
#define ROOM "'maps': {'color': 'room.png', 'normal': 'room_n.png', 'height': 'room_h.png'}"
#define HERO                                                                                       \
    "'name': 'hero', 'maps': {'color': 'hero.png', 'normal': '{name}_n.png', 'height': "           \
    "'{name}_h.png'}"

static const char *const suffixes[] = {"", "_n", "_h"};

static void save_maps(const char *name, int width, int height, int level)
{
    const wick_view normals = test_view(width, height, WICK_RGB8),
                    plateau = test_view(width, height, WICK_RGB8);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            set_pixel(normals, x, y, random_int(90, 166), random_int(90, 166), 245, 255);
    fill_view(plateau, level, level, level, 255);
    save_view(test_format("%s.png", name), random_view(width, height, WICK_RGB8));
    save_view(test_format("%s_n.png", name), normals);
    save_view(test_format("%s_h.png", name), plateau);
}

static void set_up(void)
{
    save_maps("room", 300, 40, 0);
    save_maps("hero", 12, 10, 255);
}

/* Bakes the room with the hero's maps pasted into its own. */
static wick_view bake_pasted(int left, int top)
{
    for (int i = 0; i < 3; i++) {
        const wick_view room = load_view(test_format("room%s.png", suffixes[i]));
        view_copy(load_view(test_format("hero%s.png", suffixes[i])),
                  wick_view_crop(room, (wick_rect){left, top, 12, 10}));
        save_view(test_format("both%s.png", suffixes[i]), room);
    }
    write_json("pasted.json", "{" LAMP "}");
    run_ok("wick bake pasted.json both.png --normal both_n.png --height both_h.png -o pasted.png");
    return load_view("pasted.png");
}

START_TEST(a_layer_is_lit_and_casts_shadows_as_if_pasted_in)
{
    set_up();
    write_json("s.json", "{" ROOM ", " LAMP ", 'layers': [{" HERO ", 'position': [250, 20]}]}");
    run_ok("wick bake s.json -o lit.png && wick bake s.json --pass shadow -o shadow.png");
    ck_assert_int_le(view_difference(load_view("lit.png"), bake_pasted(250, 20)), 1);
    ck_assert_int_eq(sample_at(load_view("shadow.png"), 270, 26, 0), 0);
}

START_TEST(a_mirrored_layer_turns_its_normals)
{
    set_up();
    write_json("s.json", "{" ROOM ", " LAMP ", 'layers': [{" HERO
                         ", 'position': [50, 20], 'mirror': 'xy'}]}");
    run_ok("wick bake s.json -o lit.png");
    for (int i = 0; i < 2; i++) {
        const wick_view from = load_view(test_format("hero%s.png", suffixes[i])),
                        to = test_view(12, 10, WICK_RGB8);
        for (int at = 0; at < 12 * 10 * 3; at++) {
            const int x = at / 3 % 12, y = at / 36, channel = at % 3,
                      value = sample_at(from, 11 - x, 9 - y, channel);
            set_sample(to, x, y, channel, i == 1 && channel < 2 ? 255 - value : value);
        }
        save_view(test_format("hero%s.png", suffixes[i]), to);
    }
    ck_assert_int_le(view_difference(load_view("lit.png"), bake_pasted(50, 20)), 1);
}

START_TEST(a_moving_layer_gives_the_same_frames_however_they_are_reached)
{
    set_up();
    write_json("s.json",
               "{" ROOM ", " LAMP ", 'animation': {'frames': 5, 'fps': 1}, 'layers': [{" HERO
               ", 'position': {'keys': [[0, [-8, 0]], [1, [40, 10]], [4, [52, 22]]]}}]}");
    run_ok("wick bake s.json -o f%%d.png");
    for (int frame = 0; frame < 5; frame++) {
        run_ok("wick bake s.json --frame %d -o one.png", frame);
        assert_same_files("one.png", test_format("f%d.png", frame));
    }
    ck_assert_int_le(view_difference(load_view("f3.png"), bake_pasted(48, 18)), 1);
}

static void save_plain(const char *path, int side, int red, int blue, int alpha)
{
    const wick_view view = test_view(side, side, WICK_RGBA8);
    fill_view(view, red, 0, blue, alpha);
    save_view(path, view);
}

START_TEST(layers_blend_in_order_and_cover_what_glows_under_them)
{
    save_plain("room.png", 9, 100, 0, 255);
    save_plain("glow.png", 9, 0, 100, 255);
    save_plain("red.png", 4, 200, 0, 255);
    save_plain("mist.png", 4, 0, 0, 51);
    write_json(
        "s.json",
        "{'maps': {'color': 'room.png', 'emissive': 'glow.png'}, 'ambient': 1, 'layers': ["
        "{'maps': {'color': 'red.png'}}, {'maps': {'color': 'mist.png'}, 'position': [2, 2]}]}");
    run_ok("wick bake s.json -o lit.png");
    const wick_view lit = load_view("lit.png");
    static const int expected[][3] = {{0, 200, 0}, {3, 160, 0}, {5, 80, 80}, {8, 100, 100}};
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(sample_at(lit, expected[i][0], expected[i][0], 0), expected[i][1]);
        ck_assert_int_eq(sample_at(lit, expected[i][0], expected[i][0], 2), expected[i][2]);
    }
}

START_TEST(one_layer_comes_out_whole_with_its_own_colour_and_alpha)
{
    save_plain("room.png", 9, 0, 255, 255);
    save_plain("glass.png", 6, 200, 0, 100);
    write_json("s.json", "{'maps': {'color': 'room.png'}, 'ambient': 0, 'layers': ["
                         "{'name': 'glass', 'maps': {'color': 'glass.png'}, 'position': [-2, 5]},"
                         "{'maps': {'color': 'room.png'}}],"
                         "'lights': [{'position': [0, 5, 3], 'ambient': 1, 'diffuse': 0, 'radius': "
                         "10, 'falloff': 'linear'}]}");
    run_ok("wick bake s.json --layer glass -o glass_lit.png");
    const wick_view lit = load_view("glass_lit.png");
    ck_assert(lit.width == 6 && lit.height == 6);
    ck_assert_int_eq(sample_at(lit, 2, 0, 0), 200);
    ck_assert_int_eq(sample_at(lit, 0, 0, 0), 160);
    ck_assert_int_eq(sample_at(lit, 2, 5, 0), 100);
    ck_assert_int_eq(sample_at(lit, 3, 1, 2), 0);
    ck_assert_int_eq(sample_at(lit, 3, 1, 3), 100);
    run_fails(1, "its layers are \"glass\"", "wick bake s.json --layer gas -o gas.png");
}

START_TEST(an_animated_layer_animates_a_still_scene)
{
    save_plain("room.png", 9, 0, 255, 255);
    save_plain("red.png", 4, 200, 0, 255);
    write_json("blink.json",
               "{'ambient': {'keys': [[0, 1], [1, 0.5]]}, 'animation': {'frames': 2, 'fps': 1}}");
    write_json("s.json", "{'maps': {'color': 'room.png'}, 'ambient': 1, 'layers': [{'maps': "
                         "{'color': 'blink.webp'}}]}");
    run_ok("wick bake blink.json red.png -o blink.webp && wick bake s.json -o f%%d.png");
    ck_assert_int_eq(sample_at(load_view("f0.png"), 1, 1, 0), 200);
    ck_assert_int_eq(sample_at(load_view("f1.png"), 1, 1, 0), 100);
    ck_assert(!file_exists("f2.png"));
}

START_TEST(a_layers_files_are_inputs)
{
    set_up();
    write_json("s.json", "{" ROOM ", 'layers': [{" HERO "}]}");
    run_fails(2, "would replace it", "wick bake s.json -o hero_n.png");
    run_ok("wick bake s.json --depfile lit.d -o lit.png && grep -q hero_h.png lit.d");
    run_fails(1, "layers go over one picture", "wick bake s.json --grid 20x20 -o lit.png");
}

START_TEST(there_may_be_more_layers_than_open_files)
{
    set_up();
    const char *layers = "{" HERO "}";
    for (int i = 0; i < 6; i++)
        layers = test_format("%s, %s", layers, layers);
    write_json("s.json", test_format("{" ROOM ", 'layers': [%s]}", layers));
    run_ok("ulimit -n 40 && wick bake s.json -o lit.png");
}

START_TEST(a_layer_has_its_own_material_and_maps_for_it)
{
    set_up();
    save_view("gloss.png", random_view(12, 10, WICK_GRAY8));
    write_json(
        "s.json",
        "{'maps': {'color': 'room.png'}, 'material': {'specular': 0.3, 'gloss': 9.5}, 'lights': "
        "[{'position': [9, 9, 9]}],"
        " 'layers': [{'maps': {'color': 'hero.png', 'gloss': 'gloss.png'}, 'material': 'gold'}]}");
    write_json("hero.json", "{'material': 'gold', 'lights': [{'position': [9, 9, 9]}]}");
    write_json(
        "room.json",
        "{'material': {'specular': 0.3, 'gloss': 9.5}, 'lights': [{'position': [9, 9, 9]}]}");
    run_ok("wick bake s.json -o lit.png && wick bake hero.json hero.png --gloss gloss.png -o "
           "alone.png &&"
           "wick bake room.json room.png -o empty.png");
    const wick_view expected = load_view("empty.png");
    view_copy(load_view("alone.png"), wick_view_crop(expected, (wick_rect){0, 0, 12, 10}));
    ck_assert_int_le(view_difference(load_view("lit.png"), expected), 1);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_layer_is_lit_and_casts_shadows_as_if_pasted_in);
    tcase_add_test(tests, a_mirrored_layer_turns_its_normals);
    tcase_add_test(tests, a_moving_layer_gives_the_same_frames_however_they_are_reached);
    tcase_add_test(tests, layers_blend_in_order_and_cover_what_glows_under_them);
    tcase_add_test(tests, one_layer_comes_out_whole_with_its_own_colour_and_alpha);
    tcase_add_test(tests, an_animated_layer_animates_a_still_scene);
    tcase_add_test(tests, a_layers_files_are_inputs);
    tcase_add_test(tests, there_may_be_more_layers_than_open_files);
    tcase_add_test(tests, a_layer_has_its_own_material_and_maps_for_it);
}
