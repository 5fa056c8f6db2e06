#include "cli/findings.h"

#include <stdio.h>

static const char *const formats[] = {"text", "json", "github", "junit", NULL};

const wick_field report_fields[] = {
    WICK_FIELD(CHOICE, struct report_options, format, "the form of the report", .choices = formats),
    WICK_FIELD(FLAG, struct report_options, all, "list every finding, however many a rule has"),
    {0}};

static void print(void *user, const char *text)
{
    (void)user;
    fputs(text, stdout);
}

wick_status call_print_findings(struct call *call, struct report_options options,
                                wick_check_result *result)
{
    const bool is_full = options.all && options.format == WICK_CHECK_TEXT, failed = result->failed;
    call_show_report(call);
    wick_check_print(result, is_full ? WICK_CHECK_FULL_TEXT : options.format, print, NULL);
    wick_check_result_free(result);
    /* The report says why the command fails, unless it could not be written. */
    call->complained = failed && fflush(stdout) == 0 && !ferror(stdout);
    return failed ? WICK_ERROR_DATA : WICK_OK;
}
