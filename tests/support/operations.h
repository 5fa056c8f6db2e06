/* Each of the library's operations, with settings that reach as much of it as one run can. */
#ifndef SUPPORT_OPERATIONS_H
#define SUPPORT_OPERATIONS_H

#include "support/support.h"

/* One run. Its files, if it writes any, go to `folder`. */
struct errand {
    wick_context *context;
    const char *folder;
    wick_report *report;
    char paths[4][32];
};

struct operation {
    const char *name;
    wick_status (*run)(struct errand *errand);
    bool in_steps; /* the files that are finished stay if a later one fails */
};

/* Those that write files come first. */
enum {
    WRITING_OPERATIONS = 31,
    OPERATIONS = WRITING_OPERATIONS + 4
};

extern const struct operation operations[OPERATIONS];

/* Saves all that they read, in the folders "in" and "art". The sides are multiples of 16. */
void save_inputs(int width, int height);

#endif
