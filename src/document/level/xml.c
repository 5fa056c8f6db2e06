#include "document/level/xml.h"

#include "base/report.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

/* Where an element goes in its parent. One with no rule is skipped, with all that it holds. */
enum element_role {
    ROLE_ITEM,   /* an object in the list `key` */
    ROLE_MEMBER, /* the object `key` */
    ROLE_MERGED, /* its attributes and children are its parent's */
};

/* The first that matches counts. */
static const struct element_rule {
    const char *element, *parent; /* a NULL parent is any */
    enum element_role role;
    const char *key;
} rules[] = {
    {"tileset", "template", ROLE_MEMBER, "tileset"},
    {"object", "template", ROLE_MEMBER, "object"},
    {"objectgroup", "tile", ROLE_MEMBER, "objectgroup"},
    {"tile", "tileset", ROLE_ITEM, "tiles"},
    {"tile", NULL, ROLE_ITEM, "cells"},
    {"tileset", NULL, ROLE_ITEM, "tilesets"},
    {"layer", NULL, ROLE_ITEM, "layers"},
    {"objectgroup", NULL, ROLE_ITEM, "layers"},
    {"imagelayer", NULL, ROLE_ITEM, "layers"},
    {"group", NULL, ROLE_ITEM, "layers"},
    {"object", NULL, ROLE_ITEM, "objects"},
    {"chunk", NULL, ROLE_ITEM, "chunks"},
    {"property", NULL, ROLE_ITEM, "properties"},
    {"frame", NULL, ROLE_ITEM, "animation"},
    {"tileoffset", NULL, ROLE_MEMBER, "tileoffset"},
    {"ellipse", NULL, ROLE_MEMBER, "ellipse"},
    {"capsule", NULL, ROLE_MEMBER, "capsule"},
    {"text", NULL, ROLE_MEMBER, "text"},
    {"polygon", NULL, ROLE_MERGED},
    {"polyline", NULL, ROLE_MERGED},
    {"properties", NULL, ROLE_MERGED},
    {"animation", NULL, ROLE_MERGED},
    {"image", NULL, ROLE_MERGED},
    {"data", NULL, ROLE_MERGED},
};

/* The attributes of merged elements that have another name in JSON. */
static const struct {
    const char *element, *attribute, *key;
} renamed[] = {
    {"image", "source", "image"},     {"image", "trans", "transparentcolor"},
    {"image", "width", "imagewidth"}, {"image", "height", "imageheight"},
    {"polygon", "points", "polygon"}, {"polyline", "points", "polyline"},
};

struct open_element {
    const char *name;
    struct json_node *node; /* NULL if it is skipped */
};

struct xml_reader {
    XML_Parser parser;
    struct arena *arena;
    const char *name;
    wick_report *report;
    struct json_syntax result;
    size_t values_left;
    struct open_element stack[JSON_MAX_DEPTH];
    int depth;
    char *text; /* since the last tag */
    size_t text_count, text_capacity;
};

static void note_fault(struct xml_reader *reader, wick_status code, const char *message)
{
    if (reader->result.status != WICK_OK)
        return;
    const struct location where = {reader->name, NULL,
                                   (int)XML_GetCurrentLineNumber(reader->parser),
                                   (int)XML_GetCurrentColumnNumber(reader->parser) + 1};
    reader->result.status = report_fault_at(reader->report, code, where, "%s", message);
}

/* Expat allows this only from within a handler. */
static void stop(struct xml_reader *reader, wick_status code, const char *message)
{
    note_fault(reader, code, message);
    XML_StopParser(reader->parser, XML_FALSE);
}

/* Adds a last child to `parent`, with a copy of `key`, and of `count` bytes of `text` if it has
 * any. As in cJSON, the first child's `prev` is the last. */
static struct json_node *add_node(struct xml_reader *reader, struct json_node *parent, int type,
                                  const char *key, const char *text, size_t count)
{
    const size_t key_bytes = key ? strlen(key) + 1 : 0;
    if (!reader->values_left--)
        stop(reader, WICK_ERROR_LIMIT, "has more elements and attributes than wick reads");
    struct json_node *node = reader->result.status == WICK_OK
                                 ? arena_get(reader->arena, 1, sizeof *node + key_bytes + count + 1)
                                 : NULL;
    if (!node) {
        stop(reader, WICK_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    char *strings = (char *)(node + 1);
    *node = (struct json_node){{.type = type},
                               parent,
                               (int)XML_GetCurrentLineNumber(reader->parser),
                               (int)XML_GetCurrentColumnNumber(reader->parser) + 1};
    node->value.string = key ? memcpy(strings, key, key_bytes) : NULL;
    node->value.valuestring = text ? memcpy(strings + key_bytes, text, count) : NULL;
    if (!parent)
        return node;
    cJSON *last = parent->value.child ? parent->value.child->prev : NULL;
    node->value.valueint = last ? last->valueint + 1 : 0;
    *(last ? &last->next : &parent->value.child) = &node->value;
    parent->value.child->prev = &node->value;
    return node;
}

static void add_text(struct xml_reader *reader, struct json_node *parent, const char *key,
                     const char *text)
{
    add_node(reader, parent, cJSON_String, key, text, strlen(text));
}

static struct json_node *add_item(struct xml_reader *reader, struct json_node *parent,
                                  const char *key)
{
    cJSON *list = parent->value.child;
    while (list && (list->type != cJSON_Array || strcmp(list->string, key) != 0))
        list = list->next;
    struct json_node *holder =
        list ? (struct json_node *)list : add_node(reader, parent, cJSON_Array, key, NULL, 0);
    return holder ? add_node(reader, holder, cJSON_Object, NULL, NULL, 0) : NULL;
}

static struct open_element place_element(struct xml_reader *reader, struct open_element parent,
                                         const char *element)
{
    for (const struct element_rule *rule = rules; parent.node && rule < rules + COUNT_OF(rules);
         rule++) {
        if (strcmp(rule->element, element) != 0 ||
            (rule->parent && strcmp(rule->parent, parent.name) != 0))
            continue;
        struct json_node *node =
            rule->role == ROLE_MERGED ? parent.node
            : rule->role == ROLE_MEMBER
                ? add_node(reader, parent.node, cJSON_Object, rule->key, NULL, 0)
                : add_item(reader, parent.node, rule->key);
        if (node && rule->key && strcmp(rule->key, "layers") == 0)
            add_text(reader, node, "type", strcmp(element, "layer") == 0 ? "tilelayer" : element);
        return (struct open_element){rule->element, node};
    }
    return (struct open_element){""};
}

static struct open_element place_root(struct xml_reader *reader, const char *element)
{
    struct json_node *root = add_node(reader, NULL, cJSON_Object, NULL, NULL, 0);
    const struct json_node *type =
        root ? add_node(reader, root, cJSON_String, "type", element, strlen(element)) : NULL;
    if (!type)
        return (struct open_element){""};
    reader->result.root = &root->value;
    return (struct open_element){type->value.valuestring, root};
}

static const char *attribute_key(const char *element, const char *attribute)
{
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(renamed[i].element, element) == 0 &&
            strcmp(renamed[i].attribute, attribute) == 0)
            return renamed[i].key;
    return attribute;
}

static void XMLCALL start_element(void *user, const XML_Char *element, const XML_Char **attributes)
{
    struct xml_reader *reader = user;
    if (reader->depth == JSON_MAX_DEPTH)
        stop(reader, WICK_ERROR_LIMIT, "is past the limit of 64 levels of nesting");
    if (reader->result.status != WICK_OK)
        return;
    const struct open_element opened =
        reader->depth ? place_element(reader, reader->stack[reader->depth - 1], element)
                      : place_root(reader, element);
    for (; opened.node && *attributes; attributes += 2)
        add_text(reader, opened.node, attribute_key(element, attributes[0]), attributes[1]);
    reader->stack[reader->depth++] = opened;
    reader->text_count = 0;
}

static void XMLCALL gather_text(void *user, const XML_Char *text, int count)
{
    struct xml_reader *reader = user;
    char *grown = memory_grow(reader->arena->context, reader->text, &reader->text_capacity,
                              reader->text_count + (size_t)count, 1);
    if (!grown) {
        stop(reader, WICK_ERROR_MEMORY, "out of memory");
        return;
    }
    reader->text = grown;
    memcpy(grown + reader->text_count, text, (size_t)count);
    reader->text_count += (size_t)count;
}

/* Only a layer's cells are text that matters. */
static void XMLCALL end_element(void *user, const XML_Char *element)
{
    struct xml_reader *reader = user;
    if (reader->result.status != WICK_OK)
        return;
    struct json_node *node = reader->stack[--reader->depth].node;
    if (node && reader->text_count &&
        (strcmp(element, "data") == 0 || strcmp(element, "chunk") == 0))
        add_node(reader, node, cJSON_String, "data", reader->text, reader->text_count);
    reader->text_count = 0;
}

/* Entities can grow without bound or pull in other files, and Tiled never writes one. */
static void XMLCALL start_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                                  const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(user, WICK_ERROR_DATA,
             "declares XML entities, which Tiled never writes and wick does not read");
}

struct json_syntax xml_parse_text(struct arena *arena, const char *name, const char *text,
                                  size_t bytes, size_t max_values, wick_report *report)
{
    struct xml_reader reader = {XML_ParserCreate(NULL), arena, name, report,
                                .values_left = max_values};
    if (!reader.parser)
        return (struct json_syntax){report_no_memory(report, name)};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, gather_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, start_doctype);
    if (XML_Parse(reader.parser, text, (int)bytes, XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error error = XML_GetErrorCode(reader.parser);
        char message[200];
        snprintf(message, sizeof message, "is not valid XML: %s", XML_ErrorString(error));
        note_fault(&reader, error == XML_ERROR_NO_MEMORY ? WICK_ERROR_MEMORY : WICK_ERROR_DATA,
                   message);
    }
    XML_ParserFree(reader.parser);
    memory_free(arena->context, reader.text);
    if (reader.result.status != WICK_OK)
        reader.result.root = NULL;
    return reader.result;
}
