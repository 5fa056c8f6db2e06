/* The frames of an APNG, against the compositing rules in its specification. */
#include "support/metered.h"
#include "support/pictures.h"
#include "support/png_files.h"
#include "support/refusals.h"

#include "base/view.h"
#include "codec/bytes.h"
#include "codec/decoder.h"
#include "job/job.h"

#include <string.h>

enum {
    KEEP,
    BACKGROUND,
    PREVIOUS
};

enum {
    SOURCE,
    OVER
};

#define ANIMATION ((struct chunk){"acTL", "\0\0\0\4\0\0\0\7", 8})
#define PIXELS(text) deflated_chunk("IDAT", "", 0, text, sizeof(text) - 1)
#define FRAME(sequence, text) deflated_chunk("fdAT", "\0\0\0" sequence, 4, text, sizeof(text) - 1)

/* A frame that is one row high, and lasts `sequence + 1` hundredths of a second. */
static struct chunk control(uint32_t sequence, uint32_t x, uint32_t width, int dispose, int blend)
{
    uint8_t *bytes = test_memory(26);
    put_big_endian(bytes, 4, sequence);
    put_big_endian(bytes + 4, 4, width);
    put_big_endian(bytes + 8, 4, 1);
    put_big_endian(bytes + 12, 4, x);
    put_big_endian(bytes + 20, 2, sequence + 1);
    bytes[24] = (uint8_t)dispose;
    bytes[25] = (uint8_t)blend;
    return (struct chunk){"fcTL", bytes, 26};
}

static void assert_next_frame(struct decoder *decoder, wick_format format, const void *pixels,
                              size_t bytes)
{
    wick_view frame;
    assert_ok(decoder_read_frame(decoder, &frame, &report));
    ck_assert_int_eq(frame.format, format);
    ck_assert_mem_eq(frame.pixels, pixels, bytes);
}

/* Grey and alpha, three pixels wide. */
static void write_every_operation(void)
{
    write_chunks("a.png", header_chunk(3, 1, 8, 4), ANIMATION, control(0, 0, 3, KEEP, OVER),
                 PIXELS("\0\x64\xff\xc8\x80\x07\0"), control(1, 0, 3, PREVIOUS, OVER),
                 FRAME("\2", "\0\xc8\x33\0\x80\x09\0"), control(3, 1, 1, BACKGROUND, SOURCE),
                 FRAME("\4", "\0\x05\x06"), control(5, 2, 1, KEEP, OVER),
                 FRAME("\6", "\0\x01\x02"));
}

START_TEST(frames_are_blended_and_disposed_of)
{
    struct decoder decoder;
    write_every_operation();
    assert_ok(decoder_open(context, "a.png", &decoder, &report));
    ck_assert(decoder.info.animated && decoder.info.frames == 4 && decoder.info.plays == 7);
    ck_assert_double_eq(decoder.seconds[2], 0.04);
    for (int round = 0; round < 2; round++, decoder.frames_read = 0) {
        assert_next_frame(&decoder, WICK_GRAY_ALPHA8, "\x64\xff\xc8\x80\x07\0", 6);
        /* 200 at a fifth over 100 is 120. Half of 0 over half of 200 is 66.5, with alpha 191.7. */
        assert_next_frame(&decoder, WICK_GRAY_ALPHA8, (const uint8_t[]){120, 255, 66, 192, 7, 0},
                          6);
        assert_next_frame(&decoder, WICK_GRAY_ALPHA8, "\x64\xff\x05\x06\x07\0", 6);
        assert_next_frame(&decoder, WICK_GRAY_ALPHA8, "\x64\xff\0\0\x01\x02", 6);
    }
    decoder_close(&decoder);
}

START_TEST(the_default_image_may_be_outside_the_animation)
{
    struct decoder decoder;
    write_chunks("a.png", header_chunk(1, 1, 8, 0), ANIMATION, PIXELS("\0a"),
                 control(0, 0, 1, BACKGROUND, SOURCE), FRAME("\1", "\0b"),
                 control(2, 0, 1, KEEP, OVER), FRAME("\3", "\0c"));
    assert_ok(decoder_open(context, "a.png", &decoder, &report));
    ck_assert_int_eq(decoder.info.frames, 2);
    assert_next_frame(&decoder, WICK_GRAY8, "b", 1);
    assert_next_frame(&decoder, WICK_GRAY8, "c", 1);
    decoder_close(&decoder);
}

START_TEST(an_opaque_animation_gains_alpha_if_it_uncovers_the_background)
{
    struct decoder decoder;
    write_chunks("a.png", header_chunk(2, 1, 8, 2), ANIMATION, control(0, 0, 2, PREVIOUS, SOURCE),
                 PIXELS("\0abcdef"), control(1, 1, 1, KEEP, SOURCE), FRAME("\2", "\0ghi"));
    assert_ok(decoder_open(context, "a.png", &decoder, &report));
    assert_next_frame(&decoder, WICK_RGBA8, "abc\377def\377", 8);
    assert_next_frame(&decoder, WICK_RGBA8, "\0\0\0\0ghi\377", 8);
    decoder_close(&decoder);
}

START_TEST(one_picture_of_an_animation_is_read_with_a_warning)
{
    write_every_operation();
    assert_status_at(read_with(context, "a.png"), WICK_OK, "4 frames", __FILE__, __LINE__);
}

START_TEST(a_file_whose_frames_were_stripped_is_a_still)
{
    write_chunks("a.png", header_chunk(1, 1, 8, 0), ANIMATION, PIXELS("\0a"));
    ck_assert_int_eq(sample_at(load_view("a.png"), 0, 0, 0), 'a');
    ck_assert_uint_eq(report.count, 0);
}

START_TEST(a_damaged_animation_is_refused)
{
    const struct chunk header = header_chunk(2, 1, 8, 0), first = control(0, 0, 2, KEEP, SOURCE);
    write_chunks("a.png", header, ANIMATION, first, PIXELS("\0ab"), control(1, 1, 2, KEEP, SOURCE),
                 FRAME("\2", "\0cd"));
    assert_refused("a.png", WICK_ERROR_DATA, "outside the picture");
    write_chunks("a.png", header, ANIMATION, first, PIXELS("\0ab"), control(2, 0, 2, KEEP, SOURCE),
                 FRAME("\1", "\0cd"));
    assert_refused("a.png", WICK_ERROR_DATA, "out of order");
    write_chunks("a.png", header, ANIMATION, first, PIXELS("\0ab"), control(1, 0, 2, KEEP, SOURCE));
    assert_refused("a.png", WICK_ERROR_DATA, "no pixels");
    write_every_operation();
    assert_every_cut_is_refused("a.png", 8);
}

static wick_status read_all_frames(wick_context *with, void *path)
{
    struct decoder decoder;
    wick_view frame;
    wick_status status = decoder_open(with, path, &decoder, &report);
    while (status == WICK_OK && decoder.frames_read < decoder.info.frames)
        status = decoder_read_frame(&decoder, &frame, &report);
    decoder_close(&decoder);
    return status;
}

static wick_status produce_noise(void *frames, struct encoder *encoder, wick_report *faults)
{
    wick_status status = WICK_OK;
    for (int i = 0; i < encoder->info.frames && status == WICK_OK; i++) {
        const wick_view frame = ((const wick_view *)frames)[i % 2];
        status = encoder_add_frame(encoder, frame, view_bounds(frame), 0.1, faults);
    }
    return status;
}

static size_t memory_to_read(int count)
{
    wick_view frames[] = {random_view(99, 99, WICK_RGB8), random_view(99, 99, WICK_RGB8)};
    const struct image_info info = {99, 99, WICK_RGB8, .frames = count};
    assert_ok(
        job_write_animation(context, &info, wick_to_file("a.png"), produce_noise, frames, &report));
    return peak_memory(1, read_all_frames, "a.png");
}

START_TEST(a_files_frames_are_not_held_in_memory)
{
    ck_assert_uint_lt(memory_to_read(100), memory_to_read(2) + 20000);
}

START_TEST(memory_may_run_out)
{
    write_every_operation();
    fail_each_allocation(1, read_all_frames, "a.png");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, frames_are_blended_and_disposed_of);
    tcase_add_test(tests, the_default_image_may_be_outside_the_animation);
    tcase_add_test(tests, an_opaque_animation_gains_alpha_if_it_uncovers_the_background);
    tcase_add_test(tests, one_picture_of_an_animation_is_read_with_a_warning);
    tcase_add_test(tests, a_file_whose_frames_were_stripped_is_a_still);
    tcase_add_test(tests, a_damaged_animation_is_refused);
    tcase_add_test(tests, a_files_frames_are_not_held_in_memory);
    tcase_add_test(tests, memory_may_run_out);
}
