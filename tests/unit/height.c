/* wick_height, and the Poisson solver under it. */
#include "support/metered.h"
#include "support/normals.h"
#include "support/pictures.h"
#include "support/relief.h"

#include "base/text.h"
#include "maps/height.h"

#include <math.h>
#include <string.h>

static double scale;

static wick_view height_in(wick_context *in, wick_view map, wick_height_options options)
{
    wick_image *image;
    options.height_scale = options.height_scale ? options.height_scale : WICK_AUTO;
    assert_ok(
        wick_height(in, wick_from_view(map), &options, wick_to_image(&image), &scale, &report));
    return keep_image(image);
}

static double pixels_high(wick_view heights, int x, int y)
{
    return sample_at(heights, x, y, 0) / 65535.0 * scale;
}

/* Hills that tile, from 0 to 12 pixels high, with a slope along each axis that does not. */
static double hills(double x, double y, wick_size size, wick_wrap wrap)
{
    const double u = 2 * M_PI * x / size.width, v = 2 * M_PI * y / size.height;
    return 3 * (sin(u) * cos(2 * v) + sin(u + v)) + (wrap & WICK_WRAP_X ? 0 : 0.1 * x) -
           (wrap & WICK_WRAP_Y ? 0 : 0.05 * y);
}

static wick_view normals_of_hills(wick_size size, wick_wrap wrap, wick_format format)
{
    const wick_view map = test_view(size.width, size.height, format);
    fill_view(map, 0, 0, 0, 65535);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            const double across = hills(x + 0.01, y, size, wrap) - hills(x - 0.01, y, size, wrap);
            const double down = hills(x, y + 0.01, size, wrap) - hills(x, y - 0.01, size, wrap);
            set_vector(map, x, y, unit_vector((wick_vector){-across, down, 0.02}));
        }
    return map;
}

/* In pixels, over the visible pixels, after taking out the difference at one of them. */
static double worst_error(wick_view heights, wick_wrap wrap)
{
    const wick_size size = {heights.width, heights.height};
    const double offset = pixels_high(heights, 0, 0) - hills(0, 0, size, wrap);
    double worst = 0;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            if (sample_at(heights, x, y, 3))
                worst = fmax(worst,
                             fabs(pixels_high(heights, x, y) - hills(x, y, size, wrap) - offset));
    return worst;
}

START_TEST(a_surface_comes_back_from_its_normals)
{
    static const wick_size sizes[] = {{128, 256}, {301, 257}, {97, 131}};
    const wick_wrap wrap = (wick_wrap)(_i % 4);
    const wick_view heights = height_in(context, normals_of_hills(sizes[_i / 4], wrap, WICK_RGB16),
                                        (wick_height_options){.wrap = wrap, .force = true});
    ck_assert_int_eq(heights.format, WICK_GRAY16);
    ck_assert_double_lt(worst_error(heights, wrap), 0.03);
}

/* The corridor is 4,000 pixels long, and its walls are thinner than any coarse level can see. */
START_TEST(a_winding_silhouette_is_followed_and_what_it_hides_is_not)
{
    const wick_view map = normals_of_hills((wick_size){200, 160}, WICK_WRAP_NONE, WICK_RGBA16);
    for (int y = 6; y < 160; y += 7)
        fill_view(wick_view_crop(map, (wick_rect){y % 2 * 8, y, 192, 1}), 60000, 32768, 50000, 0);
    const wick_view heights = height_in(context, map, (wick_height_options){.force = true});
    ck_assert_double_lt(worst_error(heights, WICK_WRAP_NONE), 0.1);
    ck_assert_int_eq(sample_at(heights, 100, 6, 0), 0);
}

START_TEST(each_shape_rests_on_the_ground)
{
    /* Two ramps of slope 1/2, 21 and 11 pixels long, on black or on nothing. */
    const wick_view map = test_view(40, 9, _i ? WICK_RGB16 : WICK_RGBA16);
    for (int i = 0; i < 40 * 9; i++)
        if (i % 40 <= 20 || i % 40 >= 29) {
            set_sample(map, i % 40, i / 40, _i ? 0 : 3, 65535);
            set_vector(map, i % 40, i / 40, unit_vector((wick_vector){-1, 0, 2}));
        }
    wick_view heights = height_in(context, map, (wick_height_options){.force = true});
    ck_assert_double_eq_tol(scale, 10, 0.01);
    const int columns[] = {0, 20, 25, 29, 39}, wanted[] = {0, 10, 0, 0, 5};
    for (int i = 0; i < 5; i++)
        ck_assert_double_eq_tol(pixels_high(heights, columns[i], 4), wanted[i], 0.01);

    heights = height_in(context, map, (wick_height_options){20, .force = true});
    ck_assert_double_eq_tol(sample_at(heights, 20, 4, 0), 32768, 30);
    ck_assert_uint_eq(report.count, 0);
    height_in(context, map, (wick_height_options){8, .force = true});
    ck_assert_ptr_nonnull(strstr(report.faults[0].message, "cut off"));
}

START_TEST(green_and_blue_are_read_as_the_pixels_show)
{
    const wick_view map = hill_normals(300, 200, WICK_RGB8);
    const wick_view heights = height_in(context, map, (wick_height_options){0});
    ck_assert_int_lt(
        view_difference(height_in(context, spoilt(map, SPOIL_GREEN), (wick_height_options){0}),
                        heights),
        50);
    ck_assert_int_lt(
        view_difference(height_in(context, spoilt(map, SPOIL_NO_BLUE), (wick_height_options){0}),
                        heights),
        400);
    wick_image *image;
    assert_fails(
        wick_height(context, wick_from_view(heights), NULL, wick_to_image(&image), NULL, &report),
        WICK_ERROR_DATA, "not a normal map");
}

START_TEST(a_flat_map_of_any_size_is_black)
{
    const wick_view map =
        test_view((int[]){1, 1, 70, 2}[_i / 2], (int[]){1, 300, 1, 2}[_i / 2], WICK_RGB8);
    fill_view(map, 128, 127, 255, 255);
    const wick_view heights =
        height_in(context, map, (wick_height_options){.wrap = _i % 2 * WICK_WRAP_XY});
    ck_assert_int_eq(view_difference(heights, test_view(map.width, map.height, WICK_GRAY16)), 0);
}

START_TEST(every_cpu_and_thread_count_gives_the_same_pixels)
{
    const wick_view map = random_view(203, 290, _i ? WICK_RGBA8 : WICK_RGB16);
    const wick_height_options options = {.wrap = _i * WICK_WRAP_XY, .force = true};
    const wick_view first = height_in(context, map, options);
    for (wick_cpu cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++)
        assert_same_pixels(height_in(test_context(cpu, 1 + (int)cpu), map, options), first);
}

START_TEST(bare_art_gets_the_heights_of_its_own_normals)
{
    const wick_view art = test_view(60, 9, WICK_RGBA8);
    fill_view(art, 90, 90, 90, 255);
    const wick_relief chamfer = {
        .bevel = 12, .bevel_shape = WICK_BEVEL_LINEAR, .wrap = WICK_WRAP_Y};
    wick_image *image;
    assert_ok(height_from_art(context, art, &chamfer, &image, &scale, &report));
    ck_assert_double_eq_tol(pixels_high(keep_image(image), 30, 4), 11.5, 0.3);
}

START_TEST(the_cells_of_a_sheet_share_one_scale)
{
    /* Ramps of slope 1/2 and 1/4, each 21 pixels long, with a gap of 2 between them. */
    const wick_view map = test_view(44, 9, WICK_RGB16);
    for (int i = 0; i < 44 * 9; i++)
        set_vector(map, i % 44, i / 44, unit_vector((wick_vector){-1, 0, i % 44 < 22 ? 4 : 2}));
    wick_source sheet = wick_from_view(map);
    sheet.sheet = (wick_sheet_options){{21, 9}, .spacing = 2};
    wick_image *image;
    assert_ok(wick_height(context, sheet, NULL, wick_to_image(&image), &scale, &report));
    const wick_view heights = keep_image(image);
    ck_assert_double_eq_tol(scale, 10, 0.01);
    ck_assert_double_eq_tol(pixels_high(heights, 20, 4), 5, 0.01);
    ck_assert_double_eq_tol(pixels_high(heights, 23, 4), 0, 0.01);
    ck_assert_double_eq_tol(pixels_high(heights, 43, 4), 10, 0.01);
}

static wick_status integrate_file(wick_context *metered, void *data)
{
    (void)data;
    return wick_height(metered, wick_from_file("n.png"), NULL, wick_to_file("h.png"), NULL,
                       &report);
}

START_TEST(running_out_of_memory_leaves_nothing_behind)
{
    save_view("n.png", hill_normals(20, 20, WICK_RGB8));
    fail_each_allocation(2, integrate_file, NULL);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_surface_comes_back_from_its_normals, 0, 12);
    tcase_add_test(tests, a_winding_silhouette_is_followed_and_what_it_hides_is_not);
    tcase_add_loop_test(tests, each_shape_rests_on_the_ground, 0, 2);
    tcase_add_test(tests, green_and_blue_are_read_as_the_pixels_show);
    tcase_add_loop_test(tests, a_flat_map_of_any_size_is_black, 0, 8);
    tcase_add_loop_test(tests, every_cpu_and_thread_count_gives_the_same_pixels, 0, 2);
    tcase_add_test(tests, the_cells_of_a_sheet_share_one_scale);
    tcase_add_test(tests, bare_art_gets_the_heights_of_its_own_normals);
    tcase_add_test(tests, running_out_of_memory_leaves_nothing_behind);
}
