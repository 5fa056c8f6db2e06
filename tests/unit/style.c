/* Bands, palettes and dither. */
#include "support/setups.h"

#include <math.h>
#include <string.h>

struct lab {
    double l, a, b;
};

static double linear(int sample)
{
    const double value = sample / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static struct lab oklab(int red, int green, int blue)
{
    const double r = linear(red), g = linear(green), b = linear(blue);
    const double l = cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
    const double m = cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
    const double s = cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
    return (struct lab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                        1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                        0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static struct lab lab_at(wick_view view, int x, int y)
{
    return oklab(sample_at(view, x, y, 0), sample_at(view, x, y, 1), sample_at(view, x, y, 2));
}

static double distance(struct lab a, struct lab b)
{
    return hypot(a.l - b.l, 1.5 * hypot(a.a - b.a, a.b - b.b));
}

static wick_setup unlit(wick_view color, wick_style style)
{
    wick_setup setup = wick_setup_defaults();
    setup.maps[WICK_MAP_COLOR] = color;
    setup.ambient = (wick_color){1, 1, 1};
    setup.style = style;
    return setup;
}

static double mean_red(wick_view view)
{
    double sum = 0;
    for (int i = 0; i < view.width * view.height; i++)
        sum += sample_at(view, i % view.width, i / view.width, 0);
    return sum / (view.width * view.height);
}

START_TEST(each_pixel_takes_the_nearest_colour_in_oklab)
{
    const wick_view palette = random_view(_i ? 300 : 16, 1, WICK_RGB8);
    const wick_view art = random_view(300, 10, WICK_RGB8);
    /* Colours are told apart by their top six bits. */
    for (uint8_t *sample = art.pixels; sample < (uint8_t *)art.pixels + 9000; sample++)
        *sample = (*sample & 0xfc) | *sample >> 6;
    const wick_setup setup = unlit(art, (wick_style){.palette = {palette.pixels, palette.width}});
    const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
    for (int i = 0; i < 3000; i++) {
        const struct lab wanted = lab_at(art, i % 300, i / 300);
        double least = INFINITY;
        for (int entry = 0; entry < palette.width; entry++)
            least = fmin(least, distance(wanted, lab_at(palette, entry, 0)));
        ck_assert_double_eq_tol(distance(wanted, lab_at(frame, i % 300, i / 300)), least, 1e-3);
    }
}

START_TEST(art_in_the_palette_comes_back_even_with_dither)
{
    const wick_view art = random_view(256, 1, WICK_RGB8);
    for (int x = 0; x < 256 && _i >= 2; x++)
        set_pixel(art, x, 0, x, x, x, 255);
    const wick_setup setup = unlit(art, (wick_style){0, {art.pixels, 256}, _i % 2});
    ck_assert_int_eq(view_difference(art, render_fresh(context, &setup, WICK_RGB8)), 0);
}

START_TEST(dither_mixes_two_entries_in_their_share_of_lightness)
{
    static const uint8_t greys[][3] = {{85, 85, 85}, {170, 170, 170}, {255, 0, 0}};
    const wick_view art = test_view(8, 8, WICK_RGB8);
    const int grey = (int[]){85, 101, 117, 138, 154, 170}[_i];
    fill_view(art, grey, grey, grey, 255);
    const wick_setup setup = unlit(art, (wick_style){0, {greys, 3}, true});
    const double low = oklab(85, 85, 85).l, high = oklab(170, 170, 170).l;
    ck_assert_double_eq_tol((mean_red(render_fresh(context, &setup, WICK_RGB8)) - 85) / 85,
                            (oklab(grey, grey, grey).l - low) / (high - low), 0.04);
}

START_TEST(transparent_pixels_are_as_an_indexed_file_stores_them)
{
    static const uint8_t red[][3] = {{200, 0, 0}};
    const wick_view art = test_view(2, 1, WICK_RGBA8);
    set_pixel(art, 0, 0, 90, 90, 90, 0);
    set_pixel(art, 1, 0, 90, 90, 90, 1);
    const wick_setup setup = unlit(art, (wick_style){.palette = {red, 1}});
    ck_assert_mem_eq(render_fresh(context, &setup, WICK_RGBA8).pixels, "\0\0\0\0\xc8\0\0\1", 8);
}

START_TEST(greys_stay_grey_in_ega)
{
    static const uint8_t ega[][3] = {{0, 0, 0},       {0, 0, 170},    {0, 170, 0},
                                     {0, 170, 170},   {170, 0, 0},    {170, 85, 0},
                                     {170, 170, 170}, {85, 85, 85},   {85, 85, 255},
                                     {85, 255, 255},  {255, 255, 85}, {255, 255, 255}};
    const wick_view art = test_view(1024, 4, WICK_RGB8);
    for (int i = 0; i < 4096; i++)
        set_pixel(art, i / 4, i % 4, i / 16, i / 16, i / 16, 255);
    const wick_setup setup = unlit(art, (wick_style){0, {ega, 12}, _i});
    const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
    for (int i = 0; i < 4096; i++) {
        const struct lab shown = lab_at(frame, i / 4, i % 4);
        ck_assert_msg(hypot(shown.a, shown.b) < 1e-3, "grey %d has a coloured speck", i / 16);
    }
}

START_TEST(bands_cut_the_light_and_keep_its_hue)
{
    const wick_view art = test_view(8, 8, WICK_RGB8);
    fill_view(art, 120, 120, 120, 255);
    wick_setup setup = unlit(art, (wick_style){.bands = 4});
    const double light = 0.03 + _i * 0.1, level = round(light * 3) / 3;
    setup.ambient = (wick_color){light, light / 2, 0};
    const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
    ck_assert_int_eq(sample_at(frame, 3, 3, 0), lround(120 * level));
    ck_assert_int_eq(sample_at(frame, 3, 3, 1), lround(60 * level));
    setup.style.dither = true;
    ck_assert_double_eq_tol(mean_red(render_fresh(context, &setup, WICK_RGB8)), 120 * light, 1.3);
}

START_TEST(dither_does_not_crawl_as_the_light_grows)
{
    wick_setup setup = wick_setup_defaults();
    setup.size = (wick_size){300, 4};
    setup.style = (wick_style){.bands = 2, .dither = true};
    wick_view before = test_view(300, 4, WICK_RGB8);
    for (int step = 0; step <= 16; step++) {
        setup.ambient = (wick_color){step / 16.0, step / 16.0, step / 16.0};
        const wick_view frame = render_fresh(context, &setup, WICK_RGB8);
        ck_assert_double_eq_tol(mean_red(frame), 255 * step / 16.0, 1e-9);
        for (int i = 0; i < 1200; i++)
            if (sample_at(frame, i % 300, i / 300, 0) < sample_at(before, i % 300, i / 300, 0))
                ck_abort_msg("a pixel went dark at step %d", step);
        before = frame;
    }
}

START_TEST(dither_alone_keeps_the_mean_of_a_dark_gradient_and_exact_colours)
{
    const wick_view art = test_view(8, 8, WICK_RGB8);
    fill_view(art, 100, 100, 100, 255);
    wick_setup setup = unlit(art, (wick_style){.dither = true});
    ck_assert_int_eq(view_difference(render_fresh(context, &setup, WICK_RGB8), art), 0);
    for (int step = 0; step <= 10; step++) {
        const double level = 5 + step / 10.0;
        setup.ambient.r = level / 100;
        ck_assert_double_eq_tol(mean_red(render_fresh(context, &setup, WICK_RGB8)), level, 0.04);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, dither_alone_keeps_the_mean_of_a_dark_gradient_and_exact_colours);
    tcase_add_loop_test(tests, each_pixel_takes_the_nearest_colour_in_oklab, 0, 2);
    tcase_add_loop_test(tests, art_in_the_palette_comes_back_even_with_dither, 0, 4);
    tcase_add_loop_test(tests, dither_mixes_two_entries_in_their_share_of_lightness, 0, 6);
    tcase_add_loop_test(tests, greys_stay_grey_in_ega, 0, 2);
    tcase_add_loop_test(tests, bands_cut_the_light_and_keep_its_hue, 0, 20);
    tcase_add_test(tests, transparent_pixels_are_as_an_indexed_file_stores_them);
    tcase_add_test(tests, dither_does_not_crawl_as_the_light_grows);
}
