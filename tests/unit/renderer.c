/* Frame after frame, as a game draws them. */
#include "support/setups.h"

#include "base/rect.h"
#include "base/view.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_size_t allocations, allocated_bytes;

static void *count_allocation(void *user, size_t bytes)
{
    (void)user;
    allocations++;
    allocated_bytes += bytes;
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    (void)user;
    free(block);
}

static wick_context *counting_context(void)
{
    wick_context *made;
    const wick_context_options options = {2, WICK_CPU_AVX512, {count_allocation, release}};
    ck_assert_int_eq(wick_context_create(&options, &made), WICK_OK);
    return made;
}

static void edit_a_map(const wick_setup *setup, wick_renderer *renderer)
{
    const wick_view map = setup->maps[random_int(0, WICK_MAP_EMISSIVE)];
    if (!map.pixels)
        return;
    const wick_rect rect = rect_intersect(
        (wick_rect){random_int(0, map.width - 1), random_int(0, map.height - 1), 20, 6},
        view_bounds(map));
    view_copy(random_view(rect.width, rect.height, map.format), wick_view_crop(map, rect));
    wick_renderer_invalidate(renderer, rect);
}

static void change_something(wick_setup *setup, wick_renderer *renderer)
{
    const int index = random_int(0, setup->light_count - 1), choice = random_int(0, 9);
    wick_light *light = (wick_light *)&setup->lights[index];
    if (choice < 5) {
        light->intensity = choice ? random_real(0, 1.5) : random_int(0, 1) * 30;
    } else if (choice < 7) {
        light->position.x += random_real(-40, 40);
    } else if (choice == 7 && !light->shadows) {
        *light = random_light(setup);
    } else if (choice == 8) {
        edit_a_map(setup, renderer);
    } else {
        setup->ambient.g = random_real(0, 0.5);
        assert_ok(wick_renderer_set_ambient(renderer, setup->ambient, &report));
    }
    assert_ok(wick_renderer_set_light(renderer, index, light, &report));
}

static wick_setup random_game(int seed)
{
    random_seed(seed);
    wick_setup setup;
    do
        setup = random_setup(random_int(200, 560), 40);
    while (!setup.light_count);
    ((wick_light *)setup.lights)->shadows = setup.maps[WICK_MAP_HEIGHT].pixels;
    if (seed % 3 == 0)
        setup.maps[WICK_MAP_NORMAL] = (wick_view){0};
    setup.derive_normals = seed % 2;
    setup.relief.blur = seed % 4 == 3;
    if (seed % 5 == 0)
        setup.cache_bytes = 100000;
    return setup;
}

START_TEST(a_frame_is_the_same_however_it_was_reached_and_allocates_nothing)
{
    wick_setup setup = random_game(_i);
    wick_context *counted = counting_context();
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(counted, &setup, &renderer, &report));
    const wick_view frame = test_view(setup.size.width, setup.size.height, WICK_RGBA16);
    const wick_view screen = test_view(frame.width, frame.height, frame.format);
    const size_t before = allocations;
    for (int step = 0; step < 24; step++) {
        wick_rect changed;
        assert_ok(wick_renderer_render(renderer, frame, &changed, &report));
        view_copy(wick_view_crop(frame, changed), wick_view_crop(screen, changed));
        const wick_view fresh = render_fresh(context, &setup, frame.format);
        ck_assert_msg(!memcmp(screen.pixels, fresh.pixels, view_row_bytes(fresh) * fresh.height),
                      "frame %d differs", step);
        for (int changes = random_int(0, 3); changes > 0; changes--)
            change_something(&setup, renderer);
    }
    ck_assert_uint_eq(allocations, before);
    wick_renderer_free(renderer);
    wick_context_free(counted);
}

START_TEST(only_what_changed_is_drawn_into_a_buffer_of_any_stride)
{
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    light.position = (wick_vector){300, 50, 5};
    light.radius = 10;
    setup.size = (wick_size){600, 100};
    setup.lights = &light;
    setup.light_count = 1;
    const ptrdiff_t stride = 600 * 4 + 3;
    uint8_t *memory = test_memory(stride * 100);
    const wick_view upside_down = {memory + stride * 99, 600, 100, -stride, WICK_BGRA8};
    wick_renderer *renderer;
    wick_rect changed;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    assert_ok(wick_renderer_render(renderer, upside_down, &changed, &report));
    ck_assert_uint_eq(rect_area(changed), 60000);
    ck_assert_int_eq(view_difference(upside_down, render_fresh(context, &setup, WICK_RGBA8)), 0);
    ck_assert_int_eq(memory[stride - 1], 0);

    assert_ok(wick_renderer_set_light(renderer, 0, &light, &report));
    assert_ok(wick_renderer_render(renderer, upside_down, &changed, &report));
    ck_assert(rect_empty(changed));

    set_sample(upside_down, 0, 0, 0, 7);
    light.position.x += 4;
    assert_ok(wick_renderer_set_light(renderer, 0, &light, &report));
    assert_ok(wick_renderer_render(renderer, upside_down, &changed, &report));
    ck_assert_int_le(changed.width, 25 + 15);
    ck_assert_int_le(changed.height, 21);
    ck_assert_int_eq(sample_at(upside_down, 0, 0, 0), 7);
    wick_renderer_free(renderer);
}

START_TEST(the_cache_keeps_to_its_budget)
{
    wick_setup setup = wick_setup_defaults();
    wick_light lights[20];
    for (int i = 0; i < 20; i++)
        lights[i] = wick_light_defaults();
    setup.size = (wick_size){1000, 1000};
    setup.lights = lights;
    setup.light_count = 20;
    setup.cache_bytes = 10000000; /* room for two lights */
    wick_context *counted = counting_context();
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(counted, &setup, &renderer, &report));
    ck_assert_uint_gt(allocated_bytes, 8000000);
    ck_assert_uint_lt(allocated_bytes, setup.cache_bytes);
    wick_renderer_free(renderer);
    wick_context_free(counted);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_frame_is_the_same_however_it_was_reached_and_allocates_nothing, 0,
                        60);
    tcase_add_test(tests, only_what_changed_is_drawn_into_a_buffer_of_any_stride);
    tcase_add_test(tests, the_cache_keeps_to_its_budget);
}
