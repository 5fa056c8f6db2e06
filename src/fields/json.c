/* From text to a tree whose nodes know their places, and faults at those places. */
#include "fields/json.h"

#include "base/file.h"
#include "base/memory.h"
#include "fields/json_scan.h"
#include "fields/utf8.h"

#include <pthread.h>

enum {
    PLACE_KEY_BYTES = 60
};

/* ---- Faults ---- */

static void write_place(const struct json *json, int index, struct json_place *place)
{
    const struct json_mark *mark = &json->marks[index];
    if (mark->parent < 0)
        return;
    write_place(json, mark->parent, place);
    const size_t used = strlen(place->text), room = sizeof place->text - used;
    const char *key = mark->node->string;
    if (room < PLACE_KEY_BYTES + 2)
        return;
    if (key)
        snprintf(place->text + used, room, "%s%.*s", used ? "." : "",
                 utf8_fitting(key, PLACE_KEY_BYTES), key);
    else
        snprintf(place->text + used, room, "[%d]", mark->index);
}

struct location json_whereabouts(const struct json *json, const cJSON *node,
                                 struct json_place *place)
{
    *place->text = '\0';
    if (!node)
        return (struct location){json->name, place->text};
    const struct json_mark *mark = &json->marks[node->valueint];
    write_place(json, node->valueint, place);
    return (struct location){json->name, place->text, mark->line, mark->column};
}

PRINTF_LIKE(4, 0)
static void add_fault(struct json *json, wick_status code, const cJSON *node, const char *format,
                      va_list arguments)
{
    struct json_place place;
    if (json->status == WICK_OK || code == WICK_ERROR_MEMORY)
        json->status = code;
    if (json->fault_count < JSON_MAX_FAULTS)
        report_add_at(json->report, code, WICK_REASON_OTHER, json_whereabouts(json, node, &place),
                      format, arguments);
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

/* Joins `node` and all inside it to the marks from `index` on. Returns the next mark. */
static int attach_marks(struct json *json, cJSON *node, int index)
{
    struct json_mark *mark = &json->marks[index];
    node->valuedouble = mark->number;
    node->valueint = index++;
    mark->node = node;
    for (cJSON *child = node->child; child; child = child->next)
        index = attach_marks(json, child, index);
    return index;
}

/* The slot of an open hash table that has `key`, or else the empty one where it belongs. */
static const cJSON **find_slot(const cJSON **slots, size_t count, const char *key)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *letter = key; *letter; letter++)
        hash = (hash ^ (uint8_t)*letter) * 0x100000001b3U;
    size_t slot = (size_t)(hash % count);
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
    for (cJSON *member = object->child, *next; member; member = next) {
        const cJSON **slot = find_slot(slots, count, member->string);
        next = member->next;
        if (!*slot) {
            *slot = member;
            continue;
        }
        /* People repeat "comment" freely, and nothing is lost by it. */
        if (!text_same(member->string, "comment"))
            json_repeated(json, member, *slot);
        cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
    memory_free(json->context, slots);
    return true;
}

bool json_repeated(struct json *json, const cJSON *member, const cJSON *first)
{
    return json_fault(json, member, "repeated key; it is on line %d already",
                      json->marks[first->valueint].line);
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
    /* Every parse writes cJSON's one error record, whichever context it is for. */
    static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
    if (json_scan(json, file.bytes, file.count)) {
        pthread_mutex_lock(&parser_lock);
        json->root = cJSON_Parse(file.bytes + utf8_mark_bytes(file.bytes));
        pthread_mutex_unlock(&parser_lock);
        if (!json->root)
            json_no_memory(json);
    }
    memory_free(json->context, file.bytes);
    if (!json->root)
        return false;
    attach_marks(json, json->root, 0);
    return drop_repeats(json, json->root);
}

bool json_read(wick_context *context, const char *path, struct json *json, wick_report *report)
{
    struct file_bytes file;
    *json = (struct json){context, path, report};
    json->status = file_read_all(context, path, WICK_MAX_JSON_BYTES, &file, report);
    return json->status == WICK_OK && build_tree(json, file);
}

bool json_parse(wick_context *context, const char *name, const char *text, size_t bytes,
                struct json *json, wick_report *report)
{
    *json = (struct json){context, name, report};
    if (bytes > WICK_MAX_JSON_BYTES)
        return json_fault_as(json, WICK_ERROR_LIMIT, NULL, "is past the limit of %d MiB",
                             WICK_MAX_JSON_BYTES >> 20);
    char *copy = memory_get(context, bytes + 1, 1);
    if (!copy)
        return json_no_memory(json);
    if (bytes)
        memcpy(copy, text, bytes);
    copy[bytes] = '\0';
    return build_tree(json, (struct file_bytes){copy, bytes});
}

wick_status json_close(struct json *json)
{
    cJSON_Delete(json->root);
    memory_free(json->context, json->marks);
    json->root = NULL;
    json->marks = NULL;
    return json->status;
}
