#include "job/job.h"
#include "base/context.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"

#include "support/metered.h"
#include "support/pictures.h"
#include "support/png_files.h"

#include <string.h>
#include <unistd.h>

/* Each output row is the first source's row `reach` above, xor the third's row `reach` below. */
struct trial {
    const char *first, *third;
    int reach, rows_around;
    wick_sink sinks[2];
    int fail_from; /* the bands from this row down fail; 0 for none */
    wick_context *to_cancel;
    int height;
};

static wick_status combine(void *data, const struct band *band, wick_report *faults)
{
    const struct trial *trial = data;
    if (trial->fail_from && band->top + band->outputs[0].height > trial->fail_from)
        return report_fault(faults, WICK_ERROR_DATA, NULL, "from row %d",
                            max_int(band->top, trial->fail_from));
    if (trial->to_cancel && band->top > 0)
        wick_context_set_cancelled(trial->to_cancel, true);
    const wick_view out = band->outputs[0];
    for (int y = 0; y < out.height; y++) {
        const int up = max_int(band->top + y - trial->reach, 0) - band->inputs_top;
        const int down =
            min_int(band->top + y + trial->reach, trial->height - 1) - band->inputs_top;
        if (up < 0 || down >= band->inputs[2].height || band->inputs[1].pixels)
            return report_fault(faults, WICK_ERROR_USAGE, NULL, "the inputs are wrong");
        const uint8_t *a = view_row(band->inputs[0], up), *b = view_row(band->inputs[2], down);
        uint8_t *row = band->scratch;
        for (size_t i = 0; i < view_row_bytes(out); i++)
            row[i] = a[i] ^ b[i];
        memcpy(view_row(out, y), row, view_row_bytes(out));
    }
    if (band->outputs[1].pixels)
        view_copy(out, band->outputs[1]);
    return WICK_OK;
}

static wick_status run_trial(wick_context *with, void *data)
{
    struct trial *trial = data;
    struct job job = {.rows_around = trial->rows_around, .compute = combine, .data = trial};
    wick_status status = source_open(with, wick_from_file(trial->first), &job.sources[0], &report);
    job.sources[2] = job.sources[0];
    if (status == WICK_OK && trial->third)
        status = source_open(with, wick_from_file(trial->third), &job.sources[2], &report);
    if (status == WICK_OK) {
        const struct image_info *info = source_info(job.sources[0]);
        trial->height = info->height;
        job.scratch_bytes = (size_t)info->width * 8;
        for (int i = 0; i < 2 && (trial->sinks[i].path || trial->sinks[i].image); i++)
            job.outputs[job.output_count++] = (struct job_output){*info, trial->sinks[i]};
        status = job_run(with, &job, &report);
    }
    source_close(job.sources[0]);
    source_close(trial->third ? job.sources[2] : NULL);
    return status;
}

/* Flat but for its first bytes, so that it is quick to write and no two rows are alike. */
static wick_view save_tall(const char *path, int height)
{
    const wick_view view = test_view(1000, height, WICK_RGBA16);
    for (int y = 0; y < height; y++)
        set_pixel(view, 0, y, y, random_int(0, 65535), 1, 2);
    save_view(path, view);
    return view;
}

static void assert_combined(wick_view found, wick_view first, wick_view third, int reach)
{
    for (int y = 0; y < first.height; y++) {
        const int up = max_int(y - reach, 0), down = min_int(y + reach, first.height - 1);
        for (int channel = 0; channel < 2; channel++)
            ck_assert_int_eq(sample_at(found, 0, y, channel),
                             sample_at(first, 0, up, channel) ^ sample_at(third, 0, down, channel));
    }
}

START_TEST(bands_see_the_rows_around_them)
{
    static const int arounds[] = {0, 1, 13, 5000};
    const wick_view first = save_tall("a.png", 701), third = save_tall("b.png", 701);
    const int reach = arounds[_i];
    for (int threads = 1; threads <= 3; threads += 2) {
        wick_image *image;
        struct trial trial = {"a.png",
                              threads == 1 ? NULL : "b.png",
                              reach,
                              reach,
                              {wick_to_image(&image), wick_to_file("out.png")}};
        assert_ok(run_trial(test_context(WICK_CPU_AVX512, threads), &trial));
        assert_combined(keep_image(image), first, trial.third ? third : first, reach);
        assert_combined(load_view("out.png"), first, trial.third ? third : first, reach);
    }
}

START_TEST(the_taller_bands_of_a_large_image_see_them_too)
{
    wick_image *image;
    const wick_view view = save_tall("a.png", 4001);
    assert_ok(run_trial(context, &(struct trial){"a.png", NULL, 3, 3, {wick_to_image(&image)}}));
    assert_combined(keep_image(image), view, view, 3);
}

START_TEST(memory_does_not_grow_with_the_height)
{
    struct trial trial = {"a.png", NULL, 2, 2, {wick_to_file("out.png")}};
    save_tall("a.png", 3000);
    const size_t shorter = peak_memory(2, run_trial, &trial);
    const wick_view view = save_tall("a.png", 7000);
    const size_t taller = peak_memory(2, run_trial, &trial);
    ck_assert_uint_le(taller, shorter + shorter / 20);
    ck_assert_uint_lt(taller, view_row_bytes(view) * 7000 / 3);
}

START_TEST(the_topmost_failure_is_reported_and_nothing_written)
{
    wick_image *image;
    save_tall("a.png", 600);
    struct trial trial = {"a.png", .sinks = {wick_to_file("out.png"), wick_to_image(&image)}, 100};
    for (int i = 0; i < 10; i++) {
        const wick_status status = run_trial(context, &trial);
        ck_assert_uint_eq(report.count, 1);
        assert_fails(status, WICK_ERROR_DATA, "from row 100");
    }
    ck_assert(!image && count_files() == 1);
}

START_TEST(a_source_that_fails_late_or_a_bad_second_sink_leaves_no_output)
{
    size_t count;
    save_tall("a.png", 600);
    struct trial trial = {"a.png", .sinks = {wick_to_file("out.png"), wick_to_file("a.png/x.png")}};
    assert_fails(run_trial(context, &trial), WICK_ERROR_FILE, "cannot write");
    read_bytes("a.png", &count);
    ck_assert_int_eq(truncate("a.png", (off_t)count - 1), 0);
    trial.sinks[1] = wick_to_file("other.png");
    assert_fails(run_trial(context, &trial), WICK_ERROR_DATA, "truncated");
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(cancelling_leaves_no_output)
{
    save_tall("a.png", 600);
    struct trial trial = {"a.png", .sinks = {wick_to_file("out.png")}, .to_cancel = context};
    ck_assert_int_eq(run_trial(context, &trial), WICK_CANCELLED);
    ck_assert_int_eq(count_files(), 1);
}

START_TEST(no_clobber_spares_the_work_only_if_every_output_is_there)
{
    const wick_view view = save_tall("a.png", 100);
    write_text("old.png", "old");
    struct trial trial = {"a.png", NULL, 1, 1, {{"old.png", .no_clobber = true}}, .fail_from = 1};
    assert_ok(run_trial(context, &trial));
    trial.fail_from = 0;
    trial.sinks[1] = (wick_sink){"new.png", .no_clobber = true};
    assert_ok(run_trial(context, &trial));
    ck_assert_str_eq(read_bytes("old.png", NULL), "old");
    assert_combined(load_view("new.png"), view, view, 1);
}

START_TEST(a_file_can_be_replaced_while_it_is_read)
{
    const wick_view view = save_tall("a.png", 600);
    assert_ok(run_trial(context, &(struct trial){"a.png", NULL, 1, 1, {wick_to_file("a.png")}}));
    assert_combined(load_view("a.png"), view, view, 1);
}

START_TEST(a_sprite_starts_no_thread)
{
    save_view("a.png", random_view(64, 64, WICK_RGBA8));
    assert_ok(run_trial(context, &(struct trial){"a.png", "a.png", 1, 1, {wick_to_file("b.png")}}));
    ck_assert_int_eq(context->pool.started, 0);
}

static void hear_progress(void *user, double share)
{
    double *last = user;
    *last = share > *last ? share : 2;
}

START_TEST(progress_rises_to_one)
{
    double last = 0;
    wick_context *heard;
    save_tall("a.png", 300);
    wick_context_create(&(wick_context_options){3, .progress = hear_progress, &last}, &heard);
    assert_ok(run_trial(heard, &(struct trial){"a.png", .sinks = {wick_to_file("b.png")}}));
    wick_context_free(heard);
    ck_assert_double_eq(last, 1);
}

START_TEST(whole_sources_are_compared_and_kept)
{
    const wick_view tall = save_tall("a.png", 300), other = save_tall("b.png", 200);
    struct source *sources[4] = {0};
    wick_view whole[4];
    assert_ok(source_open(context, wick_from_file("a.png"), &sources[0], &report));
    assert_ok(source_open(context, wick_from_view(tall), &sources[2], &report));
    assert_ok(sources_same_size(sources, 4, &report));
    assert_ok(source_open(context, wick_from_file("b.png"), &sources[3], &report));
    assert_fails(sources_same_size(sources, 4, &report), WICK_ERROR_DATA,
                 "is 1000x200 but a.png is 1000x300");
    assert_ok(sources_read_whole(sources, 4, whole, &report));
    ck_assert(!whole[1].pixels && whole[2].pixels == tall.pixels);
    ck_assert_int_eq(view_difference(whole[0], tall) + view_difference(whole[3], other), 0);
    for (int i = 0; i < 4; i++)
        source_close(sources[i]);
}

static wick_status paint_black(void *data, const struct band *band, wick_report *faults)
{
    (void)data, (void)faults;
    fill_view(band->outputs[0], 0, 0, 0, 255);
    return WICK_OK;
}

START_TEST(a_job_with_a_palette_writes_an_indexed_png)
{
    static const uint8_t colors[][3] = {{1, 2, 3}, {0, 0, 0}};
    const struct job job = {
        .outputs = {{{300, 300, WICK_RGB8, NULL, {colors, 2}}, wick_to_file("p.png")}},
        .output_count = 1,
        .compute = paint_black};
    assert_ok(job_run(context, &job, &report));
    ck_assert_ptr_nonnull(find_chunk(read_chunks("p.png"), "PLTE"));
    ck_assert_int_eq(view_difference(decode_png("p.png"), test_view(300, 300, WICK_RGB8)), 0);
}

START_TEST(running_out_of_memory_leaves_no_output)
{
    save_tall("a.png", 40);
    struct trial trial = {"a.png", "a.png", 1, 1, {wick_to_file("b.png"), wick_to_file("c.png")}};
    fail_each_allocation(_i, run_trial, &trial);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bands_see_the_rows_around_them, 0, 4);
    tcase_add_test(tests, the_taller_bands_of_a_large_image_see_them_too);
    tcase_add_test(tests, memory_does_not_grow_with_the_height);
    tcase_add_test(tests, the_topmost_failure_is_reported_and_nothing_written);
    tcase_add_test(tests, a_source_that_fails_late_or_a_bad_second_sink_leaves_no_output);
    tcase_add_test(tests, cancelling_leaves_no_output);
    tcase_add_test(tests, no_clobber_spares_the_work_only_if_every_output_is_there);
    tcase_add_test(tests, a_file_can_be_replaced_while_it_is_read);
    tcase_add_test(tests, a_sprite_starts_no_thread);
    tcase_add_test(tests, progress_rises_to_one);
    tcase_add_test(tests, whole_sources_are_compared_and_kept);
    tcase_add_test(tests, a_job_with_a_palette_writes_an_indexed_png);
    tcase_add_loop_test(tests, running_out_of_memory_leaves_no_output, 1, 3);
}
