/* The four report formats. */
#include "base/text.h"
#include "fields/printable.h"
#include "wick.h"

#include <stdio.h>
#include <string.h>

/* How a format spells the bytes that mean something to it. Any other byte that is not printable
 * text is shown as \xNN. */
struct dialect {
    const char *special;
    const char *spellings[8];
    const char *backslash;
};

static const struct dialect plain = {"", {0}, "\\"};
static const struct dialect json = {"\"\\\n\r\t", {"\\\"", "\\\\", "\\n", "\\r", "\\t"}, "\\\\"};
static const struct dialect github_message = {"%\r\n", {"%25", "%0D", "%0A"}, "\\"};
static const struct dialect github_property = {
    "%\r\n:,", {"%25", "%0D", "%0A", "%3A", "%2C"}, "\\"};
static const struct dialect xml = {
    "<>&\"\n\r\t", {"&lt;", "&gt;", "&amp;", "&quot;", "&#10;", "&#13;", "&#9;"}, "\\"};

struct printer {
    void (*take)(void *user, const char *text);
    void *user;
    const wick_check_result *result;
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

static void print_text(const struct printer *printer, const struct dialect *dialect,
                       const char *text)
{
    while (*text) {
        int run = 0;
        for (size_t length; run < 200 && !strchr(dialect->special, text[run]) &&
                            (length = printable_length(text + run));)
            run += (int)length;
        const char *special = strchr(dialect->special, *text);
        if (run)
            print(printer, "%.*s", run, text);
        else if (special)
            print(printer, "%s", dialect->spellings[special - dialect->special]);
        else if (dialect == &json && (uint8_t)*text < 0x80)
            print(printer, "\\u%04x", *text);
        else
            print(printer, "%sx%02x", dialect->backslash, (uint8_t)*text);
        text += run ? run : 1;
    }
}

static const char *severity_of(const wick_finding *finding)
{
    return finding->is_error ? "error" : "warning";
}

static void print_message(const struct printer *printer, const struct dialect *dialect,
                          const wick_finding *finding)
{
    print_text(printer, dialect, finding->place);
    print(printer, "%s", *finding->place ? ": " : "");
    print_text(printer, dialect, finding->message);
    print(printer, "%s", *finding->repair ? "; to repair: " : "");
    print_text(printer, dialect, finding->repair);
}

/* As compilers do, so that editors can jump to it. */
static void print_line(const struct printer *printer, const struct dialect *dialect,
                       const wick_checked_file *file, const wick_finding *finding)
{
    /* GitHub Actions obeys any line of a log that starts with "::". */
    print(printer, "%s", file->path[strspn(file->path, " ")] == ':' ? "./" : "");
    print_text(printer, dialect, file->path);
    if (finding->line)
        print(printer, finding->column ? ":%d:%d" : ":%d", finding->line, finding->column);
    print(printer, ": %s: %s: ", severity_of(finding), wick_rule_names[finding->rule]);
    print_message(printer, dialect, finding);
    print(printer, "\n");
}

static void print_count(const struct printer *printer, size_t count, const char *noun)
{
    print(printer, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_summary(const struct printer *printer)
{
    print_count(printer, printer->result->file_count, "file");
    print(printer, " checked, %zu passed over: ", printer->result->passed_over);
    print_count(printer, printer->result->errors, "error");
    print(printer, ", ");
    print_count(printer, printer->result->warnings, "warning");
    print(printer, "\n");
}

static void print_file_as_text(const struct printer *printer, const wick_checked_file *file)
{
    for (size_t i = 0; i < file->finding_count; i++)
        print_line(printer, &plain, file, &file->findings[i]);
}

static void print_file_for_github(const struct printer *printer, const wick_checked_file *file)
{
    for (size_t i = 0; i < file->finding_count; i++) {
        const wick_finding *finding = &file->findings[i];
        print(printer, "::%s file=", severity_of(finding));
        print_text(printer, &github_property, file->path + (strncmp(file->path, "./", 2) ? 0 : 2));
        if (finding->line)
            print(printer, finding->column ? ",line=%d,col=%d" : ",line=%d", finding->line,
                  finding->column);
        print(printer, ",title=%s::", wick_rule_names[finding->rule]);
        print_message(printer, &github_message, finding);
        print(printer, "\n");
    }
}

static void print_finding_as_json(const struct printer *printer, const wick_finding *finding)
{
    print(printer, "\n    {\"rule\": \"%s\", \"severity\": \"%s\", \"message\": \"",
          wick_rule_names[finding->rule], severity_of(finding));
    print_message(printer, &json, finding);
    if (*finding->place) {
        print(printer, "\", \"place\": \"");
        print_text(printer, &json, finding->place);
    }
    if (*finding->repair) {
        print(printer, "\", \"repair\": \"");
        print_text(printer, &json, finding->repair);
    }
    print(printer, finding->line ? "\", \"line\": %d, \"column\": %d}" : "\"}", finding->line,
          finding->column);
}

static void begin_json(const struct printer *printer)
{
    print(printer, "{\"files\": [");
}

static void print_file_as_json(const struct printer *printer, const wick_checked_file *file)
{
    print(printer, "%s\n  {\"path\": \"", file == printer->result->files ? "" : ",");
    print_text(printer, &json, file->path);
    print(printer, "\", \"kind\": \"%s\", \"green\": \"%s\", \"findings\": [",
          wick_kind_names[file->kind], file->green ? wick_green_names[file->green] : "unknown");
    for (size_t i = 0; i < file->finding_count; i++) {
        print(printer, "%s", i ? "," : "");
        print_finding_as_json(printer, &file->findings[i]);
    }
    print(printer, "]}");
}

static void end_json(const struct printer *printer)
{
    const wick_check_result *result = printer->result;
    print(printer,
          "],\n \"errors\": %zu, \"warnings\": %zu, \"passed_over\": %zu, \"failed\": %s}\n",
          result->errors, result->warnings, result->passed_over, result->failed ? "true" : "false");
}

static void begin_junit(const struct printer *printer)
{
    size_t failures = 0;
    for (size_t i = 0; i < printer->result->file_count; i++)
        failures += printer->result->files[i].failed;
    print(printer,
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
          "<testsuite name=\"wick check\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
          printer->result->file_count, failures);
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

static void end_junit(const struct printer *printer)
{
    print(printer, "</testsuite>\n</testsuites>\n");
}

void wick_check_print(const wick_check_result *result, wick_check_format format,
                      void (*take)(void *user, const char *text), void *user)
{
    static const struct {
        void (*begin)(const struct printer *printer);
        void (*file)(const struct printer *printer, const wick_checked_file *file);
        void (*end)(const struct printer *printer);
    } formats[] = {
        [WICK_CHECK_TEXT] = {NULL, print_file_as_text, print_summary},
        [WICK_CHECK_JSON] = {begin_json, print_file_as_json, end_json},
        [WICK_CHECK_GITHUB] = {NULL, print_file_for_github, print_summary},
        [WICK_CHECK_JUNIT] = {begin_junit, print_file_as_junit, end_junit},
    };
    const struct printer printer = {take, user, result};
    if ((size_t)format >= COUNT_OF(formats))
        format = WICK_CHECK_TEXT;
    if (formats[format].begin)
        formats[format].begin(&printer);
    for (size_t i = 0; i < result->file_count; i++)
        formats[format].file(&printer, &result->files[i]);
    formats[format].end(&printer);
}
