/* What the program says on stderr. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "cli/command.h"

#include <stdarg.h>
#include <stdio.h>

/* Starts the half second after which the progress bar appears. */
void messages_begin(void);

__attribute__((format(printf, 1, 0))) void complain_with(const char *format, va_list arguments);
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);
void show_faults(const wick_report *report);

/* For wick_context_options. */
void show_progress(void *user, double fraction);
void hide_progress(void);

bool colors_wanted(FILE *stream);

#endif
