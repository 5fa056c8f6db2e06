/* The work that comes before any pixel of a frame. */
#ifndef LIGHT_FRAME_H
#define LIGHT_FRAME_H

#include "wick.h"

/* Follows the edits, solves the tiles, and marks the pixels that either has made stale. `viewport`
 * is the part of the picture in which shadows are worth keeping up to date. */
void frame_follow_changes(wick_renderer *renderer, wick_rect viewport);

/* Casts the shadows, and does any other work, that drawing `area` of the viewport needs. */
void frame_prepare(wick_renderer *renderer, wick_rect viewport, wick_rect area);

#endif
