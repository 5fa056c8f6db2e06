/* What alpha and blue hold is not assumed, and the edges of a map that tiles are part of it. */
#include "support/normals.h"
#include "support/pictures.h"
#include "support/relief.h"

#include "base/text.h"
#include "base/vector.h"
#include "base/view.h"
#include "maps/resize.h"

#include <stdlib.h>
#include <string.h>

#define STEPS(...) ((wick_convert_options){.strength = 1, __VA_ARGS__})
#define RGB(...) ((const int[]){__VA_ARGS__})

static wick_view convert(wick_view map, wick_convert_options options)
{
    wick_image *image;
    assert_ok(wick_convert(context, wick_from_view(map), &options, wick_to_image(&image), &report));
    return keep_image(image);
}

static wick_view blend(wick_view base, wick_view detail)
{
    wick_image *image;
    assert_ok(wick_blend(context, wick_from_view(base), wick_from_view(detail), NULL,
                         wick_to_image(&image), &report));
    return keep_image(image);
}

static int channel_difference(wick_view a, wick_view b, int channel)
{
    int worst = 0;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++)
            worst =
                (int)fmax(worst, abs(sample_at(a, x, y, channel) - sample_at(b, x, y, channel)));
    return worst;
}

static double worst_angle(wick_view a, wick_view b)
{
    double least = 1;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++)
            least = fmin(least, vector_dot(unit_vector(vector_at(a, x, y)),
                                           unit_vector(vector_at(b, x, y))));
    return acos(least) * 180 / M_PI;
}

/* Stripes that run from 0 to 255, and stay at each for a while. */
static wick_view with_data(wick_view map, int channel)
{
    const wick_view copy = copy_of(map, channel == 3 ? WICK_RGBA8 : WICK_RGB8);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            set_sample(copy, x, y, channel, (int)fmin(fmax(128 + 200 * sin(x * 0.2), 0), 255));
    return copy;
}

START_TEST(height_in_alpha_does_not_change_resized_normals)
{
    const wick_view map = hill_normals(120, 90, WICK_RGB8);
    const wick_convert_options options = STEPS(.resize.percent = _i ? 50 : 250);
    ck_assert_int_eq(view_difference(copy_of(convert(with_data(map, 3), options), WICK_RGB8),
                                     convert(map, options)),
                     0);
}

START_TEST(a_sprite_s_background_does_not_bleed_into_it)
{
    const int *hidden = _i ? RGB(0, 0, 0) : RGB(128, 128, 255);
    const wick_view map = test_view(8, 2, WICK_RGBA8);
    fill_view(map, hidden[0], hidden[1], hidden[2], 0);
    fill_view(wick_view_crop(map, (wick_rect){0, 0, 5, 2}), 218, 128, 218, 255);
    set_sample(map, 4, 0, 3, 100);
    const wick_view half = convert(map, STEPS(.resize.percent = 50));
    assert_pixel(half, 2, 0, RGB(218, 128, 218), 1);
    assert_pixel(half, 3, 0, RGB(128, 128, 255), 0);
}

START_TEST(a_tile_is_enlarged_as_the_middle_of_nine)
{
    const wick_view tile = random_normals(7, 5, WICK_RGB8), nine = test_view(21, 15, WICK_RGB8);
    for (int i = 0; i < 9; i++)
        view_copy(tile, wick_view_crop(nine, (wick_rect){i % 3 * 7, i / 3 * 5, 7, 5}));
    const wick_view middle =
        wick_view_crop(convert(nine, STEPS(.resize.percent = 400)), (wick_rect){28, 20, 28, 20});
    const wick_convert_options wrapped = STEPS(.resize.percent = 400, .wrap = WICK_WRAP_XY);
    ck_assert_int_le(view_difference(convert(tile, wrapped), middle), 1);
    ck_assert_int_gt(view_difference(convert(tile, STEPS(.resize.percent = 400)), middle), 20);
}

START_TEST(the_nearest_filter_makes_no_new_colours)
{
    const wick_view map = random_view(9, 6, WICK_RGBA8);
    wick_convert_options options =
        STEPS(.resize.percent = 300, .filter = WICK_FILTER_NEAREST, .force = true);
    const wick_view large = convert(map, options);
    for (int i = 0; i < 27 * 18 * 4; i++)
        ck_assert_int_eq(sample_at(large, i / 4 % 27, i / 4 / 27, i % 4),
                         sample_at(map, i / 4 % 27 / 3, i / 4 / 27 / 3, i % 4));
    options.resize = (wick_resize){{6, 9}};
    options.rotate = WICK_ROTATE_90;
    const wick_view turned = convert(map, STEPS(.rotate = WICK_ROTATE_90, .force = true));
    ck_assert_int_eq(view_difference(convert(large, options), turned), 0);
}

START_TEST(data_in_blue_survives_and_does_not_bend_the_vectors)
{
    const wick_convert_options steps[] = {
        STEPS(.flip_green = true), STEPS(.normalize = true),     {.strength = 2},
        STEPS(.level = true),      STEPS(.resize.percent = 100), {.strength = 2, .keep_blue = true},
    };
    const wick_view map = hill_normals(300, 200, WICK_RGB8), lab = with_data(map, 2);
    const wick_view made = _i < 6 ? convert(lab, steps[_i]) : blend(lab, lab);
    const wick_view wanted = _i < 6 ? convert(map, steps[_i]) : blend(map, map);
    ck_assert_int_eq(channel_difference(made, lab, 2), 0);
    ck_assert_int_le(channel_difference(made, wanted, 0), 2);
    ck_assert_int_le(channel_difference(made, wanted, 1), 2);
}

START_TEST(blue_is_replaced_when_that_is_asked_for)
{
    const wick_view map = hill_normals(300, 200, WICK_RGB8), unsigned_z = copy_of(map, WICK_RGB8);
    for (int i = 0; i < 300 * 200; i++)
        set_sample(unsigned_z, i % 300, i / 300, 2,
                   (int)lround(255 * vector_at(map, i % 300, i / 300).z));
    ck_assert_double_lt(worst_angle(convert(unsigned_z, STEPS(.rebuild_z = true)), map), 1);
    const wick_convert_options steeper = {.strength = 2};
    ck_assert_double_lt(worst_angle(convert(unsigned_z, steeper), convert(map, steeper)), 1);
    ck_assert_double_lt(worst_angle(blend(unsigned_z, unsigned_z), blend(map, map)), 1.5);
    ck_assert_double_lt(worst_angle(convert(with_data(map, 2), STEPS(.rebuild_z = true)), map), 1);
    assert_fails(wick_convert_validate(&STEPS(.rebuild_z = true, .keep_blue = true), &report),
                 WICK_ERROR_USAGE, "`keep_blue`");
}

START_TEST(leveling_undoes_a_lean_and_is_safe_to_repeat)
{
    const wick_view map = test_view(120, 64, WICK_RGB8), leaning = test_view(120, 64, WICK_RGB8);
    fill_view(map, 128, 128, 255, 255);
    /* Only a part of the dome, so that the mean is not upright. */
    view_copy(wick_view_crop(dome_normals(64, WICK_RGB8), (wick_rect){0, 0, 32, 64}),
              wick_view_crop(map, (wick_rect){0, 0, 32, 64}));
    const double c = cos(0.35), s = sin(0.35);
    for (int i = 0; i < 120 * 64; i++) {
        const wick_vector v = vector_at(map, i % 120, i / 120);
        set_vector(leaning, i % 120, i / 120,
                   (wick_vector){v.x, c * v.y + s * v.z, c * v.z - s * v.y});
    }
    const wick_view level = convert(leaning, STEPS(.level = true));
    ck_assert_double_lt(worst_angle(level, map), 1.2);
    ck_assert_int_eq(view_difference(convert(level, STEPS(.level = true)), level), 0);
}

START_TEST(side_facing_normals_that_are_painted_short_are_taken)
{
    const wick_view map = test_view(16, 16, WICK_RGB8);
    for (int i = 0; i < 16 * 16; i++) {
        const wick_vector sides[] = {{0.97, 0, 0}, {-0.97, 0, 0}, {0, 0.97, 0}, {0, -0.97, 0}};
        set_vector(map, i % 16, i / 16, sides[i % 16 / 4]);
    }
    assert_pixel(convert(map, STEPS(.flip_red = true)), 0, 0, RGB(4, 127, 128), 1);
}

START_TEST(a_coloured_file_is_no_height_map_until_a_channel_is_picked)
{
    save_view("n.png", hill_normals(20, 20, WICK_RGB8));
    assert_fails(
        wick_occlusion(context, wick_from_file("n.png"), NULL, wick_to_file("o.png"), &report),
        WICK_ERROR_DATA, ":luma");
    assert_ok(
        wick_occlusion(context, wick_from_file("n.png:g"), NULL, wick_to_file("o.png"), &report));
}

START_TEST(null_options_are_the_defaults)
{
    const wick_view map = hill_normals(40, 30, WICK_RGB8);
    const wick_source source = wick_from_view(map);
    wick_image *image;
    assert_ok(wick_convert(context, source, NULL, wick_to_image(&image), &report));
    ck_assert_int_eq(view_difference(keep_image(image), map), 0);
    assert_ok(
        wick_pack(context, (wick_pack_source[4]){{source}}, NULL, wick_to_image(&image), &report));
    ck_assert_int_eq(sample_at(keep_image(image), 0, 0, 1), 16);
    assert_ok(wick_unpack(context, source, NULL, (wick_sink[4]){wick_to_image(&image)}, &report));
    ck_assert_int_eq(channel_difference(keep_image(image), map, 0), 0);
}

START_TEST(a_texture_is_not_a_cushion_and_a_bevel_with_no_edge_is_warned_of)
{
    const wick_view texture = copy_of(random_view(40, 30, WICK_RGB8), _i ? WICK_RGBA8 : WICK_RGB8);
    wick_relief alone = wick_relief_for_sprites();
    alone = (wick_relief){.strength = alone.strength, .blur = alone.blur};
    assert_same_pixels(normals_of(texture, wick_relief_for_sprites()), normals_of(texture, alone));
    ck_assert_uint_eq(report.count, 0);
    normals_of(texture, (wick_relief){.bevel = 4, .wrap = WICK_WRAP_XY});
    ck_assert_uint_eq(report.count, 1);
    ck_assert_ptr_nonnull(strstr(report.faults[0].message, "`wrap`"));
}

START_TEST(a_map_is_resampled_channel_by_channel)
{
    const wick_view map = test_view(2, 1, WICK_GRAY_ALPHA8);
    set_pixel(map, 0, 0, 40, 40, 40, 0);
    set_pixel(map, 1, 0, 200, 200, 200, 255);
    wick_image *image;
    assert_ok(resample_image(context, map, (wick_size){4, 2}, false, &image, &report));
    const wick_view large = keep_image(image);
    for (int x = 0; x < 4; x++)
        ck_assert_int_eq(sample_at(large, x, 1, 0), RGB(40, 80, 160, 200)[x]);
    ck_assert(same_aspect((wick_size){101, 50}, (wick_size){50, 25}));
    ck_assert(!same_aspect((wick_size){16, 16}, (wick_size){16, 48}));
    ck_assert(!same_aspect((wick_size){64, 64}, (wick_size){64, 63}));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, height_in_alpha_does_not_change_resized_normals, 0, 2);
    tcase_add_loop_test(tests, a_sprite_s_background_does_not_bleed_into_it, 0, 2);
    tcase_add_test(tests, a_tile_is_enlarged_as_the_middle_of_nine);
    tcase_add_test(tests, the_nearest_filter_makes_no_new_colours);
    tcase_add_loop_test(tests, data_in_blue_survives_and_does_not_bend_the_vectors, 0, 7);
    tcase_add_test(tests, blue_is_replaced_when_that_is_asked_for);
    tcase_add_test(tests, leveling_undoes_a_lean_and_is_safe_to_repeat);
    tcase_add_test(tests, side_facing_normals_that_are_painted_short_are_taken);
    tcase_add_test(tests, a_coloured_file_is_no_height_map_until_a_channel_is_picked);
    tcase_add_test(tests, null_options_are_the_defaults);
    tcase_add_loop_test(tests, a_texture_is_not_a_cushion_and_a_bevel_with_no_edge_is_warned_of, 0,
                        2);
    tcase_add_test(tests, a_map_is_resampled_channel_by_channel);
}
