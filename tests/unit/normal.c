#include "support/relief.h"

#include "base/rect.h"
#include "base/view.h"
#include "kernel/kernel.h"
#include "maps/normal/maker.h"

#include <math.h>
#include <stdlib.h>

/* ---- The method, plainly, in double precision ---- */

struct reference {
    wick_view picture;
    wick_relief relief;
};

/* Moves a position onto the picture, if a pixel is there. */
static bool find_pixel(const struct reference *reference, int *x, int *y)
{
    const wick_view picture = reference->picture;
    if (reference->relief.wrap & WICK_WRAP_X)
        *x = (*x % picture.width + picture.width) % picture.width;
    if (reference->relief.wrap & WICK_WRAP_Y)
        *y = (*y % picture.height + picture.height) % picture.height;
    return *x >= 0 && *y >= 0 && *x < picture.width && *y < picture.height &&
           (reference->relief.channel == WICK_CHANNEL_ALPHA || sample_at(picture, *x, *y, 3) > 0);
}

static double height_at(const struct reference *reference, int x, int y)
{
    static const double shares[][4] = {
        {0.2126, 0.7152, 0.0722}, {1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    double height = 0;
    if (!find_pixel(reference, &x, &y))
        return NAN;
    for (int i = 0; i < 4; i++)
        height += shares[reference->relief.channel][i] * sample_at(reference->picture, x, y, i);
    height /= format_max(reference->picture.format);
    return reference->relief.invert ? 1 - height : height;
}

static double slope_at(const struct reference *reference, int x, int y, int dx, int dy)
{
    static const double weights[][3] = {{1, 2, 1}, {1e-12, 1, 1e-12}, {3, 10, 3}};
    double sum = 0, total = 0;
    for (int i = -1; i <= 1; i++) {
        const int line_x = x + i * dy, line_y = y + i * dx;
        const double before = height_at(reference, line_x - dx, line_y - dy);
        const double at = height_at(reference, line_x, line_y);
        const double after = height_at(reference, line_x + dx, line_y + dy);
        const double slope = isnan(before)  ? after - at
                             : isnan(after) ? at - before
                                            : (after - before) / 2;
        if (!isnan(slope)) {
            sum += weights[reference->relief.kernel][i + 1] * slope;
            total += weights[reference->relief.kernel][i + 1];
        }
    }
    return total > 0 ? sum / total : 0;
}

/* Each vector is two slopes and a weight. */
static wick_vector *blurred(const struct reference *reference, const wick_vector *from, int dx,
                            int dy)
{
    const int width = reference->picture.width, height = reference->picture.height;
    const double sigma = fmax(reference->relief.blur, 0.01);
    const bool wraps = reference->relief.wrap & (dx ? WICK_WRAP_X : WICK_WRAP_Y);
    wick_vector *to = test_memory(sizeof *to * (size_t)(width * height));
    for (int i = -(int)ceil(5 * sigma); i <= (int)ceil(5 * sigma); i++) {
        const double weight = exp(-i * i / (2 * sigma * sigma));
        for (int at = 0; at < width * height; at++) {
            const int x = at % width + i * dx, y = at / width + i * dy;
            if (!wraps && (x < 0 || y < 0 || x >= width || y >= height))
                continue;
            const wick_vector term =
                from[(y % height + height) % height * width + (x % width + width) % width];
            to[at] = (wick_vector){to[at].x + weight * term.x, to[at].y + weight * term.y,
                                   to[at].z + weight * term.z};
        }
    }
    return to;
}

static wick_view reference_normals(wick_view picture, wick_normal_options options)
{
    const struct reference reference = {picture, options.relief};
    const int width = picture.width, count = width * picture.height;
    const bool has_alpha = options.relief.channel != WICK_CHANNEL_ALPHA;
    const wick_view map =
        test_view(width, picture.height, options.depth == WICK_DEPTH_16 ? WICK_RGBA16 : WICK_RGBA8);
    const double full = format_max(map.format);
    wick_vector *slopes = test_memory(sizeof *slopes * (size_t)count);
    for (int at = 0; at < count; at++)
        if (!isnan(height_at(&reference, at % width, at / width)))
            slopes[at] = (wick_vector){slope_at(&reference, at % width, at / width, 1, 0),
                                       slope_at(&reference, at % width, at / width, 0, 1), 1};
    const wick_vector *sums = blurred(&reference, blurred(&reference, slopes, 1, 0), 0, 1);
    for (int at = 0; at < count; at++) {
        const double scale = slopes[at].z > 0 ? options.relief.strength / sums[at].z : 0;
        const double v[3] = {-scale * sums[at].x,
                             (options.flip_green ? -scale : scale) * sums[at].y, 1};
        const double length = sqrt(v[0] * v[0] + v[1] * v[1] + 1);
        const double alpha =
            (double)sample_at(picture, at % width, at / width, 3) / format_max(picture.format);
        for (int i = 0; i < 4; i++) {
            const double value = i < 3 ? (v[i] / length + 1) / 2 : has_alpha ? alpha : 1;
            set_sample(map, at % width, at / width, i, (int)floor(value * full + 0.5));
        }
    }
    return map;
}

/* ---- Tests ---- */

static const wick_size awkward_sizes[] = {{1, 1},   {1, 37},  {41, 1},  {2, 2},   {15, 9},
                                          {17, 33}, {255, 5}, {257, 7}, {531, 4}, {9, 290}};

/* Every format meets every size. */
static wick_view nth_picture(int n)
{
    const wick_size size = awkward_sizes[n % 10];
    return random_sprite(size.width, size.height, (wick_format)(n % WICK_RGB_FLOAT));
}

static wick_normal_options random_options(wick_format format)
{
    static const double blurs[] = {0, 0, 0, 0.1, 0.6, 2, 6, 6.1, 13, 40};
    const wick_relief relief = {.channel =
                                    (wick_channel)random_int(0, 3 + format_has_alpha(format)),
                                .invert = random_int(0, 1),
                                .kernel = (wick_gradient)random_int(0, 2),
                                .blur = blurs[random_int(0, 9)],
                                .strength = random_real(0, 30),
                                .wrap = (wick_wrap)random_int(0, 3)};
    return (wick_normal_options){relief, random_int(0, 1), (wick_depth)random_int(0, 2)};
}

static wick_normal_options random_options_of_every_kind(wick_format format)
{
    wick_normal_options options = random_options(format);
    options.relief.bevel = (double[]){0, 0, 1, 5, 40, WICK_AUTO}[random_int(0, 5)];
    options.relief.bevel_shape = (wick_bevel_shape)random_int(0, 1);
    if (random_int(0, 3) == 0)
        options.relief.strength = WICK_AUTO;
    return options;
}

START_TEST(pixels_follow_the_formula)
{
    for (int n = 0; n < 180; n++) {
        const wick_view picture = nth_picture(n);
        const wick_normal_options options = random_options(picture.format);
        const int error = view_difference(normals_on(context, picture, options),
                                          reference_normals(picture, options));
        /* The Gaussian's tails end at four sigmas, which shows only at 16 bits. */
        const int allowed = options.depth == WICK_DEPTH_16 && options.relief.blur > 0 ? 40 : 1;
        ck_assert_msg(error <= allowed, "case %d is off by %d", n, error);
    }
}

/* Rows that repeat, for runs that are shorter and longer than the blur, and then change. */
START_TEST(a_blur_follows_the_formula_across_runs_of_like_rows)
{
    const wick_view picture = random_sprite(150, 170, _i ? WICK_GRAY_ALPHA8 : WICK_GRAY8);
    const wick_normal_options options = {{.strength = 20, .blur = 1}, .depth = WICK_DEPTH_16};
    for (int y = 0, run = 1; y + run <= picture.height; y += run++)
        for (int copy = 1; copy < run; copy++)
            memcpy(view_row(picture, y + copy), view_row(picture, y), view_row_bytes(picture));
    ck_assert_int_le(
        view_difference(normals_on(context, picture, options), reference_normals(picture, options)),
        40);
}

START_TEST(every_cpu_and_thread_count_gives_the_same_pixels)
{
    wick_context *const others[] = {test_context(WICK_CPU_BASELINE, 1),
                                    test_context(WICK_CPU_AVX2, 5)};
    for (int n = 0; n < 180; n++) {
        const wick_view picture = n % 30 ? nth_picture(n) : random_sprite(301, 270, WICK_RGBA8);
        const wick_normal_options options = random_options_of_every_kind(picture.format);
        const wick_view first = normals_on(context, picture, options);
        for (int i = 0; i < 2; i++)
            assert_same_pixels(normals_on(others[i], picture, options), first);
    }
}

START_TEST(a_file_that_streams_gives_the_pixels_of_a_view)
{
    const wick_view picture = random_sprite(1100, 700, WICK_GRAY_ALPHA8);
    const wick_normal_options options = {{.strength = 3, .blur = 3 * _i, .wrap = WICK_WRAP_X}};
    save_view("in.png", picture);
    assert_ok(
        wick_normal(context, wick_from_file("in.png"), &options, wick_to_file("out.png"), &report));
    assert_same_pixels(load_view("out.png"), normals_on(context, picture, options));
}

START_TEST(a_rolled_texture_gives_the_rolled_map)
{
    for (int n = 0; n < 90; n++) {
        const wick_view picture = n % 2 ? nth_picture(n / 2) : random_sprite(70, 45, WICK_RGBA8);
        wick_normal_options options = random_options_of_every_kind(picture.format);
        options.relief.wrap = (wick_wrap)random_int(1, 3);
        const int right = options.relief.wrap & WICK_WRAP_X ? 5 : 0;
        const int down = options.relief.wrap & WICK_WRAP_Y ? 3 : 0;
        const int error =
            view_difference(normals_on(context, rolled(picture, right, down), options),
                            rolled(normals_on(context, picture, options), right, down));
        ck_assert_msg(error == 0, "case %d is off by %d", n, error);
    }
}

START_TEST(colour_under_transparent_pixels_changes_nothing)
{
    const wick_view sprite = random_sprite(60, 40, WICK_RGBA8), twin = rolled(sprite, 0, 0);
    const wick_normal_options options = {{.strength = WICK_AUTO, .blur = 4 * _i, .bevel = _i}};
    for (int at = 0; at < 60 * 40; at++)
        if (sample_at(twin, at % 60, at / 60, 3) == 0)
            set_pixel(twin, at % 60, at / 60, at % 256, 255, 0, 0);
    const wick_view map = normals_on(context, sprite, options);
    assert_same_pixels(normals_on(context, twin, options), map);
    for (int at = 0; at < 60 * 40; at++) {
        const uint8_t *pixel = view_at(map, at % 60, at / 60);
        ck_assert_int_eq(pixel[3], sample_at(sprite, at % 60, at / 60, 3));
        if (pixel[3] == 0)
            ck_assert_mem_eq(pixel, "\x80\x80\xff", 3);
    }
}

START_TEST(a_sixteen_bit_plane_keeps_one_colour_to_every_edge)
{
    /* A diamond, cut off by the picture, whose tips are one pixel wide. */
    const wick_view ramp = test_view(300, 201, WICK_GRAY_ALPHA16);
    for (int y = 0; y < 201; y++)
        for (int x = 0; x < 300; x++)
            set_pixel(ramp, x, y, 40 * x + 25 * y, 40 * x + 25 * y, 40 * x + 25 * y,
                      abs(x - 80) + abs(y - 100) <= 100 ? 65535 : 0);
    const wick_relief relief = {
        .kernel = (wick_gradient)(_i % 3), .strength = 500, .blur = (double[]){0, 2, 20}[_i / 3]};
    const wick_view map = normals_on(context, ramp, (wick_normal_options){relief});
    /* unit(-500 * 40 / 65535, 500 * 25 / 65535, 1) is (-0.2872, 0.1795, 0.9409). */
    for (int at = 0; at < 300 * 201; at++)
        if (sample_at(ramp, at % 300, at / 300, 3) &&
            memcmp(view_at(map, at % 300, at / 300), (uint8_t[]){91, 150, 247}, 3) != 0)
            ck_abort_msg("another colour at %d,%d", at % 300, at / 300);
}

static double mean_tilt_of_visible(wick_view map)
{
    double sum = 0, count = 0;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            if (sample_at(map, x, y, 3)) {
                sum += acos(normal_at(map, x, y).z) * 180 / M_PI;
                count++;
            }
    return sum / count;
}

START_TEST(an_automatic_strength_gives_a_mean_tilt_of_fifteen_degrees)
{
    const wick_view picture = random_sprite(150, 300, _i % 2 ? WICK_RGBA8 : WICK_GRAY16);
    const wick_relief relief = {.strength = WICK_AUTO, .blur = (double[]){0, 2, 9}[_i / 2]};
    ck_assert_double_eq_tol(mean_tilt_of_visible(normals_of(picture, relief)), 15, 0.05);
}

START_TEST(an_automatic_strength_copes_with_flat_pictures)
{
    const wick_view picture = test_view(100, 10, WICK_GRAY8);
    const wick_relief relief = {.strength = WICK_AUTO};
    ck_assert_double_eq(mean_tilt_of_visible(normals_of(picture, relief)), 0);
    fill_view(wick_view_crop(picture, (wick_rect){50, 0, 50, 10}), 9, 9, 9, 255);
    ck_assert_double_eq_tol(normal_at(normals_of(picture, relief), 50, 5).z, cos(M_PI / 3), 0.002);
}

static wick_view maker_normals(const struct normal_maker *maker, wick_view picture)
{
    const wick_view map = test_view(picture.width, picture.height, WICK_RGB16);
    float planes[3][SPAN];
    for (int y = 0; y < map.height; y++)
        for (int left = 0; left < map.width; left += 3 * MAX_LANES) {
            const int count = min_int(SPAN, map.width - left);
            normal_maker_span(maker, left, y, count, (float *[]){planes[0], planes[1], planes[2]});
            for (int at = 0; at < 3 * count; at++)
                set_sample(map, left + at / 3, y, at % 3,
                           (int)lround((planes[at % 3][at / 3] + 1.0) * 32767.5));
        }
    return map;
}

static wick_view without_alpha(wick_view map)
{
    for (int at = 0; format_has_alpha(map.format) && at < map.width * map.height; at++)
        set_sample(map, at % map.width, at / map.width, 3, 65535);
    return map;
}

START_TEST(the_maker_agrees_with_the_command_and_follows_an_edit)
{
    for (int n = 0; n < 90; n++) {
        const wick_view picture = n % 2 ? nth_picture(n / 2) : random_sprite(90, 70, WICK_RGBA8);
        const wick_normal_options options = {random_options_of_every_kind(picture.format).relief,
                                             true, WICK_DEPTH_16};
        const wick_rect edit = {random_int(0, picture.width - 1), random_int(0, picture.height - 1),
                                1, 1};
        struct normal_maker *maker;
        assert_ok(normal_maker_create(context, picture, &options.relief, &maker, &report));
        normal_maker_update(maker, view_bounds(picture));
        const wick_view patched = maker_normals(maker, picture);

        view_copy(random_view(1, 1, picture.format), wick_view_crop(picture, edit));
        const wick_rect changed = normal_maker_update(maker, edit);
        view_copy(wick_view_crop(maker_normals(maker, picture), changed),
                  wick_view_crop(patched, changed));
        ck_assert_int_le(
            view_difference(patched, without_alpha(normals_on(context, picture, options))), 1);
        normal_maker_free(maker);
    }
}

START_TEST(extreme_settings_and_shapes_give_unit_normals)
{
    const wick_view picture =
        _i % 2 ? random_sprite(1, 65535, WICK_RGBA8) : random_sprite(65535, 1, WICK_GRAY16);
    const wick_relief relief = {.strength = 1e5,
                                .blur = _i < 4 ? 1000 : 1e-300,
                                .bevel = _i < 4 ? 65535 : 1e-300,
                                .wrap = _i / 2 % 2 ? WICK_WRAP_XY : WICK_WRAP_NONE};
    const wick_view map = normals_of(picture, relief);
    for (int at = 0; at < 65535; at += 97) {
        const wick_vector v = normal_at(map, at % map.width, at / map.width);
        ck_assert_double_eq_tol(v.x * v.x + v.y * v.y + v.z * v.z, 1, 1e-3);
    }
}

START_TEST(settings_that_make_no_sense_are_refused)
{
    const wick_source gray = wick_from_view(test_view(4, 4, WICK_GRAY8));
    const wick_sink sink = wick_to_file("out.png");
    assert_fails(wick_normal(context, gray, &(wick_normal_options){{.blur = NAN}}, sink, &report),
                 WICK_ERROR_USAGE, "blur");
    assert_fails(wick_normal(context, gray, &(wick_normal_options){.depth = 8}, sink, &report),
                 WICK_ERROR_USAGE, "depth");
    assert_fails(
        wick_normal(context, gray, &(wick_normal_options){{WICK_CHANNEL_ALPHA}}, sink, &report),
        WICK_ERROR_DATA, "no alpha");
    ck_assert(!file_exists("out.png"));
}

START_TEST(an_early_failure_leaves_no_image_to_free)
{
    wick_image *image = test_memory(1);
    ck_assert_int_eq(
        wick_normal(context, wick_from_file("missing.png"), NULL, wick_to_image(&image), &report),
        WICK_ERROR_FILE);
    ck_assert_ptr_null(image);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pixels_follow_the_formula);
    tcase_add_loop_test(tests, a_blur_follows_the_formula_across_runs_of_like_rows, 0, 2);
    tcase_add_test(tests, every_cpu_and_thread_count_gives_the_same_pixels);
    tcase_add_loop_test(tests, a_file_that_streams_gives_the_pixels_of_a_view, 0, 3);
    tcase_add_test(tests, a_rolled_texture_gives_the_rolled_map);
    tcase_add_loop_test(tests, colour_under_transparent_pixels_changes_nothing, 0, 3);
    tcase_add_loop_test(tests, a_sixteen_bit_plane_keeps_one_colour_to_every_edge, 0, 9);
    tcase_add_loop_test(tests, an_automatic_strength_gives_a_mean_tilt_of_fifteen_degrees, 0, 6);
    tcase_add_test(tests, an_automatic_strength_copes_with_flat_pictures);
    tcase_add_test(tests, the_maker_agrees_with_the_command_and_follows_an_edit);
    tcase_add_loop_test(tests, extreme_settings_and_shapes_give_unit_normals, 0, 8);
    tcase_add_test(tests, settings_that_make_no_sense_are_refused);
    tcase_add_test(tests, an_early_failure_leaves_no_image_to_free);
}
