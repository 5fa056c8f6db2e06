/* Every key of a scene, declared once for the loader, the schema and the test of the manual. */
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "wick.h"

#include <string.h>

/* No number in a scene is further from 0, so that no sum or product of them overflows. */
#define SCENE_MAX_NUMBER 1e30
#define MIN_FPS 0.01
#define MAX_FPS 1000

/* How a key's value is written, and what its field's offset leads to. */
enum shape {
    SHAPE_PLAIN, /* as the field's type says */
    /* To a track: */
    SHAPE_NUMBER,
    SHAPE_LENGTH,
    SHAPE_COLOR,
    SHAPE_POSITION,
    SHAPE_POINT, /* a position that must have its z */
    SHAPE_DIRECTION,
    SHAPE_OPACITY,
    /* To a named file: */
    SHAPE_FILE,
    SHAPE_MAP,
    SHAPE_AUTO_MAP, /* a map that may be "auto" */
    SHAPE_NORMAL_MAP,
    SHAPE_PALETTE,
    /* To whatever its own reader fills: */
    SHAPE_ATTENUATION,
    SHAPE_LETTERS,
    SHAPE_FLICKER,
    SHAPE_GROUP,
    SHAPE_MATERIAL,
    SHAPE_LIGHTS,
    SHAPE_RAMPS,
    SHAPE_LAYERS,
    SHAPE_WALLS,
    SHAPE_POLYGONS,
    SHAPE_LEVEL,
    SHAPE_LEVEL_WALLS,
    SHAPE_LEVEL_LIGHTS,
    SHAPE_LEVEL_TILES,
    SHAPE_TILES,
    SHAPE_TILE_MAP,
    SHAPE_LEGEND,
    SHAPE_COUNT
};

/* Tables of these end with a zeroed row, and are read in their own order. */
struct scene_key {
    wick_field field;
    enum shape shape;
    bool has_keyframes;  /* may have keyframes */
    bool required;       /* wherever it applies */
    bool level_supplies; /* it is not required where a level gives it */
    /* Where a table's first key is "type": a bit for each type that this applies to; 0 for all. */
    unsigned types;
    const struct scene_key *keys; /* of the objects that it holds */
};

extern const struct scene_key scene_keys[], map_keys[], light_keys[], layer_keys[], flicker_keys[],
    kind_keys[];
extern const char *const ease_names[], *const material_names[];
extern const wick_material material_presets[];

static inline bool keys_have_types(const struct scene_key *keys)
{
    return keys->field.name && strcmp(keys->field.name, "type") == 0;
}

static inline bool key_applies(const struct scene_key *key, int type)
{
    return !key->types || (key->types >> type & 1);
}

#endif
