/* From the nodes of a tree to typed values and settings. */
#include "fields/fields.h"
#include "fields/json.h"
#include "fields/parse.h"
#include "fields/utf8.h"

const char *const json_remark_keys[] = {"name", "comment", "$schema", NULL};

bool json_expected(struct json *json, const cJSON *node, const char *wanted)
{
    if (cJSON_IsNumber(node))
        return json_fault(json, node, "expected %s, not %.10g", wanted, node->valuedouble);
    if (cJSON_IsString(node))
        return json_fault(json, node, "expected %s, not the text \"%.*s\"", wanted,
                          utf8_fitting(node->valuestring, 80), node->valuestring);
    if (cJSON_IsArray(node))
        return json_fault(json, node, "expected %s, not a list of %d", wanted,
                          cJSON_GetArraySize(node));
    const char *word = cJSON_IsTrue(node) ? "true" : cJSON_IsFalse(node) ? "false" : "null";
    return json_fault(json, node, "expected %s, not %s", wanted,
                      cJSON_IsObject(node) ? "an object" : word);
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_IsObject(object) ? object->child : NULL;
    while (member && !text_same(member->string, key))
        member = member->next;
    return member;
}

const cJSON *json_require(struct json *json, const cJSON *object, const char *key)
{
    const cJSON *member = json_member(object, key);
    if (!member && json_is_object(json, object))
        json_fault(json, object, "the key \"%s\" is missing", key);
    return member;
}

bool json_is_object(struct json *json, const cJSON *node)
{
    return node && (cJSON_IsObject(node) || json_expected(json, node, "an object, { ... }"));
}

bool json_is_list(struct json *json, const cJSON *node)
{
    return node && (cJSON_IsArray(node) || json_expected(json, node, "a list, [ ... ]"));
}

bool json_flag(struct json *json, const cJSON *node, bool *value)
{
    return json_field(json, node, &(wick_field){.type = WICK_FIELD_FLAG}, value);
}

bool json_integer(struct json *json, const cJSON *node, int min, int max, int *value)
{
    const wick_field field = {.type = WICK_FIELD_INTEGER, .min = min, .max = max};
    /* To a field, 0..0 would mean no range at all. */
    if (node && !min && !max && node->valuedouble)
        return json_expected(json, node, "0");
    return json_field(json, node, &field, value);
}

bool json_number(struct json *json, const cJSON *node, double min, double max, double *value)
{
    const wick_field field = {.type = WICK_FIELD_NUMBER, .min = min, .max = max};
    return json_field(json, node, &field, value);
}

bool json_text(struct json *json, const cJSON *node, const char **value)
{
    return json_field(json, node, &(wick_field){.type = WICK_FIELD_TEXT}, value);
}

static bool read_three(struct json *json, const cJSON *list, const char *wanted, double numbers[3])
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 3)
        return json_expected(json, list, wanted);
    bool good = true;
    for (const cJSON *item = list->child; item; item = item->next) {
        good &= cJSON_IsNumber(item) || json_expected(json, item, "a number");
        *numbers++ = item->valuedouble;
    }
    return good;
}

bool json_color(struct json *json, const cJSON *node, wick_color *value)
{
    if (!node)
        return false;
    double parts[3] = {node->valuedouble, node->valuedouble, node->valuedouble};
    const int packed = cJSON_IsString(node) ? parse_hex_color(node->valuestring) : -1;
    if (packed < 0 && !cJSON_IsNumber(node) &&
        !read_three(json, node, "a colour: \"#rrggbb\", \"#rgb\", [r, g, b] or a number", parts))
        return false;
    const wick_color color =
        packed < 0 ? (wick_color){parts[0], parts[1], parts[2]} : color_from_hex(packed);
    if (color.r < 0 || color.g < 0 || color.b < 0)
        return json_fault(json, node, "a colour cannot be below 0");
    if (!color_in_range(color))
        return json_fault(json, node,
                          "a colour above %d looks like a 0..255 value, but here 1 is full; "
                          "divide by 255, or write \"#rrggbb\"",
                          COLOR_MAX);
    *value = color;
    return true;
}

static bool read_vector(struct json *json, const cJSON *node, wick_vector *value)
{
    double parts[3] = {0};
    if (!read_three(json, node, "three numbers, [x, y, z]", parts))
        return false;
    *value = (wick_vector){parts[0], parts[1], parts[2]};
    return true;
}

static bool is_numeric(const wick_field *field)
{
    return field->type == WICK_FIELD_INTEGER || field->type == WICK_FIELD_NUMBER;
}

/* Sets a flag or a number, if the node is one that the field takes. */
static bool take_literal(const cJSON *node, const wick_field *field, void *value)
{
    const bool fits = cJSON_IsNumber(node) && field_takes_number(field, node->valuedouble);
    if (field->type == WICK_FIELD_FLAG && cJSON_IsBool(node))
        *(bool *)value = cJSON_IsTrue(node);
    else if (field->type == WICK_FIELD_INTEGER && fits)
        *(int *)value = (int)node->valuedouble;
    else if (field->type == WICK_FIELD_NUMBER && fits)
        *(double *)value = node->valuedouble;
    else
        return false;
    return true;
}

static bool takes_as_text(const cJSON *node, const wick_field *field)
{
    if (!cJSON_IsString(node) || field->type == WICK_FIELD_FLAG)
        return false;
    return !is_numeric(field) || (field->allows_auto && text_same(node->valuestring, "auto"));
}

bool json_field(struct json *json, const cJSON *node, const wick_field *field, void *settings)
{
    void *value = field_member(field, settings);
    struct phrase why;
    if (!node)
        return false;
    if (field->type == WICK_FIELD_COLOR)
        return json_color(json, node, value);
    if (field->type == WICK_FIELD_VECTOR)
        return read_vector(json, node, value);
    if (takes_as_text(node, field))
        return field_from_text(field, node->valuestring, value, &why) ||
               json_fault(json, node, "%s", why.text);
    return take_literal(node, field, value) ||
           json_expected(json, node, field_expectation(field).text);
}

static const char *row_name(const void *rows, size_t row_bytes, size_t index)
{
    return *(const char *const *)((const char *)rows + index * row_bytes);
}

static void refuse_unknown(struct json *json, const cJSON *member, const void *rows,
                           size_t row_bytes)
{
    struct suggestion suggestion = {.word = member->string};
    for (size_t i = 0; json->fault_count < JSON_MAX_FAULTS && row_name(rows, row_bytes, i); i++)
        suggestion_offer(&suggestion, row_name(rows, row_bytes, i));
    if (suggestion.best)
        json_fault(json, member, "unknown key; did you mean \"%s\"?", suggestion.best);
    else
        json_fault(json, member, "unknown key");
}

bool json_match(struct json *json, const cJSON *object, const void *rows, size_t row_bytes,
                const cJSON *found[JSON_MAX_KEYS])
{
    memset(found, 0, JSON_MAX_KEYS * sizeof(const cJSON *));
    if (!json_is_object(json, object))
        return false;
    for (const cJSON *member = object->child; member; member = member->next) {
        size_t row = 0;
        const char *name;
        while ((name = row_name(rows, row_bytes, row)) && !text_same(name, member->string))
            row++;
        if (name && found[row])
            json_repeated(json, member, found[row]);
        else if (name)
            found[row] = member;
        else if (text_find(member->string, json_remark_keys) < 0)
            refuse_unknown(json, member, rows, row_bytes);
    }
    return true;
}

bool json_fields(struct json *json, const cJSON *object, const wick_field *fields, void *settings)
{
    const cJSON *found[JSON_MAX_KEYS];
    const int faults_before = json->fault_count;
    if (!json_match(json, object, fields, sizeof *fields, found))
        return false;
    for (int i = 0; fields[i].name; i++)
        json_field(json, found[i], &fields[i], settings);
    return json->fault_count == faults_before;
}
