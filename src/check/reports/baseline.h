/* An earlier JSON report, whose findings no longer count. */
#ifndef CHECK_REPORTS_BASELINE_H
#define CHECK_REPORTS_BASELINE_H

#include "base/memory.h"
#include "check/asset.h"

struct baseline {
    const char *path;
    struct known_finding *findings; /* sorted by path */
    size_t count;
};

/* It is kept in `arena`. A NULL `path` gives an empty one. */
wick_status baseline_load(struct arena *arena, const char *path, struct baseline *baseline,
                          wick_report *report);
/* Removes the asset's findings that the baseline has, and returns how many. */
size_t baseline_apply(struct baseline *baseline, struct asset *asset);

#endif
