#include "cli/command.h"

#include <stdio.h>
#include <string.h>

struct settings {
    wick_height_options options;
    bool print_scale;
};

static const wick_field own_fields[] = {
    WICK_FIELD(FLAG, struct settings, print_scale, "print the height of white, in pixels"), {0}};

static void set_defaults(void *settings)
{
    ((struct settings *)settings)->options = wick_height_defaults();
}

/* One file gives the bare number, for a script to use. */
static void print_scale(const struct call *call, const wick_task *task, double scale)
{
    char name[4 * WICK_PATH_BYTES] = "";
    if (call->file_count > 1 || strcmp(task->input, call->files[0]) != 0)
        wick_printable(task->input, name, sizeof name);
    printf("%.6g%s%s\n", scale, *name ? " " : "", name);
}

static wick_status run_task(void *user, wick_context *context, const wick_task *task,
                            wick_report *report)
{
    const struct call *call = user;
    const struct settings *settings = call->settings;
    double scale;
    const wick_status status =
        wick_height(context, task->source, &settings->options, task->outputs[0], &scale, report);
    if (status == WICK_OK && settings->print_scale)
        print_scale(call, task, scale);
    return status;
}

static wick_status run(struct call *call)
{
    struct settings *settings = call->settings;
    settings->options.flip_green = call->shared.flip_green;
    settings->options.depth = call->shared.depth;
    if (settings->print_scale && call->shared.output && strcmp(call->shared.output, "-") == 0)
        return call_misuse(call, "--print-scale and -o - both write to standard output; give one");
    wick_batch batch = call_batch(call);
    batch.run = run_task;
    return call_run_batch(call, &batch);
}

const struct command height_command = {
    .name = "height",
    .summary = "make a height map from a normal map",
    .usage = {"MAP... -o OUT"},
    .description = "The result has 16 bits. Its lowest point is black, and its highest is white "
                   "unless you fix the scale.",
    .examples = {{"A sprite, and how high it is",
                  "wick height hero_n.png --print-scale -o hero_h.png"},
                 {"A texture that tiles", "wick height wall_n.png --wrap xy -o wall_h.png"},
                 {"Many maps on one scale", "wick height *_n.png --height-scale 64 -o heights/"}},
    .settings_bytes = sizeof(struct settings),
    .set_defaults = set_defaults,
    .tables = {{wick_height_fields, offsetof(struct settings, options)}, {own_fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE | TAKES_FLIP_GREEN,
    .folders = WICK_FOLDERS_NORMALS,
    .run = run,
};
