#include "support/support.h"

#include "base/rect.h"
#include "base/view.h"
#include "light/shadow/caster.h"
#include "support/terrain.h"

#include <math.h>
#include <stdlib.h>

static const double turn = 6.283185307179586;

static wick_light lamp(double x, double y, double z)
{
    wick_light light = wick_light_defaults();
    light.position = (wick_vector){x, y, z};
    return light;
}

static wick_light sun(double x, double y, double z)
{
    wick_light light = wick_light_defaults();
    light.type = WICK_LIGHT_DIRECTIONAL;
    light.direction = (wick_vector){x, y, z};
    return light;
}

static wick_light sized(wick_light light, double size)
{
    light.size = size;
    return light;
}

/* A pixel that the cast leaves out stays grey. */
static wick_view cast_in(wick_context *used, struct shadow_terrain terrain, wick_light light,
                         wick_rect area)
{
    const wick_view seen = test_view(area.width, area.height, WICK_GRAY8);
    struct shadow_caster *caster = shadow_caster_create(used, terrain);
    ck_assert_ptr_nonnull(caster);
    fill_view(seen, 77, 77, 77, 255);
    shadow_cast(caster, &(struct shadow_request){light, area, seen}, 1);
    shadow_caster_free(caster);
    return seen;
}

static wick_view cast(wick_view height, double scale, wick_light light)
{
    return cast_in(context, (struct shadow_terrain){height, {0}, scale}, light,
                   view_bounds(height));
}

static int seen_at(wick_view seen, int x, int y)
{
    return view_row(seen, y)[x];
}

static int count_between(wick_view seen, wick_rect rect, int low, int high)
{
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += seen_at(seen, x, y) >= low && seen_at(seen, x, y) <= high;
    return count;
}

static int count_not_lit(wick_view seen)
{
    return count_between(seen, view_bounds(seen), 0, 254);
}

static wick_view level(int width, int height, uint32_t seed)
{
    const wick_view view = test_view(width, height, WICK_GRAY8);
    draw_level(view, seed);
    return view;
}

static wick_view with_block(wick_view height, wick_rect block)
{
    const int top = format_max(height.format);
    fill_view(wick_view_crop(height, block), top, top, top, top);
    return height;
}

/* ---- Hard shadows ---- */

START_TEST(levels_match_the_walk)
{
    const wick_light lights[] = {
        lamp(200, 150, 8),    lamp(200, 150, 41),  lamp(77, 250, 120),   lamp(0, 0, 30),
        lamp(300, 100, 0),    lamp(-150, 90, 60),  lamp(700, -400, 200), lamp(3e29, 1e30, 2e29),
        sun(1, 1, -0.3),      sun(-1, 0.37, -0.1), sun(0, -1, -1),       sun(0.2, 1, 0),
        lamp(-1e9, 3e8, 2e8),
    };
    const wick_view height = level(401, 303, (uint32_t)_i), walked = level(401, 303, 0);
    walk_shadows(height, 40, &lights[_i], walked);
    const struct shadow_errors errors = compare_shadows(walked, cast(height, 40, lights[_i]));
    ck_assert_double_gt(errors.hidden, 0.02);
    ck_assert_double_le(errors.overall, 0.02);
    ck_assert_double_le(errors.off_edges, 0.005);
}

START_TEST(a_shadow_ends_where_similar_triangles_say)
{
    const wick_format format = _i;
    const wick_view height = with_block(test_view(200, 9, format), (wick_rect){50, 0, 1, 9});
    const wick_view seen = cast(height, 10, lamp(9.4, 4, 20));
    for (int x = 0; x < 200; x++)
        ck_assert_int_eq(seen_at(seen, x, 4), x > 50 && x < 50 + (50 - 9.4) ? 0 : 255);
}

START_TEST(height_is_the_luma_of_a_colour)
{
    const wick_view height = test_view(200, 1, WICK_RGB16);
    set_pixel(height, 10, 0, 0, 65535, 0, 65535);
    ck_assert_int_eq(count_not_lit(cast(height, 100, sun(1, 0, -1))), 71);
}

START_TEST(a_wall_along_the_rays_casts_a_straight_tip)
{
    const wick_view height =
        with_block(test_view(400, 200, WICK_GRAY8), (wick_rect){25, 20, 60, 2});
    const wick_view seen = cast(height, 30, lamp(0, 0, 39));
    const wick_rect tip = {150, 88, 150, 9};
    int rows_cut = 0;
    for (int y = tip.y; y < tip.y + tip.height; y++)
        rows_cut += count_between(seen, (wick_rect){tip.x, y, tip.width, 1}, 0, 0) % tip.width != 0;
    ck_assert_int_eq(seen_at(seen, 200, 88), 0);
    ck_assert_int_eq(seen_at(seen, 200, 96), 255);
    ck_assert_int_le(rows_cut, 2);
}

START_TEST(an_edge_is_as_sharp_and_as_true_far_away)
{
    const wick_view height = with_block(test_view(2000, 400, WICK_GRAY8), (wick_rect){30, 3, 1, 1});
    const wick_view seen = cast(height, 40, lamp(0, 0, 10));
    for (int x = 100; x < 2000; x++) {
        const double top = 2.5 * x / 30, bottom = 3.5 * x / 30;
        int wrong = 0;
        for (int y = 0; y < 400; y++)
            if (fabs(y - top) > 0.01 && fabs(y - bottom) > 0.01)
                wrong += seen_at(seen, x, y) != (y > top && y < bottom ? 0 : 255);
        ck_assert_msg(wrong == 0, "in column %d", x);
    }
}

/* Inside a closed shape of the given kind: a square, a diamond, a circle or a leaning triangle. */
static bool is_inside(int shape, int x, int y, int radius)
{
    if (shape == 0)
        return max_int(abs(x), abs(y)) < radius;
    if (shape == 1)
        return abs(x) + abs(y) < radius;
    if (shape == 2)
        return x * x + y * y < radius * radius;
    return 7 * x + 3 * y < 3 * radius && 5 * y - 4 * x < 3 * radius && -x - 9 * y < 4 * radius;
}

/* As thin as can be: its pixels may touch only at their corners. */
static bool is_wall(int shape, int x, int y, int radius)
{
    return !is_inside(shape, x, y, radius) &&
           (is_inside(shape, x - 1, y, radius) || is_inside(shape, x + 1, y, radius) ||
            is_inside(shape, x, y - 1, radius) || is_inside(shape, x, y + 1, radius));
}

static wick_view walled(int shape, int radius, int middle)
{
    const wick_view height = test_view(2 * middle, 2 * middle, WICK_GRAY8);
    for (int y = 0; y < height.height; y++)
        for (int x = 0; x < height.width; x++)
            view_row(height, y)[x] = is_wall(shape, x - middle, y - middle, radius) ? 255 : 0;
    return height;
}

/* Floor that is lit on the far side of the wall. */
static int count_leaks(wick_view height, wick_view seen, int shape, int radius, bool from_inside)
{
    const int middle = height.width / 2;
    int leaks = 0;
    for (int y = 0; y < height.height; y++)
        for (int x = 0; x < height.width; x++)
            leaks += seen_at(seen, x, y) > 0 && view_row(height, y)[x] == 0 &&
                     is_inside(shape, x - middle, y - middle, radius) != from_inside;
    return leaks;
}

/* Whole and half pixels make rays run exactly along the edges and through the corners. */
static double awkward_number(double low, double high)
{
    const double value = random_real(low, high);
    return random_int(0, 1) ? value : round(value * 2) / 2;
}

START_TEST(thin_walls_keep_light_in)
{
    const int shape = _i % 4, radius = (const int[]){3, 20, 280}[_i / 4], middle = radius + 30;
    const wick_view height = walled(shape, radius, middle);
    for (int i = 0; i < (radius < 100 ? 200 : 12); i++) {
        const double x = awkward_number(-radius, radius), y = awkward_number(-radius, radius);
        if (!is_inside(shape, (int)rint(middle + x) - middle, (int)rint(middle + y) - middle,
                       radius))
            continue;
        const wick_light light =
            sized(lamp(middle + x, middle + y, 9), i % 3 ? 0 : fmin(radius / 2.0, 12));
        const wick_view seen = cast(height, 10, light);
        ck_assert_msg(count_leaks(height, seen, shape, radius, true) == 0, "from %f, %f", x, y);
        ck_assert_int_gt(count_between(seen, view_bounds(seen), 1, 255), radius * radius / 4);
    }
}

START_TEST(thin_walls_keep_light_out)
{
    const wick_view height = walled(_i, 40, 60);
    for (int i = 0; i < 192; i++) {
        const double x = cos(i * turn / 48), y = sin(i * turn / 48);
        const double distance = (const double[]){58, 5000, 1e30, 0}[i / 48];
        const wick_light light =
            distance > 0 ? lamp(60 + x * distance, 60 + y * distance, 5) : sun(x, y, -0.01);
        ck_assert_msg(count_leaks(height, cast(height, 10, light), _i, 40, false) == 0, "%d", i);
    }
}

START_TEST(a_plane_never_shadows_itself)
{
    const wick_view height = test_view(150, 110, _i % 2 ? WICK_GRAY16 : WICK_GRAY8);
    const double top = format_max(height.format), scale = _i % 3 ? 60 : 2000;
    random_seed((uint64_t)_i);
    const double steepness = _i % 5 ? 1 : 0.03, share = random_real(0, 1) * (_i % 7 > 0);
    const double across = steepness * share / 149, down = steepness * (1 - share) / 109;
    for (int y = 0; y < 110; y++)
        for (int x = 0; x < 150; x++)
            set_sample(height, x, y, 0, (int)lround((across * x + down * y) * top));
    for (int i = 0; i < 24; i++) {
        const double x = awkward_number(-100, 250), y = awkward_number(-100, 200);
        const double z = (across * x + down * y) * scale, clearance = 2 * scale / top;
        const wick_light light = i % 3 ? lamp(x, y, z + clearance) : sun(-x, -y, -z - clearance);
        ck_assert_msg(count_not_lit(cast(height, scale, light)) == 0, "light %d", i);
    }
}

START_TEST(a_light_on_the_floor_lights_it_and_one_under_it_does_not)
{
    const wick_view flat = test_view(50, 40, _i ? WICK_GRAY16 : WICK_GRAY8);
    ck_assert_int_eq(count_not_lit(cast(flat, 10, lamp(20, 20, 0))), 0);
    ck_assert_int_eq(count_not_lit(cast(flat, 10, sun(0, 0, -1))), 0);
    /* Nothing lies between the light and the pixels that touch its own. */
    ck_assert_int_eq(count_not_lit(cast(flat, 10, lamp(20, 20, -5))), 50L * 40 - 9);
}

START_TEST(transparent_pixels_block_nothing)
{
    const wick_rect wall = {20, 0, 3, 30};
    const wick_view height = with_block(test_view(60, 30, WICK_RGBA8), wall);
    const wick_view color = with_block(test_view(60, 30, WICK_GRAY_ALPHA16), view_bounds(height));
    const struct shadow_terrain terrain = {height, color, 10};
    const wick_light light = lamp(5, 15, 3);
    const wick_rect behind = {23, 0, 37, 30};
    fill_view(wick_view_crop(_i ? height : color, wall), 255, 255, 255, 1);
    ck_assert_int_eq(count_not_lit(cast_in(context, terrain, light, behind)), 37L * 30);
    fill_view(wick_view_crop(_i ? height : color, wall), 255, 255, 255, 0);
    ck_assert_int_eq(count_not_lit(cast_in(context, terrain, light, behind)), 0);
}

START_TEST(the_four_fans_meet_without_a_seam)
{
    const wick_view height = walled(2, 30, 100);
    const wick_view seen = cast(height, 10, sized(lamp(100, 100, 20), _i * 5));
    for (int y = 1; y < 200; y++)
        for (int x = 1; x < 200; x++) {
            const double distance = hypot(x - 100, y - 100);
            const int value = seen_at(seen, x, y);
            if (distance < 29 || distance > 72 || (distance > 32 && distance < 50))
                if (abs(value - (distance > 32 && distance < 50 ? 0 : 255)) > _i * 4)
                    ck_abort_msg("%d at %d, %d", value, x, y);
        }
}

static wick_light creeping_light(int kind, int frame)
{
    if (kind == 2)
        return sun(1, 0.5 + frame * 3e-4, -0.3);
    return lamp(150 + frame * 0.05, 110 + frame * 0.02, kind ? 60 : 20);
}

/* As a light creeps along, an edge passes over a pixel once. Shimmer is a pixel that changes more
 * often; two edges in a row can explain twice. */
START_TEST(a_creeping_light_does_not_shimmer)
{
    const wick_view height = level(380, 240, 5), changes = test_view(380, 240, WICK_GRAY8);
    wick_view before = cast(height, 40, creeping_light(_i, 0));
    for (int frame = 1; frame < 60; frame++) {
        const wick_view now = cast(height, 40, creeping_light(_i, frame));
        for (int y = 0; y < now.height; y++)
            for (int x = 0; x < now.width; x++)
                view_row(changes, y)[x] += seen_at(now, x, y) != seen_at(before, x, y);
        before = now;
    }
    const int once = count_between(changes, view_bounds(changes), 1, 1);
    ck_assert_int_gt(once, 500);
    ck_assert_int_le(count_between(changes, view_bounds(changes), 3, 255), once / 100);
}

/* ---- Soft shadows ---- */

/* From a tenth of the light to nine tenths. */
static int penumbra_width(wick_view seen, wick_rect line)
{
    return count_between(seen, line, 26, 229);
}

START_TEST(a_penumbra_is_as_wide_as_a_disc_makes_it)
{
    const double size = 3 + 5 * _i;
    const wick_view height =
        with_block(test_view(420, 400, WICK_GRAY8), (wick_rect){100, 0, 2, 200});
    const wick_view seen = cast(height, 40, sized(lamp(0, 199.5, 20), size));
    for (int x = 150; x <= 350; x += 100) {
        /* A straight edge hides a tenth of a disc at 0.687 of its radius. */
        const double expected = 2 * 0.687 * size * (x - 100) / 100;
        ck_assert_double_eq_tol(penumbra_width(seen, (wick_rect){x, 0, 1, 400}), expected,
                                1.5 + expected * 0.25);
        ck_assert_double_eq_tol(seen_at(seen, x, 199) + seen_at(seen, x, 200), 255, 40);
        for (int y = 1; y < 400; y++)
            ck_assert_int_ge(seen_at(seen, x, y), seen_at(seen, x, y - 1));
    }
}

START_TEST(a_shadow_is_sharp_at_its_foot_and_soft_at_its_tip)
{
    const wick_view height = with_block(test_view(200, 21, WICK_GRAY8), (wick_rect){20, 0, 1, 21});
    const wick_rect line = {0, 10, 200, 1};
    const wick_view low = cast(height, 20, sized(sun(2, 0, -1), 5));
    const wick_view tall = cast(height, 70, sized(sun(2, 0, -1), 5));
    ck_assert_int_eq(seen_at(tall, 20, 10), 255);
    ck_assert_int_eq(seen_at(tall, 21, 10), 0);
    ck_assert_int_ge(penumbra_width(low, line), 3);
    ck_assert_int_ge(penumbra_width(tall, line), 2L * penumbra_width(low, line));
    ck_assert_int_eq(seen_at(tall, 199, 10), 255);
}

/* ---- The same pixels, whatever else changes ---- */

static wick_light random_light(int width, int height)
{
    wick_light light = random_int(0, 3)
                           ? lamp(awkward_number(-30, width + 30), awkward_number(-30, height + 30),
                                  random_real(-5, 80))
                           : sun(awkward_number(-1, 1), awkward_number(-1, 1), -0.3);
    light.radius = random_int(0, 1) ? random_real(0, width) : INFINITY;
    return sized(light, random_int(0, 1) * 6);
}

START_TEST(area_threads_and_instruction_set_change_no_pixel)
{
    random_seed((uint64_t)_i);
    const int width = random_int(1, _i % 4 ? 500 : 20), height = random_int(1, 300);
    const struct shadow_terrain terrain = {
        _i % 2 ? level(width, height, 1) : random_view(width, height, _i / 2 % WICK_RGB_FLOAT),
        {0},
        20};
    const wick_light light = random_light(width, height);
    const wick_view whole =
        cast_in(test_context(WICK_CPU_BASELINE, 1), terrain, light, view_bounds(terrain.height));
    if (light.size == 0)
        ck_assert_int_eq(count_between(whole, view_bounds(whole), 1, 254), 0);
    for (int i = 0; i < 4; i++) {
        const int x = random_int(0, width - 1), y = random_int(0, height - 1);
        const wick_rect area =
            i ? (wick_rect){x, y, random_int(1, width - x), random_int(1, height - y)}
              : view_bounds(whole);
        ck_assert_int_eq(
            view_difference(cast_in(context, terrain, light, area), wick_view_crop(whole, area)),
            0);
    }
}

START_TEST(extreme_numbers_and_sizes_give_a_hard_answer)
{
    const wick_size size = (const wick_size[]){{1, 1}, {1, 65535}, {65535, 1}, {37, 29}}[_i];
    const wick_view height = random_view(size.width, size.height, WICK_GRAY16);
    const double numbers[] = {0, 1e-300, 0.5, -1, 7, 1e30, -1e30, 1e300};
    wick_context *plain = test_context(WICK_CPU_BASELINE, 1);
    for (int i = 0; i < (_i % 3 ? 6 : 400); i++) {
        double n[5];
        for (int k = 0; k < 5; k++)
            n[k] = numbers[random_int(0, 7)];
        const wick_light light =
            sized(i % 2 ? lamp(n[0], n[1], n[2]) : sun(n[0], n[1], n[2]), i % 4 < 2 ? 0 : n[3]);
        const struct shadow_terrain terrain = {height, {0}, fabs(n[4])};
        const wick_view seen = cast(height, fabs(n[4]), light);
        ck_assert_int_eq(view_difference(seen, cast_in(plain, terrain, light, view_bounds(seen))),
                         0);
        if (light.size == 0)
            ck_assert_int_eq(count_between(seen, view_bounds(seen), 1, 254), 0);
    }
}

/* ---- Memory ---- */

struct budget {
    int allocations_left, blocks;
};

static void *allocate_within(void *user, size_t bytes)
{
    struct budget *budget = user;
    if (budget->allocations_left-- <= 0)
        return NULL;
    budget->blocks++;
    return malloc(bytes);
}

static void release_within(void *user, void *block)
{
    ((struct budget *)user)->blocks--;
    free(block);
}

START_TEST(only_creating_allocates_and_a_failure_leaks_nothing)
{
    struct budget budget = {1, 0};
    wick_context_options options = wick_context_defaults();
    options.allocator = (wick_allocator){allocate_within, release_within, &budget};
    wick_context *counted;
    assert_ok(wick_context_create(&options, &counted));
    const wick_view height = level(100, 100, 1), seen = test_view(100, 100, WICK_GRAY8);
    struct shadow_caster *caster = NULL;
    for (int allowed = 0; !caster; allowed++) {
        ck_assert_int_eq(budget.blocks, 1);
        budget.allocations_left = allowed;
        caster = shadow_caster_create(counted, (struct shadow_terrain){height, {0}, 10});
    }
    const wick_light light = sized(lamp(50, 50, 5), 4);
    shadow_cast(caster, &(struct shadow_request){light, view_bounds(seen), seen}, 1);
    ck_assert_int_eq(budget.allocations_left, 0);
    shadow_caster_free(caster);
    wick_context_free(counted);
    ck_assert_int_eq(budget.blocks, 0);
}

/* A wall that is built unannounced shows only if its pixels had not been read before. */
START_TEST(a_small_light_reads_only_the_map_around_it)
{
    const wick_view height = test_view(1000, 100, WICK_GRAY8),
                    seen = test_view(1000, 100, WICK_GRAY8);
    struct shadow_caster *caster =
        shadow_caster_create(context, (struct shadow_terrain){height, {0}, 10});
    wick_light light = lamp(50, 50, 5);
    light.radius = 30;
    shadow_cast(caster, &(struct shadow_request){light, view_bounds(seen), seen}, 1);
    with_block(height, (wick_rect){300, 0, 1, 100});
    light.radius = INFINITY;
    shadow_cast(caster, &(struct shadow_request){light, view_bounds(seen), seen}, 1);
    ck_assert_int_eq(count_not_lit(seen), 699L * 100);
    shadow_caster_free(caster);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, levels_match_the_walk, 0, 13);
    tcase_add_loop_test(tests, a_shadow_ends_where_similar_triangles_say, 0, WICK_RGB_FLOAT);
    tcase_add_test(tests, height_is_the_luma_of_a_colour);
    tcase_add_test(tests, a_wall_along_the_rays_casts_a_straight_tip);
    tcase_add_test(tests, an_edge_is_as_sharp_and_as_true_far_away);
    tcase_add_loop_test(tests, thin_walls_keep_light_in, 0, 12);
    tcase_add_loop_test(tests, thin_walls_keep_light_out, 0, 4);
    tcase_add_loop_test(tests, a_plane_never_shadows_itself, 0, 42);
    tcase_add_loop_test(tests, a_light_on_the_floor_lights_it_and_one_under_it_does_not, 0, 2);
    tcase_add_loop_test(tests, transparent_pixels_block_nothing, 0, 2);
    tcase_add_loop_test(tests, the_four_fans_meet_without_a_seam, 0, 2);
    tcase_add_loop_test(tests, a_creeping_light_does_not_shimmer, 0, 3);
    tcase_add_loop_test(tests, a_penumbra_is_as_wide_as_a_disc_makes_it, 0, 3);
    tcase_add_test(tests, a_shadow_is_sharp_at_its_foot_and_soft_at_its_tip);
    tcase_add_loop_test(tests, area_threads_and_instruction_set_change_no_pixel, 0, 60);
    tcase_add_loop_test(tests, extreme_numbers_and_sizes_give_a_hard_answer, 0, 4);
    tcase_add_test(tests, only_creating_allocates_and_a_failure_leaks_nothing);
    tcase_add_test(tests, a_small_light_reads_only_the_map_around_it);
}
