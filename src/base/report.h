/* Adding faults to a report. An error returns its code, so that a failure is one `return`. A report
 * is not for two threads at once: parallel work keeps one each and moves them in a fixed order. */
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
 * shown as "FILE: PLACE: MESSAGE". `file` may be NULL.
 *
 * The format names a setting in backquotes, as in "set `flip_green`", for which the command line
 * shows --flip-green. The arguments may be users' text, so they are never read in that way. */
PRINTF_LIKE(5, 6)
void report_add(wick_report *report, wick_status code, wick_reason reason, const char *file,
                const char *format, ...);
PRINTF_LIKE(5, 0)
void report_add_at(wick_report *report, wick_status code, wick_reason reason, struct location where,
                   const char *format, va_list arguments);

/* Adds a fault at a place within a file, and returns `code`, which is WICK_OK for a warning. */
PRINTF_LIKE(4, 5)
wick_status report_fault_at(wick_report *report, wick_status code, struct location where,
                            const char *format, ...);

/* These are macros so that static analysis sees which status comes back. `code` is read twice. */
#define report_fault_for(report, code, ...) (report_add(report, code, __VA_ARGS__), (code))
#define report_fault(report, code, ...)                                                            \
    report_fault_for(report, code, WICK_REASON_OTHER, __VA_ARGS__)
/* Takes the reason, the file and the message. */
#define report_warning(report, ...) report_add(report, WICK_OK, __VA_ARGS__)

/* Refuses settings that are at odds, if `problem` is not NULL. It is a message of the library's
 * own, which may name settings as a format does. */
wick_status report_misuse(wick_report *report, const char *problem);

static inline wick_status report_no_memory(wick_report *report, const char *file)
{
    return report_fault(report, WICK_ERROR_MEMORY, file, "out of memory");
}

/* Moves the faults of `from` to the end of `to`, which may be NULL, and leaves `from` empty. */
void report_move(wick_report *to, wick_report *from);

#endif
