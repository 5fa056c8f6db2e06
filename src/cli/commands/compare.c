#include "cli/findings.h"

struct settings {
    wick_compare_options compare;
    struct report_options report;
};

static wick_status run(struct call *call)
{
    const struct settings *settings = call->settings;
    if (call->file_count != 2)
        return call_misuse(call, "name two images or two folders");
    wick_check_result *result;
    const wick_status status =
        wick_compare(call->context, wick_from_file(call->files[0]), wick_from_file(call->files[1]),
                     &settings->compare, &result, call->report);
    if (status != WICK_OK)
        return status;
    if (!result->file_count)
        say("found no image to compare");
    return call_print_findings(call, settings->report, result);
}

const struct command compare_command = {
    .name = "compare",
    .summary = "test whether images are the same",
    .usage = {"A B"},
    .description = "Compares the pixels of two images, two animations or two folders of them. "
                   "Colour under alpha 0 does not count. The status is 1 if they differ.",
    .examples = {{"Test two folders against each other", "wick compare art/ art/"},
                 {"Allow two levels, and show where there are more",
                  "wick compare hero.png hero.png --tolerance 2 --diff diff.png"}},
    .settings_bytes = sizeof(struct settings),
    .tables = {{wick_compare_fields, offsetof(struct settings, compare)},
               {report_fields, offsetof(struct settings, report)}},
    .run = run,
};
