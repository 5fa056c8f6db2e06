/* The thread pool: one blocking parallel loop, in which the caller works too. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "wick.h"

#include <pthread.h>

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct loop *newest; /* the running loops, which live on their callers' stacks */
    bool stopping;
    int size, started;
    pthread_t workers[WICK_MAX_THREADS];
};

void pool_init(struct pool *pool, int threads);
void pool_stop(struct pool *pool);

/* `slot` is below parallel_slots(), and no two calls of one loop run in the same slot at once, so
 * it can pick a thread's scratch memory. */
typedef void loop_body(void *data, int index, int slot);

/* Calls `body` for each index below `count`, starting them in order, and returns when all are done.
 * It never allocates. Loops may nest. A loop may get no thread but the caller's, so a body must
 * never wait for one that has not started. */
void parallel_for(wick_context *context, int count, loop_body *body, void *data);
int parallel_slots(const wick_context *context, int count);

#endif
