#include "support/pictures.h"

#include "base/view.h"
#include "light/shadow/caster.h"
#include "support/area_light.h"
#include "support/terrain.h"

#include <math.h>

enum {
    SIDE = 360
};

static const struct {
    const char *path;
    double height_scale;
} maps[] = {
    {"materials/rock058/displacement.jpg", 60},
    {"materials/red_bricks_04/red_bricks_04_disp_2k.jpg", 20},
    {"materials/metal_plate_height/metal_plate_disp_1k.png", 20},
    {"materials/onyx015/Onyx015_1K-PNG_Displacement.png", 20},
    /* Stored in metres. At 30 of them to a pixel, its relief is about trebled. */
    {"materials/terrain_srtm_n48e009/N48E009_metres.derived.png", 65535.0 / 30},
};

/* A grey square of the map, and the z of its highest pixel. */
static wick_view load_square(int map, double *top)
{
    const wick_view whole = load_view(corpus_path(maps[map].path));
    const wick_view square = test_view(SIDE, SIDE, format_of(1, format_depth(whole.format)));
    *top = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int gray = sample_at(whole, x, y, 1);
            set_sample(square, x, y, 0, gray);
            *top = fmax(*top, gray * maps[map].height_scale / format_max(whole.format));
        }
    return square;
}

START_TEST(real_maps_match_the_walk_under_low_and_high_lights)
{
    double top, most_hidden = 0;
    const wick_view height = load_square(_i, &top);
    const wick_view walked = test_view(SIDE, SIDE, WICK_GRAY8);
    const wick_view seen = test_view(SIDE, SIDE, WICK_GRAY8);
    const wick_light lights[] = {
        {.position = {190, 210, top * 0.8}, .radius = INFINITY},
        {.position = {190, 210, top * 1.05}, .radius = INFINITY},
        {.position = {100, 130, top * 4}, .radius = INFINITY},
        {.position = {-100, -50, top * 1.5}, .radius = INFINITY},
        {.type = WICK_LIGHT_DIRECTIONAL, .direction = {1, 0.6, -0.1}},
        {.type = WICK_LIGHT_DIRECTIONAL, .direction = {-0.3, 1, -0.7}},
    };
    struct shadow_caster *caster =
        shadow_caster_create(context, (struct shadow_terrain){height, {0}, maps[_i].height_scale});
    for (size_t i = 0; i < sizeof lights / sizeof *lights; i++) {
        walk_shadows(height, maps[_i].height_scale, &lights[i], walked);
        shadow_cast(caster, &(struct shadow_request){lights[i], view_bounds(seen), seen}, 1);
        const struct shadow_errors errors = compare_shadows(walked, seen);
        ck_assert_double_le(errors.overall, 0.05);
        ck_assert_double_le(errors.off_edges, 0.01);
        most_hidden = fmax(most_hidden, errors.hidden);
    }
    ck_assert_double_gt(most_hidden, 0.3);
    shadow_caster_free(caster);
}

START_TEST(soft_shadows_on_real_maps_match_the_mean_of_hard_ones)
{
    double top, most_penumbra = 0;
    const wick_view height = load_square(_i, &top);
    const wick_view mean = test_view(SIDE, SIDE, WICK_GRAY8);
    const wick_view soft = test_view(SIDE, SIDE, WICK_GRAY8);
    const wick_light lights[] = {
        {.position = {190, 210, top * 1.2}, .radius = INFINITY, .size = 12},
        {.type = WICK_LIGHT_DIRECTIONAL, .direction = {1, 0.6, -0.3}, .size = 3},
        {.type = WICK_LIGHT_DIRECTIONAL, .direction = {1, 0.2, -0.3}, .size = 8},
    };
    struct shadow_caster *caster =
        shadow_caster_create(context, (struct shadow_terrain){height, {0}, maps[_i].height_scale});
    for (size_t i = 0; i < sizeof lights / sizeof *lights; i++) {
        cast_area_light(caster, lights[i], mean);
        shadow_cast(caster, &(struct shadow_request){lights[i], view_bounds(soft), soft}, 1);
        const struct soft_errors errors = compare_soft_shadows(mean, soft);
        ck_assert_double_le(errors.mean, 1.5);
        ck_assert_int_le(errors.percentile_99, 24);
        most_penumbra = fmax(most_penumbra, errors.penumbra);
    }
    ck_assert_double_gt(most_penumbra, 0.02);
    shadow_caster_free(caster);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, soft_shadows_on_real_maps_match_the_mean_of_hard_ones, 0,
                        sizeof maps / sizeof *maps);
    tcase_add_loop_test(tests, real_maps_match_the_walk_under_low_and_high_lights, 0,
                        sizeof maps / sizeof *maps);
}
