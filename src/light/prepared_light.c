#include "light/prepared_light.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/vector.h"
#include "base/view.h"
#include "light/setup.h"

#include <math.h>
#include <string.h>

/* Squares of lengths up to this stay well inside a float. */
static const double farthest = 1e12;
/* Up to this strength, a packed weight's rounding is under a fifth of an 8-bit level, even at the
 * steep dark end of the sRGB curve. */
static const double strongest_packed = 8;

static float to_float(double value)
{
    return (float)clamp_double(value, -1e30, 1e30);
}

static bool has_radius(const wick_light *settings)
{
    return settings->type != WICK_LIGHT_DIRECTIONAL && isfinite(settings->radius);
}

static void stretch_cookie(struct light_shape *shape, wick_view cookie)
{
    if (!cookie.pixels)
        return;
    /* A light narrower than this has one pixel at most, wherever that samples. */
    const double side = 2 * max_double(shape->radius, 1e-3);
    shape->cookie = cookie;
    shape->cookie_step[0] = cookie.width > 1 ? cookie.width / side : 0;
    shape->cookie_step[1] = cookie.height > 1 ? cookie.height / side : 0;
    shape->gray_cookie = format_is_gray(cookie.format);
}

static void set_position(struct light_shape *shape, const wick_light *settings)
{
    /* A light that is too far away for floats is scaled toward the origin, radii and all. */
    const double shrink = farthest / max_double(vector_extent(settings->position), farthest);
    const double radius = settings->radius * shrink, inner = settings->min_radius * shrink;
    shape->position[0] = settings->position.x * shrink;
    shape->position[1] = settings->position.y * shrink;
    shape->position[2] = settings->position.z * shrink;
    shape->radius = radius;
    shape->radius_squared = radius > 0 ? to_float(max_double(radius * radius, 1e-30)) : 0;
    shape->min_radius_squared = inner > 0 ? to_float(max_double(inner * inner, 1e-30)) : 0;
    if (isfinite(radius)) {
        shape->falloff = settings->falloff;
        stretch_cookie(shape, settings->cookie);
        shape->inverse_radius = (float)(1 / clamp_double(radius, 1e-15, 1e15));
        shape->inverse_radius_squared = shape->inverse_radius * shape->inverse_radius;
    }
}

/* Divides the attenuation by its constant term, so that k stays at most 1. Returns the factor that
 * makes up for that. */
static double set_attenuation(struct light_shape *shape, const wick_light *settings)
{
    const double *by = settings->attenuation;
    const double constant = by[0] > 1e-6 ? by[0] : 1;
    for (int i = 0; i < 3; i++)
        shape->attenuation[i] = to_float(by[i] / constant);
    shape->attenuates = by[0] != constant || by[1] != 0 || by[2] != 0;
    return 1 / constant;
}

/* 1 - cos */
static double versine(double degrees)
{
    const double half = maths_sine(fmin(degrees, 180) / 720);
    return 2 * half * half;
}

static void set_cone(struct light_shape *shape, const wick_light *settings)
{
    const wick_vector axis = vector_unit(settings->direction);
    const double outer = versine(settings->cone),
                 inner = versine(settings->cone * (1 - settings->softness));
    shape->spot = true;
    shape->cone = (struct cone){{(float)axis.x, (float)axis.y, (float)axis.z},
                                vector_extent(axis) > 0 ? (float)outer : 0,
                                (float)(1 / max_double(outer - inner, 1e-30))};
}

/* For a directional light. */
static void set_direction(struct light_shape *shape, const wick_light *settings)
{
    const wick_vector way = vector_unit(settings->direction);
    shape->directional = true;
    shape->position[0] = -way.x;
    shape->position[1] = -way.y;
    shape->position[2] = -way.z;
    shape->radius = INFINITY;
    shape->radius_squared = 1e30f;
}

static bool has_gloss_under_one(const wick_setup *setup)
{
    const wick_view map = setup->maps[WICK_MAP_GLOSS];
    return (map.pixels && format_depth(map.format) == 16) ||
           (setup->material.gloss > 0 && setup->material.gloss < 1);
}

/* Returns the factor that belongs with the light's colour. */
static double set_shape(struct light_shape *shape, const wick_light *settings,
                        const wick_setup *setup)
{
    double factor = 1;
    memset(shape, 0, sizeof *shape); /* the padding too, since shapes are compared as bytes */
    if (settings->type == WICK_LIGHT_DIRECTIONAL) {
        set_direction(shape, settings);
    } else {
        set_position(shape, settings);
        factor = set_attenuation(shape, settings);
    }
    if (settings->type == WICK_LIGHT_SPOT)
        set_cone(shape, settings);
    shape->model = setup->model;
    shape->has_camera = setup->has_camera;
    shape->has_height = setup->maps[WICK_MAP_HEIGHT].pixels && !shape->directional;
    shape->has_specular =
        setup_has_specular(setup) && !color_is_black(settings->specular) && !settings->flat;
    shape->flat = settings->flat;
    shape->gloss_under_one = has_gloss_under_one(setup);
    shape->custom_falloff = shape->falloff != WICK_FALLOFF_QUADRATIC ||
                            shape->min_radius_squared != 0 || shape->attenuates ||
                            setup->model == WICK_MODEL_AGS;
    return factor;
}

static int pixel_edge(double coordinate, int size)
{
    return (int)clamp_double(ceil(coordinate), 0, size);
}

static wick_rect find_area(const struct prepared_light *light, const wick_setup *setup)
{
    const wick_light *settings = &light->settings;
    const wick_size size = setup->size;
    if (settings->type == WICK_LIGHT_GLOW || setup->pass == WICK_PASS_NORMAL ||
        (setup->pass == WICK_PASS_SHADOW && !light->casts))
        return (wick_rect){0};
    if (!has_radius(settings))
        return (wick_rect){0, 0, size.width, size.height};
    if (settings->radius <= 0)
        return (wick_rect){0};
    const double x = light->shape.position[0], y = light->shape.position[1];
    const double radius = light->shape.radius + 0.01;
    const int left = pixel_edge(x - radius, size.width), right = pixel_edge(x + radius, size.width);
    return rect_between(left < right ? left & -MAX_LANES : right,
                        pixel_edge(y - radius, size.height), right,
                        pixel_edge(y + radius, size.height));
}

wick_size light_largest_area(const struct prepared_light *light, const wick_setup *setup)
{
    const double side = has_radius(&light->settings) ? 2 * light->settings.radius + 2 : HUGE_VAL;
    return (wick_size){round_up(pixel_edge(side + MAX_LANES, setup->size.width), MAX_LANES),
                       pixel_edge(side, setup->size.height)};
}

static wick_color multiply(wick_color a, wick_color b, double factor)
{
    return (wick_color){a.r * b.r * factor, a.g * b.g * factor, a.b * b.b * factor};
}

static double brightest(wick_color color)
{
    return max_double(max_double(fabs(color.r), fabs(color.g)), fabs(color.b));
}

static void set_color(float to[3], wick_color color, double factor, double offset)
{
    /* Products of these with any weight stay finite, and clear of the slow subnormals. */
    const double channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        const double value = channels[i] * factor + offset;
        to[i] = fabs(value) > 1e-18 ? (float)clamp_double(value, -1e15, 1e15) : 0;
    }
}

static void mix_colors(struct prepared_light *light, const wick_setup *setup, double k_factor)
{
    const wick_light *settings = &light->settings;
    const struct light_shape *shape = &light->shape;
    const bool ags = setup->model == WICK_MODEL_AGS;
    const wick_color white = {1, 1, 1},
                     full = multiply(settings->color, white, settings->intensity);
    const wick_color ambient =
        multiply(multiply(full, settings->ambient, k_factor), setup->material.ambient, !ags);
    const wick_color diffuse = multiply(multiply(full, settings->diffuse, k_factor),
                                        ags ? white : setup->material.diffuse, 1);
    const wick_color specular =
        multiply(multiply(full, settings->specular, k_factor), setup->material.specular, 1);

    const double peak = max_double(brightest(diffuse), brightest(specular));
    light->tinted = shape->cookie.pixels && !shape->gray_cookie;
    const bool unbounded = shape->attenuates && shape->attenuation[0] < 1;
    light->packs =
        !ags && !light->tinted && !unbounded && peak * setup->exposure <= strongest_packed;
    light->adds_ambient = !color_is_black(ambient);
    light->adds_direct = peak > 0;
    const double step = light->packs ? 1 / (double)PACKED_ONE : 1;
    set_color(light->ambient, ambient, 1, 0);
    set_color(light->diffuse, diffuse, step, 0);
    set_color(light->specular, specular, step, 0);
    set_color(light->ags_ambient, multiply(full, settings->ambient, ags), 1, -1);
}

void light_prepare(struct prepared_light *light, const wick_light *settings,
                   const wick_setup *setup)
{
    light->settings = *settings;
    /* The shadow pass shows what a light sees, whether or not it carries that far. */
    if (setup->pass == WICK_PASS_SHADOW)
        light->settings.radius = INFINITY;
    light->exists = true;
    light->casts = settings->shadows && settings->type != WICK_LIGHT_GLOW;
    mix_colors(light, setup, set_shape(&light->shape, &light->settings, setup));
    light->area = find_area(light, setup);
}

static bool same_bytes(const void *a, const void *b, size_t count)
{
    return memcmp(a, b, count) == 0;
}

bool light_same_response(const struct prepared_light *a, const struct prepared_light *b)
{
    return same_bytes(&a->shape, &b->shape, sizeof a->shape) &&
           same_bytes(&a->area, &b->area, sizeof a->area) && a->casts == b->casts &&
           (!a->casts || a->settings.size == b->settings.size);
}

bool light_same_colors(const struct prepared_light *a, const struct prepared_light *b)
{
    return a->packs == b->packs && same_bytes(a->ambient, b->ambient, sizeof a->ambient) &&
           same_bytes(a->diffuse, b->diffuse, sizeof a->diffuse) &&
           same_bytes(a->specular, b->specular, sizeof a->specular) &&
           same_bytes(a->ags_ambient, b->ags_ambient, sizeof a->ags_ambient);
}
