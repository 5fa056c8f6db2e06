/* What a command is, and what it may ask of the program. commands/NAME.c defines
 *
 *     const struct command NAME_command = {
 *         .name = "shrink",
 *         .summary = "make images smaller",
 *         .usage = {"IMAGE... -o OUT"},
 *         .examples = {{"Halve a folder", "wick shrink art/a.png art/b.png -o small/"}},
 *         .settings_bytes = sizeof(struct settings),
 *         .set_defaults = set_defaults,
 *         .tables = {{shrink_fields, offsetof(struct settings, options)}},
 *         .shared = TAKES_OUTPUT | TAKES_COMPRESS,
 *         .run = run,
 *     };
 *
 * and its `run` fills in call_batch() and hands that to call_run_batch(). */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "wick.h"

enum {
    COMMAND_USAGES = 4,
    COMMAND_EXAMPLES = 6,
    COMMAND_TABLES = 6
};

/* Options that mean the same in every command that has them. All have --threads and --help. */
enum shared_option {
    TAKES_OUTPUT = 1 << 0, /* -o, --no-clobber, --depfile and --watch */
    TAKES_IN_PLACE = 1 << 1,
    TAKES_COMPRESS = 1 << 2, /* it writes pictures: --compress, --scale, --background, --bleed */
    TAKES_DEPTH = 1 << 3,
    TAKES_SHEET = 1 << 4, /* --grid, --margin, --spacing and --atlas */
    TAKES_FLIP_GREEN = 1 << 5,
    TAKES_SOURCE = 1 << 6, /* --tag and --key */
    TAKES_FRAMES = 1 << 7, /* --frame, --range, --sheet, --columns, and %d in the output */
    /* For a command that passes its task's `source` to an operation on cells and frames. */
    TAKES_ANY_IMAGE = TAKES_SHEET | TAKES_SOURCE | TAKES_FRAMES,
    NEEDS_NO_INPUT = 1 << 15 /* its options name the files to read */
};

struct shared_options {
    const char *output, *depfile;
    bool no_clobber, in_place, watch;
    wick_compress compress;
    wick_depth depth;
    wick_source source; /* with no path */
    wick_output_options output_options;
    bool flip_green;
    int threads;
    bool help;
};

struct given_option {
    const wick_field *field;
    const char *text; /* NULL for a flag */
};

/* One run of a command. */
struct call {
    const struct command *command;
    const struct command *const *commands; /* all of them, and then NULL */
    wick_context *context;
    const char *const *files; /* the arguments that are not options */
    size_t file_count;
    void *settings;
    struct shared_options shared;
    /* In order. An option that is given twice is parsed twice, so a CUSTOM field can gather. */
    const struct given_option *given;
    size_t given_count;
    wick_report *report; /* shown when `run` returns */
    bool complained;     /* the user has been told why it fails */
    bool failing;        /* in the last round of a watch */
};

struct option_table {
    const wick_field *fields;
    size_t offset; /* of the struct that they describe, within the settings */
};

struct example {
    const char *purpose, *line;
};

struct command {
    const char *name;
    const char *summary;               /* lower case, with no full stop */
    const char *usage[COMMAND_USAGES]; /* each follows "wick NAME " */
    const char *description;           /* optional sentences for --help, which wraps them */
    struct example examples[COMMAND_EXAMPLES];
    size_t settings_bytes;
    void (*set_defaults)(void *settings); /* optional; they start zeroed, and --help shows them */
    struct option_table tables[COMMAND_TABLES];
    unsigned shared;
    wick_folders folders; /* which files it takes from a folder */
    /* WICK_ERROR_USAGE exits with 2, and any other failure with 1. */
    wick_status (*run)(struct call *call);
};

extern const struct command normal_command, height_command, occlusion_command, specular_command,
    encode_command, decode_command, convert_command, blend_command, pack_command, unpack_command,
    export_command, bake_command, preview_command, check_command, compare_command, schema_command,
    completion_command;

/* By the field's name, as in "flip_green". */
bool call_given(const struct call *call, const char *name);

/* Says what is wrong at once, and returns WICK_ERROR_USAGE. */
__attribute__((format(printf, 2, 3))) wick_status call_misuse(struct call *call, const char *format,
                                                              ...);

/* A batch of the call's files and output options, with `user` set to the call. */
wick_batch call_batch(struct call *call);
/* Runs or watches it, once sure that there is something to read and somewhere to write. */
wick_status call_run_batch(struct call *call, const wick_batch *batch);
/* A wick_watch_callback, whose `user` is the call. */
void call_show_round(void *user, wick_status status);
/* One of the task's maps, with the call's tag, key and sheet. */
wick_source task_map(const wick_task *task, int index);
/* Refuses a call with neither -o nor --in-place. */
wick_status call_need_output(struct call *call);

/* For a command that goes on after a failure: shows the report's faults now, and clears it. */
void call_show_report(struct call *call);
/* A line on stderr, with users' text made safe. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

#endif
