/* Paths with placeholders such as {name}, beyond what the public header declares. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "wick.h"

/* A typo such as {nmae} would otherwise become part of a file's name. */
wick_status pattern_refuse_typos(const char *output, wick_report *report);

#endif
