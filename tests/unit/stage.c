/* A scene's files: finding, listing and opening them, and driving a renderer. */
#include "support/staging.h"

#include "support/pictures.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void save_blank(const char *path, int width, int height)
{
    save_view(path, test_view(width, height, WICK_RGB8));
}

static wick_scene *load_in_art(const char *text, const wick_scene_overrides *overrides)
{
    wick_scene *scene;
    assert_ok(wick_scene_parse(context, "art/scene.json", with_quotes(text), strlen(text),
                               overrides, &scene, &report));
    return scene;
}

static void add_to_list(void *list, const char *path)
{
    *(char **)list = test_format("%s%s ", *(char **)list, path);
}

static const char *files_of(const char *text, const wick_scene_overrides *overrides,
                            const char *input)
{
    const char *list = "";
    wick_scene *scene = load_in_art(text, overrides);
    scene_list_files(scene, input, add_to_list, &list);
    wick_scene_free(scene);
    return list;
}

START_TEST(paths_start_from_the_scene_or_from_the_input)
{
    const char *text =
        "{'maps': {'color': 'sub\\\\own.png', 'normal': ['{dir}/{name}_n.png', 'auto'],"
        " 'height': ['{name}_h.png', 'h.png', 'never.png'], 'gloss': '/g.png'},"
        " 'style': {'palette': '../p.gpl'}, 'lights': [{'position': [0, 0], 'radius': 1,"
        " 'cookie': 'c.png'}, {'position': [0, 0], 'radius': 1, 'cookie': 'c.png'}]}";
    save_blank("art/h.png", 1, 1);
    save_blank("art/sub/own.png", 1, 1);
    ck_assert_str_eq(files_of(text, NULL, "in/a.png"),
                     "in/a.png in/a_n.png art/a_h.png art/h.png /g.png art/c.png art/../p.gpl ");
    const wick_scene_overrides overrides = {
        {[WICK_MAP_HEIGHT] = "{name}.tga", [WICK_MAP_PACKED] = "m.png"}};
    ck_assert_str_eq(files_of(text, &overrides, NULL),
                     "art/sub/own.png art/sub/own_n.png own.tga m.png art/c.png art/../p.gpl ");
}

START_TEST(a_scenes_folder_and_a_dash_are_only_names)
{
    wick_scene *scene;
    const char *text = "{\"maps\": {\"color\": \"-\"}}";
    save_blank("{name}/-", 1, 1);
    save_blank("./-", 1, 1);
    for (int i = 0; i < 2; i++) {
        assert_ok(wick_scene_parse(context, i ? "-" : "{name}/s.json", text, strlen(text), NULL,
                                   &scene, &report));
        ck_assert_str_eq(scene->color_path, i ? "./-" : "{name}/-");
        wick_scene_free(scene);
    }
}

/* `setup` gets what the stage would give, though all that it points to is gone. */
static wick_status try_stage(const char *text, struct stage_request request, wick_setup *setup)
{
    wick_scene *scene = load_in_art(text, NULL);
    wick_stage *stage;
    struct frame_state state;
    request.scene = scene;
    const wick_status status = stage_open(context, &request, &stage, &report);
    if (status == WICK_OK && setup) {
        assert_ok(stage_reserve_maps(stage, NULL, &report));
        assert_ok(frame_state_create(stage, &state, &report));
        frame_state_set(&state, instant_of_frame(scene, 0));
        assert_ok(frame_state_setup(&state, setup, &report));
        frame_state_free(&state);
    }
    wick_stage_free(stage);
    wick_scene_free(scene);
    return status;
}

static wick_setup setup_for(const char *text, const char *input)
{
    wick_setup setup;
    assert_ok(try_stage(text, (struct stage_request){.maps = {{input}}}, &setup));
    return setup;
}

START_TEST(normals_are_derived_only_where_no_file_exists)
{
    const char *text = "{'maps': {'normal': ['{dir}/{name}_n.png', 'auto']}}";
    save_blank("a.png", 4, 3);
    save_blank("b.png", 4, 3);
    save_blank("b_n.png", 4, 3);
    const wick_setup a = setup_for(text, "a.png"), b = setup_for(text, "b.png");
    ck_assert(a.derive_normals && !a.maps[WICK_MAP_NORMAL].pixels && a.relief.bevel == WICK_AUTO);
    ck_assert(!b.derive_normals && b.maps[WICK_MAP_NORMAL].width == 4 && b.size.height == 3);
}

START_TEST(highlights_are_on_by_default_only_with_a_map_for_them)
{
    save_blank("art/a.png", 2, 2);
    ck_assert(setup_for("{'maps': {'gloss': 'a.png'}}", NULL).material.specular.r == 0);
    ck_assert(setup_for("{'maps': {'specular': 'a.png'}}", NULL).material.specular.r == 1);
    ck_assert(
        setup_for("{'maps': {'packed': 'a.png'}, 'material': {}}", NULL).material.specular.r == 1);
    ck_assert(setup_for("{'maps': {'packed': 'a.png'}, 'material': {'specular': 0}}", NULL)
                  .material.specular.r == 0);
    ck_assert(
        setup_for("{'maps': {'packed': 'a.png'}, 'material': 'matte'}", NULL).material.specular.r ==
        0);
}

START_TEST(every_fault_of_the_files_is_reported)
{
    save_blank("art/a.png", 4, 4);
    save_blank("art/tall.png", 4, 6);
    write_text("art/p.hex", "nope");
    const wick_status status = try_stage(
        "{'maps': {'color': 'a.png',\n'normal': 'gone.png', 'emissive': 'tall.png'},"
        " 'style': {'palette': 'p.hex'},"
        " 'lights': [{'position': [0, 0], 'radius': 1, 'cookie': 'c.png', 'shadows': true}]}",
        (struct stage_request){0}, NULL);
    static const char *const words[] = {"art/gone.png", "same size", "art/c.png", "hexadecimal",
                                        "height map"};
    ck_assert(status == WICK_ERROR_FILE && report.count == 5 && report.faults->line == 2);
    ck_assert_str_eq(report.faults->place, "maps.normal");
    for (int i = 0; i < 5; i++)
        ck_assert_msg(strstr(report.faults[i].message, words[i]), "%s", report.faults[i].message);
}

START_TEST(what_a_command_line_could_supply_is_a_fault_only_when_baking)
{
    static const char *const cases[][2] = {
        {"[]", "no map to give the picture a size"},
        {"{'maps': {'normal': '{name}_n.png'}}", "maps.normal: \"{name}_n.png\" needs the name"},
        {"{'maps': {'normal': 'auto', 'gloss': 'a.png'}}", "no colour map to derive"},
        {"[{'position': [0, 0], 'shadows': true}]", "[0]: shadows need a height map"},
    };
    save_blank("art/a.png", 4, 4);
    for (int i = 0; i < 4; i++) {
        assert_fails(try_stage(cases[i][0], (struct stage_request){0}, NULL), WICK_ERROR_DATA,
                     cases[i][1]);
        assert_ok(try_stage(cases[i][0], (struct stage_request){.open_ended = true}, NULL));
    }
}

START_TEST(a_faulty_scene_still_has_its_files_looked_for)
{
    wick_scene *scene;
    wick_stage *stage;
    write_json("s.json", "{'maps': {'color': 'gone.png', 'hieght': 'h.png'}, 'lights': "
                         "[{'position': [0, 0], 'shadows': true}]}");
    assert_fails(scene_load_with_faults(context, "s.json", NULL, &scene, &report), WICK_ERROR_DATA,
                 "hieght");
    ck_assert_int_eq(stage_open(context, &(struct stage_request){scene}, &stage, &report),
                     WICK_ERROR_FILE);
    ck_assert_uint_eq(report.count, 1);
    wick_scene_free(scene);
}

START_TEST(tiles_give_the_size_or_must_cover_the_maps)
{
    const char *text = "{'tiles': {'map': ['...', '...'], 'legend': {'.': {}}}}";
    save_blank("small.png", 48, 5);
    save_blank("tall.png", 48, 33);
    ck_assert(setup_for(text, NULL).size.width == 48 && setup_for(text, NULL).size.height == 32);
    ck_assert_int_eq(setup_for(text, "small.png").size.height, 5);
    assert_fails(try_stage(text, (struct stage_request){.maps = {{"tall.png"}}}, NULL),
                 WICK_ERROR_DATA, "cover 48x32 but the maps are 48x33");
    assert_fails(try_stage("{'tiles': {'size': 65535, 'map': ['..'], 'legend': {'.': {}}}}",
                           (struct stage_request){0}, NULL),
                 WICK_ERROR_LIMIT, "65535");
}

START_TEST(an_image_is_a_tile_map_by_its_colours)
{
    const wick_view level = test_view(3, 2, WICK_RGBA8);
    fill_view(level, 0, 0, 0, 255);
    set_pixel(level, 1, 0, 0, 0, 0, 0);
    set_pixel(level, 2, 1, 255, 136, 0, 255);
    save_view("art/level.png", level);
    assert_fails(try_stage("{'tiles': {'map': 'level.png', 'legend': {'#000': {}}}}",
                           (struct stage_request){0}, NULL),
                 WICK_ERROR_DATA, "#ff8800 at row 1, column 2");

    wick_stage *stage;
    wick_scene *scene = load_in_art(
        "{'tiles': {'map': 'level.png', 'legend': {'#F80': {}, '#000000': {}, 'transparent': {}}}}",
        NULL);
    assert_ok(wick_stage_create(context, scene, NULL, &stage, &report));
    ck_assert_mem_eq(wick_stage_setup(stage)->tiles.map.cells, ((uint16_t[]){1, 2, 1, 1, 1, 0}),
                     12);
    wick_stage_free(stage);
    wick_scene_free(scene);
}

START_TEST(props_are_read_once_unless_they_are_named_after_the_input)
{
    struct scene_assets *assets;
    wick_stage *stage;
    struct frame_state state;
    wick_scene *scene = load_in_art("[{'position': [0, 0], 'radius': 1, 'cookie': 'c.png'},"
                                    " {'position': [0, 0], 'radius': 1, 'cookie': '{name}_c.png'},"
                                    " {'position': [0, 0], 'radius': 1, 'cookie': 'c.png'}]",
                                    NULL);
    save_blank("art/c.png", 5, 1);
    assert_ok(scene_assets_load(context, scene, &assets, &report));
    save_blank("art/c.png", 9, 1);
    save_blank("art/a_c.png", 6, 1);
    save_blank("a.png", 1, 1);
    assert_ok(
        stage_open(context, &(struct stage_request){scene, assets, {{"a.png"}}}, &stage, &report));
    assert_ok(frame_state_create(stage, &state, &report));
    frame_state_set(&state, instant_of_frame(scene, 0));
    ck_assert(state.lights[0].cookie.width == 5 && state.lights[1].cookie.width == 6);
    ck_assert_ptr_eq(state.lights[0].cookie.pixels, state.lights[2].cookie.pixels);
    frame_state_free(&state);
    wick_stage_free(stage);
    scene_assets_free(assets);
    wick_scene_free(scene);
}

/* ---- As a game ---- */

/* Fails the allocation that `calls` counts down to. */
static struct {
    atomic_int calls, held;
} ledger;

static void *allocate(void *user, size_t bytes)
{
    (void)user;
    if (--ledger.calls == 0)
        return NULL;
    ledger.held++;
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    (void)user;
    ledger.held--;
    free(block);
}

static wick_context *counting_context(void)
{
    wick_context *counting;
    const wick_context_options options = {.threads = 1, .allocator = {allocate, release}};
    ck_assert_int_eq(wick_context_create(&options, &counting), WICK_OK);
    return counting;
}

START_TEST(a_game_shows_any_time_on_its_own_maps_without_allocating)
{
    wick_context *counting = counting_context();
    const wick_view art = test_view(40, 40, WICK_RGB8), target = test_view(40, 40, WICK_RGB8);
    const wick_source maps[WICK_MAP_COUNT] = {{.view = art}, [WICK_MAP_HEIGHT] = {.view = art}};
    wick_stage *stage;
    wick_renderer *renderer;
    fill_view(art, 200, 200, 200, 255);
    wick_scene *scene = load_in_art(
        "{'maps': {'color': 'unused.png'}, 'ambient': {'keys': [[0, 0], [1, 0.5]]}, 'lights': [{"
        " 'position': [0, 0, 99], 'shadows': true, 'radius': {'keys': [[0, 1], [1, 50]]}}]}",
        NULL);
    assert_ok(wick_stage_create(counting, scene, maps, &stage, &report));
    assert_ok(wick_renderer_create(counting, wick_stage_setup(stage), &renderer, &report));
    ledger.calls = 0;
    static const double times[] = {0.1, 1.5, 2.3}, levels[] = {10, 100, 30};
    for (int i = 0; i < 3; i++) {
        assert_ok(wick_stage_show_time(stage, times[i], renderer, &report));
        assert_ok(wick_renderer_render(renderer, target, NULL, &report));
        ck_assert_int_eq(sample_at(target, 39, 39, 0), levels[i]);
    }
    assert_ok(wick_stage_show_frame(stage, 24 + 6, renderer, &report));
    assert_ok(wick_renderer_render(renderer, target, NULL, &report));
    ck_assert(sample_at(target, 39, 39, 0) == 50 && sample_at(target, 0, 0, 0) == 250);
    ck_assert_int_eq(ledger.calls, 0);
    assert_fails(wick_stage_show_time(stage, NAN, renderer, &report), WICK_ERROR_USAGE, "time");
    wick_renderer_free(renderer);
    wick_stage_free(stage);
    wick_scene_free(scene);
    wick_context_free(counting);
}

/* Large enough that the scene asks for memory at many different points. */
static void write_busy_scene(void)
{
    char *letters = memset(test_memory(20000), 'm', 19999);
    const char *lights = "";
    for (int i = 0; i < 60; i++)
        lights = test_format("%s{'position': [%d, 0], 'radius': {'keys': [[0, 1]]}, 'cookie': "
                             "'a.png', 'flicker': 'fire'},",
                             lights, i);
    write_json(
        "s.json",
        test_format("{'maps': {'color': 'a.png', 'normal': ['b.png', 'auto']}, 'style': "
                    "{'palette': 'p.hex'},"
                    " 'tiles': {'map': 'a.png', 'legend': {'#000': {'light': 1}}}, 'lights': [%s"
                    " {'position': [0, 0], 'flicker': {'type': 'pattern', 'pattern': '%s'}}]}",
                    lights, letters));
    write_text("p.hex", "ffffff");
    save_blank("a.png", 2, 2);
}

START_TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    wick_context *counting = counting_context();
    const int held = ledger.held;
    write_busy_scene();
    for (int failing = 1; failing == 1 || ledger.calls <= 0; failing++) {
        wick_scene *scene;
        wick_stage *stage = NULL;
        ledger.calls = failing;
        wick_status status = wick_scene_load(counting, "s.json", NULL, &scene, &report);
        if (status == WICK_OK)
            status = wick_stage_create(counting, scene, NULL, &stage, &report);
        ck_assert_int_eq(status, ledger.calls <= 0 ? WICK_ERROR_MEMORY : WICK_OK);
        wick_stage_free(stage);
        wick_scene_free(scene);
        ck_assert_int_eq(ledger.held, held);
    }
    wick_context_free(counting);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, paths_start_from_the_scene_or_from_the_input);
    tcase_add_test(tests, a_scenes_folder_and_a_dash_are_only_names);
    tcase_add_test(tests, normals_are_derived_only_where_no_file_exists);
    tcase_add_test(tests, highlights_are_on_by_default_only_with_a_map_for_them);
    tcase_add_test(tests, every_fault_of_the_files_is_reported);
    tcase_add_test(tests, what_a_command_line_could_supply_is_a_fault_only_when_baking);
    tcase_add_test(tests, a_faulty_scene_still_has_its_files_looked_for);
    tcase_add_test(tests, tiles_give_the_size_or_must_cover_the_maps);
    tcase_add_test(tests, an_image_is_a_tile_map_by_its_colours);
    tcase_add_test(tests, props_are_read_once_unless_they_are_named_after_the_input);
    tcase_add_test(tests, a_game_shows_any_time_on_its_own_maps_without_allocating);
    tcase_add_test(tests, each_failed_allocation_is_an_error_and_leaks_nothing);
}
