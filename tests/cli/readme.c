/* The README's commands run, and its pictures are what the scenes give today. */
#include "support/baking.h"
#include "support/examples.h"

#include <string.h>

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

static void make_in_project(const char *target)
{
    run_ok(AS_A_USER "make -s -C \"$PROJECT\" -f testdata/examples.mk %s WICK=\"$WICK\" "
                     "DEMO=\"$PWD/demo\" PICTURES=\"$PWD/fresh\"",
           target);
}

static void run_recipes(void)
{
    copy_testdata();
    write_text("recipes.sh", blocks("sh", "^(wick|make -C) "));
    run_ok(AS_A_USER "sh -e recipes.sh");
}

START_TEST(the_pictures_are_current)
{
    make_in_project("pictures");
    char *shown = (char *)run_ok("grep -o 'testdata/pictures/[^)\"]*' \"$PROJECT/README.md\" | "
                                 "cut -d/ -f3 | sort -u");
    ck_assert_str_eq(shown, run_ok("ls fresh | sort"));
    ck_assert_str_eq(shown, run_ok("ls \"$PROJECT/testdata/pictures\" | sort"));
    for (char *name; *(name = strsep(&shown, "\n"));)
        ck_assert_msg(same_frames(project_path(test_format("testdata/pictures/%s", name)),
                                  test_format("fresh/%s", name)),
                      "testdata/pictures/%s is stale; run `make pictures`", name);
}

START_TEST(enlarging_keeps_every_pixel_of_every_frame)
{
    copy_testdata();
    run_ok("wick bake sprites/%s.json sprites/slime.png -o lit.png && "
           "/usr/bin/python3 art/enlarge.py 3 large.png lit.png && "
           "ffmpeg -v error -r 1 -i lit.png -pix_fmt rgba small%%d.png && "
           "ffmpeg -v error -r 1 -i large.png -pix_fmt rgba large%%d.png",
           _i ? "ega" : "torch");
    for (int frame = 1; frame <= 12; frame++) {
        const wick_view small = load_view(test_format("small%d.png", frame));
        const wick_view wanted = test_view(small.width * 3, small.height * 3, WICK_RGBA8);
        for (int i = 0; i < wanted.width * wanted.height * 4; i++) {
            const int x = i / 4 % wanted.width, y = i / 4 / wanted.width;
            set_sample(wanted, x, y, i % 4, sample_at(small, x / 3, y / 3, i % 4));
        }
        assert_same_pixels(wanted, load_view(test_format("large%d.png", frame)));
    }
}

START_TEST(the_recipes_make_what_their_pictures_show)
{
    run_recipes();
    make_in_project("demo");
    ck_assert(same_frames("out/wall.png", "demo/wall.png"));
    ck_assert(same_frames("out/knight.png", "demo/knight.png"));
    ck_assert(same_frames("sprites/lit/knight.png", "demo/sheets/knight.png"));
    run_ok("wick check out/directx --expect-green opengl --strict");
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
    tcase_add_loop_test(tests, enlarging_keeps_every_pixel_of_every_frame, 0, 2);
    tcase_add_test(tests, the_recipes_make_what_their_pictures_show);
    tcase_add_test(tests, the_transcripts_are_what_wick_prints);
    tcase_add_test(tests, the_step_for_ci_passes_on_the_examples);
}
