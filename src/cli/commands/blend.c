#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_blend_options *)settings = wick_blend_defaults();
}

static wick_status blend_file(void *user, wick_context *context, const wick_task *task,
                              wick_report *report)
{
    const struct call *call = user;
    return wick_blend(context, task->source, task_map(task, 0), call->settings, task->outputs[0],
                      report);
}

static wick_status run(struct call *call)
{
    wick_blend_options *options = call->settings;
    options->depth = call->shared.depth;
    if (call->file_count < 2)
        return call_misuse(call, "two maps are needed; the usage is `wick blend %s`",
                           call->command->usage[0]);
    wick_batch batch = call_batch(call);
    batch.maps[0] = call->files[--batch.input_count];
    batch.run = blend_file;
    return call_run_batch(call, &batch);
}

const struct command blend_command = {
    .name = "blend",
    .summary = "lay one normal map over another",
    .usage = {"BASE... DETAIL -o OUT"},
    .description = "A smaller detail map repeats. Its name may have {name} and {dir}.",
    .examples = {{"Add grain to a wall",
                  "wick blend wall_n.png grain_n.png --strength 0.5 -o rough_n.png"},
                 {"Give every sprite the same weave", "wick blend *_n.png cloth.png -o woven/"}},
    .settings_bytes = sizeof(wick_blend_options),
    .set_defaults = set_defaults,
    .tables = {{wick_blend_fields}},
    .shared = TAKES_OUTPUT | TAKES_IN_PLACE | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_NORMALS,
    .run = run,
};
