#include "bake/sheet_json.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"
#include "fields/json.h"
#include "fields/utf8.h"

#include <cJSON.h>

enum {
    LONGEST_NAME = 1024,
    /* A byte may become \u0001. */
    QUOTED_BYTES = 6 * LONGEST_NAME + 32,
    LONGEST_DURATION = 1000000000
};

static wick_status spare_foreign_file(wick_context *context, const char *path, wick_report *report)
{
    struct json json;
    if (system_file_facts(path).kind != FILE_REGULAR)
        return WICK_OK;
    const bool marked = json_read(context, path, &json, NULL) &&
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

wick_status sheet_json_open(wick_context *context, const char *path, wick_sink image,
                            struct output **json, wick_report *report)
{
    const char *name = path_name(image.path);
    if (!utf8_is_valid(name) || strlen(name) > LONGEST_NAME)
        return report_fault(report, WICK_ERROR_FILE, image.path,
                            "the sheet's JSON must name it, which takes UTF-8 of up to %d bytes; "
                            "choose another name",
                            LONGEST_NAME);
    const wick_status status = spare_foreign_file(context, path, report);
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

PRINTF_LIKE(3, 4)
static wick_status put(struct output *json, wick_report *report, const char *format, ...)
{
    char text[QUOTED_BYTES + 512];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return output_write(json, text, (size_t)length, report);
}

static void quote(const char *text, char quoted[QUOTED_BYTES])
{
    cJSON string = {.type = cJSON_String, .valuestring = (char *)text};
    cJSON_PrintPreallocated(&string, quoted, QUOTED_BYTES, false);
}

static wick_status put_frame(struct output *json, const char *image, struct sheet_layout layout,
                             int index, wick_report *report)
{
    char name[LONGEST_NAME + 16], quoted[QUOTED_BYTES];
    snprintf(name, sizeof name, "%.*s %d", (int)(path_extension(image) - image), image,
             layout.first + index);
    quote(name, quoted);
    const int width = layout.cell.width, height = layout.cell.height;
    return put(json, report,
               "  {\"filename\": %s, \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
               "\"rotated\": false, \"trimmed\": false, "
               "\"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d}, "
               "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %d}%s\n",
               quoted, index % layout.columns * width, index / layout.columns * height, width,
               height, width, height, width, height,
               (int)clamp_double(1000 / layout.fps + 0.5, 1, LONGEST_DURATION),
               index + 1 < layout.count ? "," : "");
}

wick_status sheet_json_write_layout(struct output *json, const char *image,
                                    struct sheet_layout layout, wick_report *report)
{
    wick_status status = put(json, report, "{\"frames\": [\n");
    for (int index = 0; index < layout.count && status == WICK_OK; index++)
        status = put_frame(json, path_name(image), layout, index, report);
    if (status != WICK_OK)
        return status;
    char quoted[QUOTED_BYTES];
    quote(path_name(image), quoted);
    return put(json, report,
               " ],\n \"meta\": {\"app\": \"wick\", \"" ATLAS_MARK "\": true, \"image\": %s, "
               "\"format\": \"RGBA8888\", \"size\": {\"w\": %d, \"h\": %d}, \"scale\": \"1\", "
               "\"frameTags\": []}\n}\n",
               quoted, layout.columns * layout.cell.width, layout.rows * layout.cell.height);
}

wick_status sheet_json_write_atlas(struct output *json, const char *image, struct atlas *atlas,
                                   wick_report *report)
{
    char *text = NULL;
    wick_status status = atlas_to_json(atlas, path_name(image), &text, report);
    if (status == WICK_OK)
        status = output_write(json, text, strlen(text), report);
    memory_free(atlas->context, text);
    return status;
}
