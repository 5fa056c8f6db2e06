#include "support/pictures.h"

#include <math.h>

START_TEST(luma_goes_through_levels_and_invert)
{
    const wick_view art = random_view(300, 40, WICK_RGBA8);
    save_view("art.png", art);
    run_ok("wick specular art.png %s -o s.png", _i ? "--levels 40,200,2 --invert" : "");
    const wick_view shine = load_view("s.png");
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 300; x++) {
            double wanted = 0.2126 * sample_at(art, x, y, 0) + 0.7152 * sample_at(art, x, y, 1) +
                            0.0722 * sample_at(art, x, y, 2);
            if (_i)
                wanted = 255 - 255 * sqrt(fmin(fmax((wanted - 40) / 160, 0), 1));
            const int alpha = sample_at(art, x, y, 3);
            ck_assert_double_eq_tol(sample_at(shine, x, y, 0), alpha ? wanted : 0, 0.6);
            ck_assert_int_eq(sample_at(shine, x, y, 3), alpha);
        }
}

/* A step from 0 to 200 at the seam, and hidden white further on. */
START_TEST(the_blur_is_gaussian_wraps_and_leaves_hidden_colour_out)
{
    const double sigma = _i ? 8 : 2;
    const wick_view art = test_view(400, 5, WICK_RGBA8);
    fill_view(art, 0, 0, 0, 255);
    fill_view(wick_view_crop(art, (wick_rect){0, 0, 200, 5}), 200, 200, 200, 255);
    fill_view(wick_view_crop(art, (wick_rect){300, 0, 9, 5}), 255, 255, 255, 0);
    save_view("art.png", art);
    run_ok("wick specular art.png --blur %d --wrap x -o s.png", (int)sigma);
    const wick_view shine = load_view("s.png");
    for (int x = 0; x < 20; x++)
        ck_assert_double_eq_tol(sample_at(shine, x, 2, 0), 100 * erfc(-(x + 0.5) / sigma / sqrt(2)),
                                1.1);
    ck_assert_int_eq(sample_at(shine, 299, 2, 0), 0);
}

START_TEST(odd_levels_are_refused)
{
    save_view("art.png", random_view(4, 4, WICK_RGB8));
    run_fails(2, "0 to 255", "wick specular art.png --levels 200,100 -o s.png");
    run_fails(2, "0 to 255", "wick specular art.png --levels 0.2,0.8 -o s.png");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, luma_goes_through_levels_and_invert, 0, 2);
    tcase_add_loop_test(tests, the_blur_is_gaussian_wraps_and_leaves_hidden_colour_out, 0, 2);
    tcase_add_test(tests, odd_levels_are_refused);
}
