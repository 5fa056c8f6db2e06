#include "cli/command.h"

#include <stdio.h>

struct settings {
    wick_encode_options options;
    wick_vector vector;
};

static const wick_field fields[] = {
    WICK_FIELD(VECTOR, struct settings, vector, "print the numbers that store this one vector"),
    {0}};

static void set_defaults(void *settings)
{
    ((struct settings *)settings)->options = wick_encode_defaults();
}

static wick_status encode_file(void *user, wick_context *context, const wick_task *task,
                               wick_report *report)
{
    const struct settings *settings = ((const struct call *)user)->settings;
    return wick_encode(context, wick_from_file(task->input), &settings->options, task->outputs[0],
                       report);
}

static wick_status print_samples(struct call *call, const struct settings *settings)
{
    int samples[4];
    if (call->file_count || call->shared.output)
        return call_misuse(call, "--vector prints its result, and takes no files and no -o");
    const wick_status status = wick_encode_vector(call->context, settings->vector,
                                                  &settings->options, samples, call->report);
    if (status != WICK_OK)
        return status;
    printf("%d %d %d", samples[0], samples[1], samples[2]);
    if (settings->options.encoding == WICK_ENCODING_AG)
        printf(" %d", samples[3]);
    printf("\n");
    return WICK_OK;
}

static wick_status run(struct call *call)
{
    struct settings *settings = call->settings;
    settings->options.depth = call->shared.depth;
    if (call_given(call, "vector"))
        return print_samples(call, settings);
    wick_batch batch = call_batch(call);
    batch.run = encode_file;
    return call_run_batch(call, &batch);
}

const struct command encode_command = {
    .name = "encode",
    .summary = "turn vectors into a normal map",
    .usage = {"VECTORS.pfm... -o OUT", "--vector X,Y,Z"},
    .examples = {{"Store a renderer's normals at 16 bits",
                  "wick encode normals.pfm --depth 16 -o wall_n.png"},
                 {"The colour of a slope that faces up", "wick encode --vector 0,1,1"}},
    .settings_bytes = sizeof(struct settings),
    .set_defaults = set_defaults,
    .tables = {{wick_encode_fields, offsetof(struct settings, options)}, {fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH,
    .folders = WICK_FOLDERS_VECTORS,
    .run = run,
};
