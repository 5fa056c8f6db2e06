#include "support/comma.h"
#include "support/staging.h"

#include "base/pool.h"
#include "fields/json.h"
#include "fields/json_writer.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wick_status try_bytes(const char *text, size_t bytes)
{
    struct json json;
    json_parse(context, "a.json", text, bytes, &json, &report);
    return json_close(&json);
}

static wick_status try_text(const char *text)
{
    return try_bytes(text, strlen(text));
}

/* `count` of `piece`, between two ends. */
static char *repeated(const char *start, const char *piece, size_t count, const char *end)
{
    char *text = test_memory(strlen(start) + strlen(piece) * count + strlen(end) + 1);
    char *next = stpcpy(text, start);
    while (count--)
        next = stpcpy(next, piece);
    stpcpy(next, end);
    return text;
}

START_TEST(syntax_errors_give_the_line_the_column_and_the_cause)
{
    static const struct {
        const char *text;
        int line, column;
        const char *words;
    } cases[] = {
        {"{\n  // lights\n}", 2, 3, "no comments"},
        {"[1 /* one */]", 1, 4, "no comments"},
        {"[1,\r\n 2,\r\n]", 2, 3, "trailing comma"},
        {"{\r\"a\": 1,}", 2, 7, "trailing comma"},
        {"\xef\xbb\xbf[\"é\" 1]", 1, 6, "a comma or ]"},
        {"[\"caf\xe9\"]", 1, 6, "not UTF-8"},
        {"[\"\xc0\xaf\"]", 1, 3, "not UTF-8"},
        {"[\"\xed\xa0\x80\"]", 1, 3, "not UTF-8"},
        {"{“a”: 1}", 1, 2, "smart quote"},
        {"{'a': 1}", 1, 2, "double quotes"},
        {"{a: 1}", 1, 2, "a key in double quotes"},
        {"{\"a\" 1}", 1, 6, "colon"},
        {"[\xc2\xa0]", 1, 2, "no-break space"},
        {"[\"art\\hero.png\"]", 1, 6, "backslash"},
        {"[\"c:\\users\"]", 1, 5, "backslash"},
        {"[\"a\\u0000b\"]", 1, 4, "\\u0000"},
        {"[\"\\ud83d\"]", 1, 3, "surrogate"},
        {"[\"a\n]", 1, 4, "closing quote"},
        {"[\"a\tb\"]", 1, 4, "control character"},
        {"[1e999]", 1, 2, "too large"},
        {"[.5]", 1, 2, "0.5"},
        {"[5.]", 1, 2, "0.5"},
        {"[05]", 1, 2, "0.5"},
        {"[+5]", 1, 2, "0.5"},
        {"[50%]", 1, 2, "goes in quotes"},
        {"[NaN]", 1, 2, "expected a value"},
        {"[True]", 1, 2, "expected a value"},
        {"[1, [2", 1, 7, "ends too soon"},
        {"{} x", 1, 4, "nothing after"},
        {" \n", 2, 1, "is empty"},
        {"[\n<<<<<<< HEAD", 2, 1, "merge conflict"},
        {"```json\n[]", 1, 1, "Markdown"},
        {"\x89PNG\r\n", 1, 1, "is an image"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wick_status status = try_text(cases[i].text);
        ck_assert_msg(report.count == 1 && report.faults->line == cases[i].line &&
                          report.faults->column == cases[i].column,
                      "%s", cases[i].text);
        assert_fails(status, WICK_ERROR_DATA, cases[i].words);
    }
}

START_TEST(utf_16_is_named_with_or_without_its_mark)
{
    assert_fails(try_bytes("\xff\xfe[\0]\0", 6), WICK_ERROR_DATA, "UTF-16");
    assert_fails(try_bytes("[\0]\0", 4), WICK_ERROR_DATA, "UTF-16");
    assert_fails(try_bytes("\0[\0]", 4), WICK_ERROR_DATA, "UTF-16");
    assert_fails(try_bytes("[1]\0[", 5), WICK_ERROR_DATA, "not UTF-8");
}

static void assert_reads_sample(void)
{
    struct json json;
    struct json_place place;
    write_json(
        "a.json",
        repeated(
            "\xef\xbb\xbf{'a': [true,\r\n {'B': -1.5e2, 'c': '\\ud83d\\ude00\\n', 'long': 0.25",
            "0", 100, "}]}\r\n"));
    ck_assert(json_read(context, "a.json", &json, &report));
    const cJSON *inner = json_member(json.root, "A")->child->next, *b = json_member(inner, "b");
    ck_assert(b->valuedouble == -150 && json_member(inner, "long")->valuedouble == 0.25);
    ck_assert_str_eq(json_member(inner, "c")->valuestring, "😀\n");
    const struct location where = json_location(json.name, b, &place);
    ck_assert_str_eq(where.place, "a[1].B");
    ck_assert(where.line == 2 && where.column == 3);
    assert_ok(json_close(&json));
}

START_TEST(values_keep_their_places)
{
    assert_reads_sample();
}

START_TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    use_decimal_comma();
    assert_reads_sample();
    setlocale(LC_NUMERIC, "C");
}

START_TEST(a_repeated_key_is_a_fault_and_the_first_value_stays)
{
    struct json json;
    const char *text =
        with_quotes("[{'a': 1, 'A': 2,\n'\\u0061': {'x': 3}, 'comment': 1, 'comment': 2}]");
    ck_assert(json_parse(context, "a.json", text, strlen(text), &json, &report));
    ck_assert_int_eq(cJSON_GetArraySize(json.root->child), 3);
    ck_assert(report.count == 1 && report.faults->line == 2);
    assert_fails(json_close(&json), WICK_ERROR_DATA, "[0].a: repeated key; it is on line 1");
}

START_TEST(a_range_of_one_number_holds)
{
    struct json json;
    int value = 5;
    ck_assert(json_parse(context, "a.json", "[0, 1]", 6, &json, &report));
    ck_assert(json_integer(&json, json.root->child, 0, 0, &value));
    ck_assert(!json_integer(&json, json.root->child->next, 0, 0, &value) && value == 0);
    assert_fails(json_close(&json), WICK_ERROR_DATA, "[1]: expected 0, not 1");
}

START_TEST(a_repeat_is_found_among_very_many_keys)
{
    char *text = test_memory(4 << 20), *next = stpcpy(text, "{");
    for (int i = 0; i < 200000; i++)
        next += sprintf(next, "\"%d\":0,", i);
    stpcpy(next, "\"123456\":0}");
    assert_fails(try_text(text), WICK_ERROR_DATA, "123456: repeated key");
}

START_TEST(only_so_many_faults_are_listed)
{
    ck_assert_int_eq(try_text(repeated("{", "\"a\":0,", 5000, "\"b\":0}")), WICK_ERROR_DATA);
    ck_assert_uint_eq(report.count, JSON_MAX_FAULTS + 1);
    ck_assert_ptr_nonnull(strstr(report.faults[JSON_MAX_FAULTS].message, "more faults"));
}

START_TEST(each_limit_is_named)
{
    assert_ok(try_text(repeated(repeated("", "[", 64, ""), "]", 64, "")));
    assert_fails(try_text(repeated("", "[", 65, "")), WICK_ERROR_LIMIT, "64 levels");
    assert_fails(try_text(repeated("[", "0,", WICK_MAX_JSON_VALUES - 1, "0]")), WICK_ERROR_LIMIT,
                 "2 million");
    const char *spaces = repeated("", "        ", WICK_MAX_JSON_BYTES / 8, "0");
    assert_ok(try_text(spaces + 1));
    assert_fails(try_text(spaces), WICK_ERROR_LIMIT, "16 MiB");
}

START_TEST(whatever_passes_the_scan_is_a_tree_and_the_rest_has_a_line)
{
    const char *sample =
        with_quotes("{'a': [1, -2.5e3, true, null, {}], 'b\\u00e9': {'c': 'd\\n\\ud83d\\ude00é'}}");
    static const char letters[] = "{}[],:\"\\u0-.eE \nd8\xc3";
    for (int i = 0; i < 20000; i++) {
        char *text = test_format("%s", sample);
        for (int edits = random_int(1, 2); edits--;)
            text[random_int(0, (int)strlen(sample) - 1)] =
                letters[random_int(0, sizeof letters - 1)];
        const wick_status status = try_bytes(text, strlen(sample));
        if (status != WICK_OK && (status != WICK_ERROR_DATA || !report.faults->line))
            ck_abort_msg("%s", text);
        wick_report_clear(&report);
    }
}

static void parse_in_own_context(void *contexts, int index, int slot)
{
    struct json json;
    (void)index;
    json_parse(((wick_context **)contexts)[slot], "a.json", "[1, 2.5]", 8, &json, NULL);
    if (!json.root || json.root->child->next->valuedouble != 2.5 || json_close(&json) != WICK_OK)
        abort();
}

/* ThreadSanitizer makes this one strict. */
START_TEST(contexts_parse_side_by_side)
{
    wick_context *contexts[3];
    for (int i = 0; i < 3; i++)
        contexts[i] = test_context(WICK_CPU_BASELINE, 1);
    parallel_for(context, 3000, parse_in_own_context, contexts);
}

static void gather(void *text, const char *piece)
{
    text_append(text, 4096, "%s", piece);
}

START_TEST(the_writer_indents_escapes_and_ignores_the_locale)
{
    char text[4096] = "";
    struct json_writer writer = {gather, text};
    use_decimal_comma();
    json_open_object(&writer, NULL);
    json_write_text(&writer, "a\"b", "\\\n\033\xff\u2028é");
    json_open_list(&writer, "line");
    json_keep_on_one_line(&writer);
    json_write_number(&writer, NULL, -0.25);
    json_write_flag(&writer, NULL, true);
    json_close_container(&writer);
    json_open_list(&writer, "empty");
    json_close_container(&writer);
    json_close_container(&writer);
    setlocale(LC_NUMERIC, "C");
    ck_assert_str_eq(text, "{\n  \"a\\\"b\": \"\\\\\\n\\u001b\\\\xff\\u2028é\",\n"
                           "  \"line\": [-0.25, true],\n  \"empty\": []\n}\n");
}

START_TEST(a_copied_tree_keeps_its_numbers_as_written)
{
    char text[4096] = "";
    struct json json;
    const char *source =
        with_quotes(repeated("{'n': 9007199254740993, 'k': [1.50, null, '", "é", 300, "']}"));
    ck_assert(json_parse(context, "a.json", source, strlen(source), &json, &report));
    struct json_writer writer = {gather, text};
    json_open_list(&writer, NULL);
    json_keep_on_one_line(&writer);
    json_write_node(&writer, NULL, json.root);
    json_close_container(&writer);
    assert_ok(json_close(&json));
    ck_assert_str_eq(text, test_format("[%s]\n", source));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_writer_indents_escapes_and_ignores_the_locale);
    tcase_add_test(tests, a_copied_tree_keeps_its_numbers_as_written);
    tcase_add_test(tests, syntax_errors_give_the_line_the_column_and_the_cause);
    tcase_add_test(tests, utf_16_is_named_with_or_without_its_mark);
    tcase_add_test(tests, values_keep_their_places);
    tcase_add_test(tests, a_locale_with_a_decimal_comma_changes_nothing);
    tcase_add_test(tests, a_repeated_key_is_a_fault_and_the_first_value_stays);
    tcase_add_test(tests, a_range_of_one_number_holds);
    tcase_add_test(tests, a_repeat_is_found_among_very_many_keys);
    tcase_add_test(tests, only_so_many_faults_are_listed);
    tcase_add_test(tests, each_limit_is_named);
    tcase_add_test(tests, whatever_passes_the_scan_is_a_tree_and_the_rest_has_a_line);
    tcase_add_test(tests, contexts_parse_side_by_side);
}
