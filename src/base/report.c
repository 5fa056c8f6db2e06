/* A report belongs to no context and may outlive any, so its memory is the C library's. */
#include "base/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A fault's three strings share one block, which starts with the file. */
static void release_strings(const wick_fault *fault)
{
    free((void *)fault->file);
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

void report_add_at(wick_report *report, wick_status code, struct location where, const char *format,
                   va_list arguments)
{
    if (!report)
        return;
    const char *file = where.file ? where.file : "", *place = where.place ? where.place : "";
    const size_t file_bytes = strlen(file) + 1, place_bytes = strlen(place) + 1;
    const size_t message_bytes = text_formatted_bytes(format, arguments);
    char *strings = malloc(file_bytes + place_bytes + message_bytes);
    if (!strings)
        return;
    char *message = strings + file_bytes + place_bytes;
    memcpy(strings, file, file_bytes);
    memcpy(strings + file_bytes, place, place_bytes);
    vsnprintf(message, message_bytes, format, arguments);
    append(report,
           (wick_fault){code, strings, strings + file_bytes, where.line, where.column, message});
}

void report_add(wick_report *report, wick_status code, const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(report, code, (struct location){.file = file}, format, arguments);
    va_end(arguments);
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
