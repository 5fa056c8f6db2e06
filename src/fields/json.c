/* From text to a tree whose nodes know their places, and faults at those places. */
#include "fields/json.h"

#include "base/file.h"
#include "base/hash.h"
#include "fields/utf8.h"

enum {
    PLACE_KEY_BYTES = 60
};

/* ---- Faults ---- */

static const struct json_node *node_of(const cJSON *value)
{
    return (const struct json_node *)value;
}

static void write_place(const struct json_node *node, struct json_place *place)
{
    if (!node->parent)
        return;
    write_place(node->parent, place);
    const size_t used = strlen(place->text), room = sizeof place->text - used;
    const char *key = node->value.string;
    if (room < PLACE_KEY_BYTES + 2)
        return;
    if (key)
        snprintf(place->text + used, room, "%s%.*s", used ? "." : "",
                 utf8_fitting(key, PLACE_KEY_BYTES), key);
    else
        snprintf(place->text + used, room, "[%d]", node->value.valueint);
}

struct location json_location(const char *file, const cJSON *node, struct json_place *place)
{
    *place->text = '\0';
    if (!node)
        return (struct location){file, place->text};
    write_place(node_of(node), place);
    return (struct location){file, place->text, node_of(node)->line, node_of(node)->column};
}

PRINTF_LIKE(4, 0)
static void add_fault(struct json *json, wick_status code, const cJSON *node, const char *format,
                      va_list arguments)
{
    struct json_place place;
    if (json->status == WICK_OK || code == WICK_ERROR_MEMORY)
        json->status = code;
    if (json->fault_count < JSON_MAX_FAULTS)
        report_add_at(json->report, code, WICK_REASON_OTHER,
                      json_location(json->name, node, &place), format, arguments);
    else if (json->fault_count == JSON_MAX_FAULTS)
        report_add(json->report, code, WICK_REASON_OTHER, json->name,
                   "has more faults than the %d that are listed", JSON_MAX_FAULTS);
    json->fault_count++;
}

bool json_fault(struct json *json, const cJSON *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(json, WICK_ERROR_DATA, node, format, arguments);
    va_end(arguments);
    return false;
}

bool json_fault_as(struct json *json, wick_status code, const cJSON *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(json, code, node, format, arguments);
    va_end(arguments);
    return false;
}

bool json_no_memory(struct json *json)
{
    if (json->status != WICK_ERROR_MEMORY)
        json_fault_as(json, WICK_ERROR_MEMORY, NULL, "out of memory");
    return false;
}

/* ---- The tree ---- */

/* The slot of an open hash table that has `key`, or else the empty one where it belongs. */
static const cJSON **find_slot(const cJSON **slots, size_t count, const char *key)
{
    size_t slot = (size_t)(hash_text(key) % count);
    while (slots[slot] && strcmp(slots[slot]->string, key) != 0)
        slot = (slot + 1) % count;
    return &slots[slot];
}

static bool drop_repeated_members(struct json *json, cJSON *object)
{
    const size_t count = (size_t)cJSON_GetArraySize(object) * 2 + 1;
    const cJSON **slots = memory_zeroed(json->context, count, sizeof(const cJSON *));
    if (!slots)
        return json_no_memory(json);
    for (cJSON **link = &object->child, *member; (member = *link);) {
        const cJSON **slot = find_slot(slots, count, member->string);
        if (!*slot) {
            *slot = member;
            link = &member->next;
            continue;
        }
        /* People repeat "comment" freely, and nothing is lost by it. */
        if (!text_same(member->string, "comment"))
            json_repeated(json, member, *slot);
        *link = member->next;
    }
    memory_free(json->context, slots);
    return true;
}

bool json_repeated(struct json *json, const cJSON *member, const cJSON *first)
{
    return json_fault(json, member, "repeated key; it is on line %d already", node_of(first)->line);
}

static bool drop_repeats(struct json *json, cJSON *node)
{
    if (cJSON_IsObject(node) && !drop_repeated_members(json, node))
        return false;
    for (cJSON *child = node->child; child; child = child->next)
        if (!drop_repeats(json, child))
            return false;
    return true;
}

/* Takes over the file's bytes. */
static bool build_tree(struct json *json, struct file_bytes file)
{
    const struct json_syntax syntax = json_parse_text(
        &json->arena, json->name, file.bytes, file.count, WICK_MAX_JSON_VALUES, json->report);
    memory_free(json->context, file.bytes);
    json->status = syntax.status;
    json->root = syntax.root;
    return json->root;
}

bool json_read_with_repeats(wick_context *context, const char *path, struct json *json,
                            wick_report *report)
{
    struct file_bytes file;
    *json = (struct json){context, path, report, .arena = {context}};
    json->status = file_read_all(context, path, WICK_MAX_JSON_BYTES, &file, report);
    return json->status == WICK_OK && build_tree(json, file);
}

bool json_read(wick_context *context, const char *path, struct json *json, wick_report *report)
{
    return json_read_with_repeats(context, path, json, report) && drop_repeats(json, json->root);
}

bool json_parse(wick_context *context, const char *name, const char *text, size_t bytes,
                struct json *json, wick_report *report)
{
    *json = (struct json){context, name, report, .arena = {context}};
    if (bytes > WICK_MAX_JSON_BYTES)
        return json_fault_as(json, WICK_ERROR_LIMIT, NULL, "is past the limit of %d MiB",
                             WICK_MAX_JSON_BYTES >> 20);
    char *copy = memory_get(context, bytes + 1, 1);
    if (!copy)
        return json_no_memory(json);
    if (bytes)
        memcpy(copy, text, bytes);
    copy[bytes] = '\0';
    return build_tree(json, (struct file_bytes){copy, bytes}) && drop_repeats(json, json->root);
}

wick_status json_close(struct json *json)
{
    arena_free(&json->arena);
    json->root = NULL;
    return json->status;
}
