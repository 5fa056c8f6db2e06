#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>

struct settings {
    wick_decode_options options;
    struct pixel {
        int x, y;
    } at;
};

/* Returns what follows `ending`, or NULL. */
static const char *parse_coordinate(const char *text, char ending, int *coordinate)
{
    char *end;
    const long number = strtol(text, &end, 10);
    if (end == text || *end != ending || number < 0 || number > WICK_MAX_SIDE)
        return NULL;
    *coordinate = (int)number;
    return end + 1;
}

static const char *parse_pixel(const char *text, void *value)
{
    struct pixel *pixel = value;
    text = parse_coordinate(text, ',', &pixel->x);
    return text && parse_coordinate(text, '\0', &pixel->y)
               ? NULL
               : "a column and a row from 0, as in 12,30";
}

static const wick_field fields[] = {WICK_FIELD(CUSTOM, struct settings, at,
                                               "print the vector of this one pixel",
                                               .value_name = "X,Y", .parse = parse_pixel),
                                    {0}};

static void set_defaults(void *settings)
{
    ((struct settings *)settings)->options = wick_decode_defaults();
}

static wick_status decode_file(void *user, wick_context *context, const wick_task *task,
                               wick_report *report)
{
    const struct settings *settings = ((const struct call *)user)->settings;
    return wick_decode(context, wick_from_file(task->input), &settings->options, task->outputs[0],
                       report);
}

static wick_status print_vector(struct call *call, const struct settings *settings)
{
    wick_vector vector;
    if (call->file_count != 1 || call->shared.output)
        return call_misuse(call, "--at prints its result, and takes one map and no -o");
    const wick_status status =
        wick_decode_pixel(call->context, wick_from_file(call->files[0]), &settings->options,
                          settings->at.x, settings->at.y, &vector, call->report);
    if (status == WICK_OK)
        printf("%.6f %.6f %.6f\n", vector.x, vector.y, vector.z);
    return status;
}

static wick_status run(struct call *call)
{
    const struct settings *settings = call->settings;
    if (call_given(call, "at"))
        return print_vector(call, settings);
    wick_batch batch = call_batch(call);
    batch.extension = settings->options.format == WICK_VECTORS_CSV ? ".csv" : ".pfm";
    batch.run = decode_file;
    return call_run_batch(call, &batch);
}

const struct command decode_command = {
    .name = "decode",
    .summary = "turn a normal map into vectors",
    .usage = {"MAP... -o OUT", "MAP --at X,Y"},
    .description = "OUT is a .pfm file, with three floats a pixel, or a .csv file.",
    .examples = {{"Unit vectors for a script", "wick decode wall_n.png --normalize -o wall.pfm"},
                 {"A table, on standard output", "wick decode wall_n.png --format csv -o -"},
                 {"Where one pixel faces", "wick decode wall_n.png --at 12,30"}},
    .settings_bytes = sizeof(struct settings),
    .set_defaults = set_defaults,
    .tables = {{wick_decode_fields, offsetof(struct settings, options)}, {fields}},
    .shared = TAKES_OUTPUT,
    .folders = WICK_FOLDERS_NORMALS,
    .run = run,
};
