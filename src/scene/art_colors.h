/* What the colours of all the art, in every frame and layer, mean for a pixel-art style. */
#ifndef SCENE_ART_COLORS_H
#define SCENE_ART_COLORS_H

#include "scene/layers.h"

struct art_colors {
    wick_context *context;
    wick_palette palette; /* for "palette": "art" */
    wick_ramps ramps;     /* for "ramps": "auto" */
    bool is_translucent;  /* some pixel is neither opaque nor fully transparent */
};

/* Reads every frame of `maps` and of the layers, and finds what the scene asks for. It leaves them
 * at their first frames. Free the result even after a failure. */
wick_status art_colors_find(struct art_colors *colors, const wick_scene *scene,
                            struct map_set *maps, struct layers *layers, wick_report *report);
/* Takes a zeroed one too. */
void art_colors_free(struct art_colors *colors);

#endif
