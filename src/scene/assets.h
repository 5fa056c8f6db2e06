/* The small files of a scene: its cookies, palette and tile image. */
#ifndef SCENE_ASSETS_H
#define SCENE_ASSETS_H

#include "scene/files.h"

/* What has not been loaded is zeroed. */
struct scene_assets {
    wick_context *context;
    wick_palette palette;
    wick_tile_map tile_map;
    int cookie_count;
    wick_image *cookies[];
};

enum asset_choice {
    ASSETS_SHARED = 1,
    ASSETS_PER_INPUT = 2 /* those whose names have {name} or {dir} */
};

/* Loads the assets that are among `choices`. Free them even after a failure. */
wick_status scene_assets_read(wick_context *context, const struct search *search, unsigned choices,
                              struct scene_assets **assets, wick_report *report);
/* Loads the shared ones, once for a whole batch. */
wick_status scene_assets_load(wick_context *context, const wick_scene *scene,
                              struct scene_assets **assets, wick_report *report);
void scene_assets_free(struct scene_assets *assets);

#endif
