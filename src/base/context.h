/* What the library's own code sees of a context. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/pool.h"
#include "wick.h"

#include <pthread.h>
#include <stdatomic.h>

struct wick_context {
    wick_context_options options; /* with threads, cpu and allocator settled */
    atomic_bool cancelled;
    atomic_bool progress_taken;
    struct pool pool;
};

/* Counts the steps of one piece of work. Only the outermost is heard: while a batch counts its
 * files, the jobs inside it count in silence. */
struct progress {
    wick_context *context;
    bool heard;
    size_t done, total;
    pthread_mutex_t lock;
};

void progress_begin(struct progress *progress, wick_context *context, size_t total);
/* Safe from any thread. */
void progress_step(struct progress *progress);
void progress_end(struct progress *progress);

#endif
