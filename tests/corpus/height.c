/* Height and occlusion on real terrain and materials. */
#include "support/horizons.h"
#include "support/pictures.h"

#include <math.h>

static const struct {
    const char *path;
    double scale;
} maps[] = {{"materials/terrain_srtm_n48e009/N48E009_metres.derived.png", 3000},
            {"materials/red_bricks_04/red_bricks_04_disp_2k.jpg", 60}};

static double correlation(wick_view a, wick_view b)
{
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++) {
            const double u = sample_at(a, x, y, 0), v = sample_at(b, x, y, 0);
            sum_a += u;
            sum_b += v;
            aa += u * u;
            bb += v * v;
            ab += u * v;
        }
    const double count = (double)a.width * a.height;
    return (ab - sum_a * sum_b / count) /
           sqrt((aa - sum_a * sum_a / count) * (bb - sum_b * sum_b / count));
}

START_TEST(terrain_comes_back_from_its_normals)
{
    const char *terrain = corpus_path(maps[0].path);
    run_ok("wick normal '%s' --strength %g --depth %d -o - | wick height - -o h.png", terrain,
           maps[0].scale, _i ? 16 : 8);
    ck_assert_double_ge(correlation(load_view("h.png"), load_view(terrain)), 0.999);
}

START_TEST(occlusion_is_within_3_levels_of_brute_force)
{
    const wick_occlusion_options options = {maps[_i / 2].scale, _i % 2 ? 200 : 12};
    ck_assert_double_lt(occlusion_error(load_view(corpus_path(maps[_i / 2].path)), options), 3);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, terrain_comes_back_from_its_normals, 0, 2);
    tcase_add_loop_test(tests, occlusion_is_within_3_levels_of_brute_force, 0, 4);
}
