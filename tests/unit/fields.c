#include "support/staging.h"

#include "fields/parse.h"

#include <math.h>
#include <stdlib.h>

struct settings {
    bool flag;
    int count, mode;
    double share;
    const char *file;
    wick_vector axis;
    wick_size cell;
    wick_color tint;
};

static const char *const modes[] = {"", "round", "linear", "smooth", NULL};

enum {
    FLAG,
    COUNT,
    MODE,
    SHARE,
    FILE_NAME,
    AXIS,
    CELL,
    TINT
};

static const wick_field fields[] = {
    WICK_FIELD(FLAG, struct settings, flag, ""),
    WICK_FIELD(INTEGER, struct settings, count, "", .max = 10),
    WICK_FIELD(CHOICE, struct settings, mode, "", .choices = modes),
    WICK_FIELD(NUMBER, struct settings, share, "", .max = 1, .allows_auto = true),
    WICK_FIELD(PATH, struct settings, file, ""),
    WICK_FIELD(VECTOR, struct settings, axis, ""),
    WICK_FIELD(SIZE, struct settings, cell, ""),
    WICK_FIELD(COLOR, struct settings, tint, ""),
    {0}};

static struct settings parsed(int field, const char *text)
{
    struct settings settings = {0};
    assert_ok(wick_field_parse(&fields[field], text, &settings, &report));
    return settings;
}

START_TEST(each_type_is_read_as_people_type_it)
{
    ck_assert(parsed(FLAG, "Yes").flag && !parsed(FLAG, "off").flag);
    ck_assert_int_eq(parsed(COUNT, "+7").count, 7);
    ck_assert_int_eq(parsed(MODE, "LINEAR").mode, 2);
    ck_assert(parsed(SHARE, ".25").share == 0.25 && parsed(SHARE, "Auto").share == WICK_AUTO);
    ck_assert_int_eq(parsed(CELL, "32X48").cell.height, 48);
    ck_assert_int_eq(parsed(CELL, "0032x48").cell.width, 32);
    const wick_vector axis = parsed(AXIS, "1, -2.5 ,3e1").axis;
    assert_three(axis, 1, -2.5, 30);
    const wick_color tints[] = {parsed(TINT, "#F80").tint, parsed(TINT, "#102030").tint,
                                parsed(TINT, "0.5").tint, parsed(TINT, "1,2,3").tint};
    assert_three(tints[0], 1, 136 / 255.0, 0);
    assert_three(tints[1], 16 / 255.0, 32 / 255.0, 48 / 255.0);
    assert_three(tints[2], 0.5, 0.5, 0.5);
    assert_three(tints[3], 1, 2, 3);
}

START_TEST(bad_text_is_told_what_is_expected)
{
    static const struct {
        int field;
        const char *text, *words;
    } cases[] = {
        {FLAG, "maybe", "flag: expected true or false, not \"maybe\""},
        {COUNT, "1.5", "a whole number from 0 to 10"},
        {COUNT, "11", "whole"},
        {COUNT, "1e99", "whole"},
        {COUNT, "", "whole"},
        {MODE, "liner", "round, linear or smooth, not \"liner\"; did you mean \"linear\"?"},
        {MODE, "", "round"},
        {SHARE, "0,5", "from 0 to 1, or auto"},
        {SHARE, "-1", "number"},
        {SHARE, "nan", "number"},
        {SHARE, "0x1", "number"},
        {SHARE, "1e", "number"},
        {FILE_NAME, "", "a file's name"},
        {AXIS, "1,2", "X,Y,Z"},
        {AXIS, "1,2,3,", "X,Y,Z"},
        {AXIS, "1,2,1e999", "X,Y,Z"},
        {CELL, "0x4", "size"},
        {CELL, "65536x4", "size"},
        {CELL, "4", "size"},
        {TINT, "255,0,0", "1 is full"},
        {TINT, "#12345", "#rrggbb"},
        {TINT, "#ggg", "#rrggbb"},
        {TINT, "1,1", "R,G,B"},
    };
    struct settings settings = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(wick_field_parse(&fields[cases[i].field], cases[i].text, &settings, &report),
                     WICK_ERROR_USAGE, cases[i].words);
}

START_TEST(numbers_are_the_same_as_the_c_library_reads)
{
    for (int i = 0; i < 5000; i++) {
        const double wanted = random_real(-1, 1) * pow(10, random_int(-60, 60));
        const char *text = test_format(i % 2 ? "%.*g" : "%.*f", random_int(1, 90), wanted);
        double found;
        ck_assert_str_eq(parse_number(text, &found), "");
        ck_assert_msg(found == strtod(text, NULL), "%s", text);
    }
}

START_TEST(validation_lists_every_field_that_is_out_of_range)
{
    assert_ok(wick_fields_validate(fields, &(struct settings){.share = WICK_AUTO}, &report));
    const struct settings bad = {true, 11, 4, NAN, NULL, {0, INFINITY}, {4, 0}, {-1}};
    ck_assert_int_eq(wick_fields_validate(fields, &bad, &report), WICK_ERROR_USAGE);
    ck_assert_uint_eq(report.count, 6);
    ck_assert_str_eq(report.faults[5].place, "tint");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_type_is_read_as_people_type_it);
    tcase_add_test(tests, bad_text_is_told_what_is_expected);
    tcase_add_test(tests, numbers_are_the_same_as_the_c_library_reads);
    tcase_add_test(tests, validation_lists_every_field_that_is_out_of_range);
}
