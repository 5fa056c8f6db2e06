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
    bool needs_input; /* some pattern has {name} or {dir} */
    bool is_override; /* and so is not relative to the scene */
    bool or_derived;  /* if none exists, the normals come from the colour map */
    struct location where;
};

struct scene_light {
    wick_light plain; /* the members that are constant */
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
    bool given;
    const struct named_file *image; /* if the map is one; rows of text are in the setup's cells */
    struct scene_kind *kinds;
    struct legend_entry *legend; /* in order of code */
    int kind_count;
    struct location where;
};

struct wick_scene {
    struct arena arena;
    const char *path;
    bool faulty;      /* it was loaded despite errors, to find more of them */
    wick_setup setup; /* the settings that are constant and need no other file */
    wick_timing timing;
    const struct named_file *maps[WICK_MAP_COUNT];
    const struct named_file *own_maps[WICK_MAP_COUNT]; /* before any override */
    const char *color_path; /* of its own colour map, if that was found on loading */
    const struct named_file *palette;
    const struct track *ambient, *camera;
    bool specular_given;
    struct scene_light *lights;
    int light_count;
    const struct named_file **cookies; /* each different one */
    int cookie_count;
    struct scene_tiles tiles;
};

static inline const char *scene_color_path(const wick_scene *scene)
{
    return scene->color_path;
}

/* Where the scene names a map, or just the scene's file if it names none. */
static inline struct location scene_map_location(const wick_scene *scene, wick_map map)
{
    return scene->maps[map] ? scene->maps[map]->where : (struct location){scene->path};
}

#endif
