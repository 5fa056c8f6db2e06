/* From the characters or pixels of a tile map to kinds of tile. */
#ifndef SCENE_LEGEND_H
#define SCENE_LEGEND_H

#include "scene/scene.h"

/* Puts the entries in the order that legend_find needs. Equal codes keep the order of kinds. */
void legend_sort(struct scene_tiles *tiles);
/* The index of a kind, or -1. */
int legend_find(const struct scene_tiles *tiles, int code);

/* Reads an image with one pixel a tile. The map's cells are for memory_free. */
wick_status legend_read_image(wick_context *context, const struct scene_tiles *tiles,
                              const char *path, wick_tile_map *map, wick_report *report);

#endif
