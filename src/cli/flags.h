/* A command's options as the user types them: its own tables, then the shared ones that it takes.
 */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/command.h"

enum {
    MAX_FLAGS = 64,
    FLAG_NAME_BYTES = 32
};

struct flag {
    char name[FLAG_NAME_BYTES]; /* without the leading dashes */
    char letter;                /* its short form, or 0 */
    const wick_field *field;
    bool shared;   /* it sets a member of shared_options, not of the command's settings */
    size_t offset; /* of the struct that `field` describes, within one of those */
};

struct flags {
    struct flag items[MAX_FLAGS];
    size_t count;
};

/* The flag, without its dashes, for the setting that is the first `length` bytes of `setting`. */
void flag_spell(const char *setting, size_t length, char name[FLAG_NAME_BYTES]);
void flags_list(const struct command *command, struct flags *flags);
/* What to call its value, as in "PX"; NULL if it takes none, or has choices and no such name. */
const char *flag_value_name(const struct flag *flag);

#endif
