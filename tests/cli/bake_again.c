/* --depfile under real Make and Ninja, and --watch. */
#include "support/baking.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAKE "env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL make -s"

/* Moves every file's time back alike, so that the next change is newer on any file system. */
static void let_time_pass(void)
{
    run_ok("find . -type f -exec touch -d 2001-01-01 {} +");
}

static void write_makefile(void)
{
    write_text("Makefile",
               "all: out/a.png out/b.png\n"
               "out/%.png: ; @echo $*; wick bake s.json $*.png --depfile out/$*.d -o $@\n"
               "-include out/a.d out/b.d\n");
}

static void set_sprites(const char *cookie)
{
    save_art("a.png", 8, 8);
    save_art("b.png", 8, 8);
    save_dome("a_n.png", 8, false);
    save_art(cookie, 2, 2);
    write_text("s.json", test_format("{\"maps\": {\"normal\": [\"{dir}/{name}_n.png\", \"auto\"]}, "
                                     "\"lights\": [{\"position\": [4, 4], \"radius\": 9, "
                                     "\"cookie\": \"%s\"}]}",
                                     cookie));
}

START_TEST(make_rebuilds_just_what_uses_a_file)
{
    static const char *const changes[][2] = {
        {"true", ""},
        {"touch a_n.png", "a\n"},
        {"touch b.png", "b\n"},
        {"touch cookie.png", "a\nb\n"},
        {"touch s.json", "a\nb\n"},
        {"rm a_n.png", "a\n"},
        {"true", ""},
        {"cp -p a.png unrelated.png", ""},
        {"wick normal b.png -o b_n.png && touch -d 1999-01-01 b_n.png", "b\n"},
        {"true", ""},
    };
    set_sprites("cookie.png");
    write_makefile();
    ck_assert_str_eq(run_ok(MAKE), "a\nb\n");
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        let_time_pass();
        ck_assert_str_eq(run_ok("%s && " MAKE, changes[i][0]), changes[i][1]);
    }
}

/* Ninja can read those before NINJA_NAMES. */
static const char *const odd_names[] = {"a b.png",       "#1.png",  "$(shell touch pwned).png",
                                        "c:d.png",       "50%.png", "h\xc3\xa9 (1).png",
                                        "[a].png",       "*.png",   "a?.png",
                                        "it's & `a`.png"};
enum {
    NINJA_NAMES = 6
};

START_TEST(odd_names_stay_text_for_make)
{
    set_sprites(odd_names[_i]);
    write_makefile();
    setenv("ODD", odd_names[_i], 1);
    run_ok(MAKE);
    let_time_pass();
    ck_assert_str_eq(run_ok("touch a.png && " MAKE), "a\n");
    let_time_pass();
    ck_assert_str_eq(run_ok("touch \"$ODD\" && " MAKE), "a\nb\n");
    run_ok("rm \"$ODD\" && echo [] > s.json");
    ck_assert_str_eq(run_ok(MAKE), "a\nb\n");
    ck_assert(!file_exists("pwned"));
}

static bool ninja_bakes(void)
{
    return strstr(run_ok("env -u MAKELEVEL ninja"), "no work to do") == NULL;
}

START_TEST(ninja_rebuilds_when_a_file_changes_goes_or_appears)
{
    set_sprites(odd_names[_i]);
    setenv("ODD", odd_names[_i], 1);
    write_text("build.ninja",
               "builddir = out\n"
               "rule bake\n  command = wick bake s.json $in --sheet --depfile $out.d "
               "-o $out\n  depfile = $out.d\n  deps = gcc\n"
               "build out/lit.png: bake a.png\n");
    let_time_pass();
    ck_assert(ninja_bakes());
    ck_assert(!ninja_bakes());
    run_ok("rm a_n.png");
    ck_assert(ninja_bakes());
    ck_assert(!ninja_bakes());
    run_ok("sleep 0.02 && wick normal a.png -o a_n.png");
    ck_assert(ninja_bakes());
    ck_assert(!ninja_bakes());
    run_ok("touch -d tomorrow \"$ODD\"");
    ck_assert(ninja_bakes());
}

START_TEST(a_depfile_names_every_image_and_every_file_read)
{
    set_sprites("cookie.png");
    run_ok("cp a_n.png b_n.png && wick bake s.json b.png a.png a_n.png --depfile all.d -o "
           "'o/{name} %%d.png'");
    ck_assert_str_eq(read_bytes("all.d", NULL),
                     "o/a\\ 0.png \\\n o/b\\ 0.png: \\\n  a.png \\\n  a_n.png \\\n  b.png \\\n"
                     "  b_n.png \\\n  cookie.png \\\n  s.json\n"
                     "a.png:\na_n.png:\nb.png:\nb_n.png:\ncookie.png:\ns.json:\n");
}

START_TEST(a_depfile_that_cannot_be_right_is_refused_before_any_work)
{
    static const char *const unreadable[] = {"x=y.png",  "x;y.png", "x|y.png", "x\ny.png",
                                             "x\\y.png", "~x.png",  "x(y)",    ".IGNORE"};
    set_sprites("cookie.png");
    for (size_t i = 0; i < sizeof unreadable / sizeof *unreadable; i++)
        run_fails(1, "Make cannot read",
                  "cp a.png '%1$s'; wick bake s.json '%1$s' --depfile d -o o.png", unreadable[i]);
    run_fails(2, "would replace", "wick bake s.json a.png --depfile ./s.json -o o.png");
    run_fails(2, "would replace", "wick bake s.json a.png --depfile o.png -o o.png");
    run_fails(2, "would replace", "wick bake s.json a.png --sheet --depfile o.json -o o.png");
    run_fails(2, "target", "wick bake s.json a.png --depfile d -o -");
    run_fails(1, "gone.png", "wick bake s.json a.png gone.png --depfile d -o out/");
    ck_assert(!file_exists("d") && !file_exists("o.png"));
}

START_TEST(a_depfile_replaces_only_a_depfile)
{
    static const char *const others[] = {"{\"ambient\": 1}",
                                         "[]",
                                         "TODO: mend a.png\n",
                                         "o.png: a.png\n\twick bake s.json a.png -o $@\n",
                                         "a.png: b.png\nb.png: c.png\n",
                                         "\x89PNG\r\n"};
    static const char *const depfiles[] = {"", "old.png: a.png C:/b.png\r\n\r\na.png:\r\n"};
    const char *bake = "wick bake s.json b.png --depfile other -o lit";
    set_sprites("cookie.png");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        write_text("other", others[i]);
        run_fails(2, "other: is not a depfile", "%s", bake);
        ck_assert_str_eq(read_bytes("other", NULL), others[i]);
    }
    ck_assert(!file_exists("lit"));
    for (size_t i = 0; i < sizeof depfiles / sizeof *depfiles; i++) {
        write_text("other", depfiles[i]);
        run_ok("MAKELEVEL=1 %1$s && env -u MAKELEVEL %1$s && %1$s", bake);
    }
}

START_TEST(every_command_that_writes_files_writes_a_depfile)
{
    static const char *const cases[][2] = {
        {"normal a.png -o o.png", "o.png: a.png"},
        {"convert a_n.png --mirror x -o o.png", "o.png: a_n.png"},
        {"blend a_n.png b_n.png -o o.png", "o.png: a_n.png b_n.png"},
        {"decode a_n.png -o v.pfm", "v.pfm: a_n.png"},
        {"encode v.pfm -o o.png", "o.png: v.pfm"},
        {"pack --specular a.png:r --gloss b.png:a -o o.png", "o.png: a.png b.png"},
        {"unpack a.png -o '{channel}.png'", "gloss.png specular.png stencil.png: a.png"},
        {"preview a_n.png --color a.png -o o.png", "o.png: a.png a_n.png"}};
    set_sprites("cookie.png");
    run_ok("cp a_n.png b_n.png");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_str_eq(
            run_ok("wick %s --depfile d && sed '/[^\\]$/q' d | tr -d '\\\\\\n' | tr -s ' '",
                   cases[i][0]),
            cases[i][1]);
    run_fails(2, "depend on itself", "wick normal a.png --in-place --depfile d");
}

static void save_grey(const char *path, int level)
{
    const wick_view art = test_view(4, 4, WICK_RGB8);
    fill_view(art, level, level, level, 255);
    save_view(path, art);
}

/* Waits as long as the test's own timeout allows. */
static void await_level(const char *path, int level)
{
    while (!file_exists(path) || sample_at(load_view(path), 0, 0, 0) != level)
        run_ok("sleep 0.01");
}

static void await_message(const char *words)
{
    run_ok("until grep -qs '%s' log; do sleep 0.01; done", words);
}

static void start_watch(const char *arguments)
{
    run_ok("(wick %s --watch 2> log & echo $! > pid; wait $!; echo ended $? >> log) "
           "> /dev/null 2>&1 &",
           arguments);
}

static void stop_watch(void)
{
    run_ok("kill $(cat pid)");
    await_message("ended 143");
}

START_TEST(a_watch_follows_saves_renames_new_files_and_bad_saves)
{
    save_grey("a.png", 200);
    write_text("s.json", "{\"maps\": {\"color\": \"a.png\"}, \"ambient\": 1}");
    start_watch("bake s.json -o lit.png");
    await_level("lit.png", 200);
    write_text("s.json", "{\"maps\": {\"color\": \"a.png\"}, \"ambient\": 0.5}");
    await_level("lit.png", 100);
    save_grey("new.png", 100);
    ck_assert_int_eq(rename("new.png", "a.png"), 0);
    await_level("lit.png", 50);

    write_text("s.json", "{\"ambiant\": 1}");
    await_message("did you mean");
    write_text("s.json", "{\"maps\": {\"color\": \"b.png\"}, \"ambient\": 1}");
    await_message("b.png");
    await_level("lit.png", 50);
    save_grey("b.png", 70);
    await_level("lit.png", 70);
    await_message("^wick: [^:]* is up to date");
    stop_watch();
}

START_TEST(a_watch_does_not_chase_its_own_output)
{
    save_grey("a.png", 200);
    save_grey("a_lit.png", 1);
    write_text("s.json", "{\"ambient\": 1}");
    start_watch("bake s.json a.png a_lit.png -o '{name}_lit.png'");
    await_level("a_lit.png", 200);
    run_ok("ln a_lit.png first.png && sleep 0.2 && test a_lit.png -ef first.png");
    stop_watch();
    run_fails(2, "standard input", "wick bake s.json a.png --watch -o -");
    run_fails(2, "would replace", "wick bake s.json a.png --watch -o a.png");
}

START_TEST(a_watch_redoes_only_what_a_save_affects)
{
    save_grey("a.png", 10);
    save_grey("b.png", 20);
    save_grey("gloss.png", 1);
    start_watch("pack a.png b.png --specular '{name}.png' --gloss gloss.png -o out/");
    await_level("out/a.png", 10);
    await_level("out/b.png", 20);
    run_ok("ln out/b.png first.png");
    for (int level = 30; level <= 31; level++) {
        save_grey("a.png", level);
        await_level("out/a.png", level);
    }
    run_ok("test out/b.png -ef first.png");
    save_grey("gloss.png", 2);
    run_ok("while test out/b.png -ef first.png; do sleep 0.01; done");
    stop_watch();
    run_fails(2, "again and again", "wick normal a.png --in-place --watch");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, make_rebuilds_just_what_uses_a_file);
    tcase_add_loop_test(tests, odd_names_stay_text_for_make, 0,
                        sizeof odd_names / sizeof *odd_names);
    tcase_add_loop_test(tests, ninja_rebuilds_when_a_file_changes_goes_or_appears, 0, NINJA_NAMES);
    tcase_add_test(tests, a_depfile_names_every_image_and_every_file_read);
    tcase_add_test(tests, a_depfile_that_cannot_be_right_is_refused_before_any_work);
    tcase_add_test(tests, a_depfile_replaces_only_a_depfile);
    tcase_add_test(tests, every_command_that_writes_files_writes_a_depfile);
    tcase_add_test(tests, a_watch_redoes_only_what_a_save_affects);
    tcase_add_test(tests, a_watch_follows_saves_renames_new_files_and_bad_saves);
    tcase_add_test(tests, a_watch_does_not_chase_its_own_output);
}
