/* Every operation, when the system lets it down while it replaces older files. */
#include "support/metered.h"
#include "support/operations.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_OUTPUTS = 4,
    NOBODY = 65534
};

/* A depfile replaces only a depfile, and a sheet's JSON only JSON that has wick's mark. */
static const char *old_text(const char *path)
{
    return strstr(path, ".d") ? "old.png: a.png\n" : "{\"meta\": {\"wick\": true}}";
}

static const struct operation *operation;
static struct output {
    const char *path, *bytes;
    size_t count;
} outputs[MOST_OUTPUTS];
static size_t output_count;

static wick_status run_operation(wick_context *with)
{
    return operation->run(&(struct errand){with, "out", &report});
}

/* Learns what the operation writes when all is well, and puts old files in those places. */
static void prepare(int index)
{
    glob_t found;
    operation = &operations[index];
    save_inputs(32, 16);
    ck_assert_int_eq(mkdir("out", 0777), 0);
    assert_ok(run_operation(context));
    glob("out/*", 0, NULL, &found);
    output_count = found.gl_pathc;
    ck_assert(output_count <= MOST_OUTPUTS && (output_count > 0) == (index < WRITING_OPERATIONS));
    for (size_t i = 0; i < output_count; i++) {
        outputs[i].path = test_format("%s", found.gl_pathv[i]);
        outputs[i].bytes = read_bytes(outputs[i].path, &outputs[i].count);
        write_text(outputs[i].path, old_text(outputs[i].path));
    }
    globfree(&found);
    wick_report_clear(&report);
}

/* Also makes the files old again. */
static void assert_nothing_lost(wick_status status)
{
    for (const struct output *output = outputs; output < outputs + output_count; output++) {
        size_t count;
        const char *bytes = read_bytes(output->path, &count);
        if (status != WICK_OK && strcmp(bytes, old_text(output->path)) == 0)
            continue;
        ck_assert_msg((status == WICK_OK || operation->in_steps) && count == output->count &&
                          memcmp(bytes, output->bytes, count) == 0,
                      "%s: %s, and %s is wrong", operation->name, wick_status_text(status),
                      output->path);
        write_text(output->path, old_text(output->path));
    }
    ck_assert_int_eq(chdir("out"), 0);
    ck_assert_msg(count_files() == (int)output_count, "%s left a file", operation->name);
    ck_assert_int_eq(chdir(".."), 0);
}

static wick_status run_short_of_memory(wick_context *metered, void *data)
{
    (void)data;
    const wick_status status = run_operation(metered);
    assert_nothing_lost(status);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    prepare(_i);
    fail_each_allocation(1, run_short_of_memory, NULL);
}

/* Allocations serve as points in the work that are the same in every run. */
struct countdown {
    wick_context *context;
    int left;
};

static void *allocate_and_cancel(void *user, size_t bytes)
{
    struct countdown *countdown = user;
    if (countdown->context && --countdown->left == 0)
        wick_context_set_cancelled(countdown->context, true);
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

START_TEST(an_interrupt_may_come_at_any_point)
{
    struct countdown countdown = {0};
    const wick_context_options options = {
        1, WICK_CPU_AVX512, {allocate_and_cancel, release, &countdown}};
    prepare(_i);
    ck_assert_int_eq(wick_context_create(&options, &countdown.context), WICK_OK);
    for (int point = 1; countdown.left <= 0; point++) {
        countdown.left = point;
        const wick_status status = run_operation(countdown.context);
        ck_assert_msg(status == WICK_CANCELLED || (status == WICK_OK && point > 1), "%s at %d: %s",
                      operation->name, point, wick_status_text(status));
        assert_nothing_lost(status);
        wick_context_set_cancelled(countdown.context, false);
    }
    wick_context_free(countdown.context);
}

static wick_status run_with_room_for(size_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, limit.rlim_max});
    const wick_status status = run_operation(context);
    setrlimit(RLIMIT_FSIZE, &limit);
    return status;
}

START_TEST(the_disk_may_fill_at_the_first_byte_or_the_last)
{
    prepare(_i);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i <= output_count; i++) {
        assert_fails(run_with_room_for(i ? outputs[i - 1].count - 1 : 0), WICK_ERROR_FILE,
                     "cannot write: File too large");
        assert_nothing_lost(WICK_ERROR_FILE);
    }
}

/* No folder is read-only to root. */
static wick_status run_unprivileged(void)
{
    const bool is_root = geteuid() == 0;
    ck_assert(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    const wick_status status = run_operation(context);
    ck_assert(!is_root || setresuid(0, 0, 0) == 0);
    return status;
}

START_TEST(the_folder_may_be_read_only)
{
    prepare(_i);
    run_ok("chmod a+x ..; chmod -R a+rwX .; chmod a-w out");
    const wick_status status = run_unprivileged();
    ck_assert_int_eq(chmod("out", 0755), 0);
    assert_fails(status, WICK_ERROR_FILE, "cannot write: Permission denied");
    assert_nothing_lost(status);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, OPERATIONS);
    tcase_add_loop_test(tests, an_interrupt_may_come_at_any_point, 0, WRITING_OPERATIONS);
    tcase_add_loop_test(tests, the_disk_may_fill_at_the_first_byte_or_the_last, 0,
                        WRITING_OPERATIONS);
    tcase_add_loop_test(tests, the_folder_may_be_read_only, 0, WRITING_OPERATIONS);
}
