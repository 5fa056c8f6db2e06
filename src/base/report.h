/* Adding faults to a report. Each returns its code, so that a failure is one `return`. A report is
 * not for two threads at once: parallel work keeps one each and moves them in a fixed order. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include "base/text.h"
#include "wick.h"

/* Any member may be left out. */
struct location {
    const char *file, *place;
    int line, column;
};

/* A message starts in lower case, has no full stop, and does not repeat the file's name: it is
 * shown as "FILE: PLACE: MESSAGE". WICK_OK adds a warning. `file` may be NULL. */
PRINTF_LIKE(4, 5)
void report_add(wick_report *report, wick_status code, const char *file, const char *format, ...);
PRINTF_LIKE(4, 0)
void report_add_at(wick_report *report, wick_status code, struct location where, const char *format,
                   va_list arguments);

/* A macro so that static analysis sees which status comes back. `code` is read twice. */
#define report_fault(report, code, ...) (report_add(report, code, __VA_ARGS__), (code))

static inline wick_status report_no_memory(wick_report *report, const char *file)
{
    return report_fault(report, WICK_ERROR_MEMORY, file, "out of memory");
}

/* Moves the faults of `from` to the end of `to`, which may be NULL, and leaves `from` empty. */
void report_move(wick_report *to, wick_report *from);

#endif
