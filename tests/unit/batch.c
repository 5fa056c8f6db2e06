#include "support/metered.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define INPUTS(...)                                                                                \
    .inputs = (const char *[]){__VA_ARGS__},                                                       \
    .input_count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)

static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static char task_log[1000];

static wick_status log_task(void *user, wick_context *shared, const wick_task *task,
                            wick_report *faults)
{
    (void)user, (void)shared, (void)faults;
    pthread_mutex_lock(&log_lock);
    const size_t used = strlen(task_log);
    snprintf(task_log + used, sizeof task_log - used, "%s>%s;", task->input ? task->input : "",
             task->outputs[0].path ? task->outputs[0].path : "");
    pthread_mutex_unlock(&log_lock);
    return WICK_OK;
}

/* "INPUT>OUTPUT;" for each task that runs. */
static const char *tasks_of(wick_batch batch)
{
    *task_log = '\0';
    batch.run = log_task;
    assert_ok(wick_batch_run(test_context(WICK_CPU_BASELINE, 1), &batch, &report));
    return task_log;
}

static void assert_refused(wick_batch batch, const char *words)
{
    *task_log = '\0';
    batch.run = log_task;
    assert_fails(wick_batch_run(context, &batch, &report), WICK_ERROR_USAGE, words);
    ck_assert_str_eq(task_log, "");
}

START_TEST(patterns_are_filled_in_one_pass)
{
    static const struct {
        wick_pattern pattern;
        const char *path;
    } cases[] = {
        {{"{dir}/{name}_n.png", "art/hero.v2.jpg"}, "art/hero.v2_n.png"},
        {{"{dir}/{name}_n.png", "hero.png"}, "hero_n.png"},
        {{"{dir}//{name}.png", "/hero"}, "//hero.png"},
        {{"{dir}//{name}.png", "hero"}, "hero.png"},
        {{"out/{dir}/{name}.png", ".hidden"}, "out/./.hidden.png"},
        {{"{name}_{channel}.png", "{dir}{channel}.png", "gloss"}, "{dir}{channel}_gloss.png"},
        {{"{name}_%03d_%%d.png", "100%d.png", .numbered = true, 7}, "100%d_007_%d.png"},
        {{"50%_%s_%d{x}", .numbered = true, 12}, "50%_%s_12{x}"},
        {{"%d%%.png"}, "%d%%.png"},
        {{"out/{dir}/{name}", "../../art/./a/../b/c"}, "out/art/b/c"},
        {{"out/{dir}/{name}", "a/../../c"}, "out/./c"},
        {{"out/{dir}/{name}", "/art/c"}, "out/art/c"},
        {{"./{dir}/{name}", "../art/c"}, "./../art/c"},
        {{"out/{name}/a", "...png"}, "out/...png/a"},
        {{"{name}", "art/-.png"}, "./-"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char path[WICK_PATH_BYTES];
        assert_ok(wick_pattern_expand(cases[i].pattern, path, &report));
        ck_assert_str_eq(path, cases[i].path);
    }
    ck_assert(wick_pattern_has_number("a%%_%03d") && !wick_pattern_has_number("a%%d %s %999d %"));
}

START_TEST(a_pattern_that_cannot_be_filled_is_refused)
{
    char path[WICK_PATH_BYTES];
    const char *long_name = memset(test_memory(3001), 'a', 3000);
    assert_fails(wick_pattern_expand((wick_pattern){"{name}{name}", long_name}, path, &report),
                 WICK_ERROR_FILE, "limit of 4095");
    assert_refused((wick_batch){INPUTS("-"), .output = "out/"}, "standard input has neither");
    assert_refused((wick_batch){.output = "{name}.png"}, "needs an input file");
    assert_refused((wick_batch){INPUTS("a"), .output = "{channel}.png"}, "wick unpack");
    assert_refused((wick_batch){INPUTS("a"), .output = "{nmae}.png"}, "did you mean {name}?");
    assert_refused((wick_batch){INPUTS("a"), .output = "o/", .channels = {"red", "green"}},
                   "put {channel}");
}

START_TEST(a_folder_keeps_each_name)
{
    run_ok("mkdir there");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("x/a.jpg", "b"), .output = "new/"}),
                     "x/a.jpg>new/a.png;b>new/b.png;");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("a.png"), .output = "there", ".pfm"}),
                     "a.png>there/a.pfm;");
}

START_TEST(outputs_and_maps_of_other_inputs_are_skipped)
{
    run_ok("touch a.png a_n.png a_n_n.png a_s.png");
    ck_assert_str_eq(
        tasks_of((wick_batch){INPUTS("a_n.png", "./a_s.png", "a.png", "a_n_n.png"),
                              .output = "{dir}/{name}_n.png", .maps = {"{name}_s.png"}}),
        "a.png>a_n.png;");
    ck_assert_str_eq(
        tasks_of((wick_batch){INPUTS("a.png", "a_n.png"), .output = "o.png", .maps = {"a_n.png"}}),
        "a.png>o.png;");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("a.png"), .output = "o.png", .maps = {"a.png"}}),
                     "a.png>o.png;");
    assert_refused(
        (wick_batch){INPUTS("a.png", "a_s.png"), .output = "o/", .maps = {"a.png", "a_s.png"}},
        "none is left");
}

START_TEST(a_file_named_twice_is_done_once)
{
    run_ok("touch a.png; ln -s a.png soft.png");
    ck_assert_str_eq(
        tasks_of((wick_batch){INPUTS("a.png", "./a.png", "soft.png"), .in_place = true}),
        "a.png>a.png;");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("a.png", "soft.png"), .output = "o/"}),
                     "a.png>o/a.png;soft.png>o/soft.png;");
    run_ok("ln a.png hard.png");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("a.png", "hard.png"), .in_place = true}),
                     "a.png>a.png;");
}

START_TEST(no_spelling_of_a_path_replaces_an_input)
{
    run_ok("mkdir d; touch a.png b.png; ln a.png hard.png; ln -s a.png soft.png; ln -s .. d/up;"
           "ln -s new/../a.png roundabout.png");
    const char *names[] = {"a.png",
                           "./a.png",
                           "d/../a.png",
                           "hard.png",
                           "soft.png",
                           "d/up/a.png",
                           "new/x/.././../a.png",
                           "new/../d/up/a.png",
                           "./",
                           "roundabout.png",
                           run_ok("printf %%s \"$PWD/new/../a.png\"")};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_refused((wick_batch){INPUTS("a.png"), .output = names[i]}, "would replace it");
        if (strcmp(names[i], "./") != 0)
            assert_refused((wick_batch){INPUTS("b.png"), .output = names[i], .maps = {"a.png"}},
                           "would replace it");
    }
    assert_refused((wick_batch){INPUTS("a.png", "b.png"), .output = "b.png"}, "would replace it");
}

START_TEST(no_spelling_of_a_path_shares_an_output)
{
    run_ok("mkdir x y; ln -s x link; ln -s ../x/a_n.png y/a_n.png");
    assert_refused((wick_batch){INPUTS("x/a.png", "y/a.png"), .output = "o/"},
                   "o/a.png: : would be the output of both x/a.png and y/a.png");
    assert_refused((wick_batch){INPUTS("x/a.png", "link/a.jpg"), .output = "{dir}/new/{name}.png"},
                   "both");
    assert_refused((wick_batch){INPUTS("x/a.png", "y/a.png"), .output = "{dir}/{name}_n.png"},
                   "both");
    assert_refused((wick_batch){INPUTS("a", "b"), .output = "-"}, "standard output");
    assert_refused((wick_batch){INPUTS("a", "b"), .output = "o/", .maps = {"-"}}, "only once");
    ck_assert_str_eq(tasks_of((wick_batch){INPUTS("a", "b"), .output = "/dev/null"}),
                     "a>/dev/null;b>/dev/null;");
}

/* Fails on a name that is not a number, and writes that many frames from 1. */
static wick_status describe_frames(void *user, const wick_task *task, wick_plan *plan,
                                   wick_report *faults)
{
    static const wick_field field = {"frames", WICK_FIELD_INTEGER};
    (void)user;
    wick_pattern pattern = task->pattern;
    pattern.numbered = true;
    wick_status status = wick_field_parse(&field, task->input, &pattern.number, faults);
    for (char path[WICK_PATH_BYTES]; status == WICK_OK && pattern.number; pattern.number--) {
        status = wick_pattern_expand(pattern, path, faults);
        wick_plan_writes(plan, path);
    }
    wick_plan_reads(plan, "scene_9");
    return status;
}

START_TEST(described_files_count_like_the_others)
{
    wick_batch batch = {INPUTS("2", "2_1", "3"), .output = "{name}_%d", .own_outputs = true,
                        .describe = describe_frames};
    ck_assert_str_eq(tasks_of(batch), "2>;3>;");
    ck_assert_uint_eq(report.count, 0);
    batch.inputs = (const char *[]){"2", "9", "3"};
    batch.output = "scene_%d";
    assert_refused(batch, "scene_9: : is an input");
}

static wick_status read_input(void *user, wick_context *shared, const wick_task *task,
                              wick_report *faults)
{
    wick_image *image;
    atomic_fetch_add((atomic_int *)user, 1);
    return wick_image_read(shared, task->input, &image, faults);
}

START_TEST(every_task_runs_and_faults_keep_the_inputs_order)
{
    enum {
        COUNT = 20000
    };
    atomic_int runs = 0;
    const char **inputs = test_memory(COUNT * sizeof *inputs);
    for (int i = 0; i < COUNT; i++)
        inputs[i] = test_format("%d.png", COUNT - i);
    const wick_batch batch = {inputs, COUNT, "out/", .run = read_input, .user = &runs};
    ck_assert_int_eq(wick_batch_run(context, &batch, &report), WICK_ERROR_FILE);
    ck_assert(runs == COUNT && report.count == COUNT);
    for (int i = 0; i < COUNT; i++)
        if (strcmp(report.faults[i].file, inputs[i]) != 0)
            ck_abort_msg("fault %d is for %s", i, report.faults[i].file);
    wick_context_set_cancelled(context, true);
    ck_assert_int_eq(wick_batch_run(context, &batch, NULL), WICK_CANCELLED);
    ck_assert_int_eq(runs, COUNT);
}

static wick_status run_frames(wick_context *metered, void *data)
{
    const wick_batch batch = {INPUTS("900", "800"), .output = "{name}_%d", .own_outputs = true,
                              .describe = describe_frames, .run = log_task};
    (void)data;
    const wick_status status = wick_batch_run(metered, &batch, &report);
    ck_assert_str_eq(task_log, status == WICK_OK ? "900>;800>;" : "");
    return status;
}

START_TEST(a_plan_that_lacks_memory_runs_nothing)
{
    fail_each_allocation(1, run_frames, NULL);
}

static wick_status run_folder(wick_context *metered, void *data)
{
    const wick_batch batch = {INPUTS("art"), .output = "art/out/", .run = log_task,
                              .depfile = "art/out/d", .folders = WICK_FOLDERS_ART};
    (void)data;
    *task_log = '\0';
    const wick_status status = wick_batch_run(metered, &batch, &report);
    ck_assert(status != WICK_OK || *task_log);
    if (*task_log)
        ck_assert_str_eq(task_log, "art/a.png>art/out/a.png;art/x/b.png>art/out/x/b.png;");
    return status;
}

START_TEST(a_folder_is_planned_whole_or_not_at_all)
{
    run_ok("mkdir -p art/x art/out && touch art/a.png art/a.tga art/a_n.png art/x/b.png "
           "art/out/c.png");
    fail_each_allocation(1, run_folder, NULL);
}

START_TEST(only_harmless_text_is_printable)
{
    char safe[64];
    wick_printable("h\xc3\xa9ro\n\033[2J\xff\xc2\x9b\xc0\xaf\xe2\x80", safe, sizeof safe);
    ck_assert_str_eq(safe, "h\xc3\xa9ro\\x0a\\x1b[2J\\xff\\xc2\\x9b\\xc0\\xaf\\xe2\\x80");
    ck_assert_uint_eq(wick_printable("ab\ncd", safe, 5), 8);
    ck_assert_str_eq(safe, "ab");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patterns_are_filled_in_one_pass);
    tcase_add_test(tests, a_pattern_that_cannot_be_filled_is_refused);
    tcase_add_test(tests, a_folder_keeps_each_name);
    tcase_add_test(tests, outputs_and_maps_of_other_inputs_are_skipped);
    tcase_add_test(tests, a_file_named_twice_is_done_once);
    tcase_add_test(tests, no_spelling_of_a_path_replaces_an_input);
    tcase_add_test(tests, no_spelling_of_a_path_shares_an_output);
    tcase_add_test(tests, described_files_count_like_the_others);
    tcase_add_test(tests, every_task_runs_and_faults_keep_the_inputs_order);
    tcase_add_test(tests, a_plan_that_lacks_memory_runs_nothing);
    tcase_add_test(tests, a_folder_is_planned_whole_or_not_at_all);
    tcase_add_test(tests, only_harmless_text_is_printable);
}
