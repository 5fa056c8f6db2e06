/* WebP output and input. tests/cli/formats.c has other programs read what wick writes. */
#include "support/animations.h"
#include "support/metered.h"
#include "support/pictures.h"
#include "support/refusals.h"

#include "base/stamp.h"
#include "base/view.h"
#include "codec/bytes.h"

#include <string.h>

START_TEST(a_still_is_exact_in_every_8_bit_format_and_under_alpha_0)
{
    const wick_view view = random_view(37, 19, (wick_format)_i);
    set_pixel(view, 3, 3, 10, 10, 10, 0);
    for (int level = WICK_COMPRESS_DEFAULT; level <= WICK_COMPRESS_SMALL; level++) {
        const wick_sink sink = {"a.webp", .compress = (wick_compress)level};
        assert_ok(wick_image_write(context, view, sink, &report));
        const wick_view read = load_view("a.webp");
        ck_assert_int_eq(read.format, format_has_alpha(view.format) ? WICK_RGBA8 : WICK_RGB8);
        ck_assert_int_eq(view_difference(read, view), 0);
    }
    ck_assert(stamp_is_intact("a.webp") && report.count == 0);
    assert_every_cut_is_refused("a.webp", 12);
}

START_TEST(an_animation_is_exact_and_keeps_its_length)
{
    wick_view frames[30] = {random_view(40, 30, WICK_RGBA8)};
    for (int i = 1; i < 30; i++) {
        frames[i] = duplicate_view(frames[i - 1]);
        const wick_rect area = {random_int(0, 30), random_int(0, 20), 9, 9};
        if (i % 7)
            fill_view(wick_view_crop(frames[i], area), i, 2 * i, 3 * i, i % 3 * 127);
    }
    struct test_animation animation = {"a.webp", frames, 30, 60, 3 * _i};
    fail_each_allocation(1, save_animation, &animation);
    assert_ok(save_animation(context, &animation));
    const struct test_animation shown = load_animation("a.webp");
    ck_assert(shown.count == 30 && shown.plays == 3 * _i);
    ck_assert_double_eq_tol(shown.fps, 60, 1e-9);
    for (int i = 0; i < 30; i++)
        ck_assert_int_eq(view_difference(shown.frames[i], frames[i]), 0);
}

START_TEST(what_webp_cannot_hold_is_named)
{
    const wick_sink sink = wick_to_file("a.webp");
    assert_fails(wick_image_write(context, test_view(16384, 1, WICK_RGB8), sink, &report),
                 WICK_ERROR_LIMIT, "16,383");
    ck_assert(!file_exists("a.webp"));
    assert_status_at(wick_image_write(context, test_view(1, 1, WICK_RGB16), sink, &report), WICK_OK,
                     "8 bits", __FILE__, __LINE__);
    const wick_view frame = test_view(1, 1, WICK_RGB8);
    assert_status_at(save_animation(context, &(struct test_animation){"a.webp", &frame, 1, 100}),
                     WICK_OK, "browsers", __FILE__, __LINE__);
}

START_TEST(a_damaged_webp_is_refused)
{
    size_t count;
    const wick_view frame = random_view(20, 20, WICK_RGB8);
    assert_ok(save_animation(context, &(struct test_animation){"a.webp", &frame, 1, 10}));
    uint8_t *bytes = (uint8_t *)read_bytes("a.webp", &count);
    memset(bytes + 82, 0xff, 40);
    write_bytes("a.webp", bytes, count);
    assert_refused("a.webp", WICK_ERROR_DATA, "damaged WebP");
    put_little_endian(bytes + 24, 3, 19999);
    put_little_endian(bytes + 27, 3, 19999);
    write_bytes("a.webp", bytes, count);
    assert_refused("a.webp", WICK_ERROR_DATA, "claims to be 20000x20000");
}

START_TEST(an_exif_orientation_turns_stills_and_frames)
{
    static const char chunk[] =
        "EXIF\x1a\0\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0";
    size_t count;
    const wick_view frames[] = {random_view(3, 2, WICK_RGB8), random_view(3, 2, WICK_RGB8)};
    if (_i)
        assert_ok(save_animation(context, &(struct test_animation){"a.webp", frames, 2, 10}));
    else
        save_view("a.webp", frames[0]);
    const char *plain = read_bytes("a.webp", &count);
    uint8_t *bytes = memcpy(test_memory(count + sizeof chunk), plain, count);
    memcpy(bytes + count, chunk, sizeof chunk);
    count += sizeof chunk - 1;
    put_little_endian(bytes + 4, 4, (uint32_t)count - 8);
    bytes[20] |= 8; /* the flag for Exif */
    write_bytes("a.webp", bytes, count);
    const wick_view shown = load_animation("a.webp").frames[_i];
    ck_assert(shown.width == 2 && shown.height == 3);
    for (int i = 0; i < 6; i++)
        ck_assert_mem_eq(view_at(shown, 1 - i / 3, i % 3), view_at(frames[_i], i % 3, i / 3), 3);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_still_is_exact_in_every_8_bit_format_and_under_alpha_0, WICK_GRAY8,
                        WICK_BGRA8 + 1);
    tcase_add_loop_test(tests, an_animation_is_exact_and_keeps_its_length, 0, 2);
    tcase_add_test(tests, what_webp_cannot_hold_is_named);
    tcase_add_test(tests, a_damaged_webp_is_refused);
    tcase_add_loop_test(tests, an_exif_orientation_turns_stills_and_frames, 0, 2);
}
