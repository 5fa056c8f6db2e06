/* Which frames of a sheet share pixels. Both functions return false if memory runs out. */
#ifndef DOCUMENT_ATLAS_LAYOUT_H
#define DOCUMENT_ATLAS_LAYOUT_H

#include "document/atlas.h"

/* Sets each frame's `original`. */
bool atlas_find_duplicates(struct atlas *atlas);
/* Sets `clash` to two original frames that overlap once each has grown by `border`, or to -1 and
 * -1.
 */
bool atlas_find_overlap(const struct atlas *atlas, int border, int clash[2]);

#endif
