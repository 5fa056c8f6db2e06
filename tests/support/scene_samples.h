/* Scenes that the loader and the schema must agree on, with ' for each ". */
#ifndef SUPPORT_SCENE_SAMPLES_H
#define SUPPORT_SCENE_SAMPLES_H

#include <stdbool.h>

struct bad_scene {
    const char *text, *words; /* of its one fault */
    bool past_schema;         /* only the loader can tell */
};

/* Both end with a zeroed row. */
extern const char *const good_scenes[];
extern const struct bad_scene bad_scenes[];

#endif
