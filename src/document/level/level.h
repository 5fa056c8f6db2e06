/* Levels from Tiled and LDtk. As documents they are pictures; a scene also asks for their walls and
 * their objects. All positions here are in the picture's pixels. */
#ifndef DOCUMENT_LEVEL_LEVEL_H
#define DOCUMENT_LEVEL_LEVEL_H

#include "base/report.h"
#include "document/document.h"

extern const struct document_reader tiled_reader, ldtk_reader;

struct level;

/* An object's own properties come first, and then those of its template and its tile. */
struct level_property {
    const char *name;
    const char *value; /* a number as it was written, a colour as #rrggbb, true or false, or text */
    struct location where;
    const struct level_property *next;
};

/* NULL if the document is not a level. It lasts as long as the document. */
struct level *document_level(const struct document *document);

/* The size of the level's cells, and the position of the corner of one of them. */
wick_rect level_grid(const struct level *level);

/* Sets to 255 each pixel of a WICK_GRAY8 `mask`, of the level's size, that `name` covers. That is a
 * layer or group, an IntGrid value, a class of object or tile, or "collision" for the collision
 * shapes of tiles. "LAYER:NAME" looks in one layer alone. Hidden layers count. If the level knows
 * no such name, the fault is put at `where` and lists those that it knows. */
wick_status level_mark(struct level *level, const char *name, wick_view mask, struct location where,
                       wick_report *report);
/* The same for a mask that is read at the centres of cells, which start at the picture's corner. A
 * point, or a shape smaller than a cell, fills the cell that it is in. */
wick_status level_mark_for_grid(struct level *level, const char *name, wick_view mask,
                                int cell_size, struct location where, wick_report *report);

typedef wick_status level_visitor(void *user, wick_vector center,
                                  const struct level_property *properties);

/* Visits each object, entity or tile of that class, until a visit fails. An object's name serves as
 * a class too. */
wick_status level_visit_objects(const struct level *level, const char *name, level_visitor *visit,
                                void *user, struct location where, wick_report *report);

#endif
