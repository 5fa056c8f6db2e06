/* A scene's walls, from its mask, polygons and tiles, as one mask for the renderer. */
#ifndef SCENE_WALLS_H
#define SCENE_WALLS_H

#include "job/source.h"
#include "scene/files.h"
#include "scene/level_tiles.h"

/* Zeroed, there are none. */
struct walls {
    wick_context *context;
    const wick_scene *scene;
    struct level *level; /* set this before drawing, if the scene takes walls from one */
    struct source *file; /* the scene's mask, or NULL */
    wick_image *images[2];
    wick_view mask;  /* grey, with 255 for a wall */
    wick_view fixed; /* the same without the tiles, if those change */
    bool *is_wall;   /* for each kind of tile, in `mask` */
};

/* Opens the mask's file. Close the walls even after a failure. */
wick_status walls_open(struct walls *walls, wick_context *context, const struct search *search,
                       wick_report *report);
void walls_close(struct walls *walls);

/* Refuses a mask that is not of the picture's shape. */
wick_status walls_check_size(const struct walls *walls, wick_size picture, wick_report *report);
/* Draws all but the tiles. The mask covers `canvas`, which holds the picture. */
wick_status walls_draw(struct walls *walls, wick_size picture, wick_rect canvas,
                       wick_report *report);

/* Whether some kind of tile may be a wall at one time and not at another, as a door is. */
bool walls_change(const wick_scene *scene);
/* Brings the tiles' walls to a time, and tells `renderer`, unless it is NULL, what has changed. */
void walls_update(struct walls *walls, const wick_tiles *tiles, double seconds,
                  wick_renderer *renderer);

#endif
