#include "cli/findings.h"

#include <stdlib.h>
#include <string.h>

struct settings {
    wick_check_settings check;
    struct report_options report;
    const char *config, *baseline;
    bool fix;
    const char *exclude; /* only the last; they all come from the call */
};

static const wick_field fields[] = {
    WICK_FIELD(TEXT, struct settings, exclude,
               "skip files and folders that match; may be given again", .value_name = "GLOB"),
    WICK_FIELD(PATH, struct settings, config, "JSON with these settings for each glob"),
    WICK_FIELD(PATH, struct settings, baseline, "an earlier JSON report; only new findings count"),
    WICK_FIELD(FLAG, struct settings, fix, "carry out the repairs that can be undone"),
    {0}};

static wick_status check(struct call *call, wick_check_result **result)
{
    const struct settings *settings = call->settings;
    const char **excludes = calloc(call->given_count + 1, sizeof *excludes);
    if (!excludes)
        return WICK_ERROR_MEMORY;
    wick_check_options options = {settings->check,    settings->config, excludes, 0,
                                  settings->baseline, settings->fix};
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].field->name, "exclude") == 0)
            excludes[options.exclude_count++] = call->given[i].text;
    const wick_status status =
        wick_check(call->context, call->files, call->file_count, &options, result, call->report);
    free(excludes);
    return status;
}

static wick_status run(struct call *call)
{
    if (!call->file_count)
        return call_misuse(call, "nothing is named; `wick check .` checks this folder");
    wick_check_result *result;
    const wick_status status = check(call, &result);
    if (status != WICK_OK)
        return status;
    if (!result->file_count)
        say("found no image or scene to check");
    return call_print_findings(call, ((const struct settings *)call->settings)->report, result);
}

const struct command check_command = {
    .name = "check",
    .summary = "find faults in maps and scenes",
    .usage = {"PATH..."},
    .description = "Checks images, scenes and whole folders. An image's kind "
                   "comes from its name, as in hero_n.png or rock_height.png, from the scene "
                   "that uses it, or from its Godot or Unity import file. The status is 1 if there "
                   "is an error.",
    .examples = {{"Check everything in a folder", "wick check art/"},
                 {"Hold tiling textures to an engine's needs",
                  "wick check tiles/ --wrap xy --power-of-two --expect-green opengl"},
                 {"Flip the green of the maps that have it wrong", "wick check art/ --fix"},
                 {"Annotate a pull request", "wick check . --format github --strict"}},
    .settings_bytes = sizeof(struct settings),
    .tables = {{wick_check_fields, offsetof(struct settings, check)},
               {fields},
               {report_fields, offsetof(struct settings, report)}},
    .run = run,
};
