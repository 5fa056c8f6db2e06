/* Reading values from the tree of a level's file. */
#include "document/level/builder.h"

#include "fields/json.h"
#include "fields/parse.h"

#include <math.h>
#include <string.h>

void node_fault(struct node node, wick_status code, const char *format, ...)
{
    struct builder *builder = node.file->builder;
    if (builder->status != WICK_OK)
        return;
    struct json_place place;
    va_list arguments;
    va_start(arguments, format);
    report_add_at(builder->report, code, WICK_REASON_OTHER,
                  json_location(node.file->path, node.json, &place), format, arguments);
    va_end(arguments);
    builder->status = code;
}

struct node node_member(struct node object, const char *key)
{
    const cJSON *member = json_member(object.json, key);
    return (struct node){object.file, cJSON_IsNull(member) ? NULL : member};
}

struct node node_first(struct node list)
{
    if (list.json && !cJSON_IsArray(list.json))
        node_fault(list, WICK_ERROR_DATA, "expected a list");
    return (struct node){list.file, list.json && !node_failed(list) ? list.json->child : NULL};
}

struct node node_next(struct node item)
{
    return (struct node){item.file, item.json && !node_failed(item) ? item.json->next : NULL};
}

const char *node_text(struct node node)
{
    return cJSON_IsString(node.json) && *node.json->valuestring ? node.json->valuestring : NULL;
}

bool node_is(struct node node, const char *text)
{
    return node_text(node) && strcmp(node_text(node), text) == 0;
}

double node_number(struct node node, double missing)
{
    if (!node.json || cJSON_IsBool(node.json))
        return node.json ? cJSON_IsTrue(node.json) : missing;
    double number = node.json->valuedouble;
    const char *rest = cJSON_IsNumber(node.json) ? ""
                       : node_text(node)         ? parse_number(node_text(node), &number)
                                                 : NULL;
    if (rest && !*rest && fabs(number) <= LEVEL_MAX_COORDINATE)
        return number;
    node_fault(node, WICK_ERROR_DATA, "expected a number from -%d to %d", LEVEL_MAX_COORDINATE,
               LEVEL_MAX_COORDINATE);
    return missing;
}

int node_integer(struct node node, int missing)
{
    return (int)node_number(node, missing);
}

int node_extent(struct node object, const char *key)
{
    const int extent = node_integer(node_member(object, key), 0);
    if (extent < 1)
        node_fault(object, WICK_ERROR_DATA, "\"%s\" is missing, or is less than 1", key);
    return extent < 1 ? 1 : extent;
}

struct rgba node_color(struct node node, struct rgba missing)
{
    const char *digits = node_text(node);
    if (!digits)
        return missing;
    digits += *digits == '#';
    const size_t count = strlen(digits);
    const int alpha = count == 8 ? parse_hex(digits, 2) : count == 6 ? 255 : -1;
    const int color = alpha < 0 ? -1 : parse_hex(digits + count - 6, 6);
    if (color < 0)
        node_fault(node, WICK_ERROR_DATA, "expected a colour, as #rrggbb or #aarrggbb");
    return (struct rgba){{(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color},
                         (uint8_t)alpha};
}
