/* Keeps the parsed tree of a project while a batch runs. Each level of a project is a document of
 * its own, and parsing the whole file for each would cost the square of their number. */
#ifndef DOCUMENT_LEVEL_KEPT_TREES_H
#define DOCUMENT_LEVEL_KEPT_TREES_H

#include "base/memory.h"
#include "codec/input.h"

#include <cJSON.h>

/* Calls come in pairs, which may nest or overlap. The last release frees every tree. */
void kept_trees_hold(wick_context *context);
void kept_trees_release(wick_context *context);

/* The other two are for between a hold and its release. */

/* NULL if there is none for the file as it is now. */
const cJSON *kept_trees_find(wick_context *context, const struct input *file);
/* Takes over `arena`, which holds the tree. False if memory runs out. */
bool kept_trees_add(struct arena *arena, const struct input *file, const cJSON *root);

#endif
