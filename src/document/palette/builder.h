/* Collects a palette's distinct colours while its file is read. */
#ifndef DOCUMENT_PALETTE_BUILDER_H
#define DOCUMENT_PALETTE_BUILDER_H

#include "base/report.h"

enum {
    PALETTE_SLOT_BITS = 13 /* twice as many slots as a palette has colours */
};

/* Start it zeroed, and set `where` and `report`. */
struct palette_builder {
    uint8_t colors[WICK_MAX_PALETTE][3]; /* first, since the palette keeps the whole block */
    int count;
    int slots[1 << PALETTE_SLOT_BITS]; /* an open hash table of each colour plus 1 */
    struct location where;
    wick_report *report;
};

/* Adds 0xrrggbb, unless it is there already. */
wick_status palette_builder_add(struct palette_builder *builder, int color);
/* Reports a fault in the file's data, at `where`. */
PRINTF_LIKE(2, 3)
wick_status palette_builder_refuse(const struct palette_builder *builder, const char *format, ...);

#endif
