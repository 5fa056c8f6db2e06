#include "support/normals.h"

#include "base/rect.h"
#include "maps/green.h"

#include <math.h>

static struct classification judge(wick_view view)
{
    return classify_view(context, view, STATS_FULL);
}

static wick_green green_beside(wick_view view, wick_view color)
{
    const struct classification classified = judge(view);
    return green_of_map(context, &classified, view, WICK_ENCODING_XYZ, color);
}

static void assert_green_up(wick_view view)
{
    ck_assert_int_eq(judge(view).kind, CLASS_NORMALS);
    ck_assert_int_eq(judge(view).green, WICK_GREEN_OPENGL);
    ck_assert_int_eq(classify_view(context, view, STATS_QUICK).green, WICK_GREEN_OPENGL);
    ck_assert_int_eq(judge(spoilt(view, SPOIL_GREEN)).green, WICK_GREEN_DIRECTX);
}

static void assert_green_unknown(wick_view view)
{
    ck_assert_int_eq(judge(view).kind, CLASS_NORMALS);
    ck_assert_int_eq(green_beside(view, (wick_view){0}), WICK_GREEN_UNKNOWN);
}

static wick_view plain(int red, int green, int blue, int alpha)
{
    const wick_view view = test_view(20, 20, WICK_RGBA8);
    fill_view(view, red, green, blue, alpha);
    return view;
}

START_TEST(surfaces_show_their_green)
{
    assert_green_up(hill_normals(300, 200, WICK_RGB8));
    assert_green_up(hill_normals(40, 40, WICK_RGBA16));
    assert_green_up(dome_normals(16, WICK_BGRA8));
    assert_green_up(dome_normals(500, WICK_RGB8));
}

START_TEST(a_sprite_is_judged_without_its_background)
{
    static const int backgrounds[][4] = {{0, 0, 0, 255},
                                         {255, 255, 255, 255},
                                         {128, 128, 128, 255},
                                         {200, 30, 10, 0},
                                         {255, 0, 255, 255}};
    const int *color = backgrounds[_i];
    const wick_view sprite = test_view(100, 100, WICK_RGBA8),
                    hills = hill_normals(44, 50, WICK_RGB8);
    fill_view(sprite, color[0], color[1], color[2], color[3]);
    for (int y = 0; y < hills.height; y++)
        for (int x = 0; x < hills.width; x++) {
            set_vector(sprite, x + 20, y + 20, vector_at(hills, x, y));
            set_sample(sprite, x + 20, y + 20, 3, 255);
        }
    ck_assert_int_eq(judge(sprite).kind, CLASS_NORMALS);
    ck_assert_int_eq(judge(sprite).green, WICK_GREEN_OPENGL);
}

START_TEST(a_map_flatter_than_one_8_bit_step_shows_its_green)
{
    const wick_view view = hill_normals(64, 64, WICK_RGB16);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            const wick_vector v = vector_at(view, x, y);
            set_vector(view, x, y, (wick_vector){v.x / v.z / 500, v.y / v.z / 500, 1});
        }
    assert_green_up(view);
}

/* A turned frame of an atlas keeps its upright vectors. On a round shape, those look like a saddle
 * with green the other way. */
START_TEST(turned_frames_never_show_the_wrong_green)
{
    const wick_view dome = dome_normals(64, WICK_RGBA8), sheet = test_view(256, 64, WICK_RGBA8);
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 256; x++) {
            const bool is_turned = x / 64 < _i;
            for (int channel = 0; channel < 4; channel++)
                set_sample(
                    sheet, x, y, channel,
                    sample_at(dome, is_turned ? y : x % 64, is_turned ? 63 - x % 64 : y, channel));
        }
    }
    ck_assert_int_ne(green_beside(sheet, (wick_view){0}), WICK_GREEN_DIRECTX);
    ck_assert_int_ne(green_beside(spoilt(sheet, SPOIL_GREEN), (wick_view){0}), WICK_GREEN_OPENGL);
}

START_TEST(what_cannot_tell_is_unknown)
{
    const wick_view ridges = test_view(64, 64, WICK_RGB8), turned = test_view(99, 99, WICK_RGB8);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            set_vector(ridges, x, y, unit_vector((wick_vector){sin(x / 3.0), 0, 1}));
    assert_green_unknown(ridges);
    assert_green_unknown(plain(128, 128, 255, 255));
    assert_green_unknown(plain(10, 200, 30, 0));
    assert_green_unknown(dome_normals(1, WICK_RGB8));
    assert_green_unknown(hill_normals(1, 900, WICK_RGB8));
    for (int side = 2; side < 100; side++)
        assert_green_unknown(random_normals(side, side, WICK_RGB8));

    /* Pixels turned by a packer that knows nothing of vectors. */
    for (int y = 0; y < 99; y++)
        for (int x = 0; x < 99; x++) {
            wick_vector normal = {0, 0, 6};
            for (int wave = 0; wave < 11; wave++) {
                const double slope = cos((x * cos(wave) + y * sin(wave)) / 2 + wave * wave);
                normal.x -= slope * cos(wave);
                normal.y += slope * sin(wave);
            }
            set_vector(turned, 98 - y, x, unit_vector(normal));
        }
    assert_green_unknown(turned);
}

/* Four flat faces that slope down to the rim of a square, with a flat cross between them. */
static wick_view painted_sprite(int background_alpha)
{
    const wick_view view = test_view(48, 48, WICK_RGBA8);
    fill_view(view, 128, 128, 255, background_alpha);
    fill_view(wick_view_crop(view, (wick_rect){8, 8, 32, 32}), 128, 128, 255, 255);
    fill_view(wick_view_crop(view, (wick_rect){12, 8, 24, 3}), 128, 218, 218, 255);
    fill_view(wick_view_crop(view, (wick_rect){12, 37, 24, 3}), 128, 37, 218, 255);
    fill_view(wick_view_crop(view, (wick_rect){8, 12, 3, 24}), 37, 128, 218, 255);
    fill_view(wick_view_crop(view, (wick_rect){37, 12, 3, 24}), 218, 128, 218, 255);
    return view;
}

START_TEST(a_silhouette_shows_green_where_the_curl_does_not)
{
    const wick_view sprite = painted_sprite(0), opaque = painted_sprite(255), none = {0};
    ck_assert_int_eq(judge(sprite).green, WICK_GREEN_UNKNOWN);
    ck_assert_int_eq(green_beside(sprite, none), WICK_GREEN_OPENGL);
    ck_assert_int_eq(green_beside(spoilt(sprite, SPOIL_GREEN), none), WICK_GREEN_DIRECTX);

    const wick_view large_color = test_view(96, 96, WICK_RGBA8);
    fill_view(wick_view_crop(large_color, (wick_rect){16, 16, 64, 64}), 200, 30, 30, 255);
    ck_assert_int_eq(green_beside(opaque, none), WICK_GREEN_UNKNOWN);
    ck_assert_int_eq(green_beside(opaque, large_color), WICK_GREEN_OPENGL);
}

/* Ridges along X plus ridges along Y have no curl under either direction of green. */
START_TEST(the_brightness_of_the_colour_map_shows_green)
{
    const wick_view map = test_view(64, 64, WICK_RGB8), color = test_view(64, 64, WICK_GRAY8);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            const double right = 0.3 * cos(x * M_PI / 2), down = 0.3 * cos(y * M_PI / 2);
            set_vector(map, x, y, (wick_vector){-right, down, 0.95});
            set_sample(color, x, y, 0, (int)(128 + 40 * (sin(x * M_PI / 2) + sin(y * M_PI / 2))));
        }
    ck_assert_int_eq(judge(map).green, WICK_GREEN_UNKNOWN);
    ck_assert_int_eq(green_beside(map, color), WICK_GREEN_OPENGL);
    ck_assert_int_eq(green_beside(spoilt(map, SPOIL_GREEN), color), WICK_GREEN_DIRECTX);
}

START_TEST(each_spoiling_is_named)
{
    const wick_view view = _i ? hill_normals(90, 70, WICK_RGB16) : plain(128, 128, 255, 255);
    ck_assert_int_eq(judge(spoilt(view, SPOIL_TO_SRGB)).kind, CLASS_LIGHTENED);
    ck_assert_int_eq(judge(spoilt(view, SPOIL_FROM_SRGB)).kind, CLASS_DARKENED);
    ck_assert_int_eq(judge(spoilt(view, SPOIL_SWIZZLE)).kind, CLASS_SWIZZLED);
    ck_assert_int_eq(judge(spoilt(view, SPOIL_NO_BLUE)).kind, CLASS_TWO_CHANNEL);
}

START_TEST(other_images_are_named)
{
    ck_assert_int_eq(judge(plain(0, 0, 0, 255)).kind, CLASS_BLACK);
    ck_assert_int_eq(judge(plain(4, 4, 4, 255)).kind, CLASS_GRAY);
    ck_assert_int_eq(judge(random_view(50, 50, WICK_GRAY16)).kind, CLASS_GRAY);
    ck_assert_int_eq(judge(random_view(50, 50, WICK_RGB8)).kind, CLASS_COLOR);
    ck_assert_int_eq(judge(plain(180, 120, 70, 255)).kind, CLASS_COLOR);
    ck_assert_int_eq(judge(plain(20, 40, 220, 255)).kind, CLASS_COLOR);
}

/* The side of a cylinder in top-down art: every normal points down the picture or sideways. */
START_TEST(side_facing_normals_painted_short_are_normals)
{
    const wick_view view = test_view(24, 32, WICK_RGB8);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            const double right = (x - 11.5) / 12;
            set_vector(view, x, y, (wick_vector){0.97 * right, -0.97 * sqrt(1 - right * right), 0});
        }
    ck_assert_int_eq(judge(view).kind, CLASS_NORMALS);
    ck_assert(judge(view).could_be[WICK_ENCODING_XYZ] && !judge(view).blue_is_data);
}

START_TEST(what_blue_holds_is_told_apart)
{
    const wick_view sound = wavy_normals(64, 64), view = wavy_normals(64, 64);
    struct classification found = judge(sound);
    ck_assert(!found.blue_is_data && !found.z_is_unsigned && found.common_length == 0);

    found = judge(spoilt(sound, SPOIL_SHORTEN));
    ck_assert(!found.blue_is_data && !found.z_is_unsigned);
    ck_assert_double_eq_tol(found.common_length, 0.7, 0.01);

    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            set_sample(view, x, y, 2, (int)lround(vector_at(sound, x, y).z * 255));
    found = judge(view);
    ck_assert(found.z_is_unsigned && !found.blue_is_data && found.could_be[WICK_ENCODING_XY]);

    for (int darkest = 0; darkest <= 160; darkest += 80) {
        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++)
                set_sample(view, x, y, 2, darkest + (255 - darkest) * x / 63);
        found = judge(view);
        ck_assert_int_eq(found.kind, darkest ? CLASS_NORMALS : CLASS_DATA_IN_BLUE);
        ck_assert(found.blue_is_data && !found.z_is_unsigned && found.could_be[WICK_ENCODING_XY]);
    }
}

START_TEST(offenders_are_counted_and_the_worst_is_found)
{
    const wick_view view = test_view(600, 100, WICK_RGBA8);
    fill_view(view, 128, 128, 255, 255);
    set_pixel(view, 3, 1, 128, 128, 220, 255);
    set_pixel(view, 599, 41, 128, 128, 170, 255);
    set_pixel(view, 5, 77, 128, 128, 170, 255);
    set_pixel(view, 300, 99, 128, 128, 0, 255);
    set_pixel(view, 7, 7, 128, 128, 128, 0);
    const struct classification classified = judge(view);
    ck_assert_int_eq(classified.judged, 59999);
    ck_assert_int_eq(classified.non_unit.count, 3);
    ck_assert_int_eq(classified.back_facing.count, 1);
    ck_assert_int_eq(classified.back_facing.worst.x, 300);
    ck_assert_double_eq_tol(judge(plain(191, 128, 238, 255)).mean.x, 127 / 255.0, 1e-4);
}

START_TEST(bands_and_instruction_sets_change_no_sum)
{
    const wick_view view = random_view(531, 83, WICK_RGBA8);
    const wick_size size = {view.width, view.height};
    struct normal_stats whole = normal_stats_start(context, size, STATS_FULL);
    struct normal_stats banded = normal_stats_start(test_context(_i, 1), size, STATS_FULL);
    normal_stats_add(&whole, view, 0, 0, view.height);
    for (int top = 77; top >= 0; top -= 7) {
        const wick_rect rows = rect_between(0, top, view.width, min_int(top + 8, view.height));
        normal_stats_add(&banded, wick_view_crop(view, rows), top, top,
                         min_int(7, view.height - top));
    }
    ck_assert_mem_eq(&whole.sample, &banded.sample, sizeof whole.sample);
    ck_assert_mem_eq(&whole.pixels, &banded.pixels, sizeof whole.pixels);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, surfaces_show_their_green);
    tcase_add_loop_test(tests, a_sprite_is_judged_without_its_background, 0, 5);
    tcase_add_test(tests, a_map_flatter_than_one_8_bit_step_shows_its_green);
    tcase_add_loop_test(tests, turned_frames_never_show_the_wrong_green, 1, 5);
    tcase_add_test(tests, what_cannot_tell_is_unknown);
    tcase_add_loop_test(tests, each_spoiling_is_named, 0, 2);
    tcase_add_test(tests, a_silhouette_shows_green_where_the_curl_does_not);
    tcase_add_test(tests, the_brightness_of_the_colour_map_shows_green);
    tcase_add_test(tests, other_images_are_named);
    tcase_add_test(tests, side_facing_normals_painted_short_are_normals);
    tcase_add_test(tests, what_blue_holds_is_told_apart);
    tcase_add_test(tests, offenders_are_counted_and_the_worst_is_found);
    tcase_add_loop_test(tests, bands_and_instruction_sets_change_no_sum, 0, 3);
}
