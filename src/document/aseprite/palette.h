/* The palette of an Aseprite file, which any frame's chunks may change. */
#ifndef DOCUMENT_ASEPRITE_PALETTE_H
#define DOCUMENT_ASEPRITE_PALETTE_H

#include "codec/cursor.h"
#include "document/aseprite/sprite.h"

/* As of the chunk that is being read. Start it zeroed. */
struct sprite_palette {
    int count;
    struct rgba colors[WICK_MAX_PALETTE];
    bool changed;       /* since the last frame */
    bool has_new_chunk; /* after which the old kinds of chunk only repeat it */
};

void sprite_palette_read(struct sprite_palette *palette, struct cursor *chunk);
/* For the two old kinds of chunk, which have 8 or 6 bits a channel. */
void sprite_palette_read_old(struct sprite_palette *palette, struct cursor *chunk, int bits);
/* After a frame's last chunk, gives it its colours. The first frame's are the document's too. False
 * if memory runs out. */
bool sprite_palette_end_frame(struct sprite_palette *palette, struct document *document, int frame);

#endif
