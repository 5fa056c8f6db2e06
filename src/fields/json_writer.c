#include "fields/json_writer.h"

#include "fields/printable.h"
#include "fields/utf8.h"

#include <stdio.h>

static void put(const struct json_writer *writer, const char *text)
{
    writer->write(writer->user, text);
}

/* Writes one character as it stands between quotes, and returns how many bytes it had. */
static int spell_character(const char *text, char spelling[8])
{
    static const char specials[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *special = strchr(specials, *text);
    uint32_t code;
    const int length = utf8_decode(text, &code);
    if (special)
        snprintf(spelling, 8, "\\%c", letters[special - specials]);
    else if (!length)
        snprintf(spelling, 8, "\\\\x%02x", (uint8_t)*text);
    else if (!printable_length(text))
        snprintf(spelling, 8, "\\u%04x", code & 0xffff);
    else
        *((char *)memcpy(spelling, text, (size_t)length) + length) = '\0';
    return length ? length : 1;
}

static void put_quoted(const struct json_writer *writer, const char *text)
{
    char piece[256] = "\"";
    for (size_t used = 1; *text;) {
        text += spell_character(text, piece + used);
        used += strlen(piece + used);
        if (used > sizeof piece - 8) {
            put(writer, piece);
            piece[used = 0] = '\0';
        }
    }
    put(writer, piece);
    put(writer, "\"");
}

static void start_line(const struct json_writer *writer)
{
    put(writer, "\n");
    for (size_t i = 0; i < writer->depth; i++)
        put(writer, "  ");
}

static void start_value(struct json_writer *writer, const char *key)
{
    if (writer->has_value)
        put(writer, writer->one_line_depth ? ", " : ",");
    if (writer->depth && !writer->one_line_depth)
        start_line(writer);
    if (key) {
        put_quoted(writer, key);
        put(writer, ": ");
    }
    writer->has_value = true;
}

static void open_container(struct json_writer *writer, const char *key, bool is_object)
{
    json_write_literal(writer, key, is_object ? "{" : "[");
    writer->closers[writer->depth++] = is_object ? '}' : ']';
    writer->has_value = false;
}

void json_open_object(struct json_writer *writer, const char *key)
{
    open_container(writer, key, true);
}

void json_open_list(struct json_writer *writer, const char *key)
{
    open_container(writer, key, false);
}

void json_keep_on_one_line(struct json_writer *writer)
{
    if (!writer->one_line_depth)
        writer->one_line_depth = writer->depth;
}

void json_close_container(struct json_writer *writer)
{
    const char closer[] = {writer->closers[--writer->depth], writer->depth ? '\0' : '\n', '\0'};
    if (writer->has_value && !writer->one_line_depth)
        start_line(writer);
    put(writer, closer);
    if (writer->depth < writer->one_line_depth)
        writer->one_line_depth = 0;
    writer->has_value = true;
}

void json_write_literal(struct json_writer *writer, const char *key, const char *json)
{
    start_value(writer, key);
    put(writer, json);
}

void json_write_text(struct json_writer *writer, const char *key, const char *text)
{
    start_value(writer, key);
    put_quoted(writer, text);
}

void json_write_number(struct json_writer *writer, const char *key, double number)
{
    char digits[40];
    snprintf(digits, sizeof digits, "%.15g", number);
    /* The locale's decimal mark, of however many bytes, becomes a point. */
    char *mark = digits + strspn(digits, "0123456789e+-");
    if (*mark) {
        const char *fraction = mark + strcspn(mark, "0123456789");
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
    json_write_literal(writer, key, digits);
}

void json_write_flag(struct json_writer *writer, const char *key, bool flag)
{
    json_write_literal(writer, key, flag ? "true" : "false");
}

void json_write_node(struct json_writer *writer, const char *key, const cJSON *node)
{
    if (cJSON_IsString(node)) {
        json_write_text(writer, key, node->valuestring);
    } else if (cJSON_IsBool(node)) {
        json_write_flag(writer, key, cJSON_IsTrue(node));
    } else if (cJSON_IsObject(node) || cJSON_IsArray(node)) {
        open_container(writer, key, cJSON_IsObject(node));
        for (const cJSON *child = node->child; child; child = child->next)
            json_write_node(writer, child->string, child);
        json_close_container(writer);
    } else {
        json_write_literal(writer, key, cJSON_IsNumber(node) ? node->valuestring : "null");
    }
}
