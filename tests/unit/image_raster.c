/* TGA and BMP input. */
#include "support/metered.h"
#include "support/pictures.h"
#include "support/refusals.h"

#include "base/text.h"
#include "base/view.h"
#include "codec/bytes.h"

#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

struct sample {
    int version_or_type, width, height, bits;
    int compression_or_descriptor;
    const char
        *middle; /* between the basic header and the pixels; for a TGA, its palette's shape */
    size_t middle_count;
    const char *pixels;
    size_t pixel_count;
    const char *outcome; /* the pixels from the top, or words of the refusal */
    size_t outcome_count;
};

static void write_tga(const struct sample *sample)
{
    uint8_t *file = test_memory(18 + sample->pixel_count);
    file[1] = sample->middle_count > 0;
    file[2] = (uint8_t)sample->version_or_type;
    memcpy(file + 3, sample->middle, sample->middle_count);
    put_little_endian(file + 12, 2, (uint32_t)sample->width);
    put_little_endian(file + 14, 2, (uint32_t)sample->height);
    file[16] = (uint8_t)sample->bits;
    file[17] = (uint8_t)sample->compression_or_descriptor;
    memcpy(file + 18, sample->pixels, sample->pixel_count);
    write_bytes("image", file, 18 + sample->pixel_count);
}

static void write_bmp(const struct sample *sample)
{
    const int field = sample->version_or_type == 12 ? 2 : 4;
    const size_t middle_at = field == 2 ? 26 : 54, pixels_at = middle_at + sample->middle_count;
    uint8_t *file = test_memory(54 + pixels_at + sample->pixel_count);
    put_big_endian(file, 2, 'B' << 8 | 'M');
    put_little_endian(file + 10, 4, (uint32_t)pixels_at);
    put_little_endian(file + 14, 4, (uint32_t)sample->version_or_type);
    put_little_endian(file + 18, field, (uint32_t)sample->width);
    put_little_endian(file + 18 + field, field, (uint32_t)sample->height);
    put_little_endian(file + 18 + field + field, 4, 1 | (uint32_t)sample->bits << 16);
    put_little_endian(file + 30, 4, (uint32_t)sample->compression_or_descriptor);
    memcpy(file + middle_at, sample->middle, sample->middle_count);
    memcpy(file + pixels_at, sample->pixels, sample->pixel_count);
    write_bytes("image", file, pixels_at + sample->pixel_count);
}

static void assert_reads_as(const struct sample *sample)
{
    const wick_view view = load_view("image");
    ck_assert_uint_eq(view_row_bytes(view) * (size_t)view.height, sample->outcome_count);
    ck_assert_mem_eq(view.pixels, sample->outcome, sample->outcome_count);
    assert_every_cut_is_refused("image", 18);
    fail_each_allocation(1, read_with, "image");
}

static const struct sample good_tgas[] = {
    {2, 1, 2, 24, 0, BYTES(""), BYTES("cbaCBA"), BYTES("ABCabc")},
    {2, 1, 2, 32, 0x28, BYTES(""), BYTES("cba\0CBA\0"), BYTES("abc\0ABC\0")},
    /* No alpha is declared: it is junk in the first, and real in the second. */
    {2, 2, 1, 32, 0, BYTES(""), BYTES("cba\0CBA\0"), BYTES("abc\377ABC\377")},
    {2, 2, 1, 32, 0, BYTES(""), BYTES("cba\0CBAD"), BYTES("abc\0ABCD")},
    {2, 1, 1, 16, 0, BYTES(""), BYTES("\x1f\x7c"), BYTES("\xff\0\xff")},
    {2, 1, 1, 15, 0, BYTES(""), BYTES("\x84\x10"), BYTES("\x20\x20\x20")},
    {3, 1, 1, 16, 8, BYTES(""), BYTES("ga"), BYTES("ga")},
    {11, 2, 2, 8, 0x20, BYTES(""), BYTES("\x82x\0y"), BYTES("xxxy")},
    /* A palette that starts at index 5, and one that the pixels do not use. */
    {1, 2, 1, 8, 0, BYTES("\5\0\2\0\30"), BYTES("cbaCBA\6\5"), BYTES("ABCabc")},
    {2, 1, 1, 24, 0, BYTES("\0\0\1\0\30"), BYTES("...cba"), BYTES("abc")},
    {9, 2, 1, 8, 8, BYTES("\0\0\1\0\40"), BYTES("cbad\x81\0"), BYTES("abcdabcd")},
};

static const struct sample bad_tgas[] = {
    {2, 1, 1, 24, 0x10, BYTES(""), BYTES("abc"), "right to left"},
    {2, 1, 1, 24, 0x40, BYTES(""), BYTES("abc"), "interleaved"},
    {2, 1, 1, 16, 1, BYTES(""), BYTES("ab"), "alpha bit"},
    {1, 1, 1, 16, 0, BYTES("\0\0\1\0\30"), BYTES("abc\0\0"), "over 256"},
    {1, 1, 1, 8, 0, BYTES("\0\0\1\0\30"), BYTES("abc\1"), "palette index 1"},
    {1, 1, 1, 8, 0, BYTES("\5\0\1\0\30"), BYTES("abc\4"), "palette index 4"},
    {10, 20000, 20000, 32, 8, BYTES(""), BYTES("\377abcd"), "truncated"},
    {2, 0, 1, 24, 0, BYTES(""), BYTES("abc"), "without pixels"},
};

static const struct sample good_bmps[] = {
    {40, 1, 2, 24, 0, BYTES(""), BYTES("cba.CBA."), BYTES("ABCabc")},
    {40, 1, -2, 24, 0, BYTES("a gap"), BYTES("cba.CBA."), BYTES("abcABC")},
    {40, 4, -1, 24, 0, BYTES(""), BYTES("cbafedihglkj"), BYTES("abcdefghijkl")},
    {40, 1, 2, 32, 0, BYTES(""), BYTES("cba\0CBAD"), BYTES("ABCDabc\0")},
    {40, 1, -2, 32, 0, BYTES(""), BYTES("cbadCBAD"), BYTES("abcdABCD")},
    {40, 1, 1, 32, 0, BYTES(""), BYTES("cba\0"), BYTES("abc\377")},
    {40, 1, 1, 16, 3, BYTES("\0\xf8\0\0\xe0\7\0\0\x1f\0\0\0"), BYTES("\xe0\7.."),
     BYTES("\0\xff\0")},
    /* The header that Photoshop writes, with its masks inside. */
    {56, 1, 1, 32, 3, BYTES("\0\0\0\xff\0\0\xff\0\0\xff\0\0\xff\0\0\0"), BYTES("dcba"),
     BYTES("abcd")},
    {12, 2, 1, 1, 0, BYTES("cbaCBA"), BYTES("\x80..."), BYTES("ABCabc")},
    {40, 3, 1, 4, 0, BYTES("cba.CBA."), BYTES("\1\0.."), BYTES("abcABCabc")},
    {40, 2, 1, 16, 0, BYTES(""), BYTES("\x84\x10\x10\x42"), BYTES("\x21\x21\x21\x84\x84\x84")},
    /* Run-length: a run past the edge, literal pixels with padding, and a move over index 0. */
    {40, 3, 2, 8, 1, BYTES("cba.CBA."), BYTES("\4\1\0\0\0\3\0\1\0.\0\1"),
     BYTES("abcABCabcABCABCABC")},
    {40, 2, 2, 8, 1, BYTES("cba.CBA."), BYTES("\0\2\1\1\1\1\0\1"), BYTES("abcABCabcabc")},
    {40, 8, 1, 4, 2, BYTES("cba.CBA."), BYTES("\3\x10\0\5\x01\x11\0.\0\1"),
     BYTES("ABCabcABCabcABCABCABCabc")},
};

static const struct sample bad_bmps[] = {
    {40, 1, 1, 8, 2, BYTES("abc."), BYTES("\1\0\0\1"), "does not match"},
    {40, 1, 1, 8, 1, BYTES("abc."), BYTES("\1\1\0\1"), "palette index 1"},
    {40, 20000, 20000, 8, 1, BYTES("abc."), BYTES("\1\0\0\1"), "far too short"},
    {40, 1, 1, 0, 5, BYTES(""), BYTES("...."), "other compression"},
    {40, 1, 1, 2, 0, BYTES("abc."), BYTES("\0..."), "bits a pixel"},
    {40, 1, 1, 32, 3, BYTES("\0\0\xf0\x3f\0\xfc\x0f\0\xff\3\0\0"), BYTES("...."), "over 8 bits"},
    {40, 1, 1, 8, 0, BYTES("abc."), BYTES("\1..."), "palette index 1"},
    {40, 1, 1, 8, 0, BYTES(""), BYTES("\0..."), "damaged BMP"},
    {40, 20000, 20000, 24, 0, BYTES(""), BYTES("...."), "truncated"},
    {40, -1, 1, 24, 0, BYTES(""), BYTES("...."), "without pixels"},
};

START_TEST(a_good_tga_is_read_and_any_cut_refused)
{
    write_tga(&good_tgas[_i]);
    assert_reads_as(&good_tgas[_i]);
}

START_TEST(a_bad_tga_is_refused_by_name)
{
    write_tga(&bad_tgas[_i]);
    assert_refused("image", WICK_ERROR_DATA, bad_tgas[_i].outcome);
}

START_TEST(a_good_bmp_is_read_and_any_cut_refused)
{
    write_bmp(&good_bmps[_i]);
    assert_reads_as(&good_bmps[_i]);
}

START_TEST(a_bad_bmp_is_refused_by_name)
{
    write_bmp(&bad_bmps[_i]);
    assert_refused("image", WICK_ERROR_DATA, bad_bmps[_i].outcome);
}

START_TEST(sizes_past_the_limits_are_refused)
{
    write_bmp(&(struct sample){40, 1, INT32_MIN, 24, 0, BYTES(""), BYTES("....")});
    assert_refused("image", WICK_ERROR_LIMIT, "65,535");
    write_tga(&(struct sample){2, 65535, 65535, 24, 0, BYTES(""), BYTES("...")});
    assert_refused("image", WICK_ERROR_LIMIT, "2^29");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_good_tga_is_read_and_any_cut_refused, 0, COUNT_OF(good_tgas));
    tcase_add_loop_test(tests, a_bad_tga_is_refused_by_name, 0, COUNT_OF(bad_tgas));
    tcase_add_loop_test(tests, a_good_bmp_is_read_and_any_cut_refused, 0, COUNT_OF(good_bmps));
    tcase_add_loop_test(tests, a_bad_bmp_is_refused_by_name, 0, COUNT_OF(bad_bmps));
    tcase_add_test(tests, sizes_past_the_limits_are_refused);
}
