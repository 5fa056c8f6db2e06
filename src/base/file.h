/* Opening files, with the faults reported. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "wick.h"

#include <stdio.h>

/* Adds "cannot VERB: CAUSE", with the cause from errno. */
wick_status file_fault(wick_report *report, const char *path, const char *verb);

/* For system_close. "-" is standard input, and a folder is refused. */
wick_status file_open(const char *path, FILE **stream, wick_report *report);

struct file_bytes {
    char *bytes; /* with a terminator that `count` leaves out; for memory_free */
    size_t count;
};

/* Reads a file of up to `limit` bytes, which is a whole number of MiB. */
wick_status file_read_all(wick_context *context, const char *path, size_t limit,
                          struct file_bytes *file, wick_report *report);

#endif
