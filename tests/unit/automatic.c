/* Automatic normals, and the ways in which an artist steers them. */
#include "support/aseprite_files.h"
#include "support/metered.h"
#include "support/normals.h"
#include "support/relief.h"

#include "base/rect.h"
#include "base/vector.h"
#include "base/view.h"

#include <math.h>
#include <string.h>

/* With no relief from light and dark. */
static wick_relief bare(void)
{
    wick_relief relief = wick_relief_for_sprites();
    relief.strength = 0;
    return relief;
}

static void draw_ellipse(wick_view view, wick_rect box, int red, int green, int blue)
{
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            if (hypot((2 * x + 1.0) / box.width - 1, (2 * y + 1.0) / box.height - 1) < 1)
                set_pixel(view, box.x + x, box.y + y, red, green, blue, 255);
}

static void draw_box(wick_view view, wick_rect box, int gray)
{
    fill_view(wick_view_crop(view, box), gray, gray, gray, 255);
}

static double degrees_between(wick_vector a, wick_vector b)
{
    return acos(fmin(vector_dot(vector_unit(a), vector_unit(b)), 1)) * 180 / M_PI;
}

/* Over the pixels that are visible in `a`. */
static double mean_angle(wick_view a, wick_view b)
{
    double sum = 0, count = 0;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++)
            if (sample_at(a, x, y, 3)) {
                sum += degrees_between(vector_at(a, x, y), vector_at(b, x, y));
                count++;
            }
    return sum / count;
}

static wick_view ball_normals(int side)
{
    const wick_view ball = test_view(side, side, WICK_RGBA16);
    for (int i = 0; i < side * side; i++) {
        const int column = i % side, row = i / side;
        const double x = (2 * column + 1.0) / side - 1, y = 1 - (2 * row + 1.0) / side;
        if (x * x + y * y < 1) {
            set_sample(ball, i % side, i / side, 3, 65535);
            set_vector(ball, i % side, i / side, (wick_vector){x, y, sqrt(1 - x * x - y * y)});
        }
    }
    return ball;
}

START_TEST(each_disc_becomes_a_ball_of_its_own_size)
{
    const wick_rect discs[] = {{2, 2, 290, 290}, {280, 5, 16, 16}};
    const wick_view art = test_view(300, 300, WICK_RGBA8);
    for (int i = 0; i < 2; i++)
        draw_ellipse(art, discs[i], 200, 90, 40);
    const wick_view map = normals_of(art, bare());
    for (int i = 0; i < 2; i++)
        ck_assert_double_lt(mean_angle(ball_normals(discs[i].width), wick_view_crop(map, discs[i])),
                            i ? 8 : 4);
}

START_TEST(a_block_is_flat_inside_its_rim)
{
    const int side = _i ? 14 : 100;
    const wick_view art = test_view(side + 2, side + 2, WICK_RGBA8);
    draw_box(art, (wick_rect){1, 1, side, side}, 99);
    const wick_view map = normals_of(art, bare());
    ck_assert_double_lt(normal_at(map, 1, side / 2).x, -0.55);
    ck_assert_double_gt(normal_at(map, 1 + side / 4, side / 2).x, -0.1);
}

/* A body with an arm of another colour on it, or with an outlined one of the same. */
static wick_view figure(wick_rect arm, bool inked)
{
    const wick_view art = test_view(130, 90, WICK_RGBA8);
    draw_ellipse(art, (wick_rect){2, 10, 120, 66}, 220, 160, 90);
    if (inked)
        draw_ellipse(art, rect_grow(arm, 1), 20, 15, 10);
    draw_ellipse(art, arm, inked ? 220 : 60, 160, inked ? 90 : 200);
    return art;
}

START_TEST(ink_and_colour_edges_round_a_part)
{
    const wick_view art = figure((wick_rect){47, 28, 30, 30}, _i);
    wick_relief relief = bare();
    const wick_view map = normals_of(art, relief);
    relief.parts = WICK_PARTS_NONE;
    const wick_view plain = normals_of(art, relief);
    ck_assert_double_lt(normal_at(map, 48, 43).x, -0.3);
    ck_assert_double_gt(normal_at(map, 75, 43).x, 0.3);
    ck_assert_double_gt(normal_at(plain, 48, 43).x, -0.1);
}

START_TEST(an_animation_does_not_boil)
{
    const wick_view first = figure((wick_rect){20, 30, 20, 20}, true);
    const wick_view moved = test_view(141, 97, WICK_RGBA8);
    const wick_rect place = {7, 5, 130, 90}, far_side = {70, 0, 60, 90};
    const wick_view map = normals_of(first, wick_relief_for_sprites());
    view_copy(first, wick_view_crop(moved, place));
    assert_same_pixels(wick_view_crop(normals_of(moved, wick_relief_for_sprites()), place), map);

    /* The arm moves, a gap opens in its outline, and the silhouette gains a bump. */
    const wick_view second = figure((wick_rect){22, 32, 20, 20}, true);
    fill_view(wick_view_crop(second, (wick_rect){40, 40, 4, 3}), 220, 160, 90, 255);
    draw_box(second, (wick_rect){0, 41, 3, 3}, 170);
    ck_assert_double_lt(
        mean_angle(wick_view_crop(map, far_side),
                   wick_view_crop(normals_of(second, wick_relief_for_sprites()), far_side)),
        0.3);
}

static double height_along_row(wick_view map, int y, int from, int to)
{
    double height = 0;
    for (int x = from; x < to; x++)
        height -= normal_at(map, x, y).x / normal_at(map, x, y).z;
    return height;
}

START_TEST(the_height_is_set_apart_from_the_width)
{
    const wick_view art = test_view(122, 122, WICK_RGBA8);
    wick_relief relief = bare();
    if (_i == 2)
        draw_box(art, (wick_rect){1, 1, 120, 120}, 99);
    else
        draw_ellipse(art, _i ? (wick_rect){31, 1, 60, 120} : (wick_rect){1, 1, 120, 120}, 9, 9, 9);
    if (_i == 3)
        relief = (wick_relief){.bevel = 20, .bevel_shape = WICK_BEVEL_LINEAR};
    relief.bevel_height = 10;
    ck_assert_double_eq_tol(height_along_row(normals_of(art, relief), 61, 0, 61), 10,
                            _i == 3 ? 0.5 : 1.5);
}

START_TEST(open_edges_are_not_rounded)
{
    const wick_view ground = test_view(32, 32, WICK_RGBA8);
    draw_box(ground, (wick_rect){0, 8, 32, 24}, 120);
    wick_relief relief = _i ? bare() : (wick_relief){.bevel = 6};
    relief.open_edges = true;
    const wick_view map = normals_of(ground, relief);
    for (int x = 0; x < 32; x++) {
        ck_assert_double_gt(normal_at(map, x, 8).y, 0.5);
        ck_assert_double_eq_tol(normal_at(map, x, 9).x, 0, 0.005);
        ck_assert_double_eq_tol(normal_at(map, x, 31).y, 0, 0.005);
    }
}

static bool is_same(wick_view map, int x, int y, int u, int v)
{
    return u >= 0 && u < map.width && v >= 0 && v < map.height &&
           memcmp(view_at(map, x, y), view_at(map, u, v), (size_t)format_bytes(map.format)) == 0;
}

START_TEST(snapping_keeps_to_its_directions_and_leaves_no_strays)
{
    wick_relief relief = wick_relief_for_sprites();
    relief.snap = (int[]){2, 5, 9, 17, 64}[_i];
    const wick_view art = test_view(90, 90, WICK_RGBA8);
    draw_ellipse(art, view_bounds(art), 0, 0, 0);
    for (int i = 0; i < 90 * 45; i++)
        set_sample(art, i % 90, i / 90, 1, random_int(0, 255));
    const wick_view map = normals_of(art, relief);
    int firsts[65], count = 0, flat = 0;
    for (int i = 0; i < 90 * 90; i++) {
        const int x = i % 90, y = i / 90;
        if (!sample_at(art, x, y, 3))
            continue;
        int known = 0;
        while (known < count && !is_same(map, x, y, firsts[known] % 90, firsts[known] / 90))
            known++;
        if (known == count)
            firsts[count++] = i;
        flat += normal_at(map, x, y).z == 1;
        if (count > relief.snap || !(is_same(map, x, y, x - 1, y) || is_same(map, x, y, x + 1, y) ||
                                     is_same(map, x, y, x, y - 1) || is_same(map, x, y, x, y + 1)))
            ck_abort_msg("pixel %d,%d is a stray, or a direction too many", x, y);
    }
    ck_assert_int_ge(count, relief.snap * 9 / 10);
    ck_assert_int_gt(flat, 0);
}

START_TEST(each_colour_of_a_parts_image_is_rounded_on_its_own)
{
    const wick_view art = test_view(80, 50, WICK_RGBA8), parts = test_view(80, 50, WICK_RGBA8);
    const wick_rect boxes[] = {{5, 5, 30, 40}, {35, 5, 40, 40}};
    wick_relief relief = _i ? bare() : (wick_relief){.bevel = 5};
    draw_box(art, (wick_rect){5, 5, 70, 40}, 99);
    draw_box(parts, boxes[0], 255); /* and the other is what is left */
    const wick_view map = normals_on(context, art,
                                     (wick_normal_options){relief, .depth = WICK_DEPTH_16,
                                                           .parts_image = wick_from_view(parts)});
    relief.parts = WICK_PARTS_NONE;
    for (int i = 0; i < 2; i++) {
        const wick_view alone = test_view(80, 50, WICK_RGBA8);
        draw_box(alone, boxes[i], 99);
        assert_same_pixels(wick_view_crop(map, boxes[i]),
                           wick_view_crop(normals_of(alone, relief), boxes[i]));
    }
}

START_TEST(a_layer_is_rounded_whole_under_those_above_it)
{
    const wick_view disc = test_view(40, 40, WICK_RGBA8);
    draw_ellipse(disc, view_bounds(disc), 9, 9, 9);
    struct ase_file *file = ase_begin(70, 42, 32, false);
    ase_frame(file, 100);
    for (int i = 0; i < 3; i++)
        ase_layer(file, (struct ase_layer){"disc", .hidden = i == 2});
    for (int i = 0; i < 3; i++)
        ase_cel(file, (struct ase_cel){i, (int[]){1, 25, 10}[i], 1, .width = 40, 40, disc.pixels});
    ase_save(file, "two.aseprite");
    const wick_normal_options options = {bare(), .depth = WICK_DEPTH_16, .parts_are_layers = true};
    wick_image *image;
    assert_ok(wick_normal(context, wick_from_file("two.aseprite"), &options, wick_to_image(&image),
                          &report));
    const wick_view map = keep_image(image), alone = normals_of(disc, bare());
    ck_assert_double_lt(mean_angle(alone, wick_view_crop(map, (wick_rect){25, 1, 40, 40})), 0.01);
    assert_same_pixels(wick_view_crop(map, (wick_rect){1, 1, 24, 40}),
                       wick_view_crop(alone, (wick_rect){0, 0, 24, 40}));
}

/* Lambert's law, under a light 45 degrees up. */
static wick_view render(wick_view normals, wick_view art, wick_side side)
{
    const wick_vector light = {(double[]){-1, 1, 0, 0}[side], (double[]){0, 0, 1, -1}[side], 1};
    const wick_view lit = copy_of(art, WICK_RGBA8);
    for (int i = 0; i < lit.width * lit.height * 3; i++) {
        const int x = i / 3 % lit.width, y = i / 3 / lit.width;
        const double shade = fmax(vector_dot(vector_at(normals, x, y), light) * M_SQRT1_2, 0);
        set_sample(lit, x, y, i % 3, (int)lround(sample_at(art, x, y, i % 3) * shade));
    }
    return lit;
}

START_TEST(side_lit_drawings_give_their_normals)
{
    static const struct {
        int sides,
            patch; /* a bit for each side; the size of the patches of colour, or 0 for grey */
    } cases[] = {{15, 20}, {15, 1}, {7, 20}, {5, 0}, {10, 20}};
    const wick_view ball = ball_normals(100), art = copy_of(ball, WICK_RGBA8);
    const wick_view colors = random_view(100, 100, WICK_RGB8);
    const int patch = cases[_i].patch;
    for (int i = 0; i < 100 * 100 * 3; i++)
        set_sample(art, i / 3 % 100, i / 300, i % 3,
                   patch
                       ? 63 + sample_at(colors, i / 3 % 100 / patch, i / 300 / patch, i % 3) * 3 / 4
                       : 200);
    wick_normal_options options = {0};
    for (wick_side side = 0; side < WICK_SIDE_COUNT; side++)
        if (cases[_i].sides >> side & 1) {
            options.lit_from[side] = wick_from_view(render(ball, art, side));
            set_pixel(options.lit_from[side].view, 0, 0, 255, 255, 255, 0); /* has no effect */
        }
    const wick_view map = normals_on(context, _i == 4 ? art : (wick_view){0}, options);
    /* Fewer than four lights leave some steep normals in shadow, or ambiguous. */
    const wick_rect part = _i < 2 ? view_bounds(ball) : (wick_rect){32, 32, 36, 36};
    ck_assert_double_lt(mean_angle(wick_view_crop(ball, part), wick_view_crop(map, part)), 3);
}

START_TEST(every_cpu_and_thread_count_gives_the_same_pixels)
{
    const wick_view art =
        random_sprite((int[]){1, 7, 301, 90}[_i], (int[]){1, 300, 150, 45}[_i], WICK_RGBA8);
    wick_normal_options options = {wick_relief_for_sprites(), .depth = WICK_DEPTH_16};
    options.relief.wrap = _i == 1 ? WICK_WRAP_XY : WICK_WRAP_NONE;
    options.relief.open_edges = _i == 3;
    options.relief.snap = _i == 3 ? 25 : 0;
    const wick_view first = normals_on(context, art, options);
    for (wick_cpu cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++)
        assert_same_pixels(normals_on(test_context(cpu, 1 + (int)cpu), art, options), first);
}

static wick_status make_normals(wick_context *metered, void *options)
{
    return wick_normal(metered, wick_from_file("a.png"), options, wick_to_file("n.png"), &report);
}

START_TEST(running_out_of_memory_leaves_nothing_behind)
{
    const wick_view art = test_view(9, 9, WICK_RGBA8);
    draw_box(art, (wick_rect){2, 2, 4, 4}, 99);
    save_view("a.png", art);
    wick_normal_options options = {wick_relief_for_sprites()};
    options.relief.snap = 5;
    if (_i == 1)
        options.parts_image = wick_from_view(art);
    if (_i == 2)
        options.lit_from[WICK_SIDE_LEFT] = options.lit_from[WICK_SIDE_TOP] = wick_from_view(art);
    fail_each_allocation(2, make_normals, &options);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_disc_becomes_a_ball_of_its_own_size);
    tcase_add_loop_test(tests, a_block_is_flat_inside_its_rim, 0, 2);
    tcase_add_loop_test(tests, ink_and_colour_edges_round_a_part, 0, 2);
    tcase_add_test(tests, an_animation_does_not_boil);
    tcase_add_loop_test(tests, the_height_is_set_apart_from_the_width, 0, 4);
    tcase_add_loop_test(tests, open_edges_are_not_rounded, 0, 2);
    tcase_add_loop_test(tests, snapping_keeps_to_its_directions_and_leaves_no_strays, 0, 5);
    tcase_add_loop_test(tests, each_colour_of_a_parts_image_is_rounded_on_its_own, 0, 2);
    tcase_add_test(tests, a_layer_is_rounded_whole_under_those_above_it);
    tcase_add_loop_test(tests, side_lit_drawings_give_their_normals, 0, 5);
    tcase_add_loop_test(tests, every_cpu_and_thread_count_gives_the_same_pixels, 0, 4);
    tcase_add_loop_test(tests, running_out_of_memory_leaves_nothing_behind, 0, 3);
}
