/* The manual has all that --help has. */
#include "support/support.h"

#include <string.h>

static char *command_names(void)
{
    char *names =
        (char *)run_ok("wick --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'");
    ck_assert_ptr_nonnull(strstr(names, "normal\n"));
    return names;
}

static char *option_names(const char *command)
{
    char *names = (char *)run_ok(
        "wick %s --help | sed -n '/^Options:/,/^$/s/^  [- ]...--\\([a-z0-9-]*\\).*/\\1/p'",
        command);
    ck_assert_ptr_nonnull(strstr(names, "help\n"));
    return names;
}

/* In the list of options, and not only in the synopsis or in passing. */
static bool lists_option(const char *page, const char *option)
{
    return run("tr -d '\\\\' < '%s' | grep -Eq '^\\.It .*Fl -%s( |$)'", page, option).status == 0;
}

START_TEST(every_command_has_a_page_that_wick_1_names)
{
    const char *overview = read_bytes(project_path("man/wick.1"), NULL);
    for (char *rest = command_names(), *name; *(name = strsep(&rest, "\n"));) {
        const char *page = read_bytes(project_path(test_format("man/wick-%s.1", name)), NULL);
        ck_assert_msg(strstr(page, "\n.Sh EXAMPLES\n"), "wick-%s(1) has no examples", name);
        ck_assert_msg(strstr(overview, test_format("Xr wick-%s 1", name)), "wick(1) lacks %s",
                      name);
        ck_assert_ptr_nonnull(
            strstr(strstr(run_ok("wick %s --help", name), "\nExamples:\n"), "  # "));
    }
}

START_TEST(every_option_is_in_its_page_or_in_wick_1)
{
    const char *overview = project_path("man/wick.1"), *missing = "";
    for (char *commands = command_names(), *command; *(command = strsep(&commands, "\n"));) {
        const char *page = project_path(test_format("man/wick-%s.1", command));
        const char *text = run_ok("tr -d '\\\\' < '%s'", page);
        for (char *options = option_names(command), *name; *(name = strsep(&options, "\n"));) {
            const bool universal =
                strstr(" help threads depfile watch scale background bleed margin spacing tag key "
                       "grid atlas frame range sheet columns ",
                       test_format(" %s ", name));
            const char *mention = strcmp(name, "output") ? test_format("Fl -%s", name) : "Fl o";
            if (!lists_option(page, name) &&
                !(lists_option(overview, name) && (universal || strstr(text, mention))))
                missing = test_format("%s\nwick-%s(1) lacks --%s", missing, command, name);
        }
    }
    ck_assert_msg(!*missing, "%.3000s", missing);
}

START_TEST(no_page_lists_an_option_that_is_not_there)
{
    for (char *commands = command_names(), *command; *(command = strsep(&commands, "\n"));) {
        const char *real = test_format("\n%s", option_names(command));
        char *listed = (char *)run_ok("tr -d '\\\\' < '%s' | grep '^\\.It ' | "
                                      "grep -o 'Fl -[a-z0-9-]*' | cut -c5-",
                                      project_path(test_format("man/wick-%s.1", command)));
        for (char *name; *(name = strsep(&listed, "\n"));)
            ck_assert_msg(strstr(real, test_format("\n%s\n", name)), "wick %s has no --%s", command,
                          name);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_command_has_a_page_that_wick_1_names);
    tcase_add_test(tests, every_option_is_in_its_page_or_in_wick_1);
    tcase_add_test(tests, no_page_lists_an_option_that_is_not_there);
}
