/* Every operation from several threads at once, which `make test-threads` watches for races. */
#include "support/operations.h"
#include "support/pictures.h"

#include <pthread.h>

/* Enough for several bands. */
enum {
    WIDTH = 256,
    HEIGHT = 208
};

struct caller {
    const struct operation *operation;
    struct errand errand;
    wick_report report;
    wick_status status;
    pthread_t thread;
};

static void *call(void *data)
{
    struct caller *caller = data;
    caller->errand.report = &caller->report;
    caller->status = caller->operation->run(&caller->errand);
    wick_report_clear(&caller->report);
    return NULL;
}

/* Two callers share a context, the third has its own, and all write the same files. */
START_TEST(callers_that_share_a_context_or_an_output_do_not_meet)
{
    const struct operation *operation = &operations[_i];
    struct caller callers[] = {{operation, {context, "out"}},
                               {operation, {context, "out"}},
                               {operation, {test_context(WICK_CPU_BASELINE, 2), "out"}}};
    save_inputs(WIDTH, HEIGHT);
    run_ok("mkdir out");
    assert_ok(operation->run(&(struct errand){test_context(WICK_CPU_AVX512, 1), "out", &report}));
    run_ok("mv out alone && mkdir out");
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(pthread_create(&callers[i].thread, NULL, call, &callers[i]), 0);
    for (int i = 0; i < 3; i++) {
        pthread_join(callers[i].thread, NULL);
        ck_assert_msg(callers[i].status == WICK_OK, "%s: %s", operation->name,
                      wick_status_text(callers[i].status));
    }
    run_ok("diff -r alone out");
}

/* The cut is found while other threads are at work on the bands above it. */
START_TEST(a_late_failure_stops_every_thread)
{
    size_t count;
    const wick_normal_options options = wick_normal_defaults();
    save_view("a.png", random_view(WIDTH, 8 * HEIGHT, WICK_RGB8));
    const char *bytes = read_bytes("a.png", &count);
    write_bytes("a.png", bytes, count * 3 / 4);
    assert_fails(
        wick_normal(context, wick_from_file("a.png"), &options, wick_to_file("n.png"), &report),
        WICK_ERROR_DATA, "truncated");
    ck_assert_str_eq(run_ok("ls -A"), "a.png\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_late_failure_stops_every_thread);
    tcase_add_loop_test(tests, callers_that_share_a_context_or_an_output_do_not_meet, 0,
                        OPERATIONS);
}
