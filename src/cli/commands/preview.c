#include "cli/command.h"

struct settings {
    const char *color;
    bool contact;
};

static const wick_field fields[] = {
    WICK_FIELD(PATH, struct settings, color, "the art to light, instead of plain white"),
    WICK_FIELD(FLAG, struct settings, contact, "write a still sheet, lit from eight sides"),
    {0}};

static wick_status preview_one(void *user, wick_context *context, const wick_task *task,
                               wick_report *report)
{
    const struct call *call = user;
    const struct settings *settings = call->settings;
    wick_source normal = task->source, color = task->source;
    normal.path = task->input;
    color.path = task->maps[0];
    const wick_preview_options options = {
        .color = color,
        .flip_green = call->shared.flip_green,
        .contact = settings->contact,
        .enlarge = true,
    };
    return wick_preview(context, normal, &options, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    const struct settings *settings = call->settings;
    wick_batch batch = call_batch(call);
    batch.maps[0] = settings->color;
    batch.run = preview_one;
    return call_run_batch(call, &batch);
}

const struct command preview_command = {
    .name = "preview",
    .summary = "see a normal map under a moving light, with no scene to write",
    .usage = {"MAP... -o OUT"},
    .examples = {{"A light circles the sprite",
                  "wick preview hero_n.png --color hero.png -o preview.png"},
                 {"The bare relief, from eight sides",
                  "wick preview hero_n.png --contact -o sides.png"}},
    .settings_bytes = sizeof(struct settings),
    .tables = {{fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_FLIP_GREEN | TAKES_SOURCE,
    .folders = WICK_FOLDERS_NORMALS,
    .run = run,
};
