#include "support/normals.h"
#include "support/pictures.h"

#include "base/text.h"
#include "base/view.h"

#include <math.h>
#include <string.h>

static const wick_format formats[] = {WICK_RGB8, WICK_RGBA8, WICK_BGRA8, WICK_RGB16, WICK_RGBA16};

#define STEPS(...) ((wick_convert_options){.strength = 1, __VA_ARGS__})
#define RGB(...) ((const int[]){__VA_ARGS__})

static wick_status try_convert(wick_view map, wick_convert_options options)
{
    wick_image *image;
    const wick_status status =
        wick_convert(context, wick_from_view(map), &options, wick_to_image(&image), &report);
    wick_image_free(image);
    return status;
}

static wick_view convert_in(wick_context *in, wick_view map, wick_convert_options options)
{
    wick_image *image;
    assert_ok(wick_convert(in, wick_from_view(map), &options, wick_to_image(&image), &report));
    return keep_image(image);
}

static wick_view convert(wick_view map, wick_convert_options options)
{
    return convert_in(context, map, options);
}

static wick_view blend_in(wick_context *in, wick_view base, wick_view detail, double strength)
{
    wick_image *image;
    assert_ok(wick_blend(in, wick_from_view(base), wick_from_view(detail),
                         &(wick_blend_options){strength, .force = true}, wick_to_image(&image),
                         &report));
    return keep_image(image);
}

static wick_view plain(int width, int height, int red, int green, int blue)
{
    const wick_view view = test_view(width, height, WICK_RGB8);
    fill_view(view, red, green, blue, 255);
    return view;
}

/* One step by its definition: a flip of green, a mirror in x, or a quarter turn with green up. */
static wick_view by_hand(wick_view map, char step)
{
    const int max = format_max(map.format);
    const wick_view to = step == 'r' ? test_view(map.height, map.width, map.format)
                                     : test_view(map.width, map.height, map.format);
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++) {
            const int red = sample_at(map, x, y, 0), green = sample_at(map, x, y, 1);
            const int blue = sample_at(map, x, y, 2), alpha = sample_at(map, x, y, 3);
            if (step == 'g')
                set_pixel(to, x, y, red, max - green, blue, alpha);
            else if (step == 'x')
                set_pixel(to, map.width - 1 - x, y, max - red, green, blue, alpha);
            else
                set_pixel(to, map.height - 1 - y, x, green, max - red, blue, alpha);
        }
    return to;
}

START_TEST(every_mirror_and_turn_matches_its_definition)
{
    wick_context *in = test_context(_i % 3, 2);
    const wick_view map = random_view(random_int(257, 290), random_int(33, 50), formats[_i / 3]);

    for (wick_mirror mirror = 0; mirror <= WICK_MIRROR_Y; mirror++) {
        wick_view wanted = mirror ? by_hand(map, 'x') : map;
        wanted = mirror == WICK_MIRROR_Y ? by_hand(by_hand(wanted, 'r'), 'r') : wanted;
        for (wick_rotation rotate = 0; rotate <= WICK_ROTATE_270; rotate++) {
            wick_convert_options options = STEPS(.mirror = mirror, .rotate = rotate, .force = true);
            ck_assert_int_eq(view_difference(convert_in(in, map, options), wanted), 0);
            options.from_green = WICK_GREEN_DIRECTX;
            options.depth = WICK_DEPTH_16;
            ck_assert_int_eq(view_difference(convert_in(in, by_hand(map, 'g'), options),
                                             copy_of(by_hand(wanted, 'g'), WICK_RGBA16)),
                             0);
            wanted = by_hand(wanted, 'r');
        }
    }
}

START_TEST(double_flips_and_four_turns_change_nothing)
{
    random_seed((uint64_t)_i);
    const wick_view map = random_normals(random_int(1, 300), random_int(1, 70), formats[_i % 5]);
    const wick_convert_options flips = STEPS(.flip_red = true, .flip_green = true);
    ck_assert_int_eq(view_difference(convert(map, STEPS(.flip_green = true)), by_hand(map, 'g')),
                     0);
    ck_assert_int_eq(view_difference(convert(convert(map, flips), flips), map), 0);
    wick_view turned = map;
    for (int i = 0; i < 4; i++)
        turned = convert(turned, STEPS(.rotate = WICK_ROTATE_90));
    ck_assert_int_eq(view_difference(turned, map), 0);
}

START_TEST(every_16_bit_sample_is_kept_or_rounded)
{
    const wick_view map = test_view(256, 256, WICK_RGBA16);
    for (int i = 0; i < 65536; i++)
        set_pixel(map, i % 256, i / 256, i, 65535 - i, i, i);
    const wick_view narrow = convert(map, STEPS(.depth = WICK_DEPTH_8, .force = true));
    ck_assert_int_eq(view_difference(narrow, copy_of(map, WICK_RGBA8)), 0);
    const wick_view swizzled = convert(map, STEPS(.to = WICK_ENCODING_AG, .force = true));
    ck_assert_int_eq(view_difference(swizzled, spoilt(map, SPOIL_SWIZZLE)), 0);
}

START_TEST(a_mirror_turns_red_218_to_37_and_a_turned_dome_is_the_same)
{
    const wick_view map = plain(2, 1, 128, 128, 255), dome = dome_normals(64, WICK_RGB8);
    set_pixel(map, 0, 0, 218, 128, 218, 255);
    assert_pixel(convert(map, STEPS(.mirror = WICK_MIRROR_X)), 1, 0, RGB(37, 128, 218), 0);
    ck_assert_int_le(view_difference(convert(dome, STEPS(.rotate = WICK_ROTATE_90)), dome), 1);
}

START_TEST(a_turn_goes_by_the_green_that_the_pixels_show)
{
    const wick_view up = hill_normals(90, 60, WICK_RGB8), down = by_hand(up, 'g');
    const wick_view turned = by_hand(up, 'r'), turned_down = by_hand(turned, 'g');
    wick_convert_options options = STEPS(.rotate = WICK_ROTATE_90);
    ck_assert_int_eq(view_difference(convert(down, options), turned_down), 0);
    options.flip_green = true;
    ck_assert_int_eq(view_difference(convert(up, options), turned_down), 0);
    ck_assert_int_eq(view_difference(convert(down, options), turned), 0);
    /* One pixel cannot tell, and is taken as green up: it faces up, and then right. */
    assert_pixel(convert(plain(1, 1, 128, 218, 218), options), 0, 0, RGB(218, 128, 218), 0);

    options = STEPS(.to_world = true, .surface = {0, 0, 1});
    ck_assert_int_eq(view_difference(convert(down, options), up), 0);
    options.flip_green = true;
    ck_assert_int_eq(view_difference(convert(up, options), up), 0);
    ck_assert_uint_eq(report.count, 0);
}

START_TEST(normalizing_mends_lengths_and_never_drifts)
{
    wick_view flat = plain(1, 1, 128, 128, 255);
    for (int i = 0; i < 10; i++)
        flat = convert(flat, STEPS(.normalize = true));
    assert_pixel(flat, 0, 0, RGB(128, 128, 255), 0);
    assert_pixel(convert(plain(1, 1, 166, 128, 179), STEPS(.normalize = true)), 0, 0,
                 RGB(204, 128, 230), 1);
    const wick_convert_options forced = STEPS(.normalize = true, .force = true);
    assert_pixel(convert(plain(1, 1, 128, 128, 128), forced), 0, 0, RGB(128, 128, 255), 0);
    const wick_view once = convert(random_view(300, 90, formats[_i]), forced);
    ck_assert_int_eq(view_difference(convert(once, forced), once), 0);
}

START_TEST(strength_multiplies_slopes_and_leaves_flat_alone)
{
    const wick_view map = random_normals(70, 9, WICK_RGBA16), wanted = copy_of(map, map.format);
    for (int i = 0; i < 70 * 9; i++) {
        const wick_vector v = vector_at(map, i % 70, i / 70);
        set_vector(wanted, i % 70, i / 70, unit_vector((wick_vector){2.5 * v.x, 2.5 * v.y, v.z}));
    }
    ck_assert_int_le(view_difference(convert(map, (wick_convert_options){.strength = 2.5}), wanted),
                     1);
    assert_pixel(convert(plain(1, 1, 127, 128, 255), (wick_convert_options){.strength = 1e5}), 0, 0,
                 RGB(128, 128, 255), 0);
    assert_pixel(convert(plain(1, 1, 218, 128, 218), (wick_convert_options){.strength = 0}), 0, 0,
                 RGB(128, 128, 255), 0);
}

START_TEST(to_green_is_safe_to_repeat)
{
    const wick_view up = hill_normals(90, 60, WICK_RGB8), down = by_hand(up, 'g');
    wick_convert_options options = STEPS(.to_green = WICK_GREEN_OPENGL);
    ck_assert_int_eq(view_difference(convert(down, options), up), 0);
    ck_assert_int_eq(view_difference(convert(up, options), up), 0);
    assert_fails(try_convert(plain(9, 9, 128, 128, 255), options), WICK_ERROR_DATA, "`from_green`");
    options.from_green = WICK_GREEN_DIRECTX;
    assert_pixel(convert(plain(1, 1, 128, 218, 218), options), 0, 0, RGB(128, 37, 218), 0);
    ck_assert_int_eq(view_difference(convert(convert(down, options), options), up), 0);
    options = STEPS(.from = WICK_ENCODING_AG, .to_green = WICK_GREEN_OPENGL);
    ck_assert_int_le(view_difference(convert(spoilt(down, SPOIL_SWIZZLE), options), up), 1);
}

START_TEST(spoiled_maps_are_refused_until_their_repair_is_given)
{
    const struct {
        enum spoiling spoiling;
        const char *words;
        wick_convert_options repair;
    } cases[] = {
        {SPOIL_TO_SRGB, "`undo_gamma` lightened", STEPS(.undo_gamma = WICK_GAMMA_LIGHTENED)},
        {SPOIL_FROM_SRGB, "`undo_gamma` darkened", STEPS(.undo_gamma = WICK_GAMMA_DARKENED)},
        {SPOIL_SWIZZLE, "`from` ag", STEPS(.from = WICK_ENCODING_AG)},
        {SPOIL_NO_BLUE, "`from` xy", STEPS(.from = WICK_ENCODING_XY)},
        {SPOIL_NO_BLUE, "`from` xy", STEPS(.rebuild_z = true)},
    };
    const wick_view map = hill_normals(300, 400, WICK_RGB8), bad = spoilt(map, cases[_i].spoiling);
    assert_fails(try_convert(bad, STEPS(.flip_green = true)), WICK_ERROR_DATA, cases[_i].words);
    ck_assert_int_le(view_difference(convert(bad, cases[_i].repair), map), 2);
    if (cases[_i].repair.undo_gamma)
        assert_fails(try_convert(map, cases[_i].repair), WICK_ERROR_DATA, "already");
}

START_TEST(a_sprite_on_a_white_ground_passes_by_its_relief)
{
    const wick_view sprite = plain(100, 100, 255, 255, 255);
    const wick_convert_options options =
        _i ? STEPS(.mirror = WICK_MIRROR_Y) : STEPS(.flip_red = true);
    view_copy(hill_normals(44, 50, WICK_RGB8), wick_view_crop(sprite, (wick_rect){20, 20, 44, 50}));
    assert_ok(try_convert(sprite, options));
    save_view("sprite.png", sprite);
    assert_ok(wick_convert(context, wick_from_file("sprite.png"), &options, wick_to_file("out.png"),
                           &report));
}

START_TEST(to_world_and_back)
{
    assert_pixel(convert(plain(1, 1, 128, 128, 255), STEPS(.to_world = true, .surface = {0, 1, 0})),
                 0, 0, RGB(128, 255, 128), 1);
    /* On a floor, the map's up is -Z. */
    assert_pixel(convert(plain(1, 1, 128, 218, 218), STEPS(.to_world = true, .surface = {0, 1, 0})),
                 0, 0, RGB(128, 218, 37), 1);
    random_seed((uint64_t)_i);
    const wick_view map = random_normals(40, 30, formats[_i % 5]);
    wick_convert_options options = STEPS(.to_world = true, .from_green = _i % 3);
    options.surface = (wick_vector){random_real(-1, 1), random_real(-1, 1), random_real(-1, 1)};
    options.tangent = (wick_vector){1e300, random_real(-1, 1) * 1e300, 0};
    const wick_view world = convert(map, options);
    options.to_world = false;
    options.to_tangent = true;
    ck_assert_int_le(view_difference(convert(world, options), map), 1);
}

START_TEST(halving_averages_vectors_by_their_alpha)
{
    const wick_view map = test_view(600, 2, WICK_RGBA8);
    for (int x = 0; x < 600; x++)
        for (int y = 0; y < 2; y++)
            set_pixel(map, x, y, x % 2 ? 218 : 37, 128, 218, x < 300 || x % 2 ? 255 : 0);
    const wick_view half = convert(map, STEPS(.resize.percent = 50));
    for (int x = 0; x < 300; x++) {
        assert_pixel(half, x, 0, x < 150 ? RGB(128, 128, 255) : RGB(218, 128, 218), 1);
        ck_assert_int_eq(sample_at(half, x, 0, 3), x < 150 ? 255 : 128);
    }
}

/* The share that pixel `i` of `from` has in pixel `j` of `to`. */
static double share_of(int i, int from, int j, int to)
{
    const double scale = (double)from / to;
    if (to <= from)
        return fmax(fmin(i + 1, (j + 1) * scale) - fmax(i, j * scale), 0) / scale;
    return fmax(1 - fabs(fmin(fmax((j + 0.5) * scale - 0.5, 0), from - 1) - i), 0);
}

static void resize_by_hand(wick_view map, wick_view to, int x, int y)
{
    double sums[4] = {0};
    for (int i = 0; i < map.width * map.height; i++) {
        const int u = i % map.width, v = i / map.width;
        const wick_vector vector = vector_at(map, u, v);
        const double weight =
            share_of(u, map.width, x, to.width) * share_of(v, map.height, y, to.height);
        sums[0] += weight * vector.x;
        sums[1] += weight * vector.y;
        sums[2] += weight * vector.z;
        sums[3] += weight * sample_at(map, u, v, 3);
    }
    set_vector(to, x, y, unit_vector((wick_vector){sums[0], sums[1], sums[2]}));
    set_sample(to, x, y, 3, (int)lround(sums[3]));
}

START_TEST(resizing_matches_its_definition)
{
    static const wick_size sizes[][2] = {{{23, 17}, {7, 5}},  {{5, 4}, {270, 13}},
                                         {{300, 3}, {11, 8}}, {{3, 40}, {10, 9}},
                                         {{1, 1}, {3, 2}},    {{9, 9}, {1, 1}}};
    const wick_size from = sizes[_i][0], to = sizes[_i][1];
    const wick_view map = random_normals(from.width, from.height, WICK_RGBA16); /* alpha is data */
    const wick_view wanted = test_view(to.width, to.height, WICK_RGBA16);
    for (int i = 0; i < to.width * to.height; i++)
        resize_by_hand(map, wanted, i % to.width, i / to.width);
    ck_assert_int_le(view_difference(convert(map, STEPS(.resize.size = to)), wanted), 1);
    const wick_convert_options back = STEPS(.rotate = WICK_ROTATE_270, .resize.size = to);
    ck_assert_int_le(view_difference(convert(by_hand(map, 'r'), back), wanted), 1);
}

START_TEST(extreme_sizes_are_resized_or_refused)
{
    const wick_view wide = plain(65535, 1, 218, 128, 218);
    const wick_view tall = convert(wide, STEPS(.resize.size = {1, 65535}));
    assert_pixel(convert(tall, STEPS(.resize.size = {65535, 1})), 65534, 0, RGB(218, 128, 218), 1);
    ck_assert_int_eq(convert(wide, STEPS(.resize.percent = 1e-300)).width, 1);
    assert_fails(try_convert(wide, STEPS(.resize.percent = 1e300)), WICK_ERROR_LIMIT, "65");
}

START_TEST(a_flat_map_leaves_the_other_as_it_is)
{
    const wick_view map = random_normals(300, 60, WICK_RGB8), flat = plain(300, 60, 128, 128, 255);
    ck_assert_int_le(view_difference(blend_in(context, flat, map, 1), map), 1);
    ck_assert_int_le(view_difference(blend_in(context, map, flat, 1), map), 1);
    ck_assert_int_le(view_difference(blend_in(context, map, map, 0), map), 1);
}

/* Rodrigues' rotation about Z x base. */
static wick_vector reoriented(wick_vector base, wick_vector v)
{
    const double along = (base.x * v.y - base.y * v.x) / (1 + base.z);
    return (wick_vector){v.x * base.z + base.x * v.z - base.y * along,
                         v.y * base.z + base.y * v.z + base.x * along,
                         v.z * base.z - base.x * v.x - base.y * v.y};
}

START_TEST(a_detail_repeats_and_turns_with_the_base)
{
    static const wick_size sizes[] = {{1, 1}, {7, 3}, {300, 5}, {100, 200}};
    const wick_view base = random_normals(530, 200, WICK_RGBA16),
                    wanted = copy_of(base, base.format);
    const wick_view detail = random_normals(sizes[_i].width, sizes[_i].height, WICK_RGB16);
    for (int y = 0; y < base.height; y++)
        for (int x = 0; x < base.width; x++)
            set_vector(
                wanted, x, y,
                reoriented(unit_vector(vector_at(base, x, y)),
                           unit_vector(vector_at(detail, x % detail.width, y % detail.height))));
    ck_assert_int_le(view_difference(blend_in(context, base, detail, 1), wanted), 2);
}

START_TEST(every_instruction_set_and_thread_count_gives_the_same_pixels)
{
    const wick_view map = random_view(517, 301, formats[_i]),
                    detail = random_view(45, 31, formats[4 - _i]);
    const wick_convert_options options = {.undo_gamma = WICK_GAMMA_DARKENED,
                                          .normalize = true,
                                          .strength = 1.7,
                                          .rotate = WICK_ROTATE_90,
                                          .resize.size = {333, 290},
                                          .to_world = true,
                                          .surface = {1, 2, 3},
                                          .depth = WICK_DEPTH_16,
                                          .force = true};
    const wick_view converted = convert(map, options), blended = blend_in(context, map, detail, 3);
    for (wick_cpu cpu = WICK_CPU_BASELINE; cpu <= WICK_CPU_AVX512; cpu++) {
        wick_context *other = test_context(cpu, 1 + 3 * (int)cpu);
        ck_assert_int_eq(view_difference(convert_in(other, map, options), converted), 0);
        ck_assert_int_eq(view_difference(blend_in(other, map, detail, 3), blended), 0);
    }
}

void add_tests(TCase *tests)
{
    const int count = COUNT_OF(formats);
    tcase_add_loop_test(tests, every_mirror_and_turn_matches_its_definition, 0, 3 * count);
    tcase_add_loop_test(tests, double_flips_and_four_turns_change_nothing, 0, 2 * count);
    tcase_add_test(tests, every_16_bit_sample_is_kept_or_rounded);
    tcase_add_test(tests, a_mirror_turns_red_218_to_37_and_a_turned_dome_is_the_same);
    tcase_add_loop_test(tests, normalizing_mends_lengths_and_never_drifts, 0, count);
    tcase_add_test(tests, strength_multiplies_slopes_and_leaves_flat_alone);
    tcase_add_test(tests, a_turn_goes_by_the_green_that_the_pixels_show);
    tcase_add_test(tests, to_green_is_safe_to_repeat);
    tcase_add_loop_test(tests, spoiled_maps_are_refused_until_their_repair_is_given, 0, 5);
    tcase_add_loop_test(tests, a_sprite_on_a_white_ground_passes_by_its_relief, 0, 2);
    tcase_add_loop_test(tests, to_world_and_back, 0, 3 * count);
    tcase_add_test(tests, halving_averages_vectors_by_their_alpha);
    tcase_add_loop_test(tests, resizing_matches_its_definition, 0, 6);
    tcase_add_test(tests, extreme_sizes_are_resized_or_refused);
    tcase_add_test(tests, a_flat_map_leaves_the_other_as_it_is);
    tcase_add_loop_test(tests, a_detail_repeats_and_turns_with_the_base, 0, 4);
    tcase_add_loop_test(tests, every_instruction_set_and_thread_count_gives_the_same_pixels, 0,
                        count);
}
