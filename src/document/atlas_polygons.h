/* TexturePacker's polygon packing, which fits sprites into the corners of each other's rectangles.
 */
#ifndef DOCUMENT_ATLAS_POLYGONS_H
#define DOCUMENT_ATLAS_POLYGONS_H

#include "document/atlas.h"

/* Sets the atlas's `owners` from the triangles of its JSON `frames`. Faults go to its `json`. */
void atlas_read_polygons(struct atlas *atlas, const struct cJSON *frames);

#endif
