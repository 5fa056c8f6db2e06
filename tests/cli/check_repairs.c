/* Each repair that `wick check` prints is run, and its result is compared with the true map. */
#include "support/checking.h"
#include "support/normals.h"

#include <math.h>

static double worst_degrees(wick_view a, wick_view b)
{
    double least = 1;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++) {
            const wick_vector u = unit_vector(vector_at(a, x, y)),
                              v = unit_vector(vector_at(b, x, y));
            least = fmin(least, u.x * v.x + u.y * v.y + u.z * v.z);
        }
    return acos(least) * 180 / M_PI;
}

/* Expects the repair of hero_n.png to leave that file alone, and returns the new one. */
static wick_view repaired(const char *rule)
{
    const struct checked checked = check("hero_n.png");
    assert_has(checked.findings, rule);
    assert_has(checked.repair, "wick convert");
    run_ok("cp hero_n.png before && %s && cmp hero_n.png before", checked.repair);
    ck_assert_str_eq(check("repaired").findings, "");
    ck_assert_str_eq(check("hero_n.png").repair, "");
    return load_view("repaired/hero_n.png");
}

START_TEST(a_green_flip_is_in_place_and_undoes_itself)
{
    const wick_view truth = wavy_normals(64, 64), flipped = spoilt(truth, SPOIL_GREEN);
    save_view("hero_n.png", flipped);
    const char *repair = check(".").repair;
    run_ok("%s", repair);
    ck_assert_int_eq(view_difference(load_view("hero_n.png"), truth), 0);
    run_ok("%s", repair);
    ck_assert_int_eq(view_difference(load_view("hero_n.png"), flipped), 0);
}

START_TEST(every_other_repair_writes_the_true_map_to_a_new_file)
{
    const wick_view truth = wavy_normals(64, 64);
    save_sprite("hero.png", 64);
    save_view("hero_n.png", spoilt(truth, _i));
    if (_i == SPOIL_GRAY || _i == SPOIL_BLACK)
        ck_assert_str_eq(check(".").repair, "");
    else
        ck_assert_int_le(view_difference(repaired(spoiling_rules[_i]), truth), 3);
}

START_TEST(z_stored_from_0_to_1_is_rebuilt)
{
    const wick_view truth = wavy_normals(64, 64), map = wavy_normals(64, 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            set_sample(map, x, y, 2, (int)lround(vector_at(truth, x, y).z * 255));
    save_view("hero_n.png", map);
    ck_assert_double_lt(worst_degrees(repaired("non-unit"), truth), 1);
}

/* Filtering leaves the vectors of most published maps a little short. */
START_TEST(inverted_blue_is_not_taken_for_data)
{
    const wick_view truth = wavy_normals(64, 64), map = wavy_normals(64, 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            set_sample(map, x, y, 2, 255 - sample_at(truth, x, y, 2) + (x + y) % 2 * 6);
    save_view("hero_n.png", map);
    ck_assert_double_lt(worst_degrees(repaired("back-facing"), truth), 1);
}

START_TEST(occlusion_in_blue_is_no_fault_and_survives_a_flip)
{
    const wick_view truth = wavy_normals(64, 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            set_sample(truth, x, y, 2, 255 - x * (_i + 1));
    save_sprite("hero.png", 64);
    save_view("hero_n.png", truth);
    ck_assert_str_eq(check(".").findings, "");
    save_view("hero_n.png", spoilt(truth, SPOIL_GREEN));
    run_ok("%s", check(".").repair);
    ck_assert_int_eq(view_difference(load_view("hero_n.png"), truth), 0);
}

START_TEST(only_a_gamma_that_is_not_srgb_is_reported)
{
    save_view("hero_n.png", wavy_normals(64, 64));
    add_png_chunk("hero_n.png", "gAMA", "\0\0\xb1\x8f", 4);
    ck_assert_str_eq(check(".").findings, "");
    save_view("hero_n.png", wavy_normals(64, 64));
    add_png_chunk("hero_n.png", "gAMA", "\0\x01\x86\xa0", 4);
    ck_assert_int_eq(view_difference(repaired("color-profile"), wavy_normals(64, 64)), 0);
}

START_TEST(a_picture_in_the_place_of_a_normal_map_has_no_repair)
{
    save_view("hero.png", random_view(64, 64, WICK_RGB8));
    save_view("hero_n.png", wavy_normals(64, 64));
    save_view("hero_h.png", random_view(64, 64, WICK_GRAY8));
    write_quoted_json("s.json", "{'maps': {'color': 'hero_n.png', 'normal': 'hero.png'}}");
    ck_assert_str_eq(check(".").findings, "hero.png:not-a-normal-map! ");
    ck_assert_str_eq(check(".").repair, "");
    assert_has(run("wick check .").out, "hero_n.png is a normal map, so they seem to be swapped");
    write_quoted_json("s.json", "{'maps': {'normal': 'hero_h.png'}}");
    ck_assert_str_eq(check(".").findings, "hero_h.png:not-a-normal-map! ");
    ck_assert_str_eq(check(".").repair, "");
}

START_TEST(a_cylinder_that_leans_is_a_normal_map)
{
    const wick_view view = test_view(24, 32, WICK_RGB8);
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 24; x++) {
            const double right = (x - 11.5) / 12;
            set_vector(view, x, y,
                       y < 9 ? (wick_vector){0, 0, 1}
                             : (wick_vector){0.97 * right, -0.97 * sqrt(1 - right * right), 0});
        }
    save_view("a.png", view);
    ck_assert_str_eq(check("a.png --as normal").findings, "");
    run_ok("wick convert a.png --flip-green -o b.png");
}

START_TEST(no_flip_is_offered_that_would_break_a_scene)
{
    save_view("a_n.png", wavy_normals(64, 64));
    write_quoted_json("up.json", "{'maps': {'normal': 'a_n.png'}}");
    write_quoted_json("down.json", "{'maps': {'normal': 'a_n.png'}, 'flip_green': true}");
    ck_assert_str_eq(check(".").findings, "a_n.png:green-direction ");
    ck_assert_str_eq(check(".").repair, "");
}

START_TEST(another_format_is_repaired_as_a_png_beside_it_in_one_command)
{
    save_view("a.png", spoilt(spoilt(wavy_normals(64, 64), SPOIL_GREEN), SPOIL_SHORTEN));
    run_ok("mv a.png a_n.tga");
    const struct checked checked = check(".");
    ck_assert_str_eq(checked.findings, "a_n.tga:non-unit a_n.tga:green-direction ");
    run_ok("%s", checked.repair);
    ck_assert_str_eq(check("a_n.tga").repair, "");
    ck_assert_int_le(view_difference(load_view("a_n.png"), wavy_normals(64, 64)), 2);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_green_flip_is_in_place_and_undoes_itself);
    tcase_add_loop_test(tests, every_other_repair_writes_the_true_map_to_a_new_file, SPOIL_TO_SRGB,
                        SPOIL_TILT);
    tcase_add_test(tests, inverted_blue_is_not_taken_for_data);
    tcase_add_test(tests, z_stored_from_0_to_1_is_rebuilt);
    tcase_add_loop_test(tests, occlusion_in_blue_is_no_fault_and_survives_a_flip, 1, 4);
    tcase_add_test(tests, only_a_gamma_that_is_not_srgb_is_reported);
    tcase_add_test(tests, a_picture_in_the_place_of_a_normal_map_has_no_repair);
    tcase_add_test(tests, a_cylinder_that_leans_is_a_normal_map);
    tcase_add_test(tests, no_flip_is_offered_that_would_break_a_scene);
    tcase_add_test(tests, another_format_is_repaired_as_a_png_beside_it_in_one_command);
}
