/* Runs an operation on the cells of one frame, whose sources have been read. */
#ifndef JOB_OPERATION_CELLS_H
#define JOB_OPERATION_CELLS_H

#include "job/operation.h"

/* The function to call for each picture, and which of its sinks to keep. */
struct operation_pass {
    const struct operation *operation;
    picture_function *run;
    void *data;
    int sink; /* -1 to write nothing */
};

/* Runs the pass on one picture. `*result` is NULL if the operation has nothing for that sink. */
wick_status pass_run_picture(const struct operation_pass *pass, struct picture *picture,
                             wick_image **result, wick_report *report);
/* The same for views, which stand for the operation's sources. */
wick_status pass_run_views(const struct operation_pass *pass, const wick_view *views,
                           struct picture picture, wick_image **result, wick_report *report);
/* Gives a whole sheet. If the cells of a grid change size, `*grid` is the new one. */
wick_status pass_run_cells(const struct operation_pass *pass, const wick_view *sheets,
                           wick_image **result, struct grid *grid, wick_report *report);

#endif
