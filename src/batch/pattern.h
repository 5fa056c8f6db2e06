/* Paths with blanks, beyond what wick.h declares. */
#ifndef BATCH_PATTERN_H
#define BATCH_PATTERN_H

#include "wick.h"

/* A slip such as {nmae} would otherwise become part of a file's name. */
wick_status pattern_refuse_slips(const char *output, wick_report *report);

#endif
