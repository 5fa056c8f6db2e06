#ifndef CHECK_FIX_H
#define CHECK_FIX_H

#include "check/discovery/inventory.h"

/* Carries out the repairs that can be undone, and marks their findings as fixed. A file that cannot
 * be written keeps its finding, and adds a warning to `report`. */
void fix_findings(struct inventory *inventory, wick_report *report);

#endif
