/* Who reads and writes which file in a batch, and what follows from that. */
#ifndef BATCH_PLAN_H
#define BATCH_PLAN_H

#include "base/memory.h"

struct planned_task {
    wick_task task;
    wick_status status; /* a task that has failed in planning is not run */
    wick_report report;
    bool passed_over;
    bool replaces_input;
    size_t input_file; /* the same for tasks whose input is one file; 0 for none */
};

struct wick_plan {
    const wick_batch *batch;
    struct arena arena;
    struct planned_task *tasks;
    size_t task_count;
    struct planned_task *current; /* the one whose files are being stated */
    struct claim *claims;
    size_t claim_count, claim_capacity;
    struct finder *finders;
    int finder_count;
    bool out_of_memory;
};

enum claim_role {
    CLAIM_INPUT,
    CLAIM_MAP,
    CLAIM_SPARED, /* not read, but not to be replaced either */
    CLAIM_OUTPUT
};

/* Notes a file of the current task. Returns a copy of the path, or NULL if memory has run out. */
const char *plan_claim(wick_plan *plan, enum claim_role role, const char *path);
/* Marks the tasks to pass over, and refuses a plan that would lose a file. */
wick_status plan_settle(wick_plan *plan, wick_report *report);
void plan_free(wick_plan *plan);

#endif
