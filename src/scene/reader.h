/* Reads the JSON of a scene. Reading goes on after a fault, so that the user sees them all: the
 * faulty value keeps its default, and rules that depend on it are skipped. */
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include "fields/json.h"
#include "scene/keys.h"
#include "scene/scene.h"

struct reader {
    struct json *json;
    wick_scene *scene;
    const wick_scene_overrides *overrides;
    bool level_supplies; /* a level gives the position or the tile map of what is being read */
    bool changes;        /* something has a flicker or keyframes */
    double last_key;     /* in seconds */
    bool last_key_loops; /* every track that ends then is back at its first value */
    int flicker_count;
    bool colored_legend;
    bool legend_is_valid; /* none of its keys is faulty */
};

/* Reads `node`, which is not NULL, into `member`, which is at the key's offset in its owner. */
typedef void shape_reader(struct reader *reader, const cJSON *node, const struct scene_key *key,
                          void *member);

/* Reads each member of an object by its row of `keys`. Returns false if it is no object. */
bool read_object(struct reader *reader, const cJSON *object, const struct scene_key *keys,
                 void *owner);

/* Zeroed memory that lasts as long as the scene; or NULL, with the fault added. */
void *reader_get(struct reader *reader, size_t count, size_t size);
/* The same for each item of a list, which may have up to `most` of them, called `noun`. */
void *reader_list(struct reader *reader, const cJSON *list, int most, const char *noun,
                  size_t size);
char *reader_copy(struct reader *reader, const char *text);
/* A copy of an object's "name"; NULL if it has none. */
const char *reader_name(struct reader *reader, const cJSON *object);
/* A node's location that outlives the JSON, for faults that are found once files are open. */
struct location reader_location(struct reader *reader, const cJSON *node);

/* Adds `problem` as a fault of `node`, unless it is NULL. */
void reader_refuse(struct reader *reader, const cJSON *node, const char *problem);

/* A track of one key; or NULL, with the fault added. */
const struct track *track_of_color(struct reader *reader, wick_color color);
/* A track whose keys are the corners of a polygon; or NULL, with the fault added. */
const struct track *read_corners(struct reader *reader, const cJSON *list);
/* Room for `count` patterns; or NULL, with the fault added. */
struct named_file *named_file_create(struct reader *reader, int count);
/* Adds a copy of `pattern`, and returns that; or NULL. */
char *named_file_add(struct reader *reader, struct named_file *file, const char *pattern);

void read_light(struct reader *reader, const cJSON *object, struct scene_light *light);
/* Once all lights are read, lists each different cookie, however many lights share it. */
void list_cookies(struct reader *reader);

/* Replaces the palette with "ega" or "art". For any other word, or NULL, it leaves none and returns
 * false. */
bool use_named_palette(wick_scene *scene, const char *word);

shape_reader read_track, read_attenuation;
shape_reader read_file, read_map;
shape_reader read_palette, read_ramps;
shape_reader read_lights, read_flicker, read_letters;
shape_reader read_layers, read_walls, read_polygons;
shape_reader read_level, read_level_walls, read_level_lights, read_level_tiles;
shape_reader read_tiles, read_legend, read_tile_map;

/* Applies every override except the frames and the frame rate. */
void apply_overrides(struct reader *reader, const wick_scene_overrides *overrides);
wick_status overrides_validate(const wick_scene_overrides *overrides, wick_report *report);

#endif
