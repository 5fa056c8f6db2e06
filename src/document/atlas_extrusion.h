/* Exporters can repeat each frame's edge pixels around it, so that a GPU's filter finds them there.
 * The JSON does not say so; only the pixels do. */
#ifndef DOCUMENT_ATLAS_EXTRUSION_H
#define DOCUMENT_ATLAS_EXTRUSION_H

#include "document/atlas.h"

/* Finds by how many pixels every frame of `sheet` is extruded. False if memory runs out. */
bool atlas_find_extrusion(const struct atlas *atlas, wick_view sheet, int *width);
/* Repeats the edge pixels of `place` that far outward, within the sheet. */
void extrude_edges(wick_view sheet, wick_rect place, int width);

#endif
