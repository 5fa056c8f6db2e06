/* Frames of documents, drawn whole. */
#ifndef SUPPORT_DOCUMENTS_H
#define SUPPORT_DOCUMENTS_H

#include "support/support.h"

/* `part` may be NULL, and `map` EVERY_LAYER. The view, unless NULL, gets pixels that last until the
 * test ends. */
wick_status try_frame(wick_context *with, const char *path, const char *part, int frame,
                      wick_map map, wick_view *view, wick_report *faults);
/* All the visible layers of a frame, which must be drawn without a fault. */
wick_view draw_frame(const char *path, const char *part, int frame);
/* 0xrrggbbaa, and 0 wherever alpha is 0. */
uint32_t color_at(wick_view view, int x, int y);
/* How many pixels differ by more than `levels`, in alpha or in colour times alpha. */
int count_different(wick_view a, wick_view b, int levels);

#endif
