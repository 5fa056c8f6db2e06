/* Frame after frame, as a game draws them. */
#include "support/setups.h"

#include "base/rect.h"
#include "base/view.h"

#include <math.h>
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

static void add_random_tiles(wick_setup *setup)
{
    static const wick_tile_kind kinds[] = {
        {.opacity = {0.1, 0.1, 0.1, 0.1}},
        {.opacity = {1, 1, 1, 1}, .solid = true, .reflectance = {0.3, 0.2, 0.1}},
        {.opacity = {0.1, 0.5, 0.5, 0.3}, .light = {0.5, 0.3, 0.1, 0.4}}};
    const int size = random_int(3, 20);
    const int columns = divide_up(setup->size.width, size);
    const int rows = divide_up(setup->size.height, size);
    uint16_t *cells = test_memory(sizeof *cells * (size_t)(columns * rows));
    for (int i = 0; i < columns * rows; i++)
        cells[i] = (uint16_t)(random_int(0, 3) ? 0 : random_int(1, 2));
    setup->tiles.map = (wick_tile_map){columns, rows, cells, kinds, 3};
    setup->tiles.size = size;
    setup->tiles.smooth = random_int(0, 1);
    setup->tiles.occlusion = random_int(0, 1);
    setup->maps[WICK_MAP_FLUORESCENCE] =
        random_view(setup->size.width, setup->size.height, WICK_RGBA8);
}

static wick_setup random_game_with_extras(int seed)
{
    wick_setup setup = random_game(seed);
    setup.pass = random_int(0, 2) ? WICK_PASS_LIT : (wick_pass)random_int(1, WICK_PASS_SHADOW);
    setup.style = (wick_style){random_int(0, 1) * 4, .dither = random_int(0, 1)};
    if (random_int(0, 2) == 0)
        setup.style.palette = (wick_palette){random_view(20, 1, WICK_RGB8).pixels, 20};
    setup.relief.wrap = (wick_wrap)random_int(WICK_WRAP_NONE, WICK_WRAP_XY);
    setup.relief.bevel = random_int(0, 3) ? 0 : WICK_AUTO;
    if (setup.model != WICK_MODEL_AGS && random_int(0, 1))
        add_random_tiles(&setup);
    return setup;
}

static void change_extras(wick_setup *setup, wick_renderer *renderer)
{
    const int index = random_int(0, setup->light_count - 1);
    const wick_tile_map map = setup->tiles.map;
    wick_light *light = (wick_light *)&setup->lights[index];
    light->shadows = setup->maps[WICK_MAP_HEIGHT].pixels && random_int(0, 1);
    light->size = random_int(0, 1) * random_real(0, 8);
    if (isfinite(light->radius))
        light->radius *= random_real(0.5, 2);
    if (map.cells && random_int(0, 2) == 0)
        light->type = WICK_LIGHT_GLOW;
    assert_ok(wick_renderer_set_light(renderer, index, light, &report));
    if (!map.cells)
        return;
    const int column = random_int(0, map.columns - 1), row = random_int(0, map.rows - 1);
    const int kind = random_int(0, map.kind_count - 1);
    ((uint16_t *)map.cells)[row * map.columns + column] = (uint16_t)kind;
    assert_ok(wick_renderer_set_tile(renderer, column, row, kind, &report));
}

START_TEST(with_tiles_styles_and_passes_a_frame_is_what_one_plain_thread_draws_afresh)
{
    wick_setup setup = random_game_with_extras(_i);
    wick_context *plain;
    wick_renderer *renderer;
    assert_ok(wick_context_create(&(wick_context_options){1, WICK_CPU_BASELINE}, &plain));
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    const wick_view frame = test_view(setup.size.width, setup.size.height, WICK_RGBA16);
    for (int step = 0; step < 12; step++) {
        assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
        const wick_view fresh = render_fresh(plain, &setup, frame.format);
        ck_assert_msg(!memcmp(frame.pixels, fresh.pixels, view_row_bytes(fresh) * fresh.height),
                      "frame %d differs", step);
        (random_int(0, 2) ? change_something : change_extras)(&setup, renderer);
    }
    wick_renderer_free(renderer);
    wick_context_free(plain);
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
    tcase_add_loop_test(
        tests, with_tiles_styles_and_passes_a_frame_is_what_one_plain_thread_draws_afresh, 0, 60);
    tcase_add_test(tests, only_what_changed_is_drawn_into_a_buffer_of_any_stride);
    tcase_add_test(tests, the_cache_keeps_to_its_budget);
}
