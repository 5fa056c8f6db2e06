#include "support/checking.h"

#include <cJSON.h>
#include <string.h>
#include <zlib.h>

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return test_format("%s", text ? text : "");
}

struct checked check(const char *arguments)
{
    const struct outcome outcome = run("wick check --format json %s", arguments);
    struct checked checked = {outcome.status, "", "", ""};
    cJSON *root = cJSON_ParseWithOpts(outcome.out, NULL, true), *file, *finding;
    ck_assert_msg(root, "not JSON: %.999s%.999s", outcome.out, outcome.err);
    cJSON_ArrayForEach(file, cJSON_GetObjectItem(root, "files"))
    {
        checked.files = test_format("%s%s ", checked.files, text_of(file, "path"));
        cJSON_ArrayForEach(finding, cJSON_GetObjectItem(file, "findings"))
        {
            checked.findings = test_format(
                "%s%s:%s%s ", checked.findings, text_of(file, "path"), text_of(finding, "rule"),
                strcmp(text_of(finding, "severity"), "error") ? "" : "!");
            checked.repair = *checked.repair ? checked.repair : text_of(finding, "repair");
        }
    }
    cJSON_Delete(root);
    return checked;
}

void assert_has(const char *text, const char *words)
{
    ck_assert_msg(strstr(text, words), "no \"%s\" in %.2000s", words, text);
}

void save_sprite(const char *path, int side)
{
    const wick_view art = test_view(side, side, WICK_RGBA8);
    fill_view(art, 200, 30, 30, 255);
    save_view(path, art);
}

void add_png_chunk(const char *path, const char *name, const void *data, size_t length)
{
    enum {
        AFTER_HEADER = 33
    };
    size_t count;
    const char *bytes = read_bytes(path, &count);
    uint8_t *file = test_memory(count + length + 12), *chunk = file + AFTER_HEADER;
    memcpy(file, bytes, AFTER_HEADER);
    memcpy(chunk + 4, name, 4);
    memcpy(chunk + 8, data, length);
    const uLong sum = crc32(0, chunk + 4, (uInt)length + 4);
    for (size_t i = 0; i < 4; i++) {
        chunk[i] = (uint8_t)(length >> (24 - 8 * i));
        chunk[8 + length + i] = (uint8_t)(sum >> (24 - 8 * i));
    }
    memcpy(chunk + length + 12, bytes + AFTER_HEADER, count - AFTER_HEADER);
    write_bytes(path, file, count + length + 12);
}

void write_quoted_json(const char *path, const char *text)
{
    char *copy = test_format("%s", text);
    for (char *quote; (quote = strchr(copy, '\''));)
        *quote = '"';
    write_text(path, copy);
}
