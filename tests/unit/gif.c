/* GIF output and input. tests/cli/formats.c has other programs read what wick writes. */
#include "support/animations.h"
#include "support/metered.h"
#include "support/pictures.h"
#include "support/refusals.h"

#include "base/stamp.h"
#include "base/text.h"
#include "base/view.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

#define assert_warns(call, words) assert_status_at(call, WICK_OK, words, __FILE__, __LINE__)

static void paint_noise(wick_view view, wick_rect area, int colors, bool with_holes)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const int color = random_int(0, colors - 1);
            if (with_holes && color == 0)
                set_pixel(view, x, y, 0, 0, 0, 0);
            else
                set_pixel(view, x, y, color, 255 - color, color * 7 % 256, 255);
        }
    }
}

/* A warm light at `light_x` on a wall that turns blue toward the bottom. */
static wick_view lit_wall(int light_x)
{
    const wick_view view = test_view(200, 120, WICK_RGB8);
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            const int glow = (int)fmax(0, 200 - 3 * hypot(x - light_x, y - 60));
            set_pixel(view, x, y, 20 + glow, 20 + x / 8 + glow * 2 / 3, y + glow / 3, 255);
        }
    }
    return view;
}

/* As giflib parses it. */
static GifFileType *parse(const char *path)
{
    int error;
    GifFileType *file = DGifOpenFileName(path, &error);
    ck_assert(file && DGifSlurp(file));
    return file;
}

START_TEST(up_to_256_colours_are_exact_at_any_size)
{
    static const int colors[] = {1, 2, 3, 5, 17, 255, 256};
    static const wick_size sizes[] = {{1, 1}, {7, 3}, {1500, 1}, {90, 70}, {700, 600}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const wick_view view = test_view(sizes[i].width, sizes[i].height, WICK_RGBA8);
        paint_noise(view, view_bounds(view), colors[_i], i % 2);
        save_view("a.gif", view);
        ck_assert_int_eq(view_difference(load_view("a.gif"), view), 0);
    }
    ck_assert(stamp_is_intact("a.gif") && report.count == 0);
}

/* The width of the last code depends on how many came before it. */
START_TEST(the_data_may_end_at_any_point_of_the_dictionary)
{
    const wick_view row = test_view(4200, 1, WICK_RGB8);
    paint_noise(row, view_bounds(row), 256, false);
    for (int width = 1; width < row.width; width += width < 300 || width > 3800 ? 1 : 97) {
        const wick_view part = wick_view_crop(row, (wick_rect){0, 0, width, 1});
        save_view("a.gif", part);
        ck_assert_int_eq(view_difference(load_view("a.gif"), part), 0);
    }
}

START_TEST(frames_play_back_exactly_as_pixels_come_and_go)
{
    const bool with_holes = _i % 2;
    const int colors = _i / 2 ? 256 : 4;
    wick_view frames[40] = {test_view(40, 30, WICK_RGBA8)};
    paint_noise(frames[0], view_bounds(frames[0]), colors, with_holes);
    for (int i = 1; i < 40; i++) {
        frames[i] = duplicate_view(frames[i - 1]);
        const wick_rect area = {random_int(0, 30), random_int(0, 20), random_int(0, 9), 9};
        paint_noise(frames[i], area, colors, with_holes);
    }
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 40, 10, _i}));
    const struct test_animation shown = load_animation("a.gif");
    ck_assert(shown.count == 40 && shown.plays == _i);
    for (int i = 0; i < 40; i++)
        ck_assert_int_eq(view_difference(shown.frames[i], frames[i]), 0);
}

START_TEST(only_the_changed_rectangle_is_stored)
{
    wick_view frames[3] = {lit_wall(50), lit_wall(50)};
    fill_view(wick_view_crop(frames[1], (wick_rect){11, 13, 5, 3}), 255, 0, 255, 255);
    frames[2] = frames[1];
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 3, 10}));
    GifFileType *file = parse("a.gif");
    const GifImageDesc *second = &file->SavedImages[1].ImageDesc;
    ck_assert(second->Left == 11 && second->Top == 13 && second->Width == 5 && second->Height == 3);
    ck_assert(!second->ColorMap && file->SavedImages[2].ImageDesc.Width == 1);
    DGifCloseFile(file, NULL);
}

START_TEST(delays_add_up_and_none_is_under_two_hundredths)
{
    static const double rates[] = {7, 12, 24, 30, 50, 60, 144, 1000};
    wick_view frames[100];
    for (int i = 0; i < 100; i++)
        fill_view(frames[i] = test_view(2, 2, WICK_RGB8), i, 0, 0, 255);
    assert_warns(save_animation(context, &(struct test_animation){"a.gif", frames, 100, rates[_i]}),
                 rates[_i] > 50 ? "at most 50 frames" : "");
    GifFileType *file = parse("a.gif");
    const struct test_animation shown = load_animation("a.gif");
    int total = 0;
    for (int i = 0; i < file->ImageCount; i++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(file, i, &control);
        ck_assert_int_ge(control.DelayTime, 2);
        const int frame = sample_at(shown.frames[i], 0, 0, 0);
        ck_assert_double_le(fabs(frame * 100 / rates[_i] - total), rates[_i] > 50 ? 3 : 0.5);
        total += control.DelayTime;
    }
    ck_assert_int_eq(total, lround(100 * 100 / rates[_i]));
    ck_assert_int_eq(shown.count, rates[_i] > 50 ? total / 2 : 100);
    ck_assert_int_eq(sample_at(shown.frames[shown.count - 1], 0, 0, 0), 99);
    DGifCloseFile(file, NULL);
}

START_TEST(many_colours_share_one_palette_in_which_still_pixels_stay_still)
{
    const wick_view frames[] = {lit_wall(20), lit_wall(60), lit_wall(100)};
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 3, 10}));
    const wick_view *shown = load_animation("a.gif").frames;
    double squares = 0;
    for (int i = 0; i < 3; i++) {
        for (int at = 0; at < 200 * 120; at++) {
            const int x = at % 200, y = at / 200;
            if (memcmp(view_at(frames[i], x, y), view_at(frames[0], x, y), 3) == 0)
                ck_assert(memcmp(view_at(shown[i], x, y), view_at(shown[0], x, y), 3) == 0);
            for (int c = 0; c < 3; c++)
                squares += pow(sample_at(shown[i], x, y, c) - sample_at(frames[i], x, y, c), 2);
        }
    }
    ck_assert_double_gt(10 * log10(255 * 255 / (squares / (3 * 200 * 120 * 3))), 38);
}

START_TEST(enlarged_pixels_stay_solid_when_dithered)
{
    const wick_sink sink = {"a.gif", .options.scale = 7};
    assert_ok(wick_image_write(context, lit_wall(60), sink, &report));
    const wick_view shown = load_view("a.gif");
    int broken = 0;
    for (int y = 0; y < shown.height; y++)
        for (int x = 0; x < shown.width; x++)
            broken += memcmp(view_at(shown, x, y), view_at(shown, x / 7 * 7, y / 7 * 7), 3) != 0;
    ck_assert(shown.width == 1400 && broken == 0);
}

START_TEST(a_single_bright_pixel_keeps_its_colour)
{
    wick_view frames[30];
    for (int i = 0; i < 30; i++)
        frames[i] = lit_wall(6 * i);
    set_pixel(frames[17], 5, 5, 0, 255, 0, 255);
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 30, 10}));
    ck_assert_int_eq(sample_at(load_animation("a.gif").frames[17], 5, 5, 1), 255);
}

START_TEST(the_file_is_the_same_on_any_cpu_and_threads)
{
    const wick_view frames[] = {random_view(500, 450, WICK_RGB8), random_view(500, 450, WICK_RGB8)};
    assert_ok(save_animation(context, &(struct test_animation){"a.gif", frames, 2, 10}));
    assert_ok(
        save_animation(test_context(_i, 1), &(struct test_animation){"b.gif", frames, 2, 10}));
    run_ok("cmp a.gif b.gif");
}

START_TEST(alpha_is_cut_at_a_half_with_a_warning)
{
    const wick_view view = test_view(2, 1, WICK_GRAY_ALPHA16);
    set_pixel(view, 0, 0, 9 * 257, 9 * 257, 9 * 257, 127 * 257);
    set_pixel(view, 1, 0, 9 * 257, 9 * 257, 9 * 257, 128 * 257);
    assert_warns(wick_image_write(context, view, wick_to_file("a.gif"), &report), "transparency");
    ck_assert_mem_eq(load_view("a.gif").pixels, "\0\0\0\0\11\11\11\377", 8);
}

START_TEST(memory_does_not_grow_with_the_frames_and_may_run_out)
{
    const wick_view frames[] = {lit_wall(20), lit_wall(60)};
    struct test_animation animation = {"a.gif", frames, 2, 10};
    fail_each_allocation(1, save_animation, &animation);
    fail_each_allocation(1, read_with, "a.gif");
    animation.repeats = 9;
    const size_t few = peak_memory(2, save_animation, &animation);
    const size_t few_read = peak_memory(1, read_with, "a.gif");
    animation.repeats = 99;
    ck_assert_uint_eq(peak_memory(2, save_animation, &animation), few);
    /* Only the list of durations grows. */
    ck_assert_uint_le(peak_memory(1, read_with, "a.gif"), few_read + sizeof(double[4]) * 200);
}

/* 2x2, with black and white. Its one image, of 1x1 at (1, 0), is white. */
#define HEADER "GIF89a\2\0\2\0\x80\0\0\0\0\0\xff\xff\xff"
static const char white_dot[] = HEADER ",\1\0\0\0\1\0\1\0\0\2\2\x4c\1\0;";

START_TEST(a_damaged_gif_is_refused)
{
    char file[sizeof white_dot];
    write_bytes("a.gif", white_dot, sizeof file - 1);
    ck_assert_mem_eq(load_view("a.gif").pixels, "\0\0\0\0\xff\xff\xff\xff\0\0\0\0\0\0\0\0", 16);
    assert_every_cut_is_refused("a.gif", 6);
    static const struct {
        size_t at;
        const char *bytes, *words;
    } changes[] = {{31, "\x5c", "not in the palette"},
                   {19, ";", "no picture"},
                   {19, "?", "damaged GIF"},
                   {29, "\x20", "damaged GIF"},
                   {6, "\x20\x4e\x20\x4e", "claims to be 20000x20000"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        memcpy(file, white_dot, sizeof file);
        memcpy(file + changes[i].at, changes[i].bytes, strlen(changes[i].bytes));
        write_bytes("a.gif", file, sizeof file - 1);
        assert_refused("a.gif", WICK_ERROR_DATA, changes[i].words);
    }
}

START_TEST(a_loop_with_no_delays_plays_at_ten_frames_a_second)
{
    static const char file[] = HEADER "!\xff\x0bNETSCAPE2.0\3\1\0\0\0"
                                      ",\1\0\0\0\1\0\1\0\0\2\2\x4c\1\0"
                                      ",\5\0\0\0\1\0\1\0\0\2\2\x4c\1\0;"; /* off the canvas */
    write_bytes("a.gif", file, sizeof file - 1);
    const struct test_animation shown = load_animation("a.gif");
    ck_assert(shown.count == 2 && shown.fps == 10 && shown.plays == 0);
    ck_assert_int_eq(view_difference(shown.frames[0], shown.frames[1]), 0);
}

START_TEST(bare_images_are_frames_in_the_old_version_and_parts_in_the_new)
{
    char file[] = HEADER ",\0\0\0\0\1\0\1\0\0\2\2\x4c\1\0"
                         ",\1\0\0\0\1\0\1\0\0\2\2\x4c\1\0;";
    write_bytes("new.gif", file, sizeof file - 1);
    ck_assert_int_eq(sample_at(load_view("new.gif"), 1, 0, 3), 255);
    file[4] = '7';
    write_bytes("old.gif", file, sizeof file - 1);
    const struct test_animation shown = load_animation("old.gif");
    ck_assert_int_eq(shown.count, 2);
    ck_assert_int_eq(sample_at(shown.frames[0], 1, 0, 3), 0);
}

/* Pillow gives each image but the first a transparent colour, for the pixels that stay the same. */
START_TEST(a_bare_first_image_is_a_frame_if_no_image_has_a_delay)
{
    static const char file[] = HEADER "!\xff\x0bNETSCAPE2.0\3\1\0\0\0"
                                      ",\0\0\0\0\1\0\1\0\0\2\2\x4c\1\0"
                                      "!\xf9\4\1\0\0\0\0"
                                      ",\1\0\0\0\1\0\1\0\0\2\2\x4c\1\0;";
    write_bytes("a.gif", file, sizeof file - 1);
    const struct test_animation shown = load_animation("a.gif");
    ck_assert_int_eq(shown.count, 2);
    ck_assert_int_eq(sample_at(shown.frames[0], 1, 0, 3), 0);
    ck_assert_int_eq(sample_at(shown.frames[1], 1, 0, 3), 255);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, up_to_256_colours_are_exact_at_any_size, 0, 7);
    tcase_add_test(tests, the_data_may_end_at_any_point_of_the_dictionary);
    tcase_add_loop_test(tests, frames_play_back_exactly_as_pixels_come_and_go, 0, 4);
    tcase_add_test(tests, only_the_changed_rectangle_is_stored);
    tcase_add_loop_test(tests, delays_add_up_and_none_is_under_two_hundredths, 0, 8);
    tcase_add_test(tests, many_colours_share_one_palette_in_which_still_pixels_stay_still);
    tcase_add_test(tests, enlarged_pixels_stay_solid_when_dithered);
    tcase_add_test(tests, a_single_bright_pixel_keeps_its_colour);
    tcase_add_loop_test(tests, the_file_is_the_same_on_any_cpu_and_threads, 0, 2);
    tcase_add_test(tests, alpha_is_cut_at_a_half_with_a_warning);
    tcase_add_test(tests, memory_does_not_grow_with_the_frames_and_may_run_out);
    tcase_add_test(tests, a_damaged_gif_is_refused);
    tcase_add_test(tests, a_loop_with_no_delays_plays_at_ten_frames_a_second);
    tcase_add_test(tests, bare_images_are_frames_in_the_old_version_and_parts_in_the_new);
    tcase_add_test(tests, a_bare_first_image_is_a_frame_if_no_image_has_a_delay);
}
