/* Flicker, keyframes and timing. */
#include "support/staging.h"

#include <math.h>

/* Two lights with the same flicker. */
static struct staging flickering(const char *flicker, const char *animation)
{
    const char *light = test_format("{'position': [50, 50, 5], 'flicker': %s}", flicker);
    return start_staging(
        test_format("{'lights': [%s, %s], 'animation': {%s}}", light, light, animation), NULL);
}

static void assert_factors(const char *flicker, const char *animation, int count,
                           const double *wanted)
{
    struct staging staging = flickering(flicker, animation);
    for (int frame = 0; frame < count; frame++)
        ck_assert_msg(fabs(lights_at(&staging, frame)->intensity - wanted[frame]) < 1e-9,
                      "%s is %g in frame %d", flicker, staging.state.lights->intensity, frame);
    stop_staging(&staging);
}

#define FACTORS(...)                                                                               \
    sizeof((double[]){__VA_ARGS__}) / sizeof(double), (double[])                                   \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define SAWTOOTH "{'type': 'sawtooth', 'min': 0.7, 'max': 1, 'step': 0.1"

START_TEST(a_sawtooth_climbs_by_ticks_and_never_reaches_its_max)
{
    assert_factors(SAWTOOTH "}", "", FACTORS(0.7, 0.8, 0.9, 0.7, 0.8));
    assert_factors(SAWTOOTH ", 'rate': 6}", "", FACTORS(0.7, 0.7, 0.8, 0.8, 0.9, 0.9, 0.7));
    assert_factors(SAWTOOTH ", 'phase': -0.3}", "", FACTORS(0.9, 0.7, 0.8));
    assert_factors("{'type': 'sawtooth', 'min': 1, 'max': 1}", "", FACTORS(1, 1));
}

START_TEST(a_pattern_steps_through_its_letters)
{
    assert_factors("{'type': 'pattern', 'pattern': 'amZ'}", "'fps': 20",
                   FACTORS(0, 0, 1, 1, 25 / 12.0, 25 / 12.0, 0));
    assert_factors("{'type': 'pattern', 'pattern': 'agms', 'rate': 12, 'phase': 0.5}", "",
                   FACTORS(1, 1.5, 0, 0.5));
}

#define SINE(more) "{'type': 'sine', 'min': 1, 'max': 3, " more "}"

START_TEST(a_sine_starts_midway_and_is_fitted_to_a_loop)
{
    assert_factors(SINE("'rate': 3"), "", FACTORS(2, 3, 2, 1, 2));
    assert_factors(SINE("'rate': 3, 'phase': 0.25"), "", FACTORS(3, 2, 1));
    assert_factors(SINE("'rate': 3.2"), "", FACTORS(2, 3, 2, 1, 2));
    assert_factors(SINE("'rate': 0.01"), "'frames': 4", FACTORS(2, 3, 2, 1, 2));
    assert_factors(SINE("'rate': 3.2"), "'loop': false", FACTORS(2, 2 + sin(2 * M_PI * 3.2 / 12)));
}

static const char *const smooth_flickers[] = {"{'type': 'noise', 'rate': 3.3, 'phase': 0.4}",
                                              "{'type': 'noise', 'rate': 0.01}",
                                              "'candle'",
                                              "'torch'",
                                              "'fire'",
                                              "'pulse'"};

START_TEST(the_last_step_of_a_loop_is_like_any_other)
{
    for (size_t i = 0; i < COUNT_OF(smooth_flickers); i++) {
        struct staging staging = flickering(smooth_flickers[i], "'frames': 1700, 'fps': 1000");
        const double first = lights_at(&staging, 0)->intensity;
        double previous = first, largest = 0;
        for (int frame = 1; frame < 1700; frame++) {
            const double now = lights_at(&staging, frame)->intensity;
            largest = fmax(largest, fabs(now - previous));
            previous = now;
        }
        ck_assert_msg(largest > 0 && largest < 0.02, "%s steps by %g", smooth_flickers[i], largest);
        ck_assert_double_le(fabs(first - previous), largest * 1.001);
        stop_staging(&staging);
    }
}

struct spread {
    double least, most, apart; /* `apart` is between the two lights */
};

static struct spread spread_of(const char *flicker, const char *animation, int frames)
{
    struct staging staging = flickering(flicker, animation);
    struct spread spread = {INFINITY};
    for (int frame = 0; frame < frames; frame++) {
        const wick_light *lights = lights_at(&staging, frame);
        spread.least = fmin(spread.least, lights->intensity);
        spread.most = fmax(spread.most, lights->intensity);
        spread.apart = fmax(spread.apart, fabs(lights[0].intensity - lights[1].intensity));
    }
    stop_staging(&staging);
    return spread;
}

START_TEST(noise_fills_its_range_and_differs_between_lights_without_a_seed)
{
    const struct spread free =
        spread_of("{'type': 'noise', 'min': 2, 'max': 3}", "'loop': false", 2000);
    ck_assert(free.least >= 2 && free.least < 2.05 && free.most <= 3 && free.most > 2.95);
    ck_assert_double_gt(free.apart, 0.5);
    ck_assert_double_eq(spread_of("{'type': 'noise', 'seed': 7}", "", 24).apart, 0);
}

START_TEST(flames_grow_wilder_from_candle_to_fire_and_never_go_out)
{
    double milder = 0.05;
    for (int i = 2; i < 5; i++) {
        const struct spread spread = spread_of(smooth_flickers[i], "", 24);
        ck_assert(spread.most - spread.least > milder && spread.least > 0.4 && spread.apart > 0.03);
        milder = spread.most - spread.least;
    }
}

START_TEST(stepped_presets_fit_the_loop_too)
{
    assert_factors("'strobe'", "", FACTORS(1, 0, 0, 0, 1, 0));
    assert_factors("'strobe'", "'frames': 5", FACTORS(1, 1, 0, 0, 0, 1));
    const struct spread neon = spread_of("'neon'", "'frames': 60, 'fps': 30", 60);
    ck_assert(neon.least < 0.2 && neon.most >= 1);
}

START_TEST(a_flame_wanders_within_its_distance)
{
    struct staging staging = flickering("{'type': 'noise', 'wander': 3}", "'frames': 2000");
    double furthest = 0;
    for (int frame = 0; frame < 2000; frame++) {
        const wick_vector at = lights_at(&staging, frame)->position;
        furthest = fmax(furthest, hypot(at.x - 50, at.y - 50) + fabs(at.z - 5));
    }
    ck_assert(furthest > 2.7 && furthest <= 3);
    stop_staging(&staging);
}

START_TEST(keyframes_ease_between_keys_and_hold_outside_them)
{
    static const char *const eases[] = {"linear", "smooth", "step"};
    static const double a_quarter_in[] = {3, 2 + 4 * 0.15625, 2};
    for (int i = 0; i < 3; i++) {
        struct staging staging =
            start_staging(test_format("[{'position': [0, 0], 'intensity': {'keys': [[1, 2], [2, "
                                      "6], [3, 1]], 'ease': '%s'}}]",
                                      eases[i]),
                          NULL);
        assert_near(lights_at(&staging, 0)->intensity, 2);
        assert_near(lights_at(&staging, 15)->intensity, a_quarter_in[i]);
        assert_near(lights_at(&staging, 24)->intensity, 6);
        assert_near(lights_at(&staging, 99)->intensity, 1);
        stop_staging(&staging);
    }
}

START_TEST(all_that_takes_keyframes_follows_them)
{
    struct staging staging =
        start_staging("{'ambient': {'keys': [[0, 0], [1, '#f00']]}, 'lights': [{'type': 'spot',"
                      " 'position': {'keys': [[0, [0, 10]], [1, ['100%', 30, 5]]]},"
                      " 'target': {'keys': [[0, [0, 0]], [1, [0, '100%']]]}, 'cone': {'keys': [[0, "
                      "10], [1, 30]]},"
                      " 'radius': {'keys': [[0, 0], [1, '60%'], [2, 100]]}, 'color': {'keys': [[0, "
                      "1], [1, 0]]}}],"
                      " 'tiles': {'size': 200, 'map': ['d'], 'legend': {'d': {'opacity': {'keys': "
                      "[[0, 1], [1, 0]]},"
                      " 'light': {'keys': [[0, 0], [1, [2, 4, 6]]]}}}}}",
                      NULL);
    frame_state_set(&staging.state, instant_of_time(staging.scene, 0.5));
    const wick_light *light = staging.state.lights;
    assert_three(light->position, 100, 20, (30 + 5) / 2.0);
    assert_three(light->direction, -100, 30, -17.5);
    ck_assert(light->radius == 60 && light->cone == 20 && light->color.g == 0.5);
    assert_three(staging.state.ambient, 0.5, 0, 0);
    assert_three(staging.state.kinds->opacity[1], 0.5, 0.5, 0.5);
    assert_three(staging.state.kinds->light, 1, 2, 3);
    frame_state_use_largest_radii(&staging.state);
    assert_near(light->radius, 120);
    stop_staging(&staging);
}

static wick_timing timing_of(const char *text, wick_scene_overrides overrides)
{
    struct staging staging = start_staging(text, &overrides);
    const wick_timing timing = wick_scene_timing(staging.scene);
    stop_staging(&staging);
    return timing;
}

START_TEST(a_bare_list_with_a_flicker_is_an_animation)
{
    const wick_scene_overrides none = {0};
    const wick_timing still = timing_of("[{'position': [0, 0]}]", none);
    const wick_timing lively = timing_of("[{'position': [0, 0], 'flicker': 'torch'}]", none);
    ck_assert(!still.animated && still.frames == 1);
    ck_assert(lively.animated && lively.frames == 24 && lively.fps == 12 && lively.loop);
}

START_TEST(keyframes_stretch_the_default_length)
{
    const char *away = "{'ambient': {'keys': [[0, 0], [4, 1]]}}";
    const char *and_back = "{'ambient': {'keys': [[0, 0], [1, 1], [4, 0]]}}";
    const wick_scene_overrides none = {0};
    ck_assert_int_eq(timing_of(away, none).frames, 49);
    ck_assert_int_eq(timing_of(and_back, none).frames, 48);
    ck_assert_int_eq(timing_of(and_back, (wick_scene_overrides){.fps = 30}).frames, 120);
    ck_assert_int_eq(timing_of(away, (wick_scene_overrides){.frames = 5}).frames, 5);
    ck_assert_int_eq(timing_of("{'ambient': {'keys': [[1, 0]]}}", none).frames, 24);
    assert_fails(try_scene("{'ambient': {'keys': [[9000, 1]]}}"), WICK_ERROR_LIMIT,
                 "100000 frames");
}

START_TEST(loop_fitting_follows_the_overrides)
{
    struct staging staging =
        start_staging("[{'position': [0, 0], 'flicker': " SINE("'rate': 1") "}]",
                      &(wick_scene_overrides){.frames = 8, .fps = 4.2});
    assert_near(lights_at(&staging, 1)->intensity, 3);
    stop_staging(&staging);
}

START_TEST(a_frames_own_time_gives_exactly_that_frame)
{
    struct staging staging = flickering("'fire'", "'fps': 29.97");
    for (int frame = 0; frame < 24; frame++) {
        const double wanted = lights_at(&staging, frame)->intensity;
        frame_state_set(&staging.state, instant_of_time(staging.scene, frame * (1 / 29.97)));
        ck_assert_double_eq(staging.state.lights->intensity, wanted);
    }
    stop_staging(&staging);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_sawtooth_climbs_by_ticks_and_never_reaches_its_max);
    tcase_add_test(tests, a_pattern_steps_through_its_letters);
    tcase_add_test(tests, a_sine_starts_midway_and_is_fitted_to_a_loop);
    tcase_add_test(tests, the_last_step_of_a_loop_is_like_any_other);
    tcase_add_test(tests, noise_fills_its_range_and_differs_between_lights_without_a_seed);
    tcase_add_test(tests, flames_grow_wilder_from_candle_to_fire_and_never_go_out);
    tcase_add_test(tests, stepped_presets_fit_the_loop_too);
    tcase_add_test(tests, a_flame_wanders_within_its_distance);
    tcase_add_test(tests, keyframes_ease_between_keys_and_hold_outside_them);
    tcase_add_test(tests, all_that_takes_keyframes_follows_them);
    tcase_add_test(tests, a_bare_list_with_a_flicker_is_an_animation);
    tcase_add_test(tests, keyframes_stretch_the_default_length);
    tcase_add_test(tests, loop_fitting_follows_the_overrides);
    tcase_add_test(tests, a_frames_own_time_gives_exactly_that_frame);
}
