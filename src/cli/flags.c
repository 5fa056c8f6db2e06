#include "cli/flags.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const char *const efforts[] = {"default", "fast", "small", NULL};
static const char *const depths[] = {"", "8", "16", NULL};

#define SHARED(kind, ...) WICK_FIELD(kind, struct shared_options, __VA_ARGS__)

static const struct {
    unsigned group; /* 0 for every command */
    char letter;
    wick_field field;
} shared_flags[] = {
    {TAKES_FLIP_GREEN, 0, SHARED(FLAG, flip_green, "green is down, as in DirectX and Unreal")},
    {TAKES_SHEET,
     0,
     {"grid", WICK_FIELD_SIZE, offsetof(struct shared_options, sheet.grid),
      "treat each cell of this size as a picture of its own", .min = 1, .max = WICK_MAX_SIDE}},
    {TAKES_SHEET,
     0,
     {"atlas", WICK_FIELD_PATH, offsetof(struct shared_options, sheet.atlas),
      "take the frames from Aseprite or TexturePacker JSON"}},
    {TAKES_OUTPUT, 'o',
     SHARED(PATH, output, "a file, a folder/, - for stdout, or a pattern with {name} and {dir}",
            .value_name = "OUT")},
    {TAKES_IN_PLACE, 0, SHARED(FLAG, in_place, "replace each input, instead of -o")},
    {TAKES_OUTPUT, 0, SHARED(FLAG, no_clobber, "keep outputs that already exist")},
    {TAKES_OUTPUT, 0, SHARED(PATH, depfile, "write the files used, for Make or Ninja")},
    {TAKES_OUTPUT, 0, SHARED(FLAG, watch, "run again whenever an input changes")},
    {TAKES_DEPTH, 0, SHARED(CHOICE, depth, "bits a sample in the output", .choices = depths)},
    {TAKES_COMPRESS, 0, SHARED(CHOICE, compress, "effort spent on PNG", .choices = efforts)},
    {0, 0,
     SHARED(INTEGER, threads, "how many threads work (default: one for each core)", .min = 1,
            .max = WICK_MAX_THREADS)},
    {0, 'h', SHARED(FLAG, help, "show this help")},
};

void flag_spell(const char *setting, size_t length, char name[FLAG_NAME_BYTES])
{
    snprintf(name, FLAG_NAME_BYTES, "%.*s", (int)length, setting);
    for (char *gap = name; (gap = strchr(gap, '_'));)
        *gap = '-';
}

static void add(struct flags *flags, struct flag flag)
{
    assert(flags->count < MAX_FLAGS);
    flag_spell(flag.field->name, strlen(flag.field->name), flag.name);
    flags->items[flags->count++] = flag;
}

void flags_list(const struct command *command, struct flags *flags)
{
    flags->count = 0;
    for (int i = 0; i < COMMAND_TABLES; i++)
        for (const wick_field *field = command->tables[i].fields; field && field->name; field++)
            add(flags, (struct flag){.field = field, .offset = command->tables[i].offset});
    for (size_t i = 0; i < sizeof shared_flags / sizeof *shared_flags; i++)
        if (!shared_flags[i].group || (shared_flags[i].group & command->shared))
            add(flags, (struct flag){"", shared_flags[i].letter, &shared_flags[i].field, true});
}

const char *flag_value_name(const struct flag *flag)
{
    static const char *const by_type[] = {
        [WICK_FIELD_INTEGER] = "N",   [WICK_FIELD_NUMBER] = "N",     [WICK_FIELD_TEXT] = "TEXT",
        [WICK_FIELD_PATH] = "FILE",   [WICK_FIELD_VECTOR] = "X,Y,Z", [WICK_FIELD_SIZE] = "WxH",
        [WICK_FIELD_COLOR] = "COLOR", [WICK_FIELD_CUSTOM] = "VALUE",
    };
    return flag->field->value_name ? flag->field->value_name : by_type[flag->field->type];
}
