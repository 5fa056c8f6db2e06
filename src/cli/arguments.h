/* Parses a command line into a call. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

/* `words` starts with the command's name, and is borrowed for as long as the call. With --help, the
 * settings stay at their defaults. Call arguments_free whatever the result. */
wick_status arguments_parse(struct call *call, int count, char **words);
void arguments_free(struct call *call);

#endif
