/* The one JSON writer. It hands out indented UTF-8 piece by piece, and allocates nothing:
 *
 *     struct json_writer writer = {.write = write, .user = user};
 *     json_open_object(&writer, NULL);
 *     json_write_text(&writer, "image", name);
 *     json_close_container(&writer);
 *
 * Each value takes its key, which is NULL in a list and for the outermost value. */
#ifndef FIELDS_JSON_WRITER_H
#define FIELDS_JSON_WRITER_H

#include "fields/json_parser.h"

struct json_writer {
    void (*write)(void *user, const char *text);
    void *user;
    /* The rest starts as zeros. */
    size_t depth;
    size_t one_line_depth; /* containers from this depth in are on one line; 0 for none */
    bool has_value;        /* the open container has one, so the next needs a comma */
    char closers[2 * JSON_MAX_DEPTH];
};

void json_open_object(struct json_writer *writer, const char *key);
void json_open_list(struct json_writer *writer, const char *key);
/* Right after opening a container, keeps all of it on one line. */
void json_keep_on_one_line(struct json_writer *writer);
/* Closing the outermost one also ends the last line. */
void json_close_container(struct json_writer *writer);

/* JSON cannot hold a byte that is not UTF-8, so such a byte becomes the four characters \xNN. */
void json_write_text(struct json_writer *writer, const char *key, const char *text);
/* `number` is finite. It is written to 15 digits, with a point in every locale. */
void json_write_number(struct json_writer *writer, const char *key, double number);
void json_write_flag(struct json_writer *writer, const char *key, bool flag);
/* `json` is a whole value of the library's own, such as "null", and is written as it is. */
void json_write_literal(struct json_writer *writer, const char *key, const char *json);
/* Copies a value from the reader's tree, with each number as it was written there. */
void json_write_node(struct json_writer *writer, const char *key, const cJSON *node);

#endif
