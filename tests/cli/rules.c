/* The rules that every command follows, tried on `wick normal`. */
#include "support/pictures.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void make_art(const char *path)
{
    save_view(path, random_view(24, 16, WICK_RGB8));
}

static const char *files(void)
{
    return run_ok("find . ! -type d | cut -c3- | LC_ALL=C sort | tr '\\n' ' '");
}

START_TEST(help_and_version_go_to_stdout)
{
    ck_assert_ptr_nonnull(strstr(run_ok("wick --help"), "\n  normal "));
    const char *help = run_ok("wick normal --strength 3 a.png --help");
    ck_assert(strstr(help, "(default: 10)") && strstr(help, "sobel|central|scharr"));
    ck_assert_str_eq(run_ok("wick help normal"), help);
    ck_assert_str_eq(run_ok("wick normal -h"), help);
    ck_assert_str_eq(run_ok("WICK_CPU=baseline wick --version"),
                     "wick " WICK_VERSION " (baseline)\n");
    ck_assert_ptr_nonnull(
        strstr(run_ok("WICK_CPU= wick --version"), wick_cpu_names[wick_context_cpu(context)]));
}

START_TEST(help_for_an_option_is_the_overview)
{
    ck_assert_ptr_nonnull(strstr(run_ok("wick help --help"), "\nCommands:\n"));
    ck_assert_ptr_nonnull(strstr(run_ok("wick --help --version"), "\nCommands:\n"));
}

START_TEST(misuse_is_explained_and_does_nothing)
{
    static const char *const cases[][2] = {
        {"wick", "Usage:"},
        {"wick nromal", "did you mean \"normal\"?"},
        {"wick --verison", "did you mean \"--version\"?"},
        {"wick a.png", "is not a command"},
        {"wick normal a.png -o b.png --strenght 2", "did you mean --strength?"},
        {"wick normal a.png -o b.png --str=2", "did you mean --strength?"},
        {"wick normal a.png -o b.png --st 2", "did you mean --strength?"},
        {"wick normal a.png -o b.png -strength 2", "did you mean --strength?"},
        {"wick normal a.png -output b.png", "did you mean --output?"},
        {"wick normal a.png -o=b.png", "did you mean -o b.png?"},
        {"wick normal a.png -o b.png --frobnicate", "`wick normal --help` lists them"},
        {"wick normal a.png -o b.png --kernel sobol", "did you mean \"sobel\"?"},
        {"wick normal a.png -o b.png --strength 1x", "--strength: expected a number"},
        {"wick normal a.png -o b.png --threads 0", "from 1 to 256"},
        {"wick normal a.png -o b.png --depth 12", "8 or 16"},
        {"wick normal a.png -o", "-o needs a value"},
        {"wick normal a.png -o --invert", "-o needs a value"},
        {"wick normal a.png -o ''", "--output: expected"},
        {"wick normal a.png", "no output is named"},
        {"wick normal -o b.png", "no input is named"},
        {"wick normal a.png -o ./a.png", "give --in-place"},
        {"wick normal - -o a.png < a.png", "would replace it"},
        {"wick normal a.png -o - >> a.png", "would replace it"},
        {"wick normal a.png -o b.png --in-place", "instead of --output"},
        {"wick normal - --in-place", "cannot replace standard input"},
        {"wick normal a.png a.jpg -o out/", "both a.png and a.jpg"},
        {"WICK_CPU=sse9 wick normal a.png -o b.png", "baseline, avx2 or avx512"},
    };
    make_art("a.png");
    const char *before = run_ok("cksum *");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_str_eq(run_fails(2, cases[i][1], "%s", cases[i][0]), "");
    ck_assert_str_eq(run_ok("cksum *"), before);
}

START_TEST(every_way_to_ask_gives_the_same_bytes)
{
    make_art("a.png");
    run_ok("wick normal a.png --strength 3 -o 1.png && cp a.png ./-a.png && cp a.png 2.png");
    run_ok("wick normal --in-place --strength=9 --strength=3 --invert=false 2.png");
    run_ok("POSIXLY_CORRECT=1 wick normal a.png --strength 3.0 --output=3.png --threads 1");
    run_ok("wick normal -o4.png --strength 3 --threads 7 -- -a.png");
    run_ok("cat a.png | wick normal - --strength 3 -o - | cat > 5.png");
    run_ok("sleep 1; LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo WICK_CPU=baseline "
           "wick normal a.png --strength 3 -o new/folder/../../6.png");
    run_ok("for n in 2 3 4 5 6; do cmp 1.png $n.png || exit; done");
}

START_TEST(a_wildcard_works_a_second_time)
{
    make_art("a.png");
    make_art("{dir} 100%d.png");
    const char *first = run_ok("wick normal *.png -o '{dir}/{name}_n.png' && cksum *");
    ck_assert_str_eq(run_ok("wick normal *.png -o '{dir}/{name}_n.png' && cksum *"), first);
    ck_assert_str_eq(files(), "a.png a_n.png {dir} 100%d.png {dir} 100%d_n.png ");
}

START_TEST(a_bad_file_does_not_stop_the_rest)
{
    make_art("a.png");
    const struct outcome outcome =
        run("head -c 200 a.png > b.png; cp a.png c.png; wick normal a.png z.png b.png c.png -o o/");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert(strstr(outcome.err, "wick: z.png: ") == outcome.err);
    ck_assert_ptr_nonnull(strstr(outcome.err, "\nwick: b.png: "));
    ck_assert_str_eq(files(), "a.png b.png c.png o/a.png o/c.png ");
}

START_TEST(files_that_are_not_to_be_replaced_stay)
{
    make_art("a.png");
    run_ok("cp a.png b.png; cp a.png photo.jpg; mkdir o; echo old > o/a.png");
    run_ok("wick normal a.png b.png -o o --no-clobber");
    ck_assert_str_eq(read_bytes("o/a.png", NULL), "old\n");
    ck_assert_int_eq(load_view("o/b.png").width, 24);
    run_fails(1, "photo.jpg: only a .png file", "wick normal photo.jpg b.png --in-place");
    run_ok("cmp a.png photo.jpg && cmp b.png o/b.png");
}

START_TEST(a_hostile_name_cannot_steer_the_terminal)
{
    run_fails(1, "wick: \\x1b[2J\\x0a\\xff%s.png: cannot open", "wick normal '%s' -o o.png",
              "\033[2J\n\xff%s.png");
}

START_TEST(a_failed_write_is_an_error)
{
    save_view("a.png", random_view(400, 400, WICK_RGB8));
    if (file_exists("/dev/full")) {
        run_fails(1, "No space left", "wick --help > /dev/full");
        run_fails(1, "No space left", "wick normal a.png -o - > /dev/full");
    }
    run_fails(0, "Broken pipe\nstatus 1", "{ wick normal a.png -o -; echo status $? >&2; } | true");
    run_fails(1, "too large", "echo old > b.png; ulimit -f 8; wick normal a.png -o b.png");
    ck_assert_str_eq(read_bytes("b.png", NULL), "old\n");
    ck_assert_str_eq(files(), "a.png b.png ");
}

/* What a command shows on a terminal. */
static const char *on_terminal(const char *command)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const int held = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    run("unset NO_COLOR; export TERM=xterm; { %s; printf '$'; } > %s 2>&1", command,
        ptsname(terminal));
    char *shown = test_memory(4097);
    for (size_t length = 0; !strchr(shown, '$');) {
        const ssize_t count = read(terminal, shown + length, 4096 - length);
        ck_assert_int_gt(count, 0);
        length += (size_t)count;
    }
    close(held);
    close(terminal);
    return shown;
}

START_TEST(only_a_terminal_gets_colour_and_progress)
{
    make_art("a.png");
    ck_assert_ptr_nonnull(strstr(on_terminal("wick normal"), "\033[1;31mwick:"));
    ck_assert_ptr_null(strchr(on_terminal("NO_COLOR=1 wick normal"), '\033'));
    ck_assert_ptr_null(strchr(on_terminal("TERM=dumb wick normal"), '\033'));
    ck_assert_ptr_null(strchr(run("wick normal").err, '\033'));
    ck_assert_ptr_nonnull(strstr(on_terminal("wick normal a.png -o -"), "terminal"));

    const char *slow = "(exec > slow.png; sleep 0.6; cat a.png) & wick normal a.png slow.png -o o/";
    ck_assert_str_eq(run_ok("mkfifo slow.png; %s", slow), "");
    ck_assert_ptr_nonnull(strstr(on_terminal(slow), "] 100%\r\033[K$"));
}

/* Each input is a pipe that stalls halfway, so every thread is stuck with an output open. */
START_TEST(a_signal_leaves_nothing_behind_and_ends_the_process)
{
    const int number = (int[]){SIGINT, SIGTERM, SIGHUP}[_i];
    size_t count;
    save_view("art.png", random_view(600, 600, WICK_RGB8));
    const char *bytes = read_bytes("art.png", &count);
    run_ok("mkfifo a.png b.png; mkdir o; echo old > o/a.png");
    const pid_t child = fork();
    if (child == 0) {
        signal(number, SIG_DFL);
        execl(getenv("WICK") ?: "", "wick", "normal", "a.png", "b.png", "-o", "o/", "--threads=2",
              NULL);
        _exit(127);
    }
    const int pipes[] = {open("a.png", O_WRONLY), open("b.png", O_WRONLY)};
    for (int i = 0; i < 2; i++)
        ck_assert_int_gt(write(pipes[i], bytes, count / 2), 0);
    run_ok("until [ $(ls -A o | wc -l) = 3 ]; do sleep 0.01; done; sleep 0.1");
    int ending;
    ck_assert(kill(child, number) == 0 && waitpid(child, &ending, 0) == child);
    ck_assert(WIFSIGNALED(ending) && WTERMSIG(ending) == number);
    ck_assert_str_eq(run_ok("ls -A o; cat o/a.png"), "a.png\nold\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, help_and_version_go_to_stdout);
    tcase_add_test(tests, help_for_an_option_is_the_overview);
    tcase_add_test(tests, misuse_is_explained_and_does_nothing);
    tcase_add_test(tests, every_way_to_ask_gives_the_same_bytes);
    tcase_add_test(tests, a_wildcard_works_a_second_time);
    tcase_add_test(tests, a_bad_file_does_not_stop_the_rest);
    tcase_add_test(tests, files_that_are_not_to_be_replaced_stay);
    tcase_add_test(tests, a_hostile_name_cannot_steer_the_terminal);
    tcase_add_test(tests, a_failed_write_is_an_error);
    tcase_add_test(tests, only_a_terminal_gets_colour_and_progress);
    tcase_add_loop_test(tests, a_signal_leaves_nothing_behind_and_ends_the_process, 0, 3);
}
