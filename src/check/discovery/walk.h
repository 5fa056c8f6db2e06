#ifndef CHECK_DISCOVERY_WALK_H
#define CHECK_DISCOVERY_WALK_H

#include "check/discovery/inventory.h"

/* Adds the files that are named or lie in the named folders, and the images beside those named. */
void inventory_gather(struct inventory *inventory, const char *const *paths, size_t count);

#endif
