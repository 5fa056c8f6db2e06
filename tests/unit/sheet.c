#include "base/report.h"
#include "base/view.h"
#include "job/sheet_job.h"
#include "support/relief.h"

#include <stdatomic.h>
#include <stdlib.h>

static const wick_relief reliefs[] = {
    {.strength = 10},
    {.strength = 3, .blur = 1, .bevel = WICK_AUTO},
    {.strength = WICK_AUTO, .blur = 2, .bevel = 3, .wrap = WICK_WRAP_XY},
    {.strength = 10, .blur = 1.5, .channel = WICK_CHANNEL_ALPHA},
    {.strength = 10, .blur = 1000, .wrap = WICK_WRAP_Y}};

START_TEST(each_cell_of_a_grid_is_as_if_alone)
{
    const wick_view sheet = random_sprite(63, 38, WICK_RGBA8);
    const wick_view map = normals_on(
        context, sheet, (wick_normal_options){reliefs[_i], false, WICK_DEPTH_16, {{21, 19}}});
    for (int i = 0; i < 6; i++) {
        const wick_rect cell = {i % 3 * 21, i / 3 * 19, 21, 19};
        assert_same_pixels(wick_view_crop(map, cell),
                           normals_of(wick_view_crop(sheet, cell), reliefs[_i]));
    }
}

#define TRIMMED                                                                                    \
    "\"spriteSourceSize\": {\"x\": 20, \"y\": 2}, \"sourceSize\": {\"w\": 70, \"h\": 19}"

/* One sprite of 70x19, trimmed to 30x17: upright, rotated, and upright again in the same place. */
static wick_view pack_sheet(wick_view *sprite, wick_format format)
{
    const wick_view art = random_sprite(30, 17, format), sheet = test_view(60, 40, format);
    fill_view(sheet, 10, 20, 30, format_max(format));
    *sprite = test_view(70, 19, format);
    view_copy(art, wick_view_crop(*sprite, (wick_rect){20, 2, 30, 17}));
    view_copy(art, wick_view_crop(sheet, (wick_rect){1, 2, 30, 17}));
    view_copy(turned_clockwise(art), wick_view_crop(sheet, (wick_rect){31, 5, 17, 30}));
    write_text(
        "sheet.json",
        "{\"frames\": [{\"frame\": {\"x\": 1, \"y\": 2, \"w\": 30, \"h\": 17}, " TRIMMED "},"
        "{\"frame\": {\"x\": 31, \"y\": 5, \"w\": 30, \"h\": 17}, \"rotated\": true, " TRIMMED
        "}, {\"frame\": {\"x\": 1, \"y\": 2, \"w\": 30, \"h\": 17}},"
        "{\"frame\": {\"x\": 3, \"y\": 3, \"w\": 0, \"h\": 0}}]}");
    return sheet;
}

START_TEST(trimmed_and_rotated_frames_are_as_the_whole_upright_sprite)
{
    wick_view sprite;
    const wick_view sheet = pack_sheet(&sprite, _i < 4 ? WICK_RGBA8 : WICK_GRAY_ALPHA16);
    const wick_relief relief = reliefs[_i % 4];
    const wick_view map =
        normals_on(context, sheet,
                   (wick_normal_options){relief, false, WICK_DEPTH_16, {.atlas = "sheet.json"}});
    const wick_view alone = wick_view_crop(normals_of(sprite, relief), (wick_rect){20, 2, 30, 17});
    assert_same_pixels(wick_view_crop(map, (wick_rect){1, 2, 30, 17}), alone);
    assert_same_pixels(wick_view_crop(map, (wick_rect){31, 5, 17, 30}), turned_clockwise(alone));

    const wick_view flat = test_view(31, 21, WICK_RGBA16);
    fill_view(flat, 32768, 32768, 65535, 65535);
    assert_same_pixels(wick_view_crop(map, (wick_rect){0, 19, 31, 21}), flat);
}

static wick_status copy_last_input(void *data, const struct sheet_cell *cell, wick_report *faults)
{
    (void)faults;
    atomic_fetch_add((atomic_int *)data, 1);
    ck_assert(!memcmp(&cell->window, (&(wick_rect){15, 0, 40, 19}), sizeof(wick_rect)));
    ck_assert(cell->inputs[1].width == 40 && !cell->inputs[0].pixels);
    view_copy(cell->inputs[SHEET_MAX_INPUTS - 1], cell->output);
    return WICK_OK;
}

START_TEST(the_driver_visits_each_place_once_and_leaves_the_rest_alone)
{
    wick_view sprite;
    const wick_view sheet = pack_sheet(&sprite, WICK_RGB8), output = test_view(60, 40, WICK_RGB8);
    struct atlas *atlas;
    atomic_int calls = 0;
    fill_view(output, 10, 20, 30, 255);
    assert_ok(atlas_load(context, &(wick_sheet_options){.atlas = "sheet.json"}, (wick_size){60, 40},
                         "sheet", &atlas, &report));
    const struct sheet_job job = {
        atlas,           {[1] = test_view(60, 40, WICK_GRAY8), [SHEET_MAX_INPUTS - 1] = sheet},
        output,          5,
        copy_last_input, &calls};
    assert_ok(sheet_run(context, &job, &report));
    ck_assert_int_eq(calls, 2);
    assert_same_pixels(output, sheet);
    atlas_free(atlas);
}

static wick_status fail_late(void *data, const struct sheet_cell *cell, wick_report *faults)
{
    (void)data;
    if (cell->index < 70)
        return WICK_OK;
    return report_fault(faults, WICK_ERROR_DATA, NULL, "frame %d", cell->index);
}

START_TEST(the_first_frame_to_fail_is_the_one_reported)
{
    struct atlas *atlas;
    assert_ok(atlas_load(context, &(wick_sheet_options){{1, 1}}, (wick_size){20, 20}, "sheet",
                         &atlas, &report));
    const struct sheet_job job = {atlas, .output = test_view(20, 20, WICK_RGB8), 0, fail_late};
    ck_assert_int_eq(sheet_run(context, &job, &report), WICK_ERROR_DATA);
    ck_assert_uint_eq(report.count, 1);
    ck_assert_str_eq(report.faults[0].message, "frame 70");
    atlas_free(atlas);
}

struct rationing {
    atomic_int left, held;
};

static void *allocate_rationed(void *user, size_t bytes)
{
    struct rationing *rationing = user;
    if (atomic_fetch_sub(&rationing->left, 1) == 0)
        return NULL;
    atomic_fetch_add(&rationing->held, 1);
    return malloc(bytes);
}

static void release_rationed(void *user, void *block)
{
    atomic_fetch_sub(&((struct rationing *)user)->held, block != NULL);
    free(block);
}

START_TEST(any_allocation_may_fail_without_a_leak)
{
    wick_view sprite;
    const wick_view sheet = pack_sheet(&sprite, WICK_RGBA8);
    const wick_normal_options options = {
        {.strength = WICK_AUTO, .blur = _i % 2 ? 1 : 9, .bevel = 3, .wrap = WICK_WRAP_X},
        .sheet = {.atlas = _i < 2 ? "sheet.json" : NULL}};
    struct rationing rationing = {-1, 0};
    wick_context *rationed;
    assert_ok(wick_context_create(
        &(wick_context_options){1, .allocator = {allocate_rationed, release_rationed, &rationing}},
        &rationed));
    const int held = rationing.held;
    for (int allowed = 0; allowed == 0 || rationing.left < 0; allowed++) {
        wick_image *image = NULL;
        rationing.left = allowed;
        const wick_status status =
            wick_normal(rationed, wick_from_view(sheet), &options, wick_to_image(&image), NULL);
        ck_assert_int_eq(status, rationing.left < 0 ? WICK_ERROR_MEMORY : WICK_OK);
        wick_image_free(image);
        ck_assert_int_eq(rationing.held, held);
    }
    wick_context_free(rationed);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_cell_of_a_grid_is_as_if_alone, 0, 5);
    tcase_add_loop_test(tests, trimmed_and_rotated_frames_are_as_the_whole_upright_sprite, 0, 8);
    tcase_add_test(tests, the_driver_visits_each_place_once_and_leaves_the_rest_alone);
    tcase_add_test(tests, the_first_frame_to_fail_is_the_one_reported);
    tcase_add_loop_test(tests, any_allocation_may_fail_without_a_leak, 0, 4);
}
