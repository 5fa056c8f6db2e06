/* What the readers of Tiled and LDtk share as they turn files into a level. The first fault ends
 * the reading: later ones are dropped, and every function here copes with what a fault left undone,
 * so a reader checks `status` only where it would otherwise go on for long. */
#ifndef DOCUMENT_LEVEL_BUILDER_H
#define DOCUMENT_LEVEL_BUILDER_H

#include "document/level/model.h"
#include "fields/json_parser.h"

enum {
    IMAGE_BUCKETS = 1024
};

struct builder {
    struct level *level;
    struct document *document;
    wick_report *report;
    wick_status status;
    struct arena scratch; /* for the files' trees, until the level is built */
    const struct level_file *files;
    struct level_image *images[IMAGE_BUCKETS]; /* by the hash of their paths */
};

/* A JSON or XML file, as one kind of tree. */
struct level_file {
    struct builder *builder;
    const char *path;
    const cJSON *root;
    const struct level_file *next;
};

/* A node of a tree, which is NULL for one that is missing. */
struct node {
    const struct level_file *file;
    const cJSON *json;
};

/* For a probe: copies the start of a file to `text`, and returns its first character that is not
 * white space. */
char builder_peek(const uint8_t *start, size_t count, char text[DOCUMENT_PROBE_BYTES + 1]);
/* Reads the document's own file, and has `read` fill the level from its root. */
wick_status builder_run(struct document *document, void (*read)(struct node root),
                        wick_report *report);
/* The root of another file, which the text of `reference` names. Each file is read only once. */
struct node builder_open(struct node reference);

/* ---- Reading nodes ---- */

static inline bool node_failed(struct node node)
{
    return node.file->builder->status != WICK_OK;
}

PRINTF_LIKE(3, 4) void node_fault(struct node node, wick_status code, const char *format, ...);
/* A member that is null counts as missing. */
struct node node_member(struct node object, const char *key);
/* The first item of a list, and the one after `item`. Both are missing once there is a fault. */
struct node node_first(struct node list);
struct node node_next(struct node item);
#define FOR_EACH_NODE(item, list)                                                                  \
    for (struct node item = node_first(list); (item).json; (item) = node_next(item))

/* NULL unless it is text that is not empty. */
const char *node_text(struct node node);
bool node_is(struct node node, const char *text);
/* XML has numbers as text, and flags as 0 and 1. No number is past LEVEL_MAX_COORDINATE. */
double node_number(struct node node, double missing);
int node_integer(struct node node, int missing);
/* A width or a height, which must be there and be at least 1. */
int node_extent(struct node object, const char *key);
/* "#rrggbb" or "#aarrggbb", with or without the #. */
struct rgba node_color(struct node node, struct rgba missing);

/* ---- Adding to the level ---- */

/* These last as long as the level. They are NULL if memory runs out, or for a NULL `text`. */
void *builder_allocate(struct builder *builder, size_t count, size_t size);
const char *builder_copy(struct builder *builder, const char *text);
/* Returns its index, or -1. */
int builder_add_layer(struct node node, struct layer name, struct level_layer layer);
void builder_add_stamp(struct node node, int index, struct stamp stamp);
/* A stamp with no placement, if whole pixels and flips can say the same. */
struct stamp builder_place(struct builder *builder, const struct level_tile *tile,
                           struct placement placement);
/* Adds a copy of `text`, if that is not NULL, and returns the copy. */
const char *builder_add_name(struct builder *builder, const struct level_name **names,
                             const char *text);
/* Puts a property in front of `others`, unless its value is missing, a list or an object. */
const struct level_property *builder_add_property(struct node name, struct node value,
                                                  bool is_color,
                                                  const struct level_property *others);
/* The path that the text of `reference` means, noted as a file that the document reads; or NULL. */
const char *builder_resolve(struct node reference);

/* Both return NULL after a fault. `key` is as in struct level_image. */
struct level_image *builder_add_image(struct node reference, struct rgba key);
struct level_image *builder_add_plain_image(struct builder *builder, wick_size size,
                                            struct rgba color);
/* `source` is cut down to the image, which may be NULL; it is a fault at `node` if none is left. */
struct level_tile *builder_add_tile(struct node node, struct level_image *image, wick_rect source);

#endif
