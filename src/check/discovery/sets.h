/* Maps that belong together, because a scene uses them or because of their names. */
#ifndef CHECK_DISCOVERY_SETS_H
#define CHECK_DISCOVERY_SETS_H

#include "check/discovery/inventory.h"

/* The images of one folder whose names differ only in their kind. */
struct set {
    struct asset **first, **end;
};

/* Adds the maps of the scenes, sorts the inventory by folder and set, and fills in the relations.
 */
void sets_link(struct inventory *inventory);
/* Moves `set`, which starts zeroed, to the next one. The order must be as sets_link left it. */
bool sets_next(const struct inventory *inventory, struct set *set);
/* Like strcmp. */
int sets_compare_folders(const struct asset *a, const struct asset *b);

#endif
