/* Makes use of the layers that an artist has painted as a height or a normal map. */
#ifndef MAPS_NORMAL_LAYERS_H
#define MAPS_NORMAL_LAYERS_H

#include "wick.h"

/* Fills `heights` with the layer over black, in the silhouette of `art`. */
void layer_to_heights(wick_context *context, wick_view layer, wick_view art, wick_view heights);
/* Lays a layer that has green up over `normals`, which keep their alpha. */
void layer_over_normals(wick_context *context, wick_view layer, bool green_down, wick_view normals);

#endif
