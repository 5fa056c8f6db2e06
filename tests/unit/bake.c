/* Baking through the library: images in memory, and what it does with memory. */
#include "support/baking.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static wick_scene *parse(wick_context *owner, const char *text, int frames)
{
    wick_scene *scene;
    assert_ok(wick_scene_parse(owner, "s.json", text, strlen(text),
                               &(wick_scene_overrides){.frames = frames}, &scene, &report));
    return scene;
}

START_TEST(views_go_in_and_a_still_or_a_sheet_comes_out)
{
    const wick_source maps[WICK_MAP_COUNT] = {wick_from_view(random_view(24, 16, WICK_BGRA8))};
    wick_scene *scene = parse(context, moving_scene, 0);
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

struct ledger {
    pthread_mutex_t lock;
    long calls, failing_call; /* counted from 1 */
    size_t held, peak;
};

static void *allocate(void *user, size_t bytes)
{
    struct ledger *ledger = user;
    pthread_mutex_lock(&ledger->lock);
    size_t *block = ++ledger->calls == ledger->failing_call ? NULL : malloc(bytes + 16);
    if (block) {
        ledger->held += *block = bytes;
        ledger->peak = ledger->held > ledger->peak ? ledger->held : ledger->peak;
    }
    pthread_mutex_unlock(&ledger->lock);
    return block ? (char *)block + 16 : NULL;
}

static void release(void *user, void *given)
{
    struct ledger *ledger = user;
    size_t *block = (size_t *)((char *)given - 16);
    pthread_mutex_lock(&ledger->lock);
    ledger->held -= *block;
    pthread_mutex_unlock(&ledger->lock);
    free(block);
}

static wick_status bake_on_ledger(const wick_bake_order *order, int threads, struct ledger *ledger)
{
    wick_context_options options = wick_context_defaults();
    options.threads = threads;
    options.allocator = (wick_allocator){allocate, release, ledger};
    wick_context *counted;
    wick_status status = wick_context_create(&options, &counted);
    if (status == WICK_OK) {
        status = wick_bake_files(counted, order, NULL);
        wick_context_free(counted);
    }
    ck_assert_uint_eq(ledger->held, 0);
    return status;
}

static size_t peak_of(wick_bake_order order, int frames, int threads)
{
    struct ledger ledger = {PTHREAD_MUTEX_INITIALIZER};
    order.overrides.frames = frames;
    ck_assert_int_eq(bake_on_ledger(&order, threads, &ledger), WICK_OK);
    return ledger.peak;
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

static const wick_bake_order ways[] = {
    {.options = {.frame = 1}, .output = "out/lit.png", .depfile = "lit.d"},
    {.options = {WICK_ALL_FRAMES, {0, 3}}, .output = "out/lit.png"},
    {.options = {WICK_ALL_FRAMES, {0, 2}}, .output = "frames/%d.png"},
    {.options = {WICK_ALL_FRAMES, {0, 3}, .sheet = true}, .output = "out/lit.png"},
    {.options = {WICK_ALL_FRAMES, .sheet = true, .cells.atlas = "a.json"}, .output = "out/lit.png"},
};
enum {
    WAYS = sizeof ways / sizeof *ways
};

START_TEST(every_failed_allocation_is_an_error_that_leaves_nothing)
{
    save_art("art.png", 8, 8);
    write_text("s.json", moving_scene);
    write_text("a.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 8}}]}");
    wick_bake_order order = ways[_i];
    order.scene = "s.json";
    for (long failing = 1;; failing++) {
        struct ledger ledger = {PTHREAD_MUTEX_INITIALIZER, .failing_call = failing};
        const wick_status status = bake_on_ledger(&order, 1, &ledger);
        if (ledger.calls < failing) {
            ck_assert_int_eq(status, WICK_OK);
            break;
        }
        ck_assert_msg(status == WICK_ERROR_MEMORY, "call %ld: status %d", failing, status);
        ck_assert(!file_exists("lit.d") && !file_exists("out/lit.json"));
        ck_assert(order.depfile || !file_exists("out/lit.png"));
    }
    ck_assert_str_eq(
        run_ok("find . -type f ! -name '[als01]*.png' ! -name '[als]*.json' ! -name lit.d"), "");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, views_go_in_and_a_still_or_a_sheet_comes_out);
    tcase_add_test(tests, a_movies_memory_does_not_grow_with_its_frames);
    tcase_add_test(tests, a_still_holds_its_maps_but_not_its_output);
    tcase_add_loop_test(tests, every_failed_allocation_is_an_error_that_leaves_nothing, 0, WAYS);
}
