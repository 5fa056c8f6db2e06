/* A batch's plan: its tasks, and every file that each of them reads or writes. */
#ifndef BATCH_PLAN_H
#define BATCH_PLAN_H

#include "base/memory.h"
#include "base/path_list.h"
#include "batch/identity.h"

struct planned_task {
    wick_task task;
    wick_status status; /* a task that has failed in planning is not run */
    wick_report report;
    bool skipped;        /* its input is a map, or another task's output */
    bool replaces_input; /* one of its outputs is its input */
    size_t input_file;   /* the same for tasks whose input is one file; 0 for none */
    uint64_t version;    /* in a watch, a hash of the state of its files */
    bool up_to_date;     /* a watch has run it on that state already */
};

/* The roles from ROLE_OUTPUT on change the file. */
enum file_role {
    ROLE_INPUT,
    ROLE_READ,      /* a map, a scene or an atlas, which need not exist; it is no input */
    ROLE_PART,      /* a file that an image is drawn from, such as a level's tile set */
    ROLE_PROTECTED, /* not read, but not to be replaced either */
    ROLE_OUTPUT,
    ROLE_SIDECAR, /* a sheet's JSON, whose writer itself refuses to replace another program's */
    ROLE_STALE    /* a frame of an earlier, longer animation, to be removed */
};

struct planned_file {
    struct identity identity; /* set by plan_identify */
    enum file_role role;
    struct planned_task *task;
    const char *path;
};

struct wick_plan {
    const wick_batch *batch;
    struct arena arena;
    const char *output;       /* the batch's, with a folder turned into a pattern */
    const char *extension;    /* the batch's, or the default */
    struct path_list folders; /* in which inputs were looked for */
    struct planned_task *tasks;
    size_t task_count, task_capacity;
    struct planned_task *current; /* the task that files are being added to */
    struct planned_file *files;
    size_t file_count, file_capacity;
    struct identifier *identifiers;
    int identifier_count;
    bool out_of_memory;
};

/* Returns NULL if memory has run out. Tasks may move, so add them all before any file. */
struct planned_task *plan_add_task(wick_plan *plan, const char *input);
/* Adds a file to the current task. Returns a copy of the path, or NULL if memory has run out. */
const char *plan_add(wick_plan *plan, enum file_role role, const char *path);
/* The same for FILE[#LAYER][:CHANNEL]. It adds the file, whose path it returns, and any others that
 * the image is drawn from. */
const char *plan_add_image(wick_plan *plan, enum file_role role, const char *name);
/* Finds which file each path means, and sorts the list by file, role and task. False if memory has
 * run out, now or earlier. */
bool plan_identify(wick_plan *plan);
void plan_free(wick_plan *plan);

#endif
