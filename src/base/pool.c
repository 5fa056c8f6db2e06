#include "base/pool.h"

#include "base/context.h"
#include "base/rect.h"

/* Kernels keep their spans on the stack, and some systems give a thread only 128 KiB. */
enum {
    WORKER_STACK_BYTES = 2 << 20
};

struct loop {
    loop_body *body;
    void *data;
    int count, slots;
    atomic_int next;
    int joined, working;
    struct loop *older;
};

/* A waiting caller passes its own loop as `until`, and so helps only with newer ones. It therefore
 * never re-enters a loop that is already on its stack, and a batch holds one file a thread. */
static struct loop *find_work(const struct pool *pool, const struct loop *until)
{
    for (struct loop *loop = pool->newest; loop != until; loop = loop->older)
        if (loop->joined < loop->slots && atomic_load(&loop->next) < loop->count)
            return loop;
    return NULL;
}

/* Enters and leaves with the lock held. */
static void work_on(struct pool *pool, struct loop *loop)
{
    const int slot = loop->joined++;
    loop->working++;
    pthread_mutex_unlock(&pool->lock);
    for (int index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->data, index, slot);
    pthread_mutex_lock(&pool->lock);
    if (--loop->working == 0 && slot != 0)
        pthread_cond_broadcast(&pool->changed);
}

static void work_or_wait(struct pool *pool, const struct loop *until)
{
    struct loop *loop = find_work(pool, until);
    if (loop)
        work_on(pool, loop);
    else
        pthread_cond_wait(&pool->changed, &pool->lock);
}

static void *run_worker(void *data)
{
    struct pool *pool = data;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping)
        work_or_wait(pool, NULL);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A thread that the system refuses only makes the work slower. */
static void start_workers(struct pool *pool, int wanted)
{
    pthread_attr_t attributes;
    if (pool->started >= wanted || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    while (pool->started < wanted &&
           pthread_create(&pool->workers[pool->started], &attributes, run_worker, pool) == 0)
        pool->started++;
    pthread_attr_destroy(&attributes);
}

static void unlink_loop(struct pool *pool, const struct loop *loop)
{
    struct loop **link = &pool->newest;
    while (*link != loop)
        link = &(*link)->older;
    *link = loop->older;
}

int parallel_slots(const wick_context *context, int count)
{
    return clamp_int(count, 1, context->pool.size);
}

void parallel_for(wick_context *context, int count, loop_body *body, void *data)
{
    struct pool *pool = &context->pool;
    struct loop loop = {body, data, count, .slots = parallel_slots(context, count)};
    if (loop.slots == 1) {
        for (int index = 0; index < count; index++)
            body(data, index, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    /* A nested loop finds the workers of the outer one busy, so it may need more. */
    start_workers(pool, pool->newest ? pool->size - 1 : loop.slots - 1);
    loop.older = pool->newest;
    pool->newest = &loop;
    pthread_cond_broadcast(&pool->changed);
    work_on(pool, &loop);
    while (loop.working > 0)
        work_or_wait(pool, &loop);
    unlink_loop(pool, &loop);
    pthread_mutex_unlock(&pool->lock);
}

void pool_init(struct pool *pool, int threads)
{
    *pool = (struct pool){.size = threads};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
}

void pool_stop(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
}
