#include "check/reports/json.h"

#include "check/reports/words.h"
#include "fields/json_writer.h"

/* The message is complete by itself, as in the other reports. */
static void write_finding(struct json_writer *writer, const wick_finding *finding)
{
    char message[FINDING_BYTES];
    describe_finding(finding, message);
    json_open_object(writer, NULL);
    json_write_text(writer, "rule", wick_rule_names[finding->rule]);
    json_write_text(writer, "severity", finding_severity(finding));
    json_write_text(writer, "message", message);
    if (*finding->place)
        json_write_text(writer, "place", finding->place);
    if (*finding->repair)
        json_write_text(writer, "repair", finding->repair);
    if (finding->line) {
        json_write_number(writer, "line", finding->line);
        json_write_number(writer, "column", finding->column);
    }
    json_close_container(writer);
}

static void write_file(struct json_writer *writer, const wick_checked_file *file)
{
    json_open_object(writer, NULL);
    json_keep_on_one_line(writer);
    json_write_text(writer, "path", file->path);
    json_write_text(writer, "kind", wick_kind_names[file->kind]);
    json_write_text(writer, "green", file->green ? wick_green_names[file->green] : "unknown");
    json_open_list(writer, "findings");
    for (size_t i = 0; i < file->finding_count; i++)
        write_finding(writer, &file->findings[i]);
    json_close_container(writer);
    json_close_container(writer);
}

void print_json_report(const wick_check_result *result, void (*take)(void *user, const char *text),
                       void *user)
{
    struct json_writer writer = {.write = take, .user = user};
    json_open_object(&writer, NULL);
    json_open_list(&writer, "files");
    for (size_t i = 0; i < result->file_count; i++)
        write_file(&writer, &result->files[i]);
    json_close_container(&writer);
    json_write_number(&writer, "errors", (double)result->errors);
    json_write_number(&writer, "warnings", (double)result->warnings);
    json_write_number(&writer, "passed_over", (double)result->passed_over);
    json_write_number(&writer, "fixed", (double)result->fixed);
    json_write_number(&writer, "known", (double)result->known);
    json_open_list(&writer, "unsupported");
    for (size_t i = 0; i < result->unsupported_count; i++)
        json_write_text(&writer, NULL, result->unsupported[i]);
    json_close_container(&writer);
    json_write_flag(&writer, "failed", result->failed);
    json_close_container(&writer);
}
