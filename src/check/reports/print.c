/* The reports for people and for CI systems. */
#include "base/text.h"
#include "check/reports/json.h"
#include "check/reports/words.h"
#include "fields/printable.h"
#include "wick.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_UNFOLDED = 10,
    EXAMPLES = 3
};

/* How a format escapes the bytes that are special in it. Any other byte that is not printable
 * text is shown as \xNN. */
struct escaping {
    const char *special;
    const char *escapes[8];
};

static const struct escaping plain = {"", {0}};
static const struct escaping github_message = {"%\r\n", {"%25", "%0D", "%0A"}};
static const struct escaping github_property = {"%\r\n:,", {"%25", "%0D", "%0A", "%3A", "%2C"}};
static const struct escaping xml = {"<>&\"\n\r\t",
                                    {"&lt;", "&gt;", "&amp;", "&quot;", "&#10;", "&#13;", "&#9;"}};

struct printer {
    void (*take)(void *user, const char *text);
    void *user;
    const wick_check_result *result;
    bool folds; /* long lists become a count and a few examples */
};

/* For our own words and numbers only. */
PRINTF_LIKE(2, 3) static void print(const struct printer *printer, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    printer->take(printer->user, text);
}

static void print_text(const struct printer *printer, const struct escaping *escaping,
                       const char *text)
{
    while (*text) {
        int run = 0;
        for (size_t length; run < 200 && !strchr(escaping->special, text[run]) &&
                            (length = printable_length(text + run));)
            run += (int)length;
        const char *special = strchr(escaping->special, *text);
        if (run)
            print(printer, "%.*s", run, text);
        else if (special)
            print(printer, "%s", escaping->escapes[special - escaping->special]);
        else
            print(printer, "\\x%02x", (uint8_t)*text);
        text += run ? run : 1;
    }
}

static void print_message(const struct printer *printer, const struct escaping *escaping,
                          const wick_finding *finding)
{
    char message[FINDING_BYTES];
    describe_finding(finding, message);
    print_text(printer, escaping, message);
}

/* In the form that compilers use, so that editors can jump to the place. */
static void print_line(const struct printer *printer, const struct escaping *escaping,
                       const wick_checked_file *file, const wick_finding *finding)
{
    /* GitHub Actions obeys any line of a log that starts with "::". */
    print(printer, "%s", file->path[strspn(file->path, " ")] == ':' ? "./" : "");
    print_text(printer, escaping, file->path);
    if (finding->line)
        print(printer, finding->column ? ":%d:%d" : ":%d", finding->line, finding->column);
    print(printer, ": %s: %s: ", finding_severity(finding), wick_rule_names[finding->rule]);
    print_message(printer, escaping, finding);
    print(printer, "\n");
}

static void print_count(const struct printer *printer, size_t count, const char *noun)
{
    print(printer, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_unsupported(const struct printer *printer)
{
    const size_t count = printer->result->unsupported_count;
    const size_t shown = printer->folds && count > MOST_UNFOLDED ? EXAMPLES : count;
    if (!count)
        return;
    print(printer, "note: wick cannot read the type of ");
    print_count(printer, count, "image");
    for (size_t i = 0; i < shown; i++) {
        print(printer, i ? ", " : ": ");
        print_text(printer, &plain, printer->result->unsupported[i]);
    }
    print(printer, shown < count ? " and %zu more\n" : "\n", count - shown);
}

static void print_summary(const struct printer *printer)
{
    const wick_check_result *result = printer->result;
    print_unsupported(printer);
    if (result->assumed_directx)
        print(printer,
              "note: green runs down (DirectX) in %zu of the normal maps, which pass because most "
              "maps near them agree; give --expect-green to be sure\n",
              result->assumed_directx);
    print_count(printer, result->file_count, "file");
    print(printer, " checked, %zu skipped: ", result->passed_over);
    print_count(printer, result->errors, "error");
    print(printer, ", ");
    print_count(printer, result->warnings, "warning");
    if (result->fixed)
        print(printer, ", %zu fixed", result->fixed);
    if (result->known)
        print(printer, ", %zu known from the baseline", result->known);
    print(printer, "\n");
}

/* The findings of one rule and severity. */
struct group {
    size_t total, printed;
};

/* Prints a few examples of each large group. What was fixed is always listed in full. */
static void print_findings(const struct printer *printer, struct group groups[WICK_MAX_RULES][2])
{
    const wick_checked_file *files = printer->result->files;
    for (const wick_checked_file *file = files; file < files + printer->result->file_count;
         file++) {
        for (size_t i = 0; i < file->finding_count; i++) {
            const wick_finding *finding = &file->findings[i];
            struct group *group = &groups[finding->rule][finding->is_error];
            if (!finding->is_fixed && group->total > MOST_UNFOLDED && group->printed == EXAMPLES)
                continue;
            group->printed += !finding->is_fixed;
            print_line(printer, &plain, file, finding);
        }
    }
}

static void print_as_text(const struct printer *printer)
{
    const wick_checked_file *files = printer->result->files;
    struct group groups[WICK_MAX_RULES][2] = {{{0}}};
    for (const wick_checked_file *file = files;
         printer->folds && file < files + printer->result->file_count; file++)
        for (size_t i = 0; i < file->finding_count; i++)
            groups[file->findings[i].rule][file->findings[i].is_error].total +=
                !file->findings[i].is_fixed;
    print_findings(printer, groups);
    for (int rule = 0; wick_rule_names[rule]; rule++)
        for (int is_error = 1; is_error >= 0; is_error--)
            if (groups[rule][is_error].total > MOST_UNFOLDED)
                print(printer, "note: %s: %zu %s in all, of which %d are shown; --all lists them\n",
                      wick_rule_names[rule], groups[rule][is_error].total,
                      is_error ? "errors" : "warnings", EXAMPLES);
    print_summary(printer);
}

static void print_file_for_github(const struct printer *printer, const wick_checked_file *file)
{
    for (size_t i = 0; i < file->finding_count; i++) {
        const wick_finding *finding = &file->findings[i];
        print(printer, "::%s file=", finding->is_fixed ? "notice" : finding_severity(finding));
        print_text(printer, &github_property, file->path + (strncmp(file->path, "./", 2) ? 0 : 2));
        if (finding->line)
            print(printer, finding->column ? ",line=%d,col=%d" : ",line=%d", finding->line,
                  finding->column);
        print(printer, ",title=%s::", wick_rule_names[finding->rule]);
        /* Past the first ten annotations, GitHub shows only the message. */
        print_line(printer, &github_message, file, finding);
    }
}

/* One case a file, since GitLab drops cases whose names are equal; it shows a failure's text. */
static void print_file_as_junit(const struct printer *printer, const wick_checked_file *file)
{
    print(printer, "<testcase classname=\"%s\" name=\"", wick_kind_names[file->kind]);
    print_text(printer, &xml, file->path);
    print(printer, "\" file=\"");
    print_text(printer, &xml, file->path);
    if (!file->finding_count) {
        print(printer, "\"/>\n");
        return;
    }
    print(printer, file->failed ? "\"><failure message=\"%zu found\">" : "\"><system-out>",
          file->finding_count);
    for (size_t i = 0; i < file->finding_count; i++)
        print_line(printer, &xml, file, &file->findings[i]);
    print(printer, "</%s></testcase>\n", file->failed ? "failure" : "system-out");
}

static void print_as_junit(const struct printer *printer)
{
    size_t failures = 0;
    for (size_t i = 0; i < printer->result->file_count; i++)
        failures += printer->result->files[i].failed;
    print(printer,
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
          "<testsuite name=\"wick %s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
          printer->result->is_comparison ? "compare" : "check", printer->result->file_count,
          failures);
    for (size_t i = 0; i < printer->result->file_count; i++)
        print_file_as_junit(printer, &printer->result->files[i]);
    print(printer, "</testsuite>\n</testsuites>\n");
}

void wick_check_print(const wick_check_result *result, wick_check_format format,
                      void (*take)(void *user, const char *text), void *user)
{
    const struct printer printer = {take, user, result, format == WICK_CHECK_TEXT};
    if (format == WICK_CHECK_JSON) {
        print_json_report(result, take, user);
    } else if (format == WICK_CHECK_GITHUB) {
        for (size_t i = 0; i < result->file_count; i++)
            print_file_for_github(&printer, &result->files[i]);
        print_summary(&printer);
    } else if (format == WICK_CHECK_JUNIT) {
        print_as_junit(&printer);
    } else {
        print_as_text(&printer);
    }
}
