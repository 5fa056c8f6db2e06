#include "light/prepared_light.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/vector.h"
#include "base/view.h"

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

static bool is_black(wick_color color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

bool setup_shines(const wick_setup *setup)
{
    return !is_black(setup->material.specular);
}

static bool has_radius(const wick_light *light, const wick_setup *setup)
{
    /* The shadow pass shows what a light sees, whether or not it carries that far. */
    return light->type != WICK_LIGHT_DIRECTIONAL && isfinite(light->radius) &&
           setup->pass != WICK_PASS_SHADOW;
}

static void stretch_cookie(struct beam *beam, wick_view cookie)
{
    if (!cookie.pixels)
        return;
    /* A light narrower than this has one pixel at most, wherever that samples. */
    const double side = 2 * max_double(beam->radius, 1e-3);
    beam->cookie = cookie;
    beam->cookie_step[0] = cookie.width > 1 ? cookie.width / side : 0;
    beam->cookie_step[1] = cookie.height > 1 ? cookie.height / side : 0;
    beam->dimmed = format_is_gray(cookie.format);
}

static void place_beam(struct beam *beam, const wick_light *light)
{
    /* A light from further off comes nearer along its line, with its radii in proportion. */
    const double shrink = farthest / max_double(vector_extent(light->position), farthest);
    const double radius = light->radius * shrink, inner = light->min_radius * shrink;
    beam->position[0] = light->position.x * shrink;
    beam->position[1] = light->position.y * shrink;
    beam->position[2] = light->position.z * shrink;
    beam->radius = radius;
    beam->radius_squared = radius > 0 ? to_float(max_double(radius * radius, 1e-30)) : 0;
    beam->min_radius_squared = inner > 0 ? to_float(max_double(inner * inner, 1e-30)) : 0;
    if (isfinite(radius)) {
        beam->falloff = light->falloff;
        stretch_cookie(beam, light->cookie);
        beam->inverse_radius = (float)(1 / clamp_double(radius, 1e-15, 1e15));
        beam->inverse_radius_squared = beam->inverse_radius * beam->inverse_radius;
    }
}

/* Returns the factor that it has taken out of k, which then stays at most 1 if it can. */
static double attenuate_beam(struct beam *beam, const wick_light *light)
{
    const double *by = light->attenuation;
    const double constant = by[0] > 1e-6 ? by[0] : 1;
    for (int i = 0; i < 3; i++)
        beam->attenuation[i] = to_float(by[i] / constant);
    beam->attenuates = by[0] != constant || by[1] != 0 || by[2] != 0;
    return 1 / constant;
}

/* 1 - cos */
static double versine(double degrees)
{
    const double half = maths_sine(fmin(degrees, 180) / 720);
    return 2 * half * half;
}

static void narrow_beam(struct beam *beam, const wick_light *light)
{
    const wick_vector axis = vector_unit(light->direction);
    const double outer = versine(light->cone), inner = versine(light->cone * (1 - light->softness));
    beam->spot = true;
    beam->cone = (struct cone){{(float)axis.x, (float)axis.y, (float)axis.z},
                               vector_extent(axis) > 0 ? (float)outer : 0,
                               (float)(1 / max_double(outer - inner, 1e-30))};
}

/* For a directional light. */
static void direct_beam(struct beam *beam, const wick_light *light)
{
    const wick_vector way = vector_unit(light->direction);
    beam->directional = true;
    beam->position[0] = -way.x;
    beam->position[1] = -way.y;
    beam->position[2] = -way.z;
    beam->radius = INFINITY;
    beam->radius_squared = 1e30f;
}

static bool has_faint_gloss(const wick_setup *setup)
{
    const wick_view map = setup->maps[WICK_MAP_GLOSS];
    return map.pixels ? format_depth(map.format) == 16
                      : setup->material.gloss > 0 && setup->material.gloss < 1;
}

/* Returns the factor that belongs with the light's colour. */
static double shape_beam(struct beam *beam, const wick_light *light, const wick_setup *setup)
{
    double factor = 1;
    memset(beam, 0, sizeof *beam); /* the padding too, since beams are compared as bytes */
    if (light->type == WICK_LIGHT_DIRECTIONAL) {
        direct_beam(beam, light);
    } else {
        place_beam(beam, light);
        factor = attenuate_beam(beam, light);
    }
    if (light->type == WICK_LIGHT_SPOT)
        narrow_beam(beam, light);
    beam->model = setup->model;
    beam->has_camera = setup->has_camera;
    beam->has_height = setup->maps[WICK_MAP_HEIGHT].pixels && !beam->directional;
    beam->shines = setup_shines(setup) && !is_black(light->specular);
    beam->faint_gloss = has_faint_gloss(setup);
    beam->shaped = beam->falloff != WICK_FALLOFF_QUADRATIC || beam->min_radius_squared != 0 ||
                   beam->attenuates || setup->model == WICK_MODEL_AGS;
    return factor;
}

static int pixel_edge(double coordinate, int size)
{
    return (int)clamp_double(ceil(coordinate), 0, size);
}

static wick_rect find_area(const struct lamp *lamp, const wick_setup *setup)
{
    const wick_light *light = &lamp->light;
    const wick_size size = setup->size;
    if (light->type == WICK_LIGHT_GLOW || setup->pass == WICK_PASS_NORMAL ||
        (setup->pass == WICK_PASS_SHADOW && !lamp->casts))
        return (wick_rect){0};
    if (!has_radius(light, setup))
        return (wick_rect){0, 0, size.width, size.height};
    if (light->radius <= 0)
        return (wick_rect){0};
    const double x = lamp->beam.position[0], y = lamp->beam.position[1];
    const double radius = lamp->beam.radius + 0.01;
    const int left = pixel_edge(x - radius, size.width), right = pixel_edge(x + radius, size.width);
    return rect_between(left < right ? left & -MAX_LANES : right,
                        pixel_edge(y - radius, size.height), right,
                        pixel_edge(y + radius, size.height));
}

wick_size lamp_largest_area(const struct lamp *lamp, const wick_setup *setup)
{
    const double side = has_radius(&lamp->light, setup) ? 2 * lamp->light.radius + 2 : HUGE_VAL;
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

static void mix_colors(struct lamp *lamp, const wick_setup *setup, double k_factor)
{
    const wick_light *light = &lamp->light;
    const struct beam *beam = &lamp->beam;
    const bool ags = setup->model == WICK_MODEL_AGS;
    const wick_color white = {1, 1, 1}, full = multiply(light->color, white, light->intensity);
    const wick_color ambient =
        multiply(multiply(full, light->ambient, k_factor), setup->material.ambient, !ags);
    const wick_color diffuse = multiply(multiply(full, light->diffuse, k_factor),
                                        ags ? white : setup->material.diffuse, 1);
    const wick_color specular =
        multiply(multiply(full, light->specular, k_factor), setup->material.specular, 1);

    const double peak = max_double(brightest(diffuse), brightest(specular));
    lamp->tinted = beam->cookie.pixels && !beam->dimmed;
    const bool unbounded = beam->attenuates && beam->attenuation[0] < 1;
    lamp->packs = !ags && !lamp->tinted && !unbounded && peak * setup->exposure <= strongest_packed;
    lamp->adds_ambient = !is_black(ambient);
    lamp->adds_direct = peak > 0;
    const double step = lamp->packs ? 1 / (double)PACKED_ONE : 1;
    set_color(lamp->ambient, ambient, 1, 0);
    set_color(lamp->diffuse, diffuse, step, 0);
    set_color(lamp->specular, specular, step, 0);
    set_color(lamp->ags_ambient, multiply(full, light->ambient, ags), 1, -1);
}

void lamp_aim(struct lamp *lamp, const wick_light *light, const wick_setup *setup)
{
    lamp->light = *light;
    lamp->casts = light->shadows && light->type != WICK_LIGHT_GLOW;
    mix_colors(lamp, setup, shape_beam(&lamp->beam, light, setup));
    lamp->area = find_area(lamp, setup);
}

void lamp_forget(struct lamp *lamp)
{
    /* Generation 0 marks a range that was never cached, and old ones must not come round again. */
    if (++lamp->generation == 0) {
        memset(lamp->cached, 0,
               sizeof *lamp->cached * (size_t)lamp_cache_spans(lamp) *
                   (size_t)lamp->cache_size.height);
        lamp->generation = 1;
    }
    lamp->at_rest = false;
}

void lamp_begin_frame(struct lamp *lamp)
{
    /* Writing the cache of a light that moves every frame would only slow it down. */
    lamp->uses_cache = lamp->at_rest && lamp->area.width <= lamp->cache_size.width &&
                       lamp->area.height <= lamp->cache_size.height;
    lamp->at_rest = true;
}

static bool same_bytes(const void *a, const void *b, size_t count)
{
    return memcmp(a, b, count) == 0;
}

bool lamp_same_response(const struct lamp *a, const struct lamp *b)
{
    return same_bytes(&a->beam, &b->beam, sizeof a->beam) &&
           same_bytes(&a->area, &b->area, sizeof a->area) && a->casts == b->casts &&
           (!a->casts || a->light.size == b->light.size);
}

bool lamp_same_colors(const struct lamp *a, const struct lamp *b)
{
    return a->packs == b->packs && same_bytes(a->ambient, b->ambient, sizeof a->ambient) &&
           same_bytes(a->diffuse, b->diffuse, sizeof a->diffuse) &&
           same_bytes(a->specular, b->specular, sizeof a->specular) &&
           same_bytes(a->ags_ambient, b->ags_ambient, sizeof a->ags_ambient);
}
