#include "support/metered.h"

#include "base/output.h"
#include "base/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static wick_status save_in(wick_context *with, const char *path, unsigned flags, const char *text)
{
    struct output *output;
    wick_status status = output_open(with, path, flags, &output, &report);
    if (status == WICK_OK)
        status = output_write(output, text, strlen(text), &report);
    if (status == WICK_OK)
        status = output_commit(output, &report);
    output_close(output);
    return status;
}

static wick_status save(const char *path, unsigned flags, const char *text)
{
    return save_in(context, path, flags, text);
}

static struct output *begin(const char *path, unsigned flags, const char *text)
{
    struct output *output;
    assert_ok(output_open(context, path, flags, &output, &report));
    assert_ok(output_write(output, text, strlen(text), &report));
    return output;
}

static void commit(struct output *output)
{
    assert_ok(output_commit(output, &report));
    output_close(output);
}

#define assert_holds(path, text) ck_assert_str_eq(read_bytes(path, NULL), text)

START_TEST(the_old_file_stays_until_the_commit)
{
    write_text("a", "old");
    struct output *output = begin("a", 0, "new");
    assert_ok(output_finish(output, &report));
    assert_holds("a", "old");
    commit(output);
    output_close(begin("a", 0, "abandoned"));
    assert_holds("a", "new");
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(folders_are_made_and_long_names_fit)
{
    const char *path = test_format("x/y//z/%0255d", 7);
    assert_ok(save(path, 0, "deep"));
    assert_holds(path, "deep");
    assert_fails(save(test_format("%0256d", 7), 0, ""), WICK_ERROR_FILE, "too long");
    assert_fails(save(test_format("%s/a", path), 0, ""), WICK_ERROR_FILE, "cannot write");
    assert_fails(save("x", 0, ""), WICK_ERROR_FILE, "is a folder");
    assert_fails(save("new/", 0, ""), WICK_ERROR_FILE, "is a folder");
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(permissions_are_kept_and_heeded)
{
    write_text("a", "old");
    chmod("a", 0640);
    assert_ok(save("a", 0, "new"));
    ck_assert_uint_eq(system_file_facts("a").permissions, 0640);
    chmod("a", 0444);
    assert_fails(save("a", 0, "newer"), WICK_ERROR_FILE, "read-only");
    assert_holds("a", "new");
}

START_TEST(links_are_written_through)
{
    char target[SYSTEM_PATH_BYTES];
    ck_assert(!mkdir("d", 0777) && !symlink("d/second", "first") && !symlink("real", "d/second"));
    assert_ok(save("first", 0, "dangling"));
    assert_holds("d/real", "dangling");
    assert_ok(save("first", 0, "again"));
    assert_holds("d/real", "again");
    ck_assert(system_read_link("first", target) && system_read_link("d/second", target));
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    assert_fails(save("loop", 0, ""), WICK_ERROR_FILE, "cannot write");
}

START_TEST(a_pipe_is_written_through_until_it_closes)
{
    char heard[8] = "";
    signal(SIGPIPE, SIG_IGN);
    ck_assert_int_eq(mkfifo("pipe", 0666), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(save("pipe", OUTPUT_NO_CLOBBER, "hello"));
    ck_assert_int_eq(read(reader, heard, sizeof heard), 5);
    struct output *output = begin("pipe", 0, "unheard");
    close(reader);
    assert_fails(output_commit(output, &report), WICK_ERROR_FILE, "Broken pipe");
    output_close(output);
}

START_TEST(standard_output_is_not_replaced_when_it_is_a_file)
{
    ck_assert_ptr_nonnull(freopen("log", "w", stdout));
    assert_ok(save("-", 0, "one "));
    assert_ok(save("/dev/stdout", 0, "two"));
    assert_holds("log", "one two");
}

START_TEST(binary_bytes_stay_off_a_terminal)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && !grantpt(terminal) && !unlockpt(terminal));
    assert_fails(save(ptsname(terminal), OUTPUT_BINARY, "x"), WICK_ERROR_USAGE, "terminal");
    assert_ok(save(ptsname(terminal), 0, "x"));
}

START_TEST(no_clobber_keeps_a_file_even_if_it_comes_late)
{
    struct output *late = begin("a", OUTPUT_NO_CLOBBER, "late");
    ck_assert(!output_is_kept(late));
    assert_ok(save("a", OUTPUT_NO_CLOBBER, "first"));
    commit(late);
    struct output *kept = begin("a", OUTPUT_NO_CLOBBER, "later");
    ck_assert(output_is_kept(kept));
    commit(kept);
    assert_holds("a", "first");
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(two_writers_of_one_file_do_not_mix)
{
    struct output *one = begin("a", 0, "the longer text"), *two = begin("a", 0, "short");
    commit(one);
    assert_holds("a", "the longer text");
    commit(two);
    assert_holds("a", "short");
}

/* A limit on file size stands in for a full disk. One size fails on writing, and one on closing. */
START_TEST(a_full_disk_leaves_the_old_file)
{
    struct rlimit limit;
    write_text("a", "old");
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    struct output *output = begin("a", 0, "");
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    output_write(output, test_memory(100000), _i ? 100000 : 200, &report);
    const wick_status status = output_commit(output, &report);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_fails(status, WICK_ERROR_FILE, "cannot write");
    output_close(output);
    assert_holds("a", "old");
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(cancelling_stops_all_but_finished_outputs)
{
    struct output *open = begin("a", 0, "a"), *finished = begin("b", 0, "b");
    assert_ok(output_finish(finished, &report));
    wick_context_set_cancelled(context, true);
    ck_assert_int_eq(output_commit(open, &report), WICK_CANCELLED);
    output_close(open);
    commit(finished);
    ck_assert(file_exists("b") && count_files() == 1);
}

static wick_status save_with(wick_context *with, void *path)
{
    return save_in(with, path, 0, "x");
}

START_TEST(running_out_of_memory_leaves_no_file)
{
    ck_assert_int_eq(symlink("real", "link"), 0);
    fail_each_allocation(1, save_with, "link");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_old_file_stays_until_the_commit);
    tcase_add_test(tests, folders_are_made_and_long_names_fit);
    tcase_add_test(tests, permissions_are_kept_and_heeded);
    tcase_add_test(tests, links_are_written_through);
    tcase_add_test(tests, a_pipe_is_written_through_until_it_closes);
    tcase_add_test(tests, standard_output_is_not_replaced_when_it_is_a_file);
    tcase_add_test(tests, binary_bytes_stay_off_a_terminal);
    tcase_add_test(tests, no_clobber_keeps_a_file_even_if_it_comes_late);
    tcase_add_test(tests, two_writers_of_one_file_do_not_mix);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file, 0, 2);
    tcase_add_test(tests, cancelling_stops_all_but_finished_outputs);
    tcase_add_test(tests, running_out_of_memory_leaves_no_file);
}
