#include "base/context.h"

#include "base/rect.h"
#include "base/system.h"

#include <stdlib.h>

const char *const wick_cpu_names[] = {"baseline", "avx2", "avx512", NULL};

static void *allocate_plainly(void *user, size_t bytes)
{
    (void)user;
    return system_allocate(bytes);
}

static void release_plainly(void *user, void *block)
{
    (void)user;
    free(block);
}

static wick_cpu best_cpu(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return WICK_CPU_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return WICK_CPU_AVX2;
#endif
    return WICK_CPU_BASELINE;
}

wick_context_options wick_context_defaults(void)
{
    return (wick_context_options){.cpu = WICK_CPU_AVX512};
}

wick_status wick_context_create(const wick_context_options *options, wick_context **context)
{
    wick_context_options settled = options ? *options : wick_context_defaults();
    *context = NULL;
    if (settled.threads < 0 || settled.threads > WICK_MAX_THREADS ||
        !settled.allocator.allocate != !settled.allocator.release)
        return WICK_ERROR_USAGE;
    if (!settled.threads)
        settled.threads = min_int(system_core_count(), WICK_MAX_THREADS);
    if ((unsigned)settled.cpu > (unsigned)best_cpu())
        settled.cpu = best_cpu();
    if (!settled.allocator.allocate)
        settled.allocator = (wick_allocator){allocate_plainly, release_plainly, NULL};

    wick_context *made = settled.allocator.allocate(settled.allocator.user, sizeof *made);
    if (!made)
        return WICK_ERROR_MEMORY;
    made->options = settled;
    atomic_init(&made->cancelled, false);
    atomic_init(&made->progress_taken, false);
    pool_init(&made->pool, settled.threads);
    *context = made;
    return WICK_OK;
}

void wick_context_free(wick_context *context)
{
    if (!context)
        return;
    pool_stop(&context->pool);
    const wick_allocator allocator = context->options.allocator;
    allocator.release(allocator.user, context);
}

wick_cpu wick_context_cpu(const wick_context *context)
{
    return context->options.cpu;
}

int wick_context_threads(const wick_context *context)
{
    return context->options.threads;
}

void wick_context_set_cancelled(wick_context *context, bool cancelled)
{
    atomic_store(&context->cancelled, cancelled);
}

bool wick_context_cancelled(const wick_context *context)
{
    return atomic_load(&context->cancelled);
}

void progress_begin(struct progress *progress, wick_context *context, size_t total)
{
    *progress = (struct progress){.context = context, .total = total};
    /* Work of one step has nothing to tell, so it leaves the floor to the work inside it. */
    progress->heard =
        context->options.progress && total > 1 && !atomic_exchange(&context->progress_taken, true);
    if (progress->heard)
        pthread_mutex_init(&progress->lock, NULL);
}

void progress_step(struct progress *progress)
{
    if (!progress->heard)
        return;
    const wick_context_options *options = &progress->context->options;
    pthread_mutex_lock(&progress->lock);
    progress->done++;
    options->progress(options->progress_user, (double)progress->done / (double)progress->total);
    pthread_mutex_unlock(&progress->lock);
}

void progress_end(struct progress *progress)
{
    if (!progress->heard)
        return;
    pthread_mutex_destroy(&progress->lock);
    atomic_store(&progress->context->progress_taken, false);
}
