/* The memory of operations on frames and cells. */
#include "support/animations.h"
#include "support/metered.h"
#include "support/pictures.h"

struct request {
    wick_source from;
    wick_sink to;
};

static wick_status export_frames(wick_context *metered, void *data)
{
    const struct request *request = data;
    return wick_export(metered, request->from, NULL, request->to, &report);
}

static wick_status make_normals(wick_context *metered, void *data)
{
    const struct request *request = data;
    return wick_normal(metered, request->from, NULL, request->to, &report);
}

/* Two frames that differ in a few pixels, so that the file stays small however often they repeat.
 */
static void save_blinking(const char *path, int side, int repeats)
{
    const wick_view frames[] = {test_view(side, side, WICK_RGB8), test_view(side, side, WICK_RGB8)};
    set_pixel(frames[1], 3, 3, 255, 255, 255, 255);
    assert_ok(save_animation(context, &(struct test_animation){path, frames, 2, 10, 0, repeats}));
}

START_TEST(memory_does_not_grow_with_the_frames)
{
    struct request request = {{_i ? "in.png" : "in.gif"}, {_i ? "out.png" : "out.gif"}};
    save_blinking(request.from.path, 128, 2);
    const size_t few = peak_memory(1, make_normals, &request);
    save_blinking(request.from.path, 128, 50);
    /* Less than two more frames' worth, for about a hundred more frames. */
    ck_assert_uint_lt(peak_memory(1, make_normals, &request), few + (size_t)2 * 128 * 128 * 3);
}

START_TEST(any_allocation_may_fail)
{
    static const char atlas[] =
        "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 7, \"h\": 7},"
        " \"verticesUV\": [[0, 0], [7, 0], [0, 7]], \"triangles\": [[0, 1, 2]]},"
        " \"b\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 7, \"h\": 8},"
        " \"verticesUV\": [[8, 0], [8, 8], [1, 8]], \"triangles\": [[0, 1, 2]]}},"
        " \"animations\": {\"both\": [\"a\", \"b\"]}}";
    save_blinking("in.gif", 8, 0);
    save_view("in.png", test_view(8, 8, WICK_RGB8));
    write_text("in.json", atlas);
    struct request requests[] = {
        {{"in.gif:g", .has_key = true}, {"out.png", .options.scale = 2}},
        {{"in.png", .tag = "both", .sheet.atlas = "in.json"}, {"out.png", .options.sheet = true}},
        {{"in.png", .sheet.atlas = "in.json"}, {"out.png", .options = {.bleed = 1, .sheet = true}}},
        {{"in.gif", .sheet = {{2, 2}, .margin = 1, .spacing = 2}}, {"out.png"}}};
    fail_each_allocation(1, _i < 2 ? export_frames : make_normals, &requests[_i]);
}

START_TEST(a_sink_in_memory_gets_one_frame_or_a_sheet)
{
    wick_image *image;
    wick_sink sink = wick_to_image(&image);
    save_blinking("in.gif", 8, 0);
    assert_ok(wick_export(context, wick_from_file("in.gif"), NULL, sink, &report));
    ck_assert(report.count == 1 && report.faults[0].reason == WICK_REASON_FIRST_FRAME_ONLY);
    ck_assert_int_eq(sample_at(keep_image(image), 3, 3, 0), 0);
    sink.options = (wick_output_options){.scale = 2, .sheet = true, .columns = 2};
    assert_ok(wick_export(context, wick_from_file("in.gif"), NULL, sink, &report));
    ck_assert_int_eq(sample_at(keep_image(image), 2 * (8 + 3) + 1, 7, 0), 255);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, memory_does_not_grow_with_the_frames, 0, 2);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 4);
    tcase_add_test(tests, a_sink_in_memory_gets_one_frame_or_a_sheet);
}
