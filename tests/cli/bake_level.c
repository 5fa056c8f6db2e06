/* A scene's "level": each test compares it with the same lights and walls written out by hand. */
#include "support/staging.h"

#include "support/baking.h"

/* A floor of 6x3 cells of 8 pixels, with a wall in the fourth column, and two torches. */
static void save_level(const char *properties)
{
    const wick_view tile = test_view(8, 8, WICK_RGB8);
    fill_view(tile, 200, 200, 200, 255);
    save_view("tile.png", tile);
    write_text(
        "a.tmx",
        test_format(
            "<map orientation='orthogonal' width='6' height='3' tilewidth='8' tileheight='8'>\n"
            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image "
            "source='tile.png'/></tileset>\n"
            "<layer name='Floor' width='6' height='3'><data "
            "encoding='csv'>1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>\n"
            "<layer name='Walls' width='6' height='3'><data "
            "encoding='csv'>0,0,0,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0</data></layer>\n"
            "<objectgroup name='Things'><object type='Torch' x='4' y='2' width='4' height='4'/>\n"
            "<object type='Torch' x='40' y='8' width='2' "
            "height='2'><properties>%s</properties></object></objectgroup></map>",
            properties));
}

#define TORCH "'radius': 40, 'shadows': true"

static const char level[] =
    "{'level': {'walls': ['Walls'], 'lights': {'Torch': {'position': [1, 0], " TORCH "}}}}";

static void assert_lit_as(const char *options, const char *lights)
{
    write_json(
        "plain.json",
        test_format(
            "{'walls': {'polygons': [[[24, 0], [32, 0], [32, 16], [24, 16]]]}, 'lights': [%s]}",
            lights));
    run_ok("wick bake s.json a.tmx %s -o lit.png && wick bake plain.json a.tmx -o plain.png",
           options);
    assert_same_files("lit.png", "plain.png");
}

START_TEST(objects_become_lights_and_their_properties_win)
{
    save_level("<property name='Color' type='color' value='#ff0080ff'/><property name='radius' "
               "value='30'/>"
               "<property name='intensity' value='2'/><property name='loot' value='gold'/>");
    write_json("s.json", level);
    const char *second =
        "{'position': [42, 9], 'radius': 30, 'shadows': true, 'color': '#0080ff', 'intensity': 2}";
    assert_lit_as("", test_format("{'position': [7, 4], " TORCH "}, %s", second));
    assert_lit_as("--solo 1", second);
    save_level("<property name='enabled' value='false'/>");
    assert_lit_as("", "{'position': [7, 4], " TORCH "}");
    run_ok(
        "wick bake s.json a.tmx --solo torch --depfile lit.d -o lit.png && grep -q tile.png lit.d");
}

START_TEST(a_depfile_follows_the_tile_set_of_a_map_that_is_plain_json)
{
    save_level("");
    write_json(
        "map.json",
        "{'infinite': false, 'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 4, "
        "'tileheight': 4,"
        "'tilesets': [{'firstgid': 1, 'image': 'tile.png', 'tilewidth': 4, 'tileheight': 4}],"
        "'layers': [{'type': 'tilelayer', 'width': 1, 'height': 1, 'data': [1]}]}");
    run_ok("wick export map.json --depfile map.d -o map.png && grep -q tile.png map.d");
}

START_TEST(each_object_flickers_on_its_own)
{
    save_level("");
    write_json("s.json",
               "{'ambient': 0, 'level': {'lights': {'Torch': {'radius': 9, 'flicker': 'fire'}}}}");
    run_ok("wick bake s.json a.tmx --frame 3 -o lit.png");
    ck_assert_int_ne(sample_at(load_view("lit.png"), 6, 4, 0),
                     sample_at(load_view("lit.png"), 41, 9, 0));
    save_level("<property name='flicker' value='Pulse'/>");
    write_json("s.json", level);
    run_ok("wick bake s.json a.tmx -o f%%d.png");
    ck_assert_int_gt(view_difference(load_view("f6.png"), load_view("f18.png")), 50);
}

START_TEST(the_levels_grid_drives_tile_light)
{
    static const char legend[] = "'legend': {'.': {}, '#': {'solid': true, 'opacity': 1}}";
    save_level("");
    write_json("s.json", test_format("{'tiles': {%s}, 'level': {'tiles': {'#': 'Walls'}, 'lights': "
                                     "{'Torch': {'type': 'glow'}}}}",
                                     legend));
    write_json("plain.json",
               test_format("{'tiles': {%s, 'size': 8, 'map': ['...#..', '...#..', '......']},"
                           " 'lights': [{'type': 'glow', 'position': [6, 4]}, {'type': 'glow', "
                           "'position': [41, 9]}]}",
                           legend));
    run_ok("wick bake s.json a.tmx -o lit.png && wick bake plain.json a.tmx -o plain.png && wick "
           "check s.json");
    assert_same_files("lit.png", "plain.png");
}

START_TEST(a_small_object_sets_the_cell_that_it_is_in)
{
    static const char legend[] = "'legend': {'.': {'opacity': 0.3}, 'L': {'light': 1}}";
    save_level("");
    run_ok("sed -i \"s/ width='2' height='2'//\" a.tmx");
    write_json("s.json",
               test_format("{'tiles': {%s}, 'level': {'tiles': {'L': 'Torch'}}}", legend));
    write_json(
        "plain.json",
        test_format("{'tiles': {%s, 'size': 8, 'map': ['L.....', '.....L', '......']}}", legend));
    run_ok("wick bake s.json a.tmx -o lit.png && wick bake plain.json a.tmx -o plain.png");
    assert_same_files("lit.png", "plain.png");
}

START_TEST(a_levels_light_map_has_light_where_there_are_no_tiles)
{
    save_level("");
    write_json("s.json", level);
    run_ok("wick bake s.json a.tmx --pass light --exposure 0.5 -o floor.png &&"
           "sed -i \"s/name='Floor'/& visible='0'/\" a.tmx &&"
           "wick bake s.json a.tmx --pass light --exposure 0.5 -o air.png &&"
           "wick bake s.json a.tmx -o lit.png");
    assert_same_files("air.png", "floor.png");
    ck_assert_int_eq(sample_at(load_view("lit.png"), 7, 4, 3), 0);
    run_fails(0, "reaches 1.25", "wick bake s.json a.tmx --pass light -o air.png");
}

START_TEST(walls_that_stop_no_light_are_a_warning)
{
    save_level("");
    write_json("s.json", "{'level': {'walls': 'Walls', 'lights': {'Torch': {}}}}");
    run_fails(0, "level.walls: warning: has no effect without a light that has \"shadows\"",
              "wick bake s.json a.tmx -o lit.png");
    write_json("s.json", "{'walls': {'mask': 'tile.png'}, 'lights': [{'position': [1, 1]}]}");
    run_fails(0, " walls: warning: has no effect", "wick bake s.json tile.png -o lit.png");
}

START_TEST(mistakes_about_a_level_are_named)
{
    static const char *const cases[][2] = {
        {"{'level': {'walls': 'Wals'}}", "\"Walls\""},
        {"{'level': {'lights': {'Lamp': {}}}}", "no class \"Lamp\"; it has \"Torch\""},
        {"{'level': {'lights': {'Torch': {}}}}", "a.tmx:6"},
        {"{'level': {'tiles': {'#': 'Walls'}}}", "\"legend\""},
    };
    save_level("<property name='radius' value='wide'/>");
    for (int i = 0; i < 4; i++) {
        write_json("s.json", cases[i][0]);
        run_fails(1, cases[i][1], "wick bake s.json a.tmx -o lit.png");
    }
    write_json("s.json", level);
    run_fails(1, "level for its colour map, not tile.png", "wick bake s.json tile.png -o lit.png");
    ck_assert(!file_exists("lit.png"));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, objects_become_lights_and_their_properties_win);
    tcase_add_test(tests, a_depfile_follows_the_tile_set_of_a_map_that_is_plain_json);
    tcase_add_test(tests, each_object_flickers_on_its_own);
    tcase_add_test(tests, the_levels_grid_drives_tile_light);
    tcase_add_test(tests, a_small_object_sets_the_cell_that_it_is_in);
    tcase_add_test(tests, a_levels_light_map_has_light_where_there_are_no_tiles);
    tcase_add_test(tests, walls_that_stop_no_light_are_a_warning);
    tcase_add_test(tests, mistakes_about_a_level_are_named);
}
