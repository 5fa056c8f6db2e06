/* The list of commands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

/* In the order of --help; NULL past the last. */
const struct command *command_at(size_t index);

#endif
