#include "support/metered.h"

#include "base/system.h"

#include <pthread.h>
#include <stdlib.h>

struct meter {
    pthread_mutex_t lock;
    size_t held, peak;
    long calls, failing_call;
};

static void *allocate(void *user, size_t bytes)
{
    struct meter *meter = user;
    pthread_mutex_lock(&meter->lock);
    max_align_t *block =
        ++meter->calls == meter->failing_call ? NULL : malloc(sizeof *block + bytes);
    if (block) {
        *(size_t *)block++ = bytes;
        meter->held += bytes;
        meter->peak = meter->held > meter->peak ? meter->held : meter->peak;
    }
    pthread_mutex_unlock(&meter->lock);
    return block;
}

static void release(void *user, void *given)
{
    struct meter *meter = user;
    max_align_t *block = (max_align_t *)given - 1;
    pthread_mutex_lock(&meter->lock);
    meter->held -= *(size_t *)block;
    pthread_mutex_unlock(&meter->lock);
    free(block);
}

static wick_status run_metered(struct meter *meter, int threads, metered_work *work, void *data)
{
    const wick_context_options options = {threads, WICK_CPU_AVX512, {allocate, release, meter}};
    wick_context *metered;
    ck_assert_int_eq(wick_context_create(&options, &metered), WICK_OK);
    const wick_status status = work(metered, data);
    wick_context_free(metered);
    ck_assert_uint_eq(meter->held, 0);
    return status;
}

size_t peak_memory(int threads, metered_work *work, void *data)
{
    struct meter meter = {PTHREAD_MUTEX_INITIALIZER};
    assert_ok(run_metered(&meter, threads, work, data));
    return meter.peak;
}

void fail_each_allocation(int threads, metered_work *work, void *data)
{
    const int files = count_files();
    /* The first call makes the context. */
    for (long call = 2;; call++) {
        struct meter meter = {PTHREAD_MUTEX_INITIALIZER, .failing_call = call};
        const wick_status status = run_metered(&meter, threads, work, data);
        if (meter.calls < call) {
            ck_assert_int_gt(call, 2);
            assert_ok(status);
            return;
        }
        assert_fails(status, WICK_ERROR_MEMORY, "out of memory");
        ck_assert_int_eq(count_files(), files);
    }
}

static bool count_file(void *count, const char *name)
{
    (void)name;
    ++*(int *)count;
    return true;
}

int count_files(void)
{
    int count = 0;
    ck_assert(system_list_folder(".", count_file, &count));
    return count;
}
