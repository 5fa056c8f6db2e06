/* Faults of an export are found by their geometry, and what an artist may have meant is not. */
#include "support/normals.h"

#include "base/rect.h"
#include "maps/green.h"

#include <math.h>
#include <string.h>

/* Each finding as "RULE: MESSAGE; ". */
static const char *findings_of(wick_view view, wick_encoding encoding)
{
    const wick_check_settings settings = {WICK_KIND_NORMAL, .encoding = encoding};
    wick_check_result *result;
    const char *text = "";
    assert_ok(wick_check_view(context, view, "a_n.png", &settings, &result, &report));
    for (size_t i = 0; i < result->files->finding_count; i++) {
        const wick_finding *finding = &result->files->findings[i];
        text = test_format("%s%s: %s; ", text, wick_rule_names[finding->rule], finding->message);
    }
    wick_check_result_free(result);
    return text;
}

static void assert_finds(wick_view view, const char *words)
{
    const char *text = findings_of(view, 0);
    ck_assert_msg(*words ? strstr(text, words) != NULL : !*text, "not '%s': %s", words, text);
}

static wick_view changed(wick_view view, wick_vector (*change)(wick_vector))
{
    const wick_view copy = copy_of(view, view.format);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            const wick_vector v = change(vector_at(view, x, y));
            set_vector(copy, x, y, (wick_vector){fmin(v.x, 1), fmin(v.y, 1), fmax(v.z, -1)});
        }
    return copy;
}

/* Waves with a transparent corner, and with all but one vector in three shortened by up to `loss`.
 */
static wick_view sprite(double loss)
{
    const wick_view view = wavy_normals(64, 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            const wick_vector v = vector_at(view, x, y);
            const double length = 1 - loss * ((x + y) % 3) / 2;
            set_vector(view, x, y, (wick_vector){v.x * length, v.y * length, v.z * length});
        }
    fill_view(wick_view_crop(view, (wick_rect){0, 0, 32, 2}), 128, 128, 255, 0);
    return view;
}

static wick_vector raise_red(wick_vector v)
{
    return (wick_vector){v.x + 38 / 127.5, v.y, v.z};
}

static wick_vector lower_green(wick_vector v)
{
    return (wick_vector){v.x, v.y - 38 / 127.5, v.z};
}

static wick_vector lean_down(wick_vector v)
{
    return (wick_vector){v.x, cos(0.3) * v.y - sin(0.3) * v.z, sin(0.3) * v.y + cos(0.3) * v.z};
}

static wick_vector swap_green_and_blue(wick_vector v)
{
    return (wick_vector){v.x / 2, sqrt(1 - (v.x * v.x + v.y * v.y) / 4), v.y / 2};
}

static wick_vector store_z_unsigned(wick_vector v)
{
    return (wick_vector){v.x, v.y, 2 * v.z - 1};
}

static wick_vector paint_blue_flat(wick_vector v)
{
    return (wick_vector){v.x, v.y, 0.8};
}

static wick_vector paint_blue_by_slope(wick_vector v)
{
    return (wick_vector){v.x, v.y, 1 - 1.3 * hypot(v.x, v.y)};
}

static wick_vector invert_blue(wick_vector v)
{
    return (wick_vector){v.x, v.y, -v.z};
}

START_TEST(an_offset_is_told_from_a_lean)
{
    const wick_view view = sprite(_i * 0.06);
    assert_finds(view, "");
    assert_finds(changed(view, lean_down), "");
    assert_finds(changed(view, raise_red),
                 _i ? "tilted: red" : "tilted: red is about 38 levels too high");
    assert_finds(changed(view, lower_green),
                 _i ? "tilted: green" : "tilted: green is about 38 levels too low");
}

START_TEST(a_lean_under_flat_blue_may_be_painted)
{
    assert_finds(changed(changed(sprite(0), paint_blue_flat), lower_green), "");
}

START_TEST(gentle_slopes_show_that_green_and_blue_are_swapped)
{
    assert_finds(changed(sprite(0), swap_green_and_blue), "back-facing: green seems to hold Z");
}

START_TEST(painted_blue_that_is_inverted_is_found_unless_it_is_declared_data)
{
    const wick_view view = changed(changed(sprite(0), paint_blue_flat), invert_blue);
    assert_finds(view, "back-facing: ");
    ck_assert_str_eq(findings_of(view, WICK_ENCODING_XY), "");
}

START_TEST(unsigned_z_is_found_in_a_filtered_map)
{
    assert_finds(changed(sprite(0.08), store_z_unsigned), "non-unit: blue holds Z as 0..1");
}

START_TEST(painted_lengths_hide_no_conversion_or_scaling)
{
    const wick_view view = sprite(0.5);
    assert_finds(view, "");
    assert_finds(spoilt(view, SPOIL_TO_SRGB), "gamma: ");
    const wick_view shaded = changed(sprite(0), paint_blue_by_slope);
    fill_view(wick_view_crop(shaded, (wick_rect){0, 48, 64, 16}), 128, 128, 255, 255);
    assert_finds(shaded, "");
    assert_finds(spoilt(shaded, SPOIL_SHORTEN), "non-unit: the normals are scaled");
}

START_TEST(a_lean_hides_no_conversion)
{
    const wick_view view = changed(changed(changed(sprite(0.03), lean_down), lean_down), lean_down);
    assert_finds(spoilt(view, SPOIL_TO_SRGB), "gamma: ");
}

/* A painter's shading on one flank of a shape: X and Y change together, as if green ran down. */
START_TEST(a_small_piece_that_leans_shows_no_green)
{
    const wick_view view = test_view(24, 24, WICK_RGB8);
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 24; x++) {
            const double shade = (x + y) / 100.0;
            set_vector(view, x, y, unit_vector((wick_vector){shade, 0.3 + shade, 1}));
        }
    const struct classification classified = classify_view(context, view, STATS_FULL);
    ck_assert_int_eq(green_of_map(context, &classified, view, WICK_ENCODING_XYZ, (wick_view){0}),
                     WICK_GREEN_UNKNOWN);
}

START_TEST(a_finding_names_a_setting_and_not_a_flag)
{
    wick_check_result *result;
    assert_ok(wick_check_view(context, spoilt(sprite(0), SPOIL_GREEN), "a_n.png",
                              &(wick_check_settings){0}, &result, &report));
    const wick_finding *finding = result->files->findings;
    ck_assert_uint_eq(finding->mention_count, 1);
    ck_assert_str_eq(test_format("%.*s", (int)finding->mentions->length,
                                 finding->message + finding->mentions->start),
                     "`expect_green`");
    wick_check_result_free(result);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_offset_is_told_from_a_lean, 0, 3);
    tcase_add_test(tests, a_lean_under_flat_blue_may_be_painted);
    tcase_add_test(tests, gentle_slopes_show_that_green_and_blue_are_swapped);
    tcase_add_test(tests, painted_blue_that_is_inverted_is_found_unless_it_is_declared_data);
    tcase_add_test(tests, unsigned_z_is_found_in_a_filtered_map);
    tcase_add_test(tests, painted_lengths_hide_no_conversion_or_scaling);
    tcase_add_test(tests, a_lean_hides_no_conversion);
    tcase_add_test(tests, a_small_piece_that_leans_shows_no_green);
    tcase_add_test(tests, a_finding_names_a_setting_and_not_a_flag);
}
