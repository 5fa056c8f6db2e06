#include "support/setups.h"

#include <math.h>

static bool one_in(int chances)
{
    return random_int(1, chances) == 1;
}

static wick_color random_color(double high)
{
    return (wick_color){random_real(0, high), random_real(0, high), random_real(0, high)};
}

static wick_view random_map(int width, int height)
{
    return random_view(width, height, (wick_format)random_int(WICK_GRAY8, WICK_RGBA16));
}

static void give_radius(wick_light *light, double side)
{
    light->radius = random_real(2, side);
    light->falloff = one_in(2) ? WICK_FALLOFF_QUADRATIC : (wick_falloff)random_int(0, 3);
    if (one_in(6))
        light->min_radius = random_real(0, light->radius / 2);
    if (one_in(5))
        light->cookie =
            random_map(one_in(2) ? random_int(1, 12) : random_int(200, 700), random_int(1, 9));
}

wick_light random_light(const wick_setup *setup)
{
    const bool ags = setup->model == WICK_MODEL_AGS;
    const double width = setup->size.width, height = setup->size.height, side = fmax(width, 8);
    wick_light light = wick_light_defaults();
    light.type = ags || one_in(2) ? WICK_LIGHT_POINT : (wick_light_type)random_int(1, 2);
    light.position = (wick_vector){random_real(-10, width + 10), random_real(-10, height + 10),
                                   random_real(-2, side / 2)};
    light.direction = (wick_vector){random_real(-2, 2), random_real(-0.3, 0.3), random_real(-2, 0)};
    light.color = random_color(1);
    light.intensity = one_in(10) ? random_real(10, 200) : random_real(0, 2);
    light.diffuse = random_color(one_in(8) ? 0 : 1);
    light.specular = random_color(one_in(8) ? 0 : 1);
    light.ambient = random_color(ags || one_in(4));
    light.cone = random_real(5, 100);
    light.softness = one_in(3) ? 0 : random_real(0.1, 1);
    if (light.type == WICK_LIGHT_DIRECTIONAL)
        return light;
    if (ags || !one_in(4))
        give_radius(&light, side);
    if (one_in(4)) {
        light.attenuation[0] = random_real(1, 2);
        light.attenuation[1] = random_real(0, 0.05);
        light.attenuation[2] = random_real(0, 0.001);
    }
    return light;
}

wick_setup random_setup(int width, int height)
{
    wick_setup setup = wick_setup_defaults();
    setup.size = (wick_size){width, height};
    setup.model = one_in(2) ? WICK_MODEL_BLINN : (wick_model)random_int(1, 2);
    const bool ags = setup.model == WICK_MODEL_AGS;
    for (int role = 0; role < WICK_MAP_EMISSIVE + !ags; role++)
        if (one_in(role == WICK_MAP_STENCIL || role == WICK_MAP_PACKED ? 6 : 2))
            setup.maps[role] = random_map(width, height);
    if (setup.maps[WICK_MAP_HEIGHT].pixels || one_in(2))
        setup.maps[WICK_MAP_NORMAL] =
            random_view(width, height, one_in(2) ? WICK_RGB8 : WICK_RGB16);
    setup.flip_green = one_in(2);
    setup.height_scale = random_real(0, 20);
    setup.material = (wick_material){random_color(1), random_color(1), random_color(!one_in(5)),
                                     one_in(4) ? random_int(0, 2) / 2.0 : random_real(1, 255)};
    setup.ambient = random_color(0.4);
    setup.has_camera = one_in(3);
    setup.camera =
        (wick_vector){random_real(0, width), random_real(0, height), random_real(30, 400)};
    if (!ags) {
        setup.space = one_in(3) ? WICK_SPACE_LINEAR : WICK_SPACE_SRGB;
        setup.tone = one_in(3) ? WICK_TONE_SOFT : WICK_TONE_CLIP;
        setup.exposure = one_in(3) ? random_real(0.3, 1.5) : 1;
    }
    setup.light_count = random_int(0, 12);
    wick_light *lights = test_memory(sizeof *lights * (size_t)setup.light_count);
    for (int i = 0; i < setup.light_count; i++)
        lights[i] = random_light(&setup);
    setup.lights = lights;
    return setup;
}

wick_view render_fresh(wick_context *with, const wick_setup *setup, wick_format format)
{
    wick_renderer *renderer;
    assert_ok(wick_renderer_create(with, setup, &renderer, &report));
    const wick_size size = wick_renderer_size(renderer);
    const wick_view frame = test_view(size.width, size.height, format);
    assert_ok(wick_renderer_render(renderer, frame, NULL, &report));
    wick_renderer_free(renderer);
    return frame;
}
