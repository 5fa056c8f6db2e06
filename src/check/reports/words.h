/* The words that every report format uses for a finding. */
#ifndef CHECK_REPORTS_WORDS_H
#define CHECK_REPORTS_WORDS_H

#include "wick.h"

#include <stdio.h>
#include <string.h>

enum {
    FINDING_BYTES = 4 * WICK_PATH_BYTES
};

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

/* Rewrites each setting in a copy of the finding's message, of `length` bytes, as its flag. The two
 * are equally long: `expect_green` and --expect-green. */
static inline void spell_flags(const wick_finding *finding, char *message, size_t length)
{
    for (size_t i = 0; i < finding->mention_count; i++) {
        const wick_mention mention = finding->mentions[i];
        if (mention.start + mention.length > length)
            return;
        char *flag = message + mention.start;
        for (size_t at = mention.length - 1; at >= 2; at--)
            flag[at] = (char)(flag[at - 1] == '_' ? '-' : flag[at - 1]);
        flag[0] = flag[1] = '-';
    }
}

/* The place, the message and the repair. */
static inline void describe_finding(const wick_finding *finding, char text[FINDING_BYTES])
{
    snprintf(text, FINDING_BYTES, "%s%s", finding->place, *finding->place ? ": " : "");
    const size_t used = strlen(text);
    snprintf(text + used, FINDING_BYTES - used, "%s%s%s", finding->message, repair_lead(finding),
             finding->repair);
    spell_flags(finding, text + used, strlen(text + used));
}

#endif
