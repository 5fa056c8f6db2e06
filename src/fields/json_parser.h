/* Parses JSON text into cJSON's nodes. cJSON's own parser accepts much that is not JSON, reports
 * neither causes nor positions, reads numbers by the locale, and writes to a global. */
#ifndef FIELDS_JSON_PARSER_H
#define FIELDS_JSON_PARSER_H

#include "base/memory.h"

#include <cJSON.h>

enum {
    JSON_MAX_DEPTH = 64
};

/* Every node of a parsed tree is one of these. `value.valueint` is its index in its parent. */
struct json_node {
    cJSON value;
    const struct json_node *parent;
    int line, column; /* of the value, or of its key */
};

struct json_syntax {
    wick_status status;
    cJSON *root; /* NULL on failure */
};

/* The nodes and their strings go in `arena`. The text has a terminator after its `bytes`. */
struct json_syntax json_parse_text(struct arena *arena, const char *name, const char *text,
                                   size_t bytes, size_t max_values, wick_report *report);

#endif
