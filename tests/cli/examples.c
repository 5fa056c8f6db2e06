/* Every example in the man pages and in --help runs, among files of the names that it uses. */
#include "support/examples.h"
#include "support/aseprite_files.h"
#include "support/pictures.h"

#include <math.h>
#include <string.h>

static const char furnishing[] =
    "cp \"$PROJECT/testdata/sprites/slime.png\" hero.png\n"
    "cp \"$PROJECT/testdata/sprites/torch.json\" .\n"
    "echo '{\"maps\": {\"color\": \"bricks.png\"},\n"
    "       \"lights\": [{\"position\": [9, 9], \"flicker\": \"torch\"}]}' > cave.json\n"
    "echo '{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 30, \"h\": 24}}]}' |\n"
    "  tee hero.json > player.json\n"
    "cp ../knight.aseprite .\n"
    "mkdir art sprites\n"
    "for name in player art/hero sprites/hero; do cp hero.png $name.png; done\n"
    "wick unpack hero.png --layout rgba -o '../{channel}.png'\n"
    "for name in hero_s hero_h art/hero_s; do cp ../green.png $name.png; done\n"
    "for name in bricks tiles rock_h wall_h ao gloss; do cp ../bumps.png $name.png; done\n"
    "wick normal hero.png --bevel auto -o hero_n.png\n"
    "wick pack --specular hero_s.png --gloss 40 -o hero_m.png\n"
    "wick normal bricks.png --wrap xy -o tiles/wall_n.png\n"
    "for name in wall_n floor_n grain_n; do cp tiles/wall_n.png $name.png; done\n"
    "wick convert wall_n.png --resize 50% -o cloth.png\n"
    "wick convert wall_n.png --to ag -o rock_dxt.png\n"
    "wick decode wall_n.png -o normals.pfm\n";

static void furnish(void)
{
    const wick_view bumps = test_view(32, 32, WICK_GRAY8);
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++)
            set_sample(bumps, x, y, 0, (int)(128 + 60 * sin(x * M_PI / 8) * sin(y * M_PI / 8)));
    save_view("bumps.png", bumps);
    struct ase_file *sprite = ase_begin(4, 4, 32, false);
    ase_frame(sprite, 100);
    ase_layer(sprite, (struct ase_layer){"body"});
    ase_layer(sprite, (struct ase_layer){"normal"});
    ase_tag(sprite, "walk", 0, 1, 0);
    ase_frame(sprite, 100);
    ase_save(sprite, "knight.aseprite");
    write_text("furnish.sh", furnishing);
    run_ok("mkdir furnished && cd furnished && sh -e ../furnish.sh");
}

/* Runs example.sh in a fresh copy of the furnished folder. A warning counts as a failure. */
static void run_example(const char *source)
{
    const struct outcome outcome =
        run("rm -rf room && cp -R furnished room && cd room || exit; " AS_A_USER
            "bash -e -o pipefail ../example.sh");
    ck_assert_msg(outcome.status == 0 && !*outcome.err, "%s ends with %d:\n%.1500s%.1500s", source,
                  outcome.status, outcome.err, outcome.status ? outcome.out : "");
}

/* A watch is stopped once its output, the last word, is there. */
static const char *ending_by_itself(const char *command)
{
    if (!strstr(command, "--watch"))
        return command;
    return test_format("%s 2>../watch.log &\n"
                       "until test -e%s; do kill -0 $!; sleep 0.02; done\n"
                       "kill $!; wait $! 2>/dev/null || test $? = 143\n",
                       command, strrchr(command, ' '));
}

START_TEST(the_examples_in_every_page_run)
{
    furnish();
    char *pages = (char *)run_ok("cd \"$PROJECT\" && ls man/*.1");
    for (char *page; *(page = strsep(&pages, "\n"));) {
        extract_examples(page, "example.sh");
        run_example(page);
    }
}

/* An opening example is one in the first twelve lines of the description. */
START_TEST(every_page_opens_with_an_example_that_runs)
{
    furnish();
    run_ok("cp \"$PROJECT/testdata/wizard/wizard.aseprite\" furnished/hero.aseprite");
    char *pages = (char *)run_ok("cd \"$PROJECT\" && ls man/*.1");
    for (char *page; *(page = strsep(&pages, "\n"));) {
        const char *example = run_ok("sed -n '/^.Sh DESCRIPTION/,$p' '%s' | head -n 12 | "
                                     "sed -n 's/\\\\&//g; s/^.Dl //p; /^wick /p'",
                                     project_path(page));
        ck_assert_msg(*example, "%s does not open with an example", page);
        write_text("example.sh", example);
        run_example(page);
    }
}

START_TEST(the_examples_in_every_help_run)
{
    furnish();
    char *examples = (char *)run_ok(
        "for command in '' $(wick --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'); "
        "do wick $command --help | sed -n '/^Examples:/,$s/^  \\([^#]\\)/\\1/p' | grep . || exit; "
        "done");
    ck_assert_ptr_nonnull(strstr(examples, "wick convert "));
    for (char *example; *(example = strsep(&examples, "\n"));) {
        write_text("example.sh", ending_by_itself(example));
        run_example(example);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_examples_in_every_page_run);
    tcase_add_test(tests, every_page_opens_with_an_example_that_runs);
    tcase_add_test(tests, the_examples_in_every_help_run);
}
