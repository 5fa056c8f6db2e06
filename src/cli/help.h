/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void help_overview(const struct command *const *commands, FILE *stream);
/* `defaults` are the command's settings, before any option is applied. */
void help_command(const struct command *command, const void *defaults);

#endif
