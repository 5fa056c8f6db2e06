/* Telling scenes from the other JSON that lies about in a game's folders. */
#ifndef CHECK_DISCOVERY_RECOGNIZE_H
#define CHECK_DISCOVERY_RECOGNIZE_H

#include "fields/json.h"

/* Whether its keys and the types of their values are, on the whole, a scene's. */
bool has_scene_shape(const cJSON *root);
/* Of a file that json_read refused: whether it is whole, is in a form that other
 * programs read, and has few of a scene's keys, or under `any_key_counts` none. */
bool is_foreign_json(const struct json *json, bool any_key_counts);

#endif
