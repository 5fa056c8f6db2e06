#include "support/pictures.h"

#include "base/view.h"
#include "light/shadow.h"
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
        shadow_cast(caster, &lights[i], view_bounds(seen), seen);
        const struct shadow_errors errors = compare_shadows(walked, seen);
        ck_assert_double_le(errors.overall, 0.05);
        ck_assert_double_le(errors.off_edges, 0.01);
        most_hidden = fmax(most_hidden, errors.hidden);
    }
    ck_assert_double_gt(most_hidden, 0.3);
    shadow_caster_free(caster);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, real_maps_match_the_walk_under_low_and_high_lights, 0,
                        sizeof maps / sizeof *maps);
}
