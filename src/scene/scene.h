/* A scene as it was read. A track or a flicker that the file does not give is NULL. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/memory.h"
#include "base/report.h"
#include "scene/flicker.h"
#include "scene/track.h"

/* A file that a scene or an override names: the first of the patterns that exists. */
struct named_file {
    const char **patterns;
    int count;
    bool needs_input;   /* some pattern has {name} or {dir} */
    bool is_override;   /* and so is not relative to the scene */
    bool or_derived;    /* if none exists, the map is made from the others */
    wick_relief relief; /* how normals are made then */
    struct location where;
};

enum {
    DEFAULT_FRAMES = 24
};

/* Stands for a number that the scene leaves out, where the default depends on the maps. */
#define NOT_GIVEN (-1.0)

/* A set of maps, and how they are read and lit. */
struct map_settings {
    const struct named_file *files[WICK_MAP_COUNT];
    double height_scale; /* or NOT_GIVEN */
    bool flip_green;
    wick_material material; /* its specular may be NOT_GIVEN */
};

/* The map that holds `map` as one of its channels; or `map` itself. */
static inline wick_map packed_map_of(wick_map map)
{
    if (map >= WICK_MAP_OCCLUSION && map <= WICK_MAP_METALLIC)
        return WICK_MAP_ORM;
    return map >= WICK_MAP_SPECULAR && map <= WICK_MAP_STENCIL ? WICK_MAP_PACKED : map;
}

/* Whether "auto" can stand for the map. */
static inline bool map_can_be_derived(wick_map map)
{
    return map == WICK_MAP_NORMAL || map == WICK_MAP_HEIGHT || map == WICK_MAP_SPECULAR ||
           map == WICK_MAP_OCCLUSION;
}

struct scene_light {
    wick_light plain; /* the members that are constant */
    bool enabled;
    const char *name;   /* or NULL */
    wick_vector origin; /* of its position and target: the centre of a level's object */
    const struct track *position, *direction, *target, *color, *intensity, *radius, *min_radius,
        *cone;
    const struct flicker *flicker;
    const struct named_file *cookie;
    int cookie_index; /* among the scene's */
    struct location where;
};

struct scene_kind {
    wick_tile_kind plain;
    const struct track *opacity, *light;
    double uv;
    const struct flicker *flicker;
};

/* What stands for a kind of tile in the map: a character, or a colour as palette_color_at has it.
 */
struct legend_entry {
    int code, kind;
};

struct scene_tiles {
    bool given, has_size;
    const struct named_file *image; /* if the map is one; rows of text are in the setup's cells */
    struct scene_kind *kinds;
    struct legend_entry *legend; /* in order of code */
    int kind_count;
    struct location where;
};

struct scene_layer {
    const char *name, *tag; /* or NULL */
    struct map_settings maps;
    const struct track *position;
    int mirror; /* 1 for x, plus 2 for y */
    struct location where;
};

struct scene_walls {
    bool given;
    const struct named_file *mask;
    const struct track **polygons; /* the keys of each are its corners */
    int polygon_count;
    bool tiles;
};

/* Layers, classes or values of a level. */
struct level_names {
    const char **items;
    int count;
    struct location where;
};

struct level_tile_rule {
    int kind; /* of the cells that the names cover */
    struct level_names names;
};

struct scene_level {
    bool given;
    struct level_names walls;
    struct scene_light *lights; /* each is named after the class of objects that get it */
    int light_count;
    struct level_tile_rule *tiles; /* NULL unless the level gives the tile map */
    int tile_count;
    struct location where;
};

struct wick_scene {
    struct arena arena;
    const char *path;
    bool faulty;      /* it was loaded despite errors, to find more of them */
    wick_setup setup; /* the settings that are constant and need no other file */
    wick_timing timing;
    bool sets_frames; /* so animated maps play under its frames, and do not replace them */
    bool has_keyframes;
    bool sets_speed; /* an override gives the frame rate, even that of animated maps */
    struct map_settings maps;
    const struct named_file *own_maps[WICK_MAP_COUNT]; /* before any override */
    const char *color_path; /* of its own colour map, if that was found on loading */
    const struct named_file *palette, *own_palette;
    bool palette_from_art, ramps_from_art;
    double own_exposure; /* before any override */
    const struct track *ambient, *camera;
    struct scene_light *lights;
    int light_count;
    const struct named_file **cookies; /* each different one */
    int cookie_count;
    struct scene_tiles tiles;
    struct scene_layer *layers;
    int layer_count;
    struct scene_walls walls;
    struct scene_level level;
    const char *solo; /* from the overrides */
};

/* Where the scene names a map, or just the scene's file if it names none. */
static inline struct location scene_map_location(const wick_scene *scene, wick_map map)
{
    return scene->maps.files[map] ? scene->maps.files[map]->where : (struct location){scene->path};
}

#endif
