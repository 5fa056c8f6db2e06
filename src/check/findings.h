/* Adding findings to a file. */
#ifndef CHECK_FINDINGS_H
#define CHECK_FINDINGS_H

#include "base/memory.h"
#include "base/report.h"
#include "check/asset.h"

/* Any member but the rule may be left out. */
struct finding {
    wick_rule rule;
    bool is_error;
    struct location where;
    const char *repair; /* the flags of `wick convert` that mend the fault; a literal */
};

struct place {
    char text[32];
};

struct place place_of_pixel(int x, int y);
/* The format names a setting in backquotes, as a fault's does. */
PRINTF_LIKE(3, 4)
void finding_add(struct asset *asset, struct finding finding, const char *format, ...);
void finding_remove(struct asset *asset, size_t index);
/* Turns the faults of a call that returned `status` into findings, and clears the report. With
 * `may_be_no_scene`, the first message says how to leave the file out. */
void findings_from_report(struct asset *asset, wick_rule rule, wick_status status,
                          wick_report *report, bool may_be_no_scene);
/* Writes the repair commands, once all the findings are there. */
void findings_finish(struct asset *asset, struct arena *arena);
void findings_free(struct asset *asset);

#endif
