/* This comes first, since its parameters would shadow the tests' globals. */
#include "base/report.h"

#include "support/support.h"

#include "base/file.h"
#include "base/first_failure.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"

#include <stdatomic.h>
#include <string.h>

struct counts {
    atomic_int calls[40], busy[3], clashes;
};

static void count_inner(void *data, int index, int slot)
{
    (void)slot;
    atomic_fetch_add(&((struct counts *)data)->calls[index], 1);
}

static void run_inner_loop(void *data, int index, int slot)
{
    struct counts *counts = data;
    (void)index;
    atomic_fetch_add(&counts->clashes, atomic_fetch_add(&counts->busy[slot], 1));
    parallel_for(context, 40, count_inner, counts);
    atomic_fetch_sub(&counts->busy[slot], 1);
}

START_TEST(nested_loops_run_each_index_once_and_never_share_a_slot)
{
    struct counts counts = {0};
    parallel_for(context, 500, run_inner_loop, &counts);
    for (int i = 0; i < 40; i++)
        ck_assert_int_eq(counts.calls[i], 500);
    ck_assert_int_eq(counts.clashes, 0);
}

START_TEST(typos_get_a_suggestion_and_other_words_none)
{
    const char *const names[] = {"radius", "min_radius", "color", "position", "bake", NULL};
    ck_assert_pstr_eq(wick_closest_name("radus", names), "radius");
    ck_assert_pstr_eq(wick_closest_name("Colour", names), "color");
    ck_assert_pstr_eq(wick_closest_name("bkae", names), "bake");
    ck_assert_pstr_eq(wick_closest_name("pos", names), "position");
    ck_assert_pstr_eq(wick_closest_name("elephant", names), NULL);
}

START_TEST(a_size_that_overflows_gets_no_memory)
{
    ck_assert_ptr_null(memory_get(context, SIZE_MAX / 2, 4));
}

START_TEST(a_file_is_read_up_to_the_limit)
{
    struct file_bytes file;
    write_bytes("full", test_memory(1 << 20), 1 << 20);
    assert_ok(file_read_all(context, "full", 1 << 20, &file, &report));
    ck_assert_uint_eq(file.count, 1 << 20);
    memory_free(context, file.bytes);
    assert_fails(file_read_all(context, "/dev/zero", 1 << 20, &file, &report), WICK_ERROR_LIMIT,
                 "1 MiB");
    assert_fails(file_read_all(context, ".", 1 << 20, &file, &report), WICK_ERROR_FILE, "folder");
}

START_TEST(pixels_widen_to_their_samples_and_narrow_back)
{
    const wick_format format = _i / 3;
    const struct pixel_kernels *kernels = KERNELS(test_context(_i % 3, 1), pixel);
    float storage[4][48];
    float *const planes[4] = {storage[0], storage[1], storage[2], storage[3]};
    for (int width = 1; width <= 48; width++) {
        const wick_view from = random_view(width, 1, format), to = test_view(width, 1, format);
        kernels->load(format, from.pixels, width, planes);
        for (int i = 0; i < width * 4; i++)
            ck_assert_double_eq_tol(planes[i % 4][i / 4] * (double)format_max(format),
                                    sample_at(from, i / 4, 0, i % 4), 0.01);
        kernels->store(format, to.pixels, width, (const float *const *)planes);
        ck_assert_mem_eq(from.pixels, to.pixels, view_row_bytes(from));
    }
}

static void fail_from_the_fifth(void *failure, int index, int slot)
{
    (void)slot;
    wick_report own = {0};
    /* The items are taken from the last, so that later ones fail sooner. */
    const int item = 99 - index;
    const wick_status status =
        item < 4 ? WICK_OK : report_fault(&own, WICK_ERROR_DATA, NULL, "item %d.", item);
    first_failure_note(failure, item, status, &own);
}

START_TEST(the_failure_that_is_first_in_order_is_kept)
{
    struct first_failure failure = FIRST_FAILURE_NONE;
    parallel_for(context, 100, fail_from_the_fifth, &failure);
    ck_assert(first_failure_precedes(&failure, 5) && !first_failure_precedes(&failure, 4));
    const wick_status status = first_failure_finish(&failure, &report);
    ck_assert_uint_eq(report.count, 1);
    assert_fails(status, WICK_ERROR_DATA, "item 4.");
}

START_TEST(a_fault_says_where_it_names_a_setting_and_leaves_users_text_alone)
{
    report_warning(&report, WICK_REASON_GREEN_DIRECTION, NULL, "%s needs `flip_green`", "`id`");
    const wick_fault *fault = report.faults;
    ck_assert_str_eq(fault->message, "`id` needs `flip_green`");
    ck_assert(fault->severity == WICK_SEVERITY_WARNING && fault->code == WICK_OK);
    ck_assert_int_eq(fault->reason, WICK_REASON_GREEN_DIRECTION);
    ck_assert(fault->mention_count == 1 && fault->mentions->start == 11 &&
              fault->mentions->length == 12);
}

START_TEST(the_version_is_the_same_as_text_and_as_numbers)
{
    const int version = wick_version();
    ck_assert_str_eq(WICK_VERSION,
                     test_format("%d.%d.%d", version / 10000, version / 100 % 100, version % 100));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_failure_that_is_first_in_order_is_kept);
    tcase_add_test(tests, a_fault_says_where_it_names_a_setting_and_leaves_users_text_alone);
    tcase_add_test(tests, the_version_is_the_same_as_text_and_as_numbers);
    tcase_add_test(tests, nested_loops_run_each_index_once_and_never_share_a_slot);
    tcase_add_test(tests, typos_get_a_suggestion_and_other_words_none);
    tcase_add_test(tests, a_size_that_overflows_gets_no_memory);
    tcase_add_test(tests, a_file_is_read_up_to_the_limit);
    tcase_add_loop_test(tests, pixels_widen_to_their_samples_and_narrow_back, 0,
                        WICK_RGB_FLOAT * 3);
}
