/* When each frame of a sheet plays.
 *
 * Aseprite's tags count the frames of the sprite, and not those of the sheet. A sheet may hold each
 * layer or each tag in turn, only one tag, several sprites, or only the frames that are not empty.
 * The frames' names are all that tells which. */
#ifndef DOCUMENT_ATLAS_TIMING_H
#define DOCUMENT_ATLAS_TIMING_H

#include "document/atlas.h"

/* What the JSON says of a frame, besides where it is. */
struct exported_frame {
    const char *name;
    int duration;      /* in milliseconds; 0 where the file gives none */
    bool is_grid_cell; /* it may be one of several cells that a frame was split into */
    int x, y;          /* of that cell on the canvas */
};

/* Sets the timeline, and what plays before each frame. These return false if memory runs out. */
bool atlas_set_timing(struct atlas *atlas, const struct exported_frame *exported, bool is_aseprite,
                      struct tag *tags, int tag_count);
/* Then, for PixiJS: takes the "animations" object, with a list of frame names for each. */
bool atlas_read_animations(struct atlas *atlas, const struct exported_frame *exported,
                           const struct cJSON *animations);

#endif
