#include "cli/messages.h"

#include "cli/flags.h"
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_BYTES = 4 * WICK_PATH_BYTES,
    BAR_WIDTH = 30
};

static const double quiet_seconds = 0.5;
static const char red[] = "1;31", yellow[] = "1;33", bold[] = "1";

static struct {
    double since; /* when the work began; 0 while there is none */
    bool shown;
    int percent;
} bar;

void messages_begin(void)
{
    bar.since = process_seconds();
}

bool colors_wanted(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && process_can_draw_on(stream);
}

void hide_progress(void)
{
    if (bar.shown)
        fputs("\r\033[K", stderr);
    bar.shown = false;
    bar.since = 0;
}

void show_progress(void *user, double fraction)
{
    static const char done[] = "==============================";
    (void)user;
    const double now = process_seconds();
    const int percent = (int)(fraction * 100);
    if (bar.since == 0)
        bar.since = now;
    if (now - bar.since < quiet_seconds || (bar.shown && percent == bar.percent))
        return;
    fprintf(stderr, "\r[%-*.*s] %3d%%", BAR_WIDTH, (int)(fraction * BAR_WIDTH), done, percent);
    bar.shown = true;
    bar.percent = percent;
}

/* In one write, so that the lines of a parallel build do not mix. */
static void write_line(const char *color, const char *text)
{
    static char safe[4 * LINE_BYTES];
    wick_printable(text, safe, sizeof safe);
    hide_progress();
    if (colors_wanted(stderr))
        fprintf(stderr, "\033[%smwick:\033[m %s\n", color, safe);
    else
        fprintf(stderr, "wick: %s\n", safe);
}

__attribute__((format(printf, 2, 0))) static void
write_formatted(const char *color, const char *format, va_list arguments)
{
    char text[LINE_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    write_line(color, text);
}

void complain_with(const char *format, va_list arguments)
{
    write_formatted(red, format, arguments);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain_with(format, arguments);
    va_end(arguments);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(bold, format, arguments);
    va_end(arguments);
}

/* Adds the fault's message to `text`, with a flag in place of each setting that it names. */
static void append_message(const wick_fault *fault, char text[LINE_BYTES])
{
    size_t copied = 0;
    for (size_t i = 0; i < fault->mention_count; i++) {
        const wick_mention mention = fault->mentions[i];
        char flag[FLAG_NAME_BYTES];
        flag_spell(fault->message + mention.start + 1, mention.length - 2, flag);
        const size_t used = strlen(text);
        snprintf(text + used, LINE_BYTES - used, "%.*s--%s", (int)(mention.start - copied),
                 fault->message + copied, flag);
        copied = mention.start + mention.length;
    }
    const size_t used = strlen(text);
    snprintf(text + used, LINE_BYTES - used, "%s", fault->message + copied);
}

static void describe_fault(const wick_fault *fault, char text[LINE_BYTES])
{
    char position[32] = "";
    if (fault->line && fault->column)
        snprintf(position, sizeof position, ":%d:%d", fault->line, fault->column);
    else if (fault->line)
        snprintf(position, sizeof position, ":%d", fault->line);
    snprintf(text, LINE_BYTES, "%s%s%s%s%s%s", fault->file, position,
             *fault->file || *position ? ": " : "", fault->place, *fault->place ? ": " : "",
             fault->severity == WICK_SEVERITY_WARNING ? "warning: " : "");
    append_message(fault, text);
}

/* A fault in a file that a whole batch shares is reported for each input, but shown only once. */
void show_faults(const wick_report *report)
{
    char texts[2][LINE_BYTES];
    for (size_t i = 0; i < report->count; i++) {
        describe_fault(&report->faults[i], texts[i % 2]);
        if (i == 0 || strcmp(texts[0], texts[1]) != 0)
            write_line(report->faults[i].severity == WICK_SEVERITY_WARNING ? yellow : red,
                       texts[i % 2]);
    }
}
