/* Frame after frame, as a game draws them. */
#include "support/setups.h"

#include "base/rect.h"
#include "base/view.h"
#include "support/metered.h"
#include "support/terrain.h"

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

static void edit_map(wick_view map, wick_renderer *renderer)
{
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
        edit_map(setup->maps[random_int(0, WICK_MAP_EMISSIVE)], renderer);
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

static void change_walls(const wick_setup *setup, wick_renderer *renderer)
{
    const wick_view mask = setup->walls.mask;
    const wick_rect rect = rect_intersect(
        (wick_rect){random_int(0, mask.width - 1), random_int(0, mask.height - 1), 9, 9},
        view_bounds(mask));
    fill_view(wick_view_crop(mask, rect), 255, 255, 255, 255);
    if (renderer)
        wick_renderer_invalidate_walls(renderer, rect);
}

/* A level large enough that small lights, their shadows and a viewport each cover only a part. */
static wick_setup random_level(int seed)
{
    random_seed(seed);
    wick_setup setup = wick_setup_defaults();
    const int width = random_int(300, 640), height = random_int(150, 260);
    wick_light *lights = test_memory(40 * sizeof *lights);
    setup.size = (wick_size){width, height};
    setup.maps[WICK_MAP_HEIGHT] = test_view(width, height, WICK_GRAY8);
    draw_pillars(setup.maps[WICK_MAP_HEIGHT], (uint32_t)seed);
    setup.material.specular = (wick_color){1, 1, 1};
    if (seed % 2) {
        setup.walls = (wick_walls){test_view(width, height, WICK_GRAY8), 5};
        for (int i = 0; i < 10; i++)
            change_walls(&setup, NULL);
    }
    if (seed % 3 == 0)
        setup.maps[WICK_MAP_ORM] = random_view(width, height, WICK_RGB8);
    if (seed % 5 == 0) {
        static const uint8_t greys[][3] = {
            {0, 0, 0}, {80, 80, 80}, {160, 160, 160}, {255, 255, 255}};
        static const wick_palette ramp = {greys, 4};
        setup.style = (wick_style){.dither = true, .ramps = {&ramp, 1}};
    }
    setup.lights = lights;
    setup.light_count = 4;
    for (int i = 0; i < 40; i++) {
        lights[i] = wick_light_defaults();
        lights[i].type = i == 1 ? WICK_LIGHT_DIRECTIONAL : WICK_LIGHT_POINT;
        lights[i].direction = (wick_vector){random_real(-1, 1), random_real(-1, 1), -0.4};
        lights[i].position =
            (wick_vector){random_real(0, width), random_real(0, height), random_real(5, 40)};
        lights[i].radius = i == 0 ? INFINITY : random_real(20, 120);
        lights[i].intensity = 0.3;
        lights[i].shadows = true;
        lights[i].size = i % 4 == seed % 4 ? 3 : 0;
    }
    return setup;
}

START_TEST(a_viewport_is_a_crop_of_the_whole_frame_in_each_of_two_buffers)
{
    wick_setup setup = _i < 30 ? random_game_with_extras(_i) : random_level(_i);
    const wick_size size = {random_int(1, setup.size.width), random_int(1, setup.size.height)};
    wick_view buffers[2], screens[2];
    for (int i = 0; i < 2; i++) {
        buffers[i] = test_view(size.width, size.height, WICK_RGBA16);
        screens[i] = test_view(size.width, size.height, WICK_RGBA16);
    }
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    wick_rect viewport = {0, 0, size.width, size.height}, changed;
    for (int step = 0; step < 10; step++) {
        const int turn = random_int(0, 4) ? step % 2 : 0, jump = step % 5 ? step % 3 * 9 : 400;
        viewport.x =
            clamp_int(viewport.x + random_int(-jump, jump), 0, setup.size.width - size.width);
        viewport.y =
            clamp_int(viewport.y + random_int(-jump, jump), 0, setup.size.height - size.height);
        assert_ok(wick_renderer_render_viewport(renderer, viewport.x, viewport.y, buffers[turn],
                                                &changed, &report));
        view_copy(wick_view_crop(buffers[turn], changed), wick_view_crop(screens[turn], changed));
        const wick_view whole = render_fresh(context, &setup, WICK_RGBA16);
        ck_assert_msg(view_difference(screens[turn], wick_view_crop(whole, viewport)) == 0,
                      "frame %d differs", step);
        if (_i < 30)
            (random_int(0, 2) ? change_something : change_extras)(&setup, renderer);
        else if (setup.walls.mask.pixels && step % 2)
            change_walls(&setup, renderer);
        else if (step % 4 == 0)
            change_something(&setup, renderer);
        for (int edits = _i < 30 ? 0 : step == 7 ? 40 : 2; edits > 0; edits--)
            edit_map(setup.maps[WICK_MAP_HEIGHT], renderer);
    }
    ck_assert_int_eq(wick_renderer_render_viewport(renderer, setup.size.width - size.width + 1, 0,
                                                   buffers[0], NULL, NULL),
                     WICK_ERROR_USAGE);
    wick_renderer_free(renderer);
}

/* A pixel that the test has spoiled stays so unless the renderer draws it. */
START_TEST(scrolling_and_edits_draw_only_what_they_must)
{
    wick_setup setup = random_level(2);
    wick_light *light = (wick_light *)setup.lights;
    *light = (wick_light){.position = {20, 20, 60},
                          .radius = INFINITY,
                          .shadows = true,
                          .attenuation = {1},
                          .color = {1, 1, 1},
                          .intensity = 1,
                          .diffuse = {1, 1, 1}};
    setup.light_count = 1;
    const wick_view buffer = test_view(280, 140, WICK_RGBA8);
    wick_renderer *renderer;
    wick_rect changed;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    assert_ok(wick_renderer_render_viewport(renderer, 0, 0, buffer, NULL, &report));
    set_sample(buffer, 140, 70, 3, 7);
    wick_renderer_invalidate(renderer, (wick_rect){60, 60, 8, 8});
    wick_renderer_invalidate(renderer, (wick_rect){240, 130, 8, 8});
    assert_ok(wick_renderer_render_viewport(renderer, 5, 3, buffer, NULL, &report));
    ck_assert_int_eq(sample_at(buffer, 135, 67, 3), 7);
    assert_ok(wick_renderer_render_viewport(renderer, 5, 3, buffer, &changed, &report));
    ck_assert(rect_empty(changed));
    wick_renderer_free(renderer);
}

START_TEST(lights_come_and_go_and_the_rest_keep_their_indices)
{
    wick_setup setup = random_level(_i);
    if (_i == 4)
        add_random_tiles(&setup);
    wick_light *lights = (wick_light *)setup.lights;
    bool present[40] = {true, true, true, true};
    const wick_view frame = test_view(setup.size.width, setup.size.height, WICK_RGBA16);
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    for (int step = 0; step < 30; step++) {
        int index = random_int(0, 9), lowest = 0;
        while (present[lowest])
            lowest++;
        if (step % 3 == 0) {
            ck_assert_int_eq(wick_renderer_remove_light(renderer, index, NULL) == WICK_OK,
                             present[index]);
            ck_assert_int_eq(wick_renderer_set_light(renderer, index, lights, NULL),
                             WICK_ERROR_USAGE);
            present[index] = false;
        } else {
            if (_i == 4)
                lights[lowest].type = WICK_LIGHT_GLOW;
            assert_ok(wick_renderer_add_light(renderer, &lights[lowest], &index, &report));
            ck_assert_int_eq(index, lowest);
            present[index] = true;
        }
        assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
    }
    setup.light_count = 0;
    for (int i = 0; i < 40; i++)
        if (present[i])
            lights[setup.light_count++] = lights[i];
    ck_assert_int_eq(view_difference(frame, render_fresh(context, &setup, frame.format)), 0);
    wick_renderer_free(renderer);
}

static wick_status add_some_lights(wick_context *metered, void *data)
{
    const wick_setup *setup = data;
    wick_renderer *renderer;
    wick_status status = wick_renderer_create(metered, setup, &renderer, &report);
    for (int i = 0, index; i < 3 && status == WICK_OK; i++)
        status = wick_renderer_add_light(renderer, &setup->lights[i], &index, &report);
    wick_renderer_free(renderer);
    return status;
}

START_TEST(running_out_of_memory_while_adding_lights_leaks_nothing)
{
    wick_setup setup = random_level(15);
    add_random_tiles(&setup);
    fail_each_allocation(1, add_some_lights, &setup);
}

static wick_setup many_shadowed_lights(wick_setup setup, int count)
{
    wick_light *lights = test_memory((size_t)count * sizeof *lights);
    for (int i = 0; i < count; i++) {
        lights[i] = setup.lights[0];
        lights[i].position.x = random_real(0, setup.size.width);
        lights[i].intensity = 1.0 / count;
        lights[i].shadows = i % 7 != 0;
        lights[i].size = 0;
        lights[i].radius = setup.size.width * random_real(0.5, 2);
    }
    setup.lights = lights;
    setup.light_count = count;
    return setup;
}

START_TEST(shadows_past_the_budget_give_the_same_frames)
{
    wick_setup setup = random_game_with_extras(_i);
    setup.maps[WICK_MAP_HEIGHT] = test_view(setup.size.width, setup.size.height, WICK_GRAY8);
    draw_pillars(setup.maps[WICK_MAP_HEIGHT], 1);
    if (_i % 2 && setup.model != WICK_MODEL_AGS)
        setup.maps[WICK_MAP_OCCLUSION] =
            random_view(setup.size.width, setup.size.height, WICK_GRAY8);
    setup = many_shadowed_lights(setup, 100);
    const wick_view frame = test_view(setup.size.width, setup.size.height, WICK_RGBA16);
    wick_renderer *renderer;
    setup.cache_bytes = 0;
    assert_ok(wick_renderer_create(context, &setup, &renderer, &report));
    setup.cache_bytes = SIZE_MAX;
    for (int step = 0; step < 2; step++) {
        assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
        ck_assert_int_eq(view_difference(frame, render_fresh(context, &setup, frame.format)), 0);
        edit_map(setup.maps[WICK_MAP_HEIGHT], renderer);
    }
    wick_renderer_free(renderer);
}

static wick_status create_renderer(wick_context *metered, void *setup)
{
    wick_renderer *renderer;
    const wick_status status = wick_renderer_create(metered, setup, &renderer, &report);
    wick_renderer_free(renderer);
    return status;
}

/* Rendering allocates nothing, so creation shows all the memory. Each light's own record takes less
 * than a kilobyte, and the shadow caster a few megabytes. */
START_TEST(ten_thousand_shadowed_lights_keep_to_the_budget)
{
    wick_setup setup = random_level(2);
    setup.size = (wick_size){512, 512};
    setup.maps[WICK_MAP_HEIGHT] = test_view(512, 512, WICK_GRAY8);
    setup = many_shadowed_lights(setup, 10000);
    setup.cache_bytes = (size_t)_i * 100000000;
    ck_assert_uint_lt(peak_memory(2, create_renderer, &setup), _i ? 115000000 : 32000000);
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
    tcase_add_loop_test(tests, a_viewport_is_a_crop_of_the_whole_frame_in_each_of_two_buffers, 0,
                        46);
    tcase_add_test(tests, scrolling_and_edits_draw_only_what_they_must);
    tcase_add_loop_test(tests, lights_come_and_go_and_the_rest_keep_their_indices, 1, 5);
    tcase_add_test(tests, running_out_of_memory_while_adding_lights_leaks_nothing);
    tcase_add_loop_test(tests, shadows_past_the_budget_give_the_same_frames, 0, 16);
    tcase_add_loop_test(tests, ten_thousand_shadowed_lights_keep_to_the_budget, 0, 2);
    tcase_add_test(tests, only_what_changed_is_drawn_into_a_buffer_of_any_stride);
    tcase_add_test(tests, the_cache_keeps_to_its_budget);
}
