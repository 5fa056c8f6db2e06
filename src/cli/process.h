/* All that the program itself asks of the operating system. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include "wick.h"

#include <stdio.h>

/* Makes a closed pipe or a file size limit fail the write, instead of killing the process. */
void process_begin(void);
/* While a context is given, a request to stop cancels it, so that its work can tidy up. */
void process_cancel_on_signal(wick_context *context);
/* If such a request came, ends the process by that signal, which is how a shell knows to stop. */
void process_end_if_signalled(void);

/* Whether it is a terminal that understands escape sequences. */
bool process_can_draw_on(FILE *stream);
double process_seconds(void);

#endif
