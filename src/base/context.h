/* What the library's own code sees of a context. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/pool.h"
#include "wick.h"

#include <pthread.h>
#include <stdatomic.h>

struct wick_context {
    wick_context_options options; /* with the real thread count, CPU and allocator */
    atomic_bool cancelled;
    atomic_bool progress_in_use;
    struct pool pool;
    /* For document/level/kept_trees.h. */
    struct {
        pthread_mutex_t lock;
        int holders;
        struct kept_tree *first;
    } trees;
};

/* Counts the steps of one task. Only the outermost task calls the progress callback, so while a
 * batch counts its files, the jobs inside it report nothing. */
struct progress {
    wick_context *context;
    bool reporting;
    size_t done, total;
    pthread_mutex_t lock;
};

void progress_begin(struct progress *progress, wick_context *context, size_t total);
/* Safe from any thread. */
void progress_step(struct progress *progress);
void progress_end(struct progress *progress);

#endif
