#include "codec/png/compressors.h"

#include "support/support.h"

#include <string.h>
#include <sys/mman.h>

/* A thread's memory lies somewhere else on every run, and holds what its last user left there. */
START_TEST(the_output_does_not_depend_on_where_the_memory_is)
{
    enum {
        COUNT = 600,
        PLACES = 16384,
        STEP = 64 << 10
    };
    uint8_t *bytes = test_memory(COUNT), *first = test_memory(compressor_bound(COUNT));
    uint8_t *again = test_memory(compressor_bound(COUNT));
    for (int i = 0; i < COUNT; i++)
        bytes[i] = (uint8_t)random_int(0, 3);
    const size_t room = (size_t)PLACES * STEP + sizeof(union compressor_memory);
    uint8_t *memory = mmap(NULL, room, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ck_assert(memory != MAP_FAILED);
    const enum compressor compressor = _i ? ISAL_REPEATS : ISAL_RUNS;
    const struct deflate_input input = {bytes, COUNT, .last = true};
    const size_t count = compressor_run(compressor, (void *)memory, input, first);
    int different = 0;
    for (size_t place = 1; place < PLACES; place++) {
        different +=
            compressor_run(compressor, (void *)(memory + place * STEP), input, again) != count ||
            memcmp(first, again, count) != 0;
        madvise(memory + place * STEP, sizeof(union compressor_memory), MADV_DONTNEED);
    }
    munmap(memory, room);
    ck_assert(count > 0);
    ck_assert_int_eq(different, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_output_does_not_depend_on_where_the_memory_is, 0, 2);
}
