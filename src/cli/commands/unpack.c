#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_pack_options *)settings = wick_pack_defaults();
}

static wick_status unpack_file(void *user, wick_context *context, const wick_task *task,
                               wick_report *report)
{
    const struct call *call = user;
    return wick_unpack(context, task->source, call->settings, task->outputs, report);
}

static wick_status run(struct call *call)
{
    wick_pack_options *options = call->settings;
    options->depth = call->shared.depth;
    wick_batch batch = call_batch(call);
    for (int i = 0; i < WICK_BATCH_CHANNELS; i++)
        batch.channels[i] = wick_layout_role(options->layout, i);
    batch.run = unpack_file;
    return call_run_batch(call, &batch);
}

const struct command unpack_command = {
    .name = "unpack",
    .summary = "write each channel of an image as a grey map",
    .usage = {"MAP... -o OUT"},
    .description = "In OUT, {channel} stands for the name of each channel's role.",
    .examples = {{"Specular, gloss and stencil", "wick unpack hero_m.png -o 'hero_{channel}.png'"},
                 {"The four channels of any images",
                  "wick unpack *.png --layout rgba -o 'parts/{name}_{channel}.png'"}},
    .settings_bytes = sizeof(wick_pack_options),
    .set_defaults = set_defaults,
    .tables = {{wick_pack_fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_PACKED,
    .run = run,
};
