/* Loading scenes: what is refused, and what each key comes to. */
#include "support/staging.h"

#include "fields/json.h"
#include "scene/keys.h"
#include "support/scene_samples.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

START_TEST(good_scenes_load)
{
    for (const char *const *text = good_scenes; *text; text++)
        assert_ok(try_scene(*text));
    ck_assert_uint_eq(report.count, 0);
}

START_TEST(each_mistake_gives_one_fault_with_its_line)
{
    for (const struct bad_scene *bad = bad_scenes; bad->text; bad++) {
        const wick_status status = try_scene(bad->text);
        ck_assert_msg(report.count == 1 && report.faults->line == 1, "%s: %zu faults", bad->text,
                      report.count);
        assert_fails(status, WICK_ERROR_DATA, bad->words);
    }
}

START_TEST(every_fault_is_listed_in_the_order_of_the_file)
{
    static const char *const places[] = {"style.band", "lights[0]", "lights[1].radius",
                                         "lights[1].color", "model"};
    ck_assert_int_eq(try_scene("{'style': {'band': 2},\n'lights': [{},\n{'position': [0, 0], "
                               "'radius': true,\n'color': 99}],\n'model': 'flat'}"),
                     WICK_ERROR_DATA);
    ck_assert_uint_eq(report.count, 5);
    for (int i = 0; i < 5; i++) {
        ck_assert_str_eq(report.faults[i].file, "scene.json");
        ck_assert_str_eq(report.faults[i].place, places[i]);
        ck_assert_int_eq(report.faults[i].line, i + 1);
    }
}

START_TEST(a_scene_with_any_one_typo_loads_or_says_why_not)
{
    for (const char *const *good = good_scenes; *good; good++) {
        char *text = test_format("%s", *good);
        for (size_t at = 0; text[at]; at++) {
            for (const char *typo = "09 x-"; *typo; typo++) {
                text[at] = *typo;
                const bool loaded = try_scene(text) == WICK_OK;
                ck_assert_msg(
                    loaded == (!report.count || report.faults->severity == WICK_SEVERITY_WARNING),
                    "%s", text);
                wick_report_clear(&report);
            }
            text[at] = (*good)[at];
        }
    }
}

static wick_setup setup_of(const struct staging *staging)
{
    wick_setup setup;
    assert_ok(frame_state_setup(&staging->state, &setup, &report));
    return setup;
}

START_TEST(keys_and_names_reach_the_setup_in_any_letter_case)
{
    struct staging staging = start_staging(
        "{'Model': 'PHONG', 'TONE': 'Soft', 'exposure': 2, 'height_scale': 3, 'flip_green': true,"
        " 'camera': ['50%', '10%', '200%'], 'material': {'diffuse': 0.5, 'gloss': 9},"
        " 'maps': {'normal': {'Strength': 4}}, 'style': {'bands': 3, 'palette': 'EGA', 'dither': "
        "true},"
        " 'Lights': [{'Type': 'Spot', 'position': [1, 2, 3], 'color': '#f00', 'intensity': 4,"
        " 'ambient': 0.1, 'diffuse': 0.2, 'specular': 0.3, 'radius': 9, 'min_radius': 5, 'size': 6,"
        " 'falloff': 'linear', 'attenuation': [7, 8, 9], 'cone': 40, 'softness': 0.5}]}",
        NULL);
    const wick_setup setup = setup_of(&staging);
    ck_assert(setup.model == WICK_MODEL_PHONG && setup.tone == WICK_TONE_SOFT && setup.flip_green);
    ck_assert(setup.exposure == 2 && setup.height_scale == 3 && setup.material.gloss == 9);
    ck_assert(setup.derive_normals && setup.relief.strength == 4 && setup.has_camera);
    ck_assert(setup.style.bands == 3 && setup.style.palette.count == 16 && setup.style.dither);
    assert_three(setup.camera, 100, 10, 400);
    assert_three(setup.ambient, 0.25, 0.25, 0.25);
    assert_three(setup.material.diffuse, 0.5, 0.5, 0.5);
    const wick_light light = setup.lights[0];
    ck_assert(light.type == WICK_LIGHT_SPOT && light.falloff == WICK_FALLOFF_LINEAR);
    ck_assert(light.intensity == 4 && light.radius == 9 && light.min_radius == 5 &&
              light.size == 6);
    ck_assert(light.ambient.g == 0.1 && light.diffuse.g == 0.2 && light.specular.g == 0.3);
    ck_assert(light.cone == 40 && light.softness == 0.5);
    assert_three(light.color, 1, 0, 0);
    assert_three(light.direction, 0, 0, -1);
    assert_three(light.attenuation, 7, 8, 9);
    stop_staging(&staging);
}

START_TEST(positions_go_by_the_picture_and_count_from_the_part)
{
    struct staging staging = start_staging(
        "[{'position': ['50%', '50%', '10%'], 'radius': '25%'}, {'position': [1, 2], 'radius': 30},"
        " {'type': 'spot', 'position': [10, 20], 'target': ['100%', 0]}]",
        NULL);
    const wick_light *lights = lights_at(&staging, 0);
    assert_three(lights[0].position, 100, 50, 20);
    assert_three(lights[1].position, 1, 2, 15);
    assert_three(lights[2].position, 10, 20, 50);
    assert_three(lights[2].direction, 190, -20, -50);
    ck_assert(lights[0].radius == 50 && isinf(lights[2].radius));

    staging.state.picture = (wick_size){20, 40};
    staging.state.part = (wick_rect){3, 4, 8, 9};
    lights = lights_at(&staging, 0);
    assert_three(lights[0].position, 7, 16, 4);
    assert_three(lights[2].direction, 10, -20, -10);
    ck_assert(lights[0].radius == 10 && setup_of(&staging).size.height == 9);
    stop_staging(&staging);
}

START_TEST(only_hash_colours_are_decoded_in_a_linear_scene)
{
    const double grey = pow((128 / 255.0 + 0.055) / 1.055, 2.4);
    const char *text = "{'lights': [{'position': [0, 0], 'color': '#808080', 'diffuse': 0.5,"
                       " 'specular': '#808080'}], 'ambient': 0, 'space': 'linear'}";
    struct staging staging = start_staging(text, &(wick_scene_overrides){.ambient = "#808080"});
    assert_near(staging.state.lights->color.r, grey);
    assert_near(staging.state.lights->specular.r, grey);
    assert_near(staging.state.lights->diffuse.r, 0.5);
    assert_near(staging.state.ambient.b, grey);
    stop_staging(&staging);
    staging = start_staging(text, &(wick_scene_overrides){.ambient = "0.5"});
    assert_near(staging.state.ambient.b, 0.5);
    stop_staging(&staging);
}

START_TEST(a_light_keeps_the_art_by_default_under_ags)
{
    struct staging staging =
        start_staging("{'lights': [{'position': [0, 0], 'radius': 9}], 'model': 'ags'}", NULL);
    assert_three(staging.state.lights->ambient, 1, 1, 1);
    stop_staging(&staging);
}

START_TEST(rows_of_characters_become_cells_and_kinds)
{
    struct staging staging = start_staging(
        "{'tiles': {'size': 100, 'map': ['█a', 'Aa'], 'legend': {'a': {}, 'A': {'light': [1, 2, 3],"
        " 'uv': 4, 'flicker': {'type': 'pattern', 'pattern': 'g'}}, '█': {'solid': true,"
        " 'opacity': [0.1, 0.2, 0.6]}}}}",
        NULL);
    const wick_setup setup = setup_of(&staging);
    const wick_tile_kind *kinds = setup.tiles.map.kinds;
    ck_assert(setup.tiles.map.columns == 2 && setup.tiles.map.rows == 2 && setup.tiles.smooth);
    ck_assert(!memcmp(setup.tiles.map.cells, (uint16_t[]){2, 0, 1, 0}, 8));
    assert_three(setup.ambient, 0, 0, 0);
    assert_three(kinds[0].opacity, 0.06, 0.06, 0.06);
    assert_three(kinds[1].light[1], 1, 1.5, 2);
    assert_three(kinds[2].opacity[1], 0.2, 0.6, 0.3);
    ck_assert(kinds[2].solid && !kinds[1].solid);
    stop_staging(&staging);
}

START_TEST(a_scene_has_up_to_65536_lights)
{
    char *text = test_memory(2 << 20), *end = stpcpy(text, "[");
    for (int i = 0; i < WICK_MAX_LIGHTS; i++)
        end += sprintf(end, "{'position': [%d, 0]},", i);
    end[-1] = ']';
    struct staging staging = start_staging(text, NULL);
    ck_assert(staging.state.lights[WICK_MAX_LIGHTS - 1].position.x == WICK_MAX_LIGHTS - 1);
    stop_staging(&staging);
    stpcpy(end - 1, ",{}]");
    assert_fails(try_scene(text), WICK_ERROR_LIMIT, "limit of 65536");
}

START_TEST(bad_overrides_are_wrong_usage)
{
    const wick_scene_overrides bad[] = {
        {.frames = -1}, {.fps = NAN}, {.ambient = "red"}, {.pass = 9}};
    wick_scene *scene;
    for (int i = 0; i < 4; i++)
        assert_fails(wick_scene_parse(context, NULL, "[]", 2, &bad[i], &scene, &report),
                     WICK_ERROR_USAGE, "expected");
}

/* ---- The manual ---- */

static void assert_marked(const char *page, const char *macro, const char *word)
{
    ck_assert_msg(strstr(page, test_format("%s %s ", macro, word)) ||
                      strstr(page, test_format("%s %s\n", macro, word)),
                  "wick-scene(5) lacks %s", word);
}

static void assert_words_in(const char *page, const char *const *words)
{
    for (; words && *words; words++)
        assert_marked(page, "Cm", *words);
}

static void assert_keys_in(const char *page, const struct scene_key *keys)
{
    for (; keys && keys->field.name; keys++) {
        assert_marked(page, ".It Ic", keys->field.name);
        assert_words_in(page, keys->field.choices);
        assert_keys_in(page, keys->keys);
    }
}

START_TEST(every_key_and_name_is_in_the_manual)
{
    const char *page = read_bytes(project_path("man/wick-scene.5"), NULL);
    assert_keys_in(page, scene_keys);
    assert_words_in(page, material_names);
    assert_words_in(page, ease_names);
    for (const wick_field *field = wick_relief_fields; field->name; field++)
        assert_marked(page, "Ic", field->name);
}

START_TEST(the_scenes_in_the_manual_load)
{
    int count = 0;
    const char *page = read_bytes(project_path("man/wick-scene.5"), NULL);
    for (const char *start = page; (start = strstr(start, "indent\n"));) {
        start += strlen("indent\n");
        if (*start != '{' && *start != '[')
            continue;
        assert_ok(try_scene(test_format("%.*s", (int)(strstr(start, "\n.Ed") - start), start)));
        count++;
    }
    ck_assert_int_ge(count, 4);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, good_scenes_load);
    tcase_add_test(tests, each_mistake_gives_one_fault_with_its_line);
    tcase_add_test(tests, every_fault_is_listed_in_the_order_of_the_file);
    tcase_add_test(tests, a_scene_with_any_one_typo_loads_or_says_why_not);
    tcase_add_test(tests, keys_and_names_reach_the_setup_in_any_letter_case);
    tcase_add_test(tests, positions_go_by_the_picture_and_count_from_the_part);
    tcase_add_test(tests, only_hash_colours_are_decoded_in_a_linear_scene);
    tcase_add_test(tests, a_light_keeps_the_art_by_default_under_ags);
    tcase_add_test(tests, rows_of_characters_become_cells_and_kinds);
    tcase_add_test(tests, a_scene_has_up_to_65536_lights);
    tcase_add_test(tests, bad_overrides_are_wrong_usage);
    tcase_add_test(tests, every_key_and_name_is_in_the_manual);
    tcase_add_test(tests, the_scenes_in_the_manual_load);
}
