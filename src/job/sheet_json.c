#include "job/sheet_json.h"

#include "base/path.h"
#include "base/report.h"
#include "fields/json.h"
#include "fields/utf8.h"

/* /dev/stdout leads to a plain file when the shell has redirected it. */
static bool is_stream_or_device(const char *path)
{
    return path_is_stream(path) || system_file_facts(path).kind == FILE_SPECIAL ||
           (strncmp(path, "/dev/", 5) == 0 && !*path_extension(path));
}

wick_status sheet_json_path(const char *image, char path[WICK_PATH_BYTES], wick_report *report)
{
    *path = '\0';
    if (!image || is_stream_or_device(image))
        return WICK_OK;
    const int stem = (int)(path_extension(image) - image);
    if (snprintf(path, WICK_PATH_BYTES, "%.*s.json", stem, image) < WICK_PATH_BYTES)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_FILE, image, "leaves no room in the path for .json");
}

static wick_status refuse_foreign_file(wick_context *context, const char *path, wick_report *report)
{
    struct json json;
    if (system_file_facts(path).kind != FILE_REGULAR)
        return WICK_OK;
    const bool marked = json_read_with_repeats(context, path, &json, NULL) &&
                        cJSON_IsTrue(json_member(json_member(json.root, "meta"), ATLAS_MARK));
    const wick_status status = json_close(&json);
    if (status == WICK_ERROR_MEMORY)
        return report_no_memory(report, path);
    if (marked)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_FILE, path,
                        "%s, and the sheet's JSON would replace it; name the sheet otherwise, or "
                        "remove this file",
                        status == WICK_ERROR_LIMIT ? "is too large to tell whether wick wrote it"
                                                   : "was not written by wick");
}

static wick_status open_json(wick_context *context, const char *path, wick_sink image,
                             struct output **json, wick_report *report)
{
    const char *name = path_name(image.path);
    if (!utf8_is_valid(name) || strlen(name) > ATLAS_LONGEST_NAME)
        return report_fault(report, WICK_ERROR_FILE, image.path,
                            "the sheet's JSON must name it, which takes UTF-8 of up to %d bytes; "
                            "choose another name",
                            ATLAS_LONGEST_NAME);
    const wick_status status = refuse_foreign_file(context, path, report);
    if (status != WICK_OK)
        return status;
    const bool has_image = system_file_facts(image.path).kind != FILE_MISSING;
    if (image.no_clobber && has_image != (system_file_facts(path).kind != FILE_MISSING))
        return report_fault(report, WICK_ERROR_FILE, has_image ? image.path : path,
                            "is there without %s, and a new one might not match it; remove it, or "
                            "leave out `no_clobber`",
                            has_image ? path : image.path);
    return output_open(context, path, image.no_clobber ? OUTPUT_NO_CLOBBER : 0, json, report);
}

wick_status sheet_json_write(wick_context *context, struct sheet_description sheet, wick_sink image,
                             struct output **json, wick_report *report)
{
    char path[WICK_PATH_BYTES];
    wick_status status = sheet_json_path(image.path, path, report);
    if (status == WICK_OK && *path)
        status = open_json(context, path, image, json, report);
    if (status != WICK_OK || !*path)
        return status;
    struct text_output file = {*json, WICK_OK, report};
    sheet.image = path_name(image.path);
    atlas_write(&(struct json_writer){.write = output_put_text, .user = &file}, &sheet);
    return file.status == WICK_OK ? output_finish(*json, report) : file.status;
}
