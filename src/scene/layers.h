/* A scene's layers: their maps, where they stand at each time, and the maps that they compose. */
#ifndef SCENE_LAYERS_H
#define SCENE_LAYERS_H

#include "scene/composite.h"
#include "scene/map_pixels.h"

/* Zeroed, there are none. */
struct layers {
    const wick_scene *scene;
    struct arena arena;
    int count;
    struct map_set *maps;         /* of each layer */
    struct placement *placements; /* the background, and then each layer */
    wick_rect *stale;             /* two for each layer: where it was, and where it is */
    int isolated;                 /* the layer that is wanted alone, or -1 */
    wick_material materials[WICK_MAX_MATERIALS];
    int material_count;
    wick_size picture;
    wick_rect canvas; /* of the composite: the picture, and all that the isolated layer covers */
    struct composite composite;
};

/* Opens each layer's maps, and reports every fault that it can find. `isolated` is the name of a
 * layer, or NULL. Close the layers even after a failure. */
wick_status layers_open(struct layers *layers, wick_context *context, const struct search *search,
                        const char *isolated, wick_report *report);
void layers_close(struct layers *layers);

/* The layer that is wanted alone, or NULL. */
static inline const struct placement *layers_isolated(const struct layers *layers)
{
    return layers->count && layers->isolated >= 0 ? &layers->placements[layers->isolated + 1]
                                                  : NULL;
}

/* Whether any layer has that map. A z above 0 counts as a height map. */
bool layers_have(const struct layers *layers, wick_map map);
/* Whether any layer moves or is animated. */
bool layers_change(const struct layers *layers);
/* The maps of the layer with the longest animation, or NULL if none is animated. */
struct map_set *layers_longest(const struct layers *layers);

/* Makes the composite over `background`, which has been read and is a picture of that size. */
wick_status layers_compose(struct layers *layers, const struct map_set *background,
                           wick_size picture, wick_report *report);
/* Moves the layers to a time, and draws again what has changed, or else everything. `renderer`,
 * unless it is NULL, is told what that is. */
wick_status layers_update(struct layers *layers, struct instant instant, bool everything,
                          wick_renderer *renderer, wick_report *report);

#endif
