/* The README's commands run, and its pictures are what the scenes give today. */
#include "support/examples.h"

/* Joins the README's blocks in that language, of those that have a line matching `pattern`. */
static const char *blocks(const char *language, const char *pattern)
{
    const char *text =
        run_ok("awk '/^```/ {if (wanted) printf \"%%s\", text; text = \"\"; wanted = 0;"
               "             inside = $0 == \"```%s\"; next}"
               "     inside {text = text $0 \"\\n\"; if (/%s/) wanted = 1}' '%s'",
               language, pattern, project_path("README.md"));
    ck_assert_msg(*text, "the README has no %s block with %s", language, pattern);
    return text;
}

static void run_recipes(void)
{
    copy_testdata();
    write_text("recipes.sh", blocks("sh", "^(wick|make -C) "));
    run_ok(AS_A_USER "sh -e recipes.sh");
}

START_TEST(the_pictures_are_current)
{
    run_ok(AS_A_USER "make -s -C \"$PROJECT\" -f testdata/examples.mk pictures WICK=\"$WICK\" "
                     "DEMO=\"$PWD/demo\" PICTURES=\"$PWD/fresh\"");
    ck_assert_str_eq(run_ok("grep -o 'testdata/pictures/[^)\"]*' \"$PROJECT/README.md\" | "
                            "cut -d/ -f3 | sort -u"),
                     run_ok("ls fresh | sort"));
    const struct outcome outcome = run("wick compare \"$PROJECT/testdata/pictures\" fresh");
    ck_assert_msg(outcome.status == 0, "run `make pictures`: %.1500s", outcome.out);
}

START_TEST(the_recipes_make_what_their_pictures_show)
{
    run_recipes();
    run_ok("wick export sprites/lit/knight.png --scale 2 -o out/sheet.png");
    run_ok("for made in wall.png walk_lit.gif crest_n.png crest_s.png crest_ao.png inn.png "
           "sheet.png; do wick compare out/$made pictures/${made%%.*}.webp || exit; done");
    ck_assert(file_exists("out/inn_light.png") && file_exists("out/normals/slime_n.png"));
}

START_TEST(the_transcripts_are_what_wick_prints)
{
    run_recipes();
    const char *transcript = blocks("console", "^\\$ wick ");
    write_text("transcript", transcript);
    ck_assert_str_eq(run_ok("sed -n 's/^\\$ //p' transcript | while read -r command; do "
                            "echo \"$ $command\"; sh -c \"$command\" 2>&1 || :; done"),
                     transcript);
}

START_TEST(the_step_for_ci_passes_on_the_examples)
{
    copy_testdata();
    write_text("step.yaml", blocks("yaml", "run: wick "));
    run_ok("sed -n 's/.*run: //p' step.yaml | sh -e");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_pictures_are_current);
    tcase_add_test(tests, the_recipes_make_what_their_pictures_show);
    tcase_add_test(tests, the_transcripts_are_what_wick_prints);
    tcase_add_test(tests, the_step_for_ci_passes_on_the_examples);
}
