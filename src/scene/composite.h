/* One set of maps into which other sets are drawn, one over another, for one renderer to light. */
#ifndef SCENE_COMPOSITE_H
#define SCENE_COMPOSITE_H

#include "scene/map_set.h"

/* A set of maps at its place in the composite. */
struct placement {
    const struct map_set *maps;
    wick_rect rect;
    double z;
    bool mirror_x, mirror_y;
    uint8_t material;
    /* Its visible pixels are neither blended with what is under them nor covered by what follows.
     * No other placement may have its material. */
    bool is_isolated;
};

struct composite {
    wick_context *context;
    wick_image *images[WICK_MAP_COUNT + 1];
    wick_view maps[WICK_MAP_COUNT]; /* none is packed, and the normals are green down */
    wick_view materials;            /* the material of each pixel */
    double height_scale;
    int isolated_material; /* or -1 */
};

/* Makes each map that any of the placements has. Their maps must have been read. `highest` is the
 * greatest z that any pixel will have. Free the composite even after a failure. */
wick_status composite_create(struct composite *composite, wick_context *context, wick_size size,
                             const struct placement *placements, int count, double highest,
                             wick_report *report);
/* Takes a zeroed one too. */
void composite_free(struct composite *composite);

/* Draws `area` again. The first placement is the background. */
void composite_draw(const struct composite *composite, const struct placement *placements,
                    int count, wick_rect area);

#endif
