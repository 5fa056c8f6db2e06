#include "cli/flags.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const char *const efforts[] = {"default", "fast", "small", NULL};
static const char *const depths[] = {"", "8", "16", NULL};

#define SHARED(kind, ...) WICK_FIELD(kind, struct shared_options, __VA_ARGS__)

static const wick_field green_fields[] = {
    SHARED(FLAG, flip_green, "green is down, as in DirectX and Unreal"), {0}};

static const wick_field sheet_fields[] = {
    WICK_FIELD(SIZE, wick_sheet_options, grid,
               "treat each cell of this size as a picture of its own", .min = 1,
               .max = WICK_MAX_SIDE),
    WICK_FIELD(INTEGER, wick_sheet_options, margin, "pixels before the grid's first cell",
               .value_name = "PX", .max = WICK_MAX_SIDE),
    WICK_FIELD(INTEGER, wick_sheet_options, spacing, "pixels between the grid's cells",
               .value_name = "PX", .max = WICK_MAX_SIDE),
    WICK_FIELD(PATH, wick_sheet_options, atlas,
               "take the frames from Aseprite or TexturePacker JSON"),
    {0}};

static const wick_field output_fields[] = {
    SHARED(PATH, output, "a file, a folder/, - for stdout, or a pattern with {name} and {dir}",
           .value_name = "OUT"),
    SHARED(FLAG, no_clobber, "keep outputs that already exist"),
    SHARED(PATH, depfile, "write the files used, for Make or Ninja"),
    SHARED(FLAG, watch, "run again whenever an input changes"),
    {0}};

static const wick_field in_place_fields[] = {
    SHARED(FLAG, in_place, "replace each input, instead of -o"), {0}};
static const wick_field depth_fields[] = {
    SHARED(CHOICE, depth, "bits a sample in the output", .choices = depths), {0}};
static const wick_field compress_fields[] = {
    SHARED(CHOICE, compress, "effort spent on compression", .choices = efforts), {0}};

static const wick_field common_fields[] = {
    SHARED(INTEGER, threads, "how many threads work (default: one for each core)", .min = 1,
           .max = WICK_MAX_THREADS),
    SHARED(FLAG, help, "show this help"),
    {0}};

/* In the order of the help. */
static const struct shared_table {
    unsigned group; /* 0 for every command */
    const wick_field *fields;
    size_t offset; /* of the struct that they describe, within shared_options */
} shared_tables[] = {
    {TAKES_FLIP_GREEN, green_fields},
    {TAKES_SOURCE, wick_source_fields, offsetof(struct shared_options, source)},
    {TAKES_SHEET, sheet_fields, offsetof(struct shared_options, source.sheet)},
    {TAKES_FRAMES, wick_frame_fields, offsetof(struct shared_options, output_options)},
    {TAKES_COMPRESS, wick_output_fields, offsetof(struct shared_options, output_options)},
    {TAKES_IN_PLACE, in_place_fields},
    {TAKES_OUTPUT, output_fields},
    {TAKES_DEPTH, depth_fields},
    {TAKES_COMPRESS, compress_fields},
    {0, common_fields},
};

void flag_spell(const char *setting, size_t length, char name[FLAG_NAME_BYTES])
{
    snprintf(name, FLAG_NAME_BYTES, "%.*s", (int)length, setting);
    for (char *gap = name; (gap = strchr(gap, '_'));)
        *gap = '-';
}

static bool is_listed(const struct flags *flags, const char *name)
{
    for (size_t i = 0; i < flags->count; i++)
        if (strcmp(flags->items[i].field->name, name) == 0)
            return true;
    return false;
}

/* A field of an earlier table replaces one of the same name. */
static void add_table(struct flags *flags, const wick_field *fields, size_t offset, bool shared)
{
    for (const wick_field *field = fields; field && field->name; field++) {
        if (is_listed(flags, field->name))
            continue;
        assert(flags->count < MAX_FLAGS);
        struct flag *flag = &flags->items[flags->count++];
        *flag = (struct flag){.field = field, .shared = shared, .offset = offset};
        flag_spell(field->name, strlen(field->name), flag->name);
        if (strcmp(field->name, "output") == 0 || strcmp(field->name, "help") == 0)
            flag->letter = field->name[0];
    }
}

void flags_list(const struct command *command, struct flags *flags)
{
    flags->count = 0;
    for (int i = 0; i < COMMAND_TABLES; i++)
        add_table(flags, command->tables[i].fields, command->tables[i].offset, false);
    for (size_t i = 0; i < sizeof shared_tables / sizeof *shared_tables; i++)
        if (!shared_tables[i].group || (shared_tables[i].group & command->shared))
            add_table(flags, shared_tables[i].fields, shared_tables[i].offset, true);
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
