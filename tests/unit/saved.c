/* Scenes, atlases, palettes and settings give the same result however an editor saved them. */
#include "support/staging.h"

#include "support/comma.h"
#include "support/normals.h"
#include "support/pictures.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum habit {
    CLEAN,
    BYTE_ORDER_MARK,
    CRLF,
    CAPITALS,
    ACCENTS,
    DECIMAL_COMMA,
    ALL_AT_ONCE,
    HABITS
};

static enum habit habit;

static bool has(enum habit wanted)
{
    return habit == wanted || habit == ALL_AT_ONCE;
}

static char *spelt(const char *text)
{
    char *copy = with_quotes(text);
    for (char *letter = copy; has(CAPITALS) && *letter; letter++)
        *letter = (char)toupper(*letter);
    return copy;
}

/* What files call each other. */
static const char *name_of(const char *name)
{
    return spelt(test_format("%s%s", has(ACCENTS) ? "thé à 5 " : "", name));
}

static const char *path_of(const char *name)
{
    return test_format("%s%d/%s", has(ACCENTS) ? "mes idées " : "", habit, name_of(name));
}

/* The words `true` and `false` keep their case in any JSON, so the texts here have none. */
static void save_text(const char *name, const char *text)
{
    const char *saved = has(BYTE_ORDER_MARK) ? "\xef\xbb\xbf" : "";
    for (char *rest = spelt(text), *line; (line = strsep(&rest, "\n"));)
        saved = test_format("%s%s%s", saved, line, has(CRLF) ? "\r\n" : "\n");
    write_text(path_of(name), saved);
}

static void save_files(const char *palette)
{
    save_view(path_of("art_n.png"), hill_normals(32, 16, WICK_RGB8));
    save_text("dusk.gpl", "GIMP Palette\nName: dusk\n20 40 90 sky\n255 163 0\n170 170 170");
    save_text("dusk.hex", "14285a\nffa300\naaaaaa");
    save_text("atlas.json",
              "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 16, 'h': 16}, 'duration': 250},\n"
              " {'frame': {'x': 16, 'y': 0, 'w': 16, 'h': 12}, 'duration': 125}],\n"
              " 'meta': {'scale': 0.5,\n"
              "  'frameTags': [{'from': 0, 'to': 1, 'direction': 'reverse'}]}}");
    save_text("scene.json",
              test_format("{'maps': {'normal': '%s'}, 'ambient': '#1c2a3f', 'tone': 'soft',\n"
                          " 'material': 'gold', 'style': {'palette': '%s'}, 'lights': [\n"
                          "  {'type': 'spot', 'position': ['37.5%%', 7.5, 9], 'cone': 6.05e1,\n"
                          "   'intensity': 1.5, 'flicker': {'type': 'sine', 'rate': 1.5}}]}",
                          name_of("art_n.png"), name_of(palette)));
    save_text("check.json", "{'check': [\n{'files': '*_n.png', 'expect_green': 'directx'}]}");
}

static wick_view bake(const char *palette)
{
    save_files(palette);
    const wick_bake_order order = {
        path_of("scene.json"), .output = path_of("lit.png"),
        .options = {WICK_ALL_FRAMES, .sheet = true, .cells.atlas = path_of("atlas.json")}};
    assert_ok(wick_bake_files(context, &order, &report));
    return load_view(order.output);
}

START_TEST(a_habit_changes_nothing)
{
    const wick_view clean = bake("dusk.hex");
    habit = (enum habit)_i;
    if (has(DECIMAL_COMMA))
        use_decimal_comma();
    ck_assert_int_eq(view_difference(bake("dusk.hex"), clean), 0);
    ck_assert_int_eq(view_difference(bake("dusk.gpl"), clean), 0);
    ck_assert_uint_eq(report.count, 0);
    ck_assert_ptr_nonnull(strstr(
        read_bytes(test_format("%.*s.json", (int)strlen(path_of("lit")), path_of("lit")), NULL),
        "0.5"));

    wick_check_result *result;
    const wick_check_options options = {.config = path_of("check.json")};
    assert_ok(
        wick_check(context, (const char *[]){path_of("art_n.png")}, 1, &options, &result, &report));
    ck_assert_uint_eq(result->errors, 1);
    ck_assert_int_eq(result->files[0].findings[0].rule, WICK_RULE_GREEN_DIRECTION);
    wick_check_result_free(result);
    setlocale(LC_NUMERIC, "C");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_habit_changes_nothing, CLEAN + 1, HABITS);
}
