#include "document/level/level.h"

#include "support/documents.h"
#include "support/metered.h"
#include "support/pictures.h"
#include "support/staging.h"

#include "document/level/kept_trees.h"

/* Three tiles of 2x2. Their reds are 1 2 / 3 4, all 5, and 6 in the top left pixel alone. */
static void save_tiles(void)
{
    static const int reds[2][6] = {{1, 2, 5, 5, 6, 0}, {3, 4, 5, 5, 0, 0}};
    const wick_view view = test_view(6, 2, WICK_RGBA8);
    for (int i = 0; i < 12; i++)
        set_pixel(view, i % 6, i / 6, reds[i / 6][i % 6], 0, 0, reds[i / 6][i % 6] ? 255 : 0);
    save_view("tiles.png", view);
}

/* A map of 2x1 cells. */
static void save_map(const char *in_tileset, const char *layers)
{
    save_tiles();
    write_text("a.tmx", test_format("<?xml version='1.0'?>\n<map orientation='orthogonal' "
                                    "width='2' height='1' tilewidth='2' tileheight='2'>\n"
                                    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image "
                                    "source='tiles.png'/>%s</tileset>\n%s</map>",
                                    in_tileset, layers));
}

static const char *csv_layer(const char *attributes, const char *cells)
{
    return test_format("<layer %s width='2' height='1'><data encoding='csv'>\n%s\n</data></layer>",
                       attributes, cells);
}

/* Each pixel's red as a digit, or . if it is transparent, or # in a mask; a / ends each row. */
static const char *spell(wick_view view)
{
    char *text = test_memory((size_t)(view.width + 1) * view.height + 1), *next = text;
    for (int y = 0; y < view.height; y++, *next++ = '/')
        for (int x = 0; x < view.width; x++) {
            const int red = sample_at(view, x, y, 3) ? sample_at(view, x, y, 0) : 0;
            *next++ = (char)(red == 255 ? '#' : red ? '0' + red : '.');
        }
    return text;
}

#define assert_picture(path, part, frame, wanted)                                                  \
    ck_assert_str_eq(spell(draw_frame(path, part, frame)), wanted)

static wick_status try_level(wick_context *with, void *path)
{
    return try_frame(with, path, NULL, 0, EVERY_LAYER, NULL, &report);
}

/* The cells 1 and 2, compressed by Python's zlib and gzip and by the zstd program. */
static const char *const encodings[] = {
    "<data encoding='csv'>1,2</data>",
    "<data><tile gid='1'/> <tile gid='2'/> </data>",
    "<data encoding='base64'>\n AQAAAAIAAAA=\n</data>",
    "<data encoding='base64' compression='zlib'>eJxjZGBgYAJiAAAYAAQ=</data>",
    "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgAmIAfBeBAwgAAAA=</data>",
    "<data encoding='base64' compression='zstd'>KLUv/QRYQQAAAQAAAAIAAAA6GOQe</data>",
};

START_TEST(every_encoding_gives_the_same_cells)
{
    save_map("", test_format("<layer width='2' height='1'>%s</layer>", encodings[_i]));
    assert_picture("a.tmx", NULL, 0, "1255/3455/");
    fail_each_allocation(1, try_level, "a.tmx");
}

START_TEST(a_tile_flips_eight_ways_and_its_normals_turn_with_it)
{
    static const char *const pictures[] = {"12../34../", "13../24../", "34../12../", "24../13../",
                                           "21../43../", "31../42../", "43../21../", "42../31../"};
    const uint32_t id = 1 | (uint32_t)_i << 29;
    save_map("", csv_layer("", test_format("%u,0", id)));
    assert_picture("a.tmx", NULL, 0, pictures[_i]);
    /* A normal that leans toward the pixel 2, at the top right, and more to the right than up. */
    const wick_view normals = test_view(6, 2, WICK_RGB8);
    fill_view(normals, 127 + 60, 127 + 20, 230, 255);
    save_view("tiles_n.png", normals);
    wick_view drawn;
    assert_ok(try_frame(context, "a.tmx", NULL, 0, WICK_MAP_NORMAL, &drawn, &report));
    const int corner = (int)(strchr(pictures[_i], '2') - pictures[_i]);
    const double right = (corner % 5 ? 1 : -1) * (_i & 1 ? 19.5 : 59.5),
                 up = (corner < 5 ? 1 : -1) * (_i & 1 ? 59.5 : 19.5);
    ck_assert(sample_at(drawn, 0, 0, 0) == 127.5 + right &&
              sample_at(drawn, 0, 0, 1) == 127.5 + up);
}

START_TEST(height_turns_a_tiles_normals_by_the_stated_green)
{
    /* With green down, the diagonal flip just swaps red and green. */
    save_map("", csv_layer("", test_format("%u,%u", 1 | 1U << 29, 1 | 1U << 29)));
    const wick_view normals = test_view(6, 2, WICK_RGB8);
    fill_view(normals, 187, 147, 230, 255);
    save_view("tiles_n.png", normals);
    wick_height_options options = wick_height_defaults();
    options.flip_green = true;
    wick_image *image;
    assert_ok(wick_height(context, wick_from_file("a.tmx"), &options, wick_to_image(&image), NULL,
                          &report));
    /* The normals lean right and down, so the ground falls both ways. */
    const wick_view height = wick_image_view(image);
    ck_assert(sample_at(height, 0, 0, 0) > sample_at(height, 1, 0, 0));
    ck_assert(sample_at(height, 0, 0, 0) > sample_at(height, 0, 1, 0));
    wick_image_free(image);
}

START_TEST(a_tile_with_no_map_covers_the_normals_below_it_with_flat_ones)
{
    save_map("", test_format("<tileset firstgid='9' tilewidth='2' tileheight='2'><image "
                             "source='other.png'/></tileset>%s%s",
                             csv_layer("", "2,2"), csv_layer("", "11,0")));
    run_ok("cp tiles.png other.png");
    const wick_view normals = test_view(12, 4, WICK_RGB16);
    fill_view(normals, 200 * 257, 128 * 257, 230 * 257, 65535);
    save_view("tiles_normal.png", normals);
    wick_view drawn;
    assert_ok(try_frame(context, "a.tmx", NULL, 0, WICK_MAP_NORMAL, &drawn, &report));
    ck_assert(color_at(drawn, 0, 0) == 0x8080ffff && color_at(drawn, 1, 0) == 0xc880e6ff);
}

START_TEST(groups_hand_down_offset_opacity_and_tint)
{
    save_map("", test_format(
                     "<group name='g' offsetx='-1' opacity='0.5' tintcolor='#330000'>%s</group>%s",
                     csv_layer("offsety='1' tintcolor='#80ffffff'", "2,0"),
                     csv_layer("name='hidden' visible='0'", "1,1")));
    const wick_view view = draw_frame("a.tmx", NULL, 0);
    ck_assert_str_eq(spell(view), "...../11.../11.../");
    ck_assert_int_eq(sample_at(view, 0, 1, 3), 64);
    assert_picture("a.tmx", "hidden", 0, ".1212/.3434/...../");
}

START_TEST(image_layers_repeat_and_tile_objects_scale_and_turn)
{
    save_map(
        "",
        "<imagelayer name='i' repeatx='1'><image source='dot.png' trans='000000'/></imagelayer>"
        "<objectgroup name='wide'><object gid='1' x='0' y='2' width='4' height='2'/></objectgroup>"
        "<objectgroup name='turned'><object template='t.tx' x='1' y='0' "
        "rotation='90'/></objectgroup>");
    write_text("t.tx",
               "<template><tileset firstgid='5' source='t.tsx'/><object gid='5'/></template>");
    write_text("t.tsx", "<tileset tilewidth='2' tileheight='2'><tile id='0' width='2' "
                        "height='2'><image source='tiles.png'/></tile></tileset>");
    const wick_view dot = test_view(2, 1, WICK_RGB8);
    set_pixel(dot, 0, 0, 7, 0, 0, 255);
    save_view("dot.png", dot);
    assert_picture("a.tmx", "i", 0, "7.7./..../");
    assert_picture("a.tmx", "wide", 0, "1122/3344/");
    assert_picture("a.tmx", "turned", 0, ".31./.42./");
    fail_each_allocation(1, try_level, "a.tmx");
}

START_TEST(an_infinite_map_in_json_covers_its_chunks)
{
    save_tiles();
    write_json(
        "a.json",
        "{'infinite': true, 'orientation': 'orthogonal', 'tilewidth': 2, 'tileheight': 2,"
        "'tilesets': [{'firstgid': 1, 'image': 'tiles.png', 'tilewidth': 2, 'tileheight': 2}],"
        "'layers': [{'type': 'tilelayer', 'chunks': [{'x': -1, 'y': 0, 'width': 2, 'height': 1, "
        "'data': [1, 2]}]}]}");
    const wick_view view = draw_frame("a.json", NULL, 0);
    ck_assert(view.width == 64 && view.height == 32);
    ck_assert_str_eq(spell(wick_view_crop(view, (wick_rect){30, 0, 4, 2})), "1255/3455/");
}

START_TEST(animated_tiles_give_a_frame_for_each_change)
{
    save_map("<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' "
             "duration='100'/></animation></tile>"
             "<tile id='1'><animation><frame tileid='1' duration='300'/><frame tileid='2' "
             "duration='100'/></animation></tile>",
             csv_layer("", "1,2"));
    struct document *document;
    assert_ok(document_open(context, "a.tmx", NULL, &document, &report));
    ck_assert(document->timeline.frame_count == 4 && document->timeline.durations[3] == 100);
    document_close(document);
    assert_picture("a.tmx", NULL, 2, "1255/3455/");
    assert_picture("a.tmx", NULL, 3, "556./55../");
}

static const char *marked(const char *path, const char *part, const char *name)
{
    struct document *document;
    assert_ok(document_open(context, path, part, &document, &report));
    const wick_view mask = test_view(document->info.width, document->info.height, WICK_GRAY8);
    const wick_status status =
        level_mark(document_level(document), name, mask, (struct location){0}, &report);
    document_close(document);
    return status == WICK_OK ? spell(mask) : report.faults[report.count - 1].message;
}

static wick_status describe_object(void *text, wick_vector center,
                                   const struct level_property *properties)
{
    text_append(text, 200, "%g,%g", center.x, center.y);
    for (; properties; properties = properties->next)
        text_append(text, 200, " %s=%s", properties->name, properties->value);
    text_append(text, 200, ";");
    return WICK_OK;
}

static const char *objects(const char *path, const char *part, const char *name)
{
    struct document *document;
    char *text = test_memory(200);
    assert_ok(document_open(context, path, part, &document, &report));
    const wick_status status = level_visit_objects(document_level(document), name, describe_object,
                                                   text, (struct location){0}, &report);
    document_close(document);
    return status == WICK_OK ? text : report.faults[report.count - 1].message;
}

START_TEST(tiled_layers_classes_and_collision_shapes_are_found_by_name)
{
    save_map(
        "<tile id='0'><objectgroup><object x='0' y='0' width='1' height='2'/></objectgroup></tile>"
        "<tile id='2' type='Torch'><properties><property name='radius' "
        "value='9'/></properties></tile>",
        test_format("%s<objectgroup name='Things'><object type='Crate' x='1' y='1'><polygon "
                    "points='0,0 2,0 2,1 0,1'/></object>"
                    "<object gid='3' x='0' y='2'><properties><property name='color' type='color' "
                    "value='#ff102030'/></properties></object></objectgroup>",
                    csv_layer("name='Walls' visible='0'", "2147483649,3")));
    ck_assert_str_eq(marked("a.tmx", NULL, "walls"), "###./##../");
    ck_assert_str_eq(marked("a.tmx", NULL, "collision"), ".#../.#../");
    ck_assert_str_eq(marked("a.tmx", NULL, "Crate"), "..../.##./");
    ck_assert_str_eq(marked("a.tmx", NULL, "Walls:Torch"), "..#./..../");
    ck_assert_str_eq(objects("a.tmx", NULL, "Torch"), "3,1 radius=9;1,1 color=#102030 radius=9;");
    ck_assert_ptr_nonnull(strstr(marked("a.tmx", NULL, "Wals"), "it has \"Walls\", \"Things\""));
    ck_assert_ptr_nonnull(strstr(objects("a.tmx", NULL, "Lamp"), "it has \"Crate\", \"Torch\""));
}

static void save_project(void)
{
    save_tiles();
    write_json("world/Cellar.ldtkl",
               "{'pxWid': 4, 'pxHei': 2, '__bgColor': '#090000', 'layerInstances': ["
               "{'__identifier': 'Things', '__gridSize': 2, 'entityInstances': [{'__identifier': "
               "'Torch', 'px': [3, 2], '__pivot': [0.5, 1],"
               " 'width': 2, 'height': 2, 'fieldInstances': [{'__identifier': 'radius', '__value': "
               "1.5}, {'__identifier': 'color', '__value': null}]}]},"
               "{'__identifier': 'Art', '__gridSize': 2, '__tilesetDefUid': 7, 'gridTiles': "
               "[{'px': [0, 0], 'src': [0, 0], 'f': 1}, {'px': [2, 0], 'src': [4, 0], 'f': 2}]},"
               "{'__identifier': 'Ground', '__type': 'IntGrid', 'layerDefUid': 3, '__gridSize': 2, "
               "'__cWid': 2, '__cHei': 1, 'intGridCsv': [1, 2]}]}");
    write_json("world.ldtk",
               "{'defs': {'tilesets': [{'uid': 7, 'relPath': 'tiles.png', 'tileGridSize': 2}], "
               "'entities': [{'identifier': 'Torch'}],"
               " 'layers': [{'uid': 3, 'intGridValues': [{'value': 1, 'identifier': 'stone', "
               "'color': '#070000'}, {'value': 2, 'color': '#080000'}]}]},"
               " 'levels': [{'identifier': 'Cellar', 'externalRelPath': 'world/Cellar.ldtkl'},"
               " {'identifier': 'Attic', 'pxWid': 6, 'pxHei': 2, 'bgRelPath': 'tiles.png', "
               "'__bgPos': {'topLeftPx': [0, 0], 'scale': [2, 1], 'cropRect': [1, 0, 3, 2]}}]}");
}

static wick_status try_cellar(wick_context *with, void *data)
{
    (void)data;
    return try_frame(with, "world.ldtk", "Cellar", 0, EVERY_LAYER, NULL, &report);
}

START_TEST(an_ldtk_level_is_picked_by_name)
{
    run_ok("mkdir world");
    save_project();
    assert_picture("world.ldtk", "Cellar", 0, "2199/4369/");
    assert_picture("world.ldtk", "Cellar/Ground", 0, "7788/7788/");
    assert_picture("world.ldtk", "Attic", 0, "225555/445555/");
    ck_assert_str_eq(marked("world.ldtk", "Cellar", "stone"), "##../##../");
    ck_assert_str_eq(marked("world.ldtk", "Cellar", "Ground:2"), "..##/..##/");
    ck_assert_str_eq(objects("world.ldtk", "Cellar", "Torch"), "3,1 radius=1.5;");
    ck_assert_str_eq(objects("world.ldtk", "Attic", "Torch"), "");
    assert_fails(try_level(context, "world.ldtk"), WICK_ERROR_DATA, "\"Cellar\", \"Attic\"");
    assert_fails(try_frame(context, "world.ldtk", "Roof", 0, EVERY_LAYER, NULL, &report),
                 WICK_ERROR_DATA, "no level \"Roof\"");
    fail_each_allocation(1, try_cellar, NULL);
}

START_TEST(a_polyline_has_no_holes_where_it_bends_or_closes)
{
    write_text("a.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='6' tileheight='6'>"
               "<objectgroup name='Walls'><object x='1' y='1'>"
               "<polyline points='0,0 4,0 4,4 0,4 0,0'/></object></objectgroup></map>");
    ck_assert_str_eq(marked("a.tmx", NULL, "Walls"), ".####./######/##..##/##..##/######/.####./");
}

START_TEST(json_from_an_old_tiled_is_read_unless_it_has_properties)
{
    static const char format[] =
        "{'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 2, 'tileheight': 2,"
        " 'layers': [{'type': 'objectgroup', 'objects': [{'properties': {%s}}]}]}";
    write_json("a.tmj", test_format(format, ""));
    assert_ok(try_level(context, "a.tmj"));
    write_json("a.tmj", test_format(format, "'radius': 3"));
    assert_fails(try_level(context, "a.tmj"), WICK_ERROR_DATA, "before Tiled 1.2");
}

START_TEST(a_kept_project_is_parsed_once_and_again_when_it_changes)
{
    static const char format[] = "{'levels': [{'identifier': 'a', 'pxWid': %d, 'pxHei': 1}]}";
    write_json("a.ldtk", test_format(format, 2));
    kept_trees_hold(context);
    ck_assert_int_eq(draw_frame("a.ldtk", NULL, 0).width, 2);
    struct input file;
    assert_ok(input_open(context, "a.ldtk", &file, &report));
    const cJSON *tree = kept_trees_find(context, &file);
    ck_assert_int_eq(draw_frame("a.ldtk", "a", 0).width, 2);
    ck_assert(tree && kept_trees_find(context, &file) == tree);
    input_close(&file);
    write_json("a.ldtk", test_format(format, 10));
    ck_assert_int_eq(draw_frame("a.ldtk", NULL, 0).width, 10);
    kept_trees_release(context);
}

static const struct {
    const char *edit; /* for sed */
    wick_status status;
    int line;
    const char *words;
} mistakes[] = {
    {"s/tiles.png/gone.png/", WICK_ERROR_FILE, 3, "there is no file gone.png"},
    {"s|tiles.png|/dev/zero|", WICK_ERROR_FILE, 3, "there is no file /dev/zero"},
    {"s/tiles.png/a.tmx/", WICK_ERROR_DATA, 0, "is a level"},
    {"s/firstgid='1'/& source='a.tmx'/", WICK_ERROR_DATA, 3, "a.tmx is not a tile set"},
    {"s/^1,2/1,4/", WICK_ERROR_DATA, 4, "layers[0]: tile number 4, in the cell at 1,0,"},
    {"s/^1,2/1/", WICK_ERROR_DATA, 4, "the 2 cells"},
    {"s/orthogonal/isometric/", WICK_ERROR_DATA, 2, "the map is isometric"},
    {"s/orthogonal/hexagonal/", WICK_ERROR_DATA, 2, "the map is hexagonal"},
    {"s/height='1' tilew/height='99999' tilew/", WICK_ERROR_LIMIT, 0, "4x199998"},
    {"s|</layer>||", WICK_ERROR_DATA, 6, "not valid XML"},
    {"1a<!DOCTYPE map [<!ENTITY a 'aaaa'>]>", WICK_ERROR_DATA, 2, "XML entities"},
};

START_TEST(a_fault_names_its_place)
{
    save_map("", csv_layer("", "1,2"));
    run_ok("sed -i \"%s\" a.tmx", mistakes[_i].edit);
    const wick_status status = try_level(context, "a.tmx");
    ck_assert_int_eq(report.count, 1);
    ck_assert_int_eq(report.faults->line, mistakes[_i].line);
    assert_fails(status, mistakes[_i].status, mistakes[_i].words);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_gives_the_same_cells, 0, COUNT_OF(encodings));
    tcase_add_loop_test(tests, a_tile_flips_eight_ways_and_its_normals_turn_with_it, 0, 8);
    tcase_add_test(tests, height_turns_a_tiles_normals_by_the_stated_green);
    tcase_add_test(tests, a_tile_with_no_map_covers_the_normals_below_it_with_flat_ones);
    tcase_add_test(tests, groups_hand_down_offset_opacity_and_tint);
    tcase_add_test(tests, image_layers_repeat_and_tile_objects_scale_and_turn);
    tcase_add_test(tests, an_infinite_map_in_json_covers_its_chunks);
    tcase_add_test(tests, animated_tiles_give_a_frame_for_each_change);
    tcase_add_test(tests, tiled_layers_classes_and_collision_shapes_are_found_by_name);
    tcase_add_test(tests, an_ldtk_level_is_picked_by_name);
    tcase_add_test(tests, a_polyline_has_no_holes_where_it_bends_or_closes);
    tcase_add_test(tests, json_from_an_old_tiled_is_read_unless_it_has_properties);
    tcase_add_test(tests, a_kept_project_is_parsed_once_and_again_when_it_changes);
    tcase_add_loop_test(tests, a_fault_names_its_place, 0, COUNT_OF(mistakes));
}
