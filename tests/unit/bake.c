/* Baking through the library: images in memory, and what it does with memory. */
#include "support/baking.h"
#include "support/metered.h"

#include <string.h>

START_TEST(views_go_in_and_a_still_or_a_sheet_comes_out)
{
    const wick_source maps[WICK_MAP_COUNT] = {wick_from_view(random_view(24, 16, WICK_BGRA8))};
    wick_scene *scene;
    assert_ok(wick_scene_parse(context, "s.json", moving_scene, strlen(moving_scene), NULL, &scene,
                               &report));
    wick_bake_options options = wick_bake_defaults();
    wick_image *still, *sheet;
    assert_fails(wick_bake(context, scene, maps, &options, wick_to_image(&still), &report),
                 WICK_ERROR_USAGE, "animation");
    assert_ok(wick_bake(context, scene, maps, &options, wick_to_file("f%d.png"), &report));
    options.frame = 3;
    assert_ok(wick_bake(context, scene, maps, &options, wick_to_image(&still), &report));
    options = (wick_bake_options){WICK_ALL_FRAMES, .sheet = true, .columns = 1};
    assert_ok(wick_bake(context, scene, maps, &options, wick_to_image(&sheet), &report));
    assert_same_pixels(keep_image(still), load_view("f3.png"));
    assert_same_pixels(wick_view_crop(keep_image(sheet), (wick_rect){0, 5 * 16, 24, 16}),
                       load_view("f5.png"));
    wick_scene_free(scene);
}

static wick_status bake_order(wick_context *metered, void *order)
{
    return wick_bake_files(metered, order, &report);
}

static size_t peak_of(wick_bake_order order, int frames, int threads)
{
    order.overrides.frames = frames;
    return peak_memory(threads, bake_order, &order);
}

START_TEST(a_movies_memory_does_not_grow_with_its_frames)
{
    save_art("art.png", 100, 100);
    write_text("s.json", "{\"maps\": {\"color\": \"art.png\"}, \"lights\": "
                         "[{\"position\": [50, 50], \"flicker\": \"torch\"}]}");
    const wick_bake_order order = {"s.json", .options = wick_bake_defaults(), .output = "lit.png"};
    const size_t frame_bytes = (size_t)100 * 100 * 4;
    ck_assert_uint_lt(peak_of(order, 400, 1), peak_of(order, 100, 1) + 10 * frame_bytes);
}

START_TEST(a_still_holds_its_maps_but_not_its_output)
{
    const size_t map_bytes = (size_t)2048 * 2048 * 4;
    save_view("art.png", test_view(2048, 2048, WICK_RGBA8));
    write_text("s.json",
               "{\"maps\": {\"color\": \"art.png\"}, \"lights\": [{\"position\": [9, 9]}]}");
    const wick_bake_order order = {"s.json", .options = wick_bake_defaults(), .output = "lit.png"};
    ck_assert_uint_lt(peak_of(order, 0, 2), map_bytes * 7 / 4);
}

/* Finished frames stay when a later one fails, and so does an image when its depfile fails. */
static const wick_bake_order ways[] = {
    {.options = {.frame = 1}, .output = "kept/lit.png", .depfile = "lit.d"},
    {.options = {WICK_ALL_FRAMES, {0, 2}}, .output = "kept/%d.png"},
    {.options = {WICK_ALL_FRAMES, {0, 3}}, .output = "lit.png"},
    {.options = {WICK_ALL_FRAMES, {0, 2}, .cells.grid = {64, 64}}, .output = "lit.png"},
    {.options = {WICK_ALL_FRAMES, {0, 3}, .sheet = true}, .output = "lit.png"},
    {.options = {WICK_ALL_FRAMES, .sheet = true, .cells.atlas = "a.json"}, .output = "lit.png"},
};
enum {
    WAYS = sizeof ways / sizeof *ways
};

START_TEST(every_failed_allocation_is_an_error_that_leaves_nothing)
{
    save_view("art.png", test_view(128, 64, WICK_RGBA8));
    run_ok("mkdir kept");
    write_text("s.json", moving_scene);
    write_text("a.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 8}}]}");
    wick_bake_order order = ways[_i];
    order.scene = "s.json";
    fail_each_allocation(1, bake_order, &order);
}

START_TEST(the_defaults_are_valid)
{
    wick_bake_options options = wick_bake_defaults();
    assert_ok(wick_fields_validate(wick_bake_fields, &options, &report));
    assert_ok(
        wick_fields_validate(wick_scene_override_fields, &(wick_scene_overrides){0}, &report));
    options.columns = -1;
    assert_fails(wick_fields_validate(wick_bake_fields, &options, &report), WICK_ERROR_USAGE,
                 "columns");
}

START_TEST(a_failed_allocation_for_layers_walls_or_auto_maps_leaves_nothing)
{
    save_art("art.png", 8, 8);
    save_art("half.png", 4, 4);
    write_text(
        "s.json",
        "{\"maps\": {\"color\": \"art.png\", \"height\": \"auto\", \"emissive\": \"half.png\"},"
        " \"layers\": [{\"name\": \"a\", \"maps\": {\"color\": \"half.png\"}, \"position\": [6, "
        "6]},"
        "  {\"maps\": {\"color\": \"half.png\", \"normal\": \"auto\"}}], \"style\": {\"palette\": "
        "\"art\"},"
        " \"walls\": {\"mask\": \"half.png\", \"polygons\": [[[0, 0], [2, 0], [0, 2]]]}}");
    wick_bake_order order = {"s.json", .options = wick_bake_defaults(), .output = "lit.png"};
    order.options.layer = "a";
    fail_each_allocation(1, bake_order, &order);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, views_go_in_and_a_still_or_a_sheet_comes_out);
    tcase_add_test(tests, a_movies_memory_does_not_grow_with_its_frames);
    tcase_add_test(tests, a_still_holds_its_maps_but_not_its_output);
    tcase_add_loop_test(tests, every_failed_allocation_is_an_error_that_leaves_nothing, 0, WAYS);
    tcase_add_test(tests, the_defaults_are_valid);
    tcase_add_test(tests, a_failed_allocation_for_layers_walls_or_auto_maps_leaves_nothing);
}
