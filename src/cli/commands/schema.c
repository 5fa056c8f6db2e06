#include "cli/command.h"

#include <stdio.h>

static void print(void *stream, const char *text)
{
    fputs(text, stream);
}

static wick_status run(struct call *call)
{
    if (call->file_count)
        return call_misuse(call, "schema takes no files; to check a scene, run wick check");
    wick_scene_schema(print, stdout);
    return WICK_OK;
}

const struct command schema_command = {
    .name = "schema",
    .summary = "print a JSON Schema, so that editors complete and check scenes",
    .usage = {"> FILE"},
    .description = "Name the file in a scene's \"$schema\" key.",
    .examples = {{"Keep it beside your scenes", "wick schema > wick.schema.json"}},
    .run = run,
};
