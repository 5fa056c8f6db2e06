/* A report belongs to no context and may outlive any, so its memory is the C library's. */
#include "base/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MENTIONS = 8
};

/* This byte is never part of UTF-8. */
static const char setting_mark = '\377';

/* A fault's mentions and its three strings share one block, in that order. */
static void release_strings(const wick_fault *fault)
{
    free((void *)fault->mentions);
}

/* Takes over the fault's strings. */
static void append(wick_report *report, wick_fault fault)
{
    if (report->count == report->capacity) {
        const size_t capacity = report->capacity * 2 + 4;
        wick_fault *faults = realloc(report->faults, capacity * sizeof *faults);
        if (!faults) {
            release_strings(&fault);
            return;
        }
        report->faults = faults;
        report->capacity = capacity;
    }
    report->faults[report->count++] = fault;
}

/* Finds each setting's name that stands between two `from` characters, and puts it between two `to`
 * characters instead. Returns how many there were. */
static size_t requote_settings(char *text, char from, char to, wick_mention found[MAX_MENTIONS])
{
    size_t count = 0;
    for (char *quote = text; count < MAX_MENTIONS && (quote = strchr(quote, from)); quote++) {
        const size_t letters = strspn(quote + 1, "abcdefghijklmnopqrstuvwxyz_");
        if (!letters || quote[letters + 1] != from)
            continue;
        quote[0] = quote[letters + 1] = to;
        found[count++] = (wick_mention){(size_t)(quote - text), letters + 2};
    }
    return count;
}

/* A copy of the library's own `text`, for free(), in which each setting can still be found once
 * users' text has joined it. */
static char *mark_settings(const char *text)
{
    wick_mention unused[MAX_MENTIONS];
    char *marked = strdup(text);
    if (marked)
        requote_settings(marked, '`', setting_mark, unused);
    return marked;
}

PRINTF_LIKE(5, 0)
static void add_marked(wick_report *report, wick_status code, wick_reason reason,
                       struct location where, const char *format, va_list arguments)
{
    const char *file = where.file ? where.file : "", *place = where.place ? where.place : "";
    const size_t file_bytes = strlen(file) + 1, place_bytes = strlen(place) + 1;
    const size_t message_bytes = text_formatted_bytes(format, arguments);
    wick_mention *mentions =
        malloc(MAX_MENTIONS * sizeof *mentions + file_bytes + place_bytes + message_bytes);
    if (!mentions)
        return;
    char *strings = (char *)(mentions + MAX_MENTIONS),
         *message = strings + file_bytes + place_bytes;
    memcpy(strings, file, file_bytes);
    memcpy(strings + file_bytes, place, place_bytes);
    vsnprintf(message, message_bytes, format, arguments);
    append(report,
           (wick_fault){.code = code,
                        .file = strings,
                        .place = strings + file_bytes,
                        .line = where.line,
                        .column = where.column,
                        .message = message,
                        .severity = code == WICK_OK ? WICK_SEVERITY_WARNING : WICK_SEVERITY_ERROR,
                        .reason = reason,
                        .mentions = mentions,
                        .mention_count = requote_settings(message, setting_mark, '`', mentions)});
}

void report_add_at(wick_report *report, wick_status code, wick_reason reason, struct location where,
                   const char *format, va_list arguments)
{
    char *marked = report ? mark_settings(format) : NULL;
    if (marked)
        add_marked(report, code, reason, where, marked, arguments);
    free(marked);
}

void report_add(wick_report *report, wick_status code, wick_reason reason, const char *file,
                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(report, code, reason, (struct location){.file = file}, format, arguments);
    va_end(arguments);
}

wick_status report_fault_at(wick_report *report, wick_status code, struct location where,
                            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(report, code, WICK_REASON_OTHER, where, format, arguments);
    va_end(arguments);
    return code;
}

wick_status report_misuse(wick_report *report, const char *problem)
{
    if (!problem)
        return WICK_OK;
    char *marked = mark_settings(problem);
    report_add(report, WICK_ERROR_USAGE, WICK_REASON_OTHER, NULL, "%s", marked ? marked : problem);
    free(marked);
    return WICK_ERROR_USAGE;
}

void report_move(wick_report *to, wick_report *from)
{
    if (to) {
        for (size_t i = 0; i < from->count; i++)
            append(to, from->faults[i]);
        from->count = 0;
    }
    wick_report_clear(from);
}

void wick_report_clear(wick_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->count; i++)
        release_strings(&report->faults[i]);
    free(report->faults);
    *report = (wick_report){0};
}

const char *wick_status_text(wick_status status)
{
    static const char *const texts[] = {
        [WICK_OK] = "done",
        [WICK_ERROR_USAGE] = "wrong usage",
        [WICK_ERROR_FILE] = "a file cannot be read or written",
        [WICK_ERROR_DATA] = "bad data",
        [WICK_ERROR_LIMIT] = "past a limit",
        [WICK_ERROR_MEMORY] = "out of memory",
        [WICK_CANCELLED] = "interrupted",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}
