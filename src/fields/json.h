/* The one JSON reader. The tree is cJSON's, and every node of it knows where it came from:
 *
 *     struct json json;
 *     if (json_read(context, path, &json, report))
 *         json_fields(&json, json.root, fields, &settings);
 *     return json_close(&json);
 *
 * A fault does not stop the reading, so that a person sees them all at once; the first one's code
 * stays in `status`. Walk lists with cJSON_ArrayForEach, since indexing one is not quick. */
#ifndef FIELDS_JSON_H
#define FIELDS_JSON_H

#include "base/report.h"
#include "fields/json_parser.h"

enum {
    JSON_MAX_FAULTS = 1000, /* that are listed */
    JSON_MAX_KEYS = 48      /* in a table */
};

struct json {
    wick_context *context;
    const char *name; /* of the file; borrowed */
    wick_report *report;
    wick_status status;
    int fault_count;
    /* A number is finite and in `valuedouble`, and `valuestring` has it as it was written. */
    cJSON *root;
    struct arena arena; /* holds the tree, which cJSON must neither change nor free */
};

/* Both return whether there is a tree to read. A key that is repeated exactly is a fault, and
 * only its first value is in the tree. Either way, end with json_close. */
bool json_read(wick_context *context, const char *path, struct json *json, wick_report *report);
bool json_parse(wick_context *context, const char *name, const char *text, size_t bytes,
                struct json *json, wick_report *report);
/* Keeps every member of an object, for exporters that write one key twice and mean both. */
bool json_read_with_repeats(wick_context *context, const char *path, struct json *json,
                            wick_report *report);
/* Frees the tree and its strings, and returns `status`. */
wick_status json_close(struct json *json);

/* ---- Faults ---- */

struct json_place {
    char text[256];
};

/* The file, line and column of a node, and its place, which is written to `place`. */
struct location json_location(const char *file, const cJSON *node, struct json_place *place);
/* These return false. json_fault adds WICK_ERROR_DATA, and `node` may be NULL. */
PRINTF_LIKE(3, 4) bool json_fault(struct json *json, const cJSON *node, const char *format, ...);
PRINTF_LIKE(4, 5)
bool json_fault_as(struct json *json, wick_status code, const cJSON *node, const char *format, ...);
bool json_no_memory(struct json *json);
bool json_repeated(struct json *json, const cJSON *member, const cJSON *first);
/* Adds "expected WANTED, not" and what the node is. */
bool json_expected(struct json *json, const cJSON *node, const char *wanted);

/* ---- Values ----
 *
 * Each returns whether it set the value. For a NULL node that is false, with no fault. */

/* In any letter case; NULL if there is none, or if `object` is no object. */
const cJSON *json_member(const cJSON *object, const char *key);
/* The same, but a key that is missing is a fault. */
const cJSON *json_require(struct json *json, const cJSON *object, const char *key);

bool json_is_object(struct json *json, const cJSON *node);
bool json_is_list(struct json *json, const cJSON *node);
bool json_flag(struct json *json, const cJSON *node, bool *value);
bool json_integer(struct json *json, const cJSON *node, int min, int max, int *value);
bool json_number(struct json *json, const cJSON *node, double min, double max, double *value);
/* The text is the tree's. */
bool json_text(struct json *json, const cJSON *node, const char **value);
/* "#rrggbb", "#rgb", [r, g, b] or one number. */
bool json_color(struct json *json, const cJSON *node, wick_color *value);
/* Sets one field of `settings`. Text fields borrow from the tree. */
bool json_field(struct json *json, const cJSON *node, const wick_field *field, void *settings);

/* ---- Objects ---- */

/* "name", "comment" and "$schema", which any object may have; then NULL. */
extern const char *const json_remark_keys[];

/* Sets found[i] to the member that row i of a table names, or NULL, and adds a fault for each
 * member that is unknown or repeated. The rows are `row_bytes` apart, each starts with its name (as
 * a wick_field does, and a plain list of names), and the last name is NULL. Returns false, with
 * nothing found, if `object` is none. */
bool json_match(struct json *json, const cJSON *object, const void *rows, size_t row_bytes,
                const cJSON *found[JSON_MAX_KEYS]);
/* json_match, then json_field for each member. Returns whether there was no fault. */
bool json_fields(struct json *json, const cJSON *object, const wick_field *fields, void *settings);

#endif
