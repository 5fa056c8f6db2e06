/* The words that every report format uses for a finding. */
#ifndef CHECK_REPORTS_WORDS_H
#define CHECK_REPORTS_WORDS_H

#include "wick.h"

static inline const char *finding_severity(const wick_finding *finding)
{
    return finding->is_fixed ? "fixed" : finding->is_error ? "error" : "warning";
}

/* What comes between the message and the repair. */
static inline const char *repair_lead(const wick_finding *finding)
{
    return finding->is_fixed  ? "; green is now flipped, and to undo that: "
           : *finding->repair ? "; to repair: "
                              : "";
}

#endif
