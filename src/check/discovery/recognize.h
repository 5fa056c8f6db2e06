/* Telling scenes from the other JSON in a game's folders. */
#ifndef CHECK_DISCOVERY_RECOGNIZE_H
#define CHECK_DISCOVERY_RECOGNIZE_H

#include "fields/json.h"

/* Whether its keys and the types of their values are mostly a scene's. For a file that the user
 * named, any one key of a scene is enough. */
bool json_is_scene(const cJSON *root, bool is_named);
/* The same for a file that does not parse, by its outermost keys alone. */
bool broken_json_is_scene(const char *path, bool is_named);

#endif
