#include "base/context.h"

#include "base/rect.h"
#include "base/system.h"

#include <stdlib.h>

const char *const wick_cpu_names[] = {"baseline", "avx2", "avx512", NULL};

static void *default_allocate(void *user, size_t bytes)
{
    (void)user;
    return system_allocate(bytes);
}

static void default_release(void *user, void *block)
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
    wick_context_options resolved = options ? *options : wick_context_defaults();
    *context = NULL;
    if (resolved.threads < 0 || resolved.threads > WICK_MAX_THREADS ||
        !resolved.allocator.allocate != !resolved.allocator.release)
        return WICK_ERROR_USAGE;
    if (!resolved.threads)
        resolved.threads = min_int(system_core_count(), WICK_MAX_THREADS);
    if ((unsigned)resolved.cpu > (unsigned)best_cpu())
        resolved.cpu = best_cpu();
    if (!resolved.allocator.allocate)
        resolved.allocator = (wick_allocator){default_allocate, default_release, NULL};

    wick_context *made = resolved.allocator.allocate(resolved.allocator.user, sizeof *made);
    if (!made)
        return WICK_ERROR_MEMORY;
    *made = (wick_context){resolved, .trees.lock = PTHREAD_MUTEX_INITIALIZER};
    atomic_init(&made->cancelled, false);
    atomic_init(&made->progress_in_use, false);
    pool_init(&made->pool, resolved.threads);
    *context = made;
    return WICK_OK;
}

void wick_context_free(wick_context *context)
{
    if (!context)
        return;
    pool_stop(&context->pool);
    pthread_mutex_destroy(&context->trees.lock);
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
    /* A single-step task reports no progress, so that a nested task can. */
    progress->reporting =
        context->options.progress && total > 1 && !atomic_exchange(&context->progress_in_use, true);
    if (progress->reporting)
        pthread_mutex_init(&progress->lock, NULL);
}

void progress_step(struct progress *progress)
{
    if (!progress->reporting)
        return;
    const wick_context_options *options = &progress->context->options;
    pthread_mutex_lock(&progress->lock);
    progress->done++;
    options->progress(options->progress_user, (double)progress->done / (double)progress->total);
    pthread_mutex_unlock(&progress->lock);
}

void progress_end(struct progress *progress)
{
    if (!progress->reporting)
        return;
    pthread_mutex_destroy(&progress->lock);
    atomic_store(&progress->context->progress_in_use, false);
}
