/* Runs one program's tests, and owns what lasts for a test. */
#include "support/support.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

wick_context *context;
wick_report report;

static struct keepsake {
    struct keepsake *older;
    void *memory;
    wick_context *context;
} * keepsakes;

static char scratch_root[256];

static void keep(void *memory, wick_context *made)
{
    struct keepsake *keepsake = malloc(sizeof *keepsake);
    if (!keepsake)
        abort();
    *keepsake = (struct keepsake){keepsakes, memory, made};
    keepsakes = keepsake;
}

void *test_memory(size_t bytes)
{
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory)
        abort();
    keep(memory, NULL);
    return memory;
}

char *test_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    keep(text, NULL);
    return text;
}

wick_context *test_context(wick_cpu cpu, int threads)
{
    wick_context *made;
    const wick_context_options options = {.threads = threads, .cpu = cpu};
    ck_assert_int_eq(wick_context_create(&options, &made), WICK_OK);
    keep(NULL, made);
    return made;
}

void assert_status_at(wick_status found, wick_status wanted, const char *words, const char *file,
                      int line)
{
    const char *said = "";
    for (size_t i = 0; i < report.count && i < 20; i++)
        said = test_format("%s\n%s: %s: %s", said, report.faults[i].file, report.faults[i].place,
                           report.faults[i].message);
    ck_assert_msg(found == wanted && strstr(said, words), "%s:%d: wanted %s \"%s\", got %s%.1500s",
                  file, line, wick_status_text(wanted), words, wick_status_text(found), said);
    if (wanted != WICK_OK)
        wick_report_clear(&report);
}

static void begin_test(void)
{
    char *folder = test_format("%s/XXXXXX", scratch_root);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    context = test_context(WICK_CPU_AVX512, 3);
}

static void end_test(void)
{
    wick_report_clear(&report);
    while (keepsakes) {
        struct keepsake *keepsake = keepsakes;
        keepsakes = keepsake->older;
        wick_context_free(keepsake->context);
        free(keepsake->memory);
        free(keepsake);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int main(int count, char **arguments)
{
    const char *temporary = getenv("TMPDIR"), *name = strstr(arguments[0], "tests/");
    snprintf(scratch_root, sizeof scratch_root, "%s/wick-XXXXXX", temporary ? temporary : "/tmp");
    if (count != 1 || !mkdtemp(scratch_root))
        return EXIT_FAILURE;

    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, begin_test, end_test);
    tcase_set_timeout(tests, 300); /* only to end a hang */
    add_tests(tests);
    Suite *suite = suite_create(name ? name : arguments[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
