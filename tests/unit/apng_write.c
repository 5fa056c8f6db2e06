#include "support/metered.h"
#include "support/png_files.h"

#include "base/text.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "job/job.h"

struct animation {
    const wick_view *frames; /* repeated as need be */
    int distinct;
    struct {
        int frames;
        double fps;
        bool loop;
    } timing;
    wick_palette palette;
};

static wick_status produce(void *data, struct encoder *encoder, wick_report *own)
{
    const struct animation *animation = data;
    wick_status status = WICK_OK;
    for (int i = 0; i < animation->timing.frames && status == WICK_OK; i++)
        status =
            encoder_add_frame(encoder, animation->frames[i % animation->distinct],
                              view_bounds(animation->frames[0]), 1 / animation->timing.fps, own);
    return status;
}

static wick_status write_animation(wick_context *with, void *data)
{
    const struct animation *animation = data;
    const wick_view first = animation->frames[0];
    const struct image_info info = {first.width,
                                    first.height,
                                    first.format,
                                    NULL,
                                    animation->palette,
                                    .frames = animation->timing.frames,
                                    .plays = !animation->timing.loop};
    return job_write_animation(with, &info, wick_to_file("m.png"), produce, data, &report);
}

static void assert_plays_back(struct animation *animation)
{
    int count;
    assert_ok(write_animation(context, animation));
    const wick_view *shown = decode_apng("m.png", &count);
    ck_assert_int_eq(count, animation->timing.frames);
    for (int i = 0; i < count; i++)
        ck_assert_int_eq(view_difference(shown[i], animation->frames[i % animation->distinct]), 0);
}

static wick_view copy_of(wick_view view)
{
    const wick_view copy = test_view(view.width, view.height, view.format);
    view_copy(view, copy);
    return copy;
}

static uint32_t control_field(int frame, size_t at, int bytes)
{
    const struct chunk *control = read_chunks("m.png");
    for (int i = 0; i <= frame; i++)
        control = find_chunk(control + 1, "fcTL");
    return get_big_endian((const uint8_t *)control->bytes + at, bytes);
}

START_TEST(frames_play_back_exactly)
{
    static const wick_format formats[] = {WICK_RGB8, WICK_BGRA8, WICK_GRAY_ALPHA16};
    const wick_view first = random_view(260, 210, formats[_i]), second = copy_of(first);
    view_copy(random_view(230, 200, first.format),
              wick_view_crop(second, (wick_rect){7, 3, 230, 200}));
    const wick_view frames[] = {first, second, second};
    assert_plays_back(&(struct animation){frames, 3, {4, 12, true}});
}

START_TEST(only_what_changed_is_stored)
{
    const wick_view first = test_view(50, 40, WICK_RGB8), second = copy_of(first);
    set_sample(second, 20, 5, 0, 1);
    set_sample(second, 9, 6, 2, 1);
    set_sample(second, 31, 11, 1, 1);
    const wick_view frames[] = {first, second, second};
    assert_plays_back(&(struct animation){frames, 3, {3, 12}});
    const uint32_t wanted[] = {23, 7, 9, 5};
    for (size_t i = 0; i < 4; i++)
        ck_assert_uint_eq(control_field(1, 4 + 4 * i, 4), wanted[i]);
    ck_assert(control_field(2, 4, 4) == 1 && control_field(2, 8, 4) == 1);
}

START_TEST(delays_are_the_nearest_fractions)
{
    static const struct {
        double fps;
        uint32_t numerator, denominator;
    } rates[] = {{24, 1, 24},  {12.5, 2, 25},    {30000.0 / 1001, 1001, 30000},
                 {0.1, 10, 1}, {1e-9, 65535, 1}, {1e30, 1, 65535}};
    const wick_view frame = test_view(1, 1, WICK_GRAY8);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_ok(
            write_animation(context, &(struct animation){&frame, 1, {2, rates[i].fps, i % 2}}));
        ck_assert_uint_eq(control_field(1, 20, 2), rates[i].numerator);
        ck_assert_uint_eq(control_field(1, 22, 2), rates[i].denominator);
        const uint8_t *control = find_chunk(read_chunks("m.png"), "acTL")->bytes;
        ck_assert_uint_eq(get_big_endian(control + 4, 4), i % 2 ? 0 : 1);
    }
}

START_TEST(a_palette_serves_colours_that_only_later_frames_have)
{
    static const uint8_t colors[][3] = {{1, 2, 3}, {200, 100, 0}};
    const wick_view frames[] = {test_view(200, 1, WICK_RGBA8), test_view(200, 1, WICK_RGBA8)};
    const int alphas = _i ? 200 : 3;
    for (int i = 0; i < 2; i++)
        for (int x = 1; x < alphas; x++)
            set_pixel(frames[i], x, 0, colors[i][0], colors[i][1], colors[i][2], 256 - x);
    assert_plays_back(&(struct animation){frames, 2, {2, 12}, {colors, 2}});
    ck_assert_int_eq(find_chunk(read_chunks("m.png"), "PLTE") != NULL, alphas == 3);
}

START_TEST(an_animation_short_of_frames_does_not_appear)
{
    const wick_view frame = test_view(1, 1, WICK_RGB8);
    const struct image_info info = {1, 1, WICK_RGB8, .frames = 2};
    assert_fails(job_write_animation(context, &info, wick_to_file("m.png"), produce,
                                     &(struct animation){&frame, 1, {1, 12}}, &report),
                 WICK_ERROR_USAGE, "1 of its 2");
    ck_assert_int_eq(count_files(), 0);
}

START_TEST(memory_does_not_grow_with_the_frames_and_may_run_out)
{
    const wick_view frames[] = {random_view(20, 20, WICK_RGB8), random_view(20, 20, WICK_RGB8)};
    struct animation few = {frames, 2, {3, 12}}, many = {frames, 2, {300, 12}};
    fail_each_allocation(1, write_animation, &few);
    ck_assert_uint_le(peak_memory(1, write_animation, &many),
                      peak_memory(1, write_animation, &few) + 64);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, frames_play_back_exactly, 0, 3);
    tcase_add_test(tests, only_what_changed_is_stored);
    tcase_add_test(tests, delays_are_the_nearest_fractions);
    tcase_add_loop_test(tests, a_palette_serves_colours_that_only_later_frames_have, 0, 2);
    tcase_add_test(tests, an_animation_short_of_frames_does_not_appear);
    tcase_add_test(tests, memory_does_not_grow_with_the_frames_and_may_run_out);
}
