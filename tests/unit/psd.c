/* The merged picture of Photoshop documents, which are made here from the specification. */
#include "support/metered.h"
#include "support/pictures.h"
#include "support/refusals.h"

#include "base/text.h"
#include "base/view.h"
#include "codec/bytes.h"

#include <string.h>

struct bytes {
    const char *start;
    size_t count;
};

#define BYTES(text) .start = (text), sizeof(text) - 1

struct sample {
    struct {
        uint32_t version, channels, width, depth, mode;
    } header;
    struct bytes resources, layers, picture; /* the picture starts with its compression */
    struct bytes outcome;                    /* the one row of pixels, or words of the refusal */
};

static uint8_t *put_section(uint8_t *to, int length_bytes, struct bytes section)
{
    put_big_endian(to, length_bytes, (uint32_t)section.count);
    return (uint8_t *)memcpy(to + length_bytes, section.start, section.count) + section.count;
}

static void write_psd(const struct sample *sample)
{
    uint8_t file[1024] = "8BPS", *end = file + 30;
    put_big_endian(file + 4, 2, sample->header.version);
    put_big_endian(file + 12, 2, sample->header.channels);
    put_big_endian(file + 14, 4, sample->header.width > 100 ? sample->header.width : 1);
    put_big_endian(file + 18, 4, sample->header.width);
    put_big_endian(file + 22, 2, sample->header.depth);
    put_big_endian(file + 24, 2, sample->header.mode);
    end = put_section(end, 4, sample->resources);
    end = put_section(end, 4 * (int)sample->header.version, sample->layers);
    end = put_section(end, 0, sample->picture);
    write_bytes("a.psd", file, (size_t)(end - file));
}

#define NONE                                                                                       \
    {                                                                                              \
        BYTES("")                                                                                  \
    }

static const struct sample good[] = {
    {{1, 3, 2, 8, 3}, NONE, NONE, {BYTES("\0\0aAbBcC")}, {BYTES("abcABC")}},
    /* A run and literal bytes, in a PSD and in a PSB. */
    {{1, 1, 5, 8, 1}, NONE, NONE, {BYTES("\0\1\0\6\xfex\x80\1yz")}, {BYTES("xxxyz")}},
    {{2, 1, 5, 8, 1}, NONE, NONE, {BYTES("\0\1\0\0\0\5\xfex\1yz")}, {BYTES("xxxyz")}},
    /* With a negative number of layers, the extra channel is transparency, and the colour was
     * blended onto white: 100 at a fifth gives 224. */
    {{1, 2, 2, 8, 1},
     {BYTES("8BIM\4\0\2ab\0\0\0\0\1?\0")},
     {BYTES("\0\0\0\2\xff\xff")},
     {BYTES("\0\0\xe0\x10\x33\xff")},
     {BYTES("\x64\x33\x10\xff")}},
    {{2, 2, 1, 8, 1},
     NONE,
     {BYTES("\0\0\0\0\0\0\0\2\xff\xff")},
     {BYTES("\0\0\xe0\x33")},
     {BYTES("\x64\x33")}},
    /* At 16 bits that number is in a tagged block. */
    {{1, 2, 1, 16, 1},
     NONE,
     {BYTES("\0\0\0\0\0\0\0\0"
            "8BIMPatt\0\0\0\1?\0\0\0"
            "8BIMLr16\0\0\0\4\xff\xff\0\0")},
     {BYTES("\0\0\xe0\xe0\x33\x33")},
     {BYTES("\x64\x64\x33\x33")}},
    /* An empty tagged block may say it instead. */
    {{1, 2, 1, 8, 1},
     NONE,
     {BYTES("\0\0\0\0\0\0\0\0"
            "8BIMMtrn\0\0\0\0")},
     {BYTES("\0\0\xe0\x33")},
     {BYTES("\x64\x33")}},
    {{1, 1, 1, 16, 1}, NONE, NONE, {BYTES("\0\0\1\2")}, {BYTES("\2\1")}},
};

static const struct sample bad[] = {
    {{1, 4, 1, 8, 4}, NONE, NONE, {BYTES("\0\0cmyk")}, {"CMYK"}},
    {{1, 3, 1, 32, 3}, NONE, NONE, {BYTES("\0\0")}, {"32-bit"}},
    {{1, 2, 1, 8, 3}, NONE, NONE, {BYTES("\0\0rg")}, {"damaged"}},
    {{1, 1, 1, 8, 2}, NONE, NONE, {BYTES("\0\0\0")}, {"no palette"}},
    {{1, 1, 1, 8, 1}, NONE, NONE, {BYTES("\0\2zip")}, {"ZIP"}},
    {{1, 1, 2, 8, 1}, NONE, NONE, {BYTES("\0\1\0\2\xfex")}, {"wrong length"}},
    {{1, 1, 4, 8, 1}, NONE, NONE, {BYTES("\0\1\0\2\xfex")}, {"wrong length"}},
    {{1, 3, 20000, 8, 3}, NONE, NONE, {BYTES("\0\1\0\2\xfex")}, {"truncated"}},
    {{1, 1, 1, 8, 1},
     {BYTES("8BIM\4\x21\0\0\0\0\0\6\0\0\0\1\0\0")},
     NONE,
     {BYTES("\0\0\xff")},
     {"Maximize Compatibility"}},
};

START_TEST(a_good_document_is_read_and_any_cut_refused)
{
    write_psd(&good[_i]);
    const wick_view view = load_view("a.psd");
    ck_assert_uint_eq(view_row_bytes(view), good[_i].outcome.count);
    ck_assert_mem_eq(view.pixels, good[_i].outcome.start, good[_i].outcome.count);
    assert_every_cut_is_refused("a.psd", 4);
    fail_each_allocation(1, read_with, "a.psd");
}

START_TEST(a_saved_selection_is_not_transparency)
{
    write_psd(
        &(struct sample){{1, 4, 1, 8, 3}, NONE, {BYTES("\0\0\0\2\0\1")}, {BYTES("\0\0rgb\1")}});
    ck_assert_int_eq(load_view("a.psd").format, WICK_RGB8);
}

START_TEST(a_bad_document_is_refused_by_name)
{
    write_psd(&bad[_i]);
    assert_refused("a.psd", WICK_ERROR_DATA, bad[_i].outcome.start);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_good_document_is_read_and_any_cut_refused, 0, COUNT_OF(good));
    tcase_add_test(tests, a_saved_selection_is_not_transparency);
    tcase_add_loop_test(tests, a_bad_document_is_refused_by_name, 0, COUNT_OF(bad));
}
