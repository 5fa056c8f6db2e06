#include "support/formula.h"

#include "base/view.h"
#include "support/support.h"

#include <math.h>

struct point {
    wick_vector at, normal, view;
    wick_material material;
    double color[3], shine, gloss;
    double occlusion, metal;
    double white_reflectance; /* of the part that is not metal */
};

static double dot(wick_vector a, wick_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* a + b * factor */
static wick_vector step(wick_vector a, wick_vector b, double factor)
{
    return (wick_vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static wick_vector unit(wick_vector v)
{
    const double length = sqrt(dot(v, v));
    return length > 0 ? step((wick_vector){0}, v, 1 / length) : v;
}

static double channel_of(wick_color color, int channel)
{
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}

static double value_at(wick_view map, int x, int y, int channel, double otherwise)
{
    return map.pixels ? sample_at(map, x, y, channel) / (double)format_max(map.format) : otherwise;
}

static double decode(const wick_setup *setup, double value)
{
    if (setup->space == WICK_SPACE_SRGB)
        return value;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static wick_view own_or_packed(const wick_setup *setup, wick_map role)
{
    const wick_map packed = role < WICK_MAP_PACKED ? WICK_MAP_PACKED : WICK_MAP_ORM;
    return setup->maps[setup->maps[role].pixels ? role : packed];
}

static bool is_transparent(const wick_setup *setup, wick_map role, int x, int y)
{
    return value_at(setup->maps[role], x, y, 3, 1) == 0;
}

static wick_vector normal_at(const wick_setup *setup, int x, int y)
{
    const wick_view map = setup->maps[WICK_MAP_NORMAL];
    const wick_vector stored = {2 * value_at(map, x, y, 0, 0.5) - 1,
                                (2 * value_at(map, x, y, 1, 0.5) - 1) *
                                    (setup->flip_green ? 1 : -1),
                                2 * value_at(map, x, y, 2, 1) - 1};
    const bool valid =
        fabs(sqrt(dot(stored, stored)) - 1) < 0.2 && stored.z > -2.0 / format_max(map.format);
    return valid || !is_transparent(setup, WICK_MAP_NORMAL, x, y) ? unit(stored)
                                                                  : (wick_vector){0, 0, 1};
}

static double channel_or(const wick_setup *setup, wick_map role, int x, int y, int channel,
                         double otherwise)
{
    if (is_transparent(setup, role, x, y))
        return otherwise;
    return value_at(own_or_packed(setup, role), x, y, channel, otherwise);
}

static void set_material(const wick_setup *setup, int x, int y, struct point *point)
{
    const double roughness = channel_or(setup, WICK_MAP_ROUGHNESS, x, y, 1, -1);
    point->material = setup->material;
    if (setup->material_map.pixels)
        point->material = setup->materials[(int)fmin(sample_at(setup->material_map, x, y, 0),
                                                     setup->material_count - 1)];
    const double gloss =
        roughness < 0 ? point->material.gloss : fmin(fmax(2 / pow(roughness, 4) - 2, 1), 255);
    point->gloss = 255 * channel_or(setup, WICK_MAP_GLOSS, x, y, 1, gloss / 255);
    point->shine *= roughness < 0 ? 1 : (gloss + 8) / 8;
    point->white_reflectance = roughness < 0 ? 1 : 0.04;
    point->occlusion = channel_or(setup, WICK_MAP_OCCLUSION, x, y, 0, 1);
    point->metal = channel_or(setup, WICK_MAP_METALLIC, x, y, 2, 0);
}

static struct point point_at(const wick_setup *setup, int x, int y)
{
    const wick_view height = setup->maps[WICK_MAP_HEIGHT];
    const double grey = 0.2126 * value_at(height, x, y, 0, 0) +
                        0.7152 * value_at(height, x, y, 1, 0) +
                        0.0722 * value_at(height, x, y, 2, 0);
    struct point point = {
        .at = {x, y, grey * setup->height_scale},
        .normal = normal_at(setup, x, y),
        .view = {0, 0, 1},
        .shine = value_at(own_or_packed(setup, WICK_MAP_SPECULAR), x, y, 0, 1),
    };
    if (is_transparent(setup, WICK_MAP_HEIGHT, x, y))
        point.at.z = 0;
    if (is_transparent(setup, WICK_MAP_SPECULAR, x, y))
        point.shine = 0;
    set_material(setup, x, y, &point);
    if (setup->has_camera)
        point.view = unit(step(setup->camera, point.at, -1));
    for (int c = 0; c < 3; c++)
        point.color[c] = decode(setup, value_at(setup->maps[WICK_MAP_COLOR], x, y, c, 1));
    return point;
}

static double cookie_at(const wick_light *light, wick_vector at, int channel)
{
    const wick_view cookie = light->cookie;
    const double side = 2 * light->radius;
    const double u = ((at.x - light->position.x) / side + 0.5) * cookie.width - 0.5;
    const double v = ((at.y - light->position.y) / side + 0.5) * cookie.height - 0.5;
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double column = floor(u) + (corner & 1), row = floor(v) + (corner >> 1);
        const int x = (int)fmin(fmax(column, 0), cookie.width - 1);
        const int y = (int)fmin(fmax(row, 0), cookie.height - 1);
        sum += (1 - fabs(u - column)) * (1 - fabs(v - row)) * value_at(cookie, x, y, channel, 0) *
               value_at(cookie, x, y, 3, 0);
    }
    return sum;
}

/* How one light falls on one point. */
struct fall {
    bool reaches, near_edge;
    double k, cone, facing, highlight;
};

static double falloff_at(const wick_light *light, double distance)
{
    const double fraction = distance / light->radius, quadratic = 1 - fraction * fraction;
    const double by_kind[] = {quadratic, quadratic * quadratic, 1 - fraction, 1};
    return by_kind[light->falloff];
}

static void apply_cone(const wick_light *light, wick_vector to, double length, struct fall *fall)
{
    const double cosine = -dot(to, unit(light->direction)), outer = light->cone * M_PI / 180;
    const double low = cos(outer), high = cos(outer * (1 - light->softness));
    const double t = high > low ? fmin(fmax((cosine - low) / (high - low), 0), 1) : cosine > low;
    fall->cone = t * t * (3 - 2 * t);
    fall->near_edge |= high == low && fabs(acos(cosine) - outer) * length < 0.01;
}

static struct fall fall_of(const wick_setup *setup, const wick_light *light,
                           const struct point *point)
{
    struct fall fall = {.reaches = true, .k = 1, .cone = 1};
    wick_vector to = unit(step((wick_vector){0}, light->direction, -1));
    if (light->type != WICK_LIGHT_DIRECTIONAL) {
        const wick_vector path = step(light->position, point->at, -1);
        const double d = hypot(path.x, path.y), r = sqrt(dot(path, path)), *by = light->attenuation;
        to = unit(path);
        fall.reaches = d >= light->min_radius && d < light->radius;
        fall.near_edge = fabs(d - light->radius) < 0.01 ||
                         (light->min_radius > 0 && fabs(d - light->min_radius) < 0.01);
        fall.k = falloff_at(light, d) / (by[0] + by[1] * r + by[2] * r * r);
        if (light->type == WICK_LIGHT_SPOT)
            apply_cone(light, to, r, &fall);
    }
    fall.facing = dot(point->normal, to);
    const double cosine =
        setup->model == WICK_MODEL_PHONG
            ? dot(step(step((wick_vector){0}, to, -1), point->normal, 2 * fall.facing), point->view)
            : dot(point->normal, unit(step(to, point->view, 1)));
    fall.highlight = light->flat ? 0 : pow(fmax(cosine, 0), point->gloss);
    fall.facing = light->flat ? 1 : fall.facing;
    /* Under a low gloss, the highlight's own edge is as good as hard. */
    fall.near_edge |= point->gloss > 0 && point->gloss < 1 && fabs(cosine) < 2e-3;
    return fall;
}

static double change_by(const wick_setup *setup, const wick_light *light, const struct point *point,
                        struct fall fall, int c)
{
    const wick_material *material = &point->material;
    const double a = point->color[c], strength = channel_of(light->color, c) * light->intensity;
    const double k = fall.k * (light->cookie.pixels ? cookie_at(light, point->at, c) : 1);
    const double ambient = a * channel_of(light->ambient, c) * point->occlusion;
    const double diffuse = a * channel_of(light->diffuse, c) * (1 - point->metal);
    const double specular = channel_of(material->specular, c) * point->shine *
                            channel_of(light->specular, c) * fall.highlight *
                            (point->white_reflectance * (1 - point->metal) + a * point->metal);
    if (setup->model == WICK_MODEL_AGS)
        return strength * (ambient + k * (diffuse * fall.facing + specular)) - a;
    return strength * k *
           (ambient * channel_of(material->ambient, c) +
            fall.cone * fmax(fall.facing, 0) *
                (diffuse * channel_of(material->diffuse, c) + specular));
}

static void tonemap(const wick_setup *setup, double color[3])
{
    const double peak = fmax(fmax(color[0], color[1]), color[2]) * setup->exposure;
    const double over = (peak - 0.6) / 0.4;
    const double tone =
        setup->tone == WICK_TONE_SOFT && over > 0 ? (0.6 + 0.4 * over / (1 + over)) / peak : 1;
    for (int c = 0; c < 3; c++) {
        const double value = fmin(fmax(color[c] * setup->exposure * tone, 0), 1);
        if (setup->model == WICK_MODEL_AGS)
            color[c] = fmax(floor(value * 255), 8) / 255;
        else if (setup->space == WICK_SPACE_LINEAR)
            color[c] = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
        else
            color[c] = value;
    }
}

struct expected_pixel formula_pixel(const wick_setup *setup, int x, int y)
{
    const struct point point = point_at(setup, x, y);
    const wick_view emissive = setup->maps[WICK_MAP_EMISSIVE];
    const bool ags = setup->model == WICK_MODEL_AGS;
    struct expected_pixel pixel = {{0}, false};
    bool lit = !ags;
    for (int c = 0; c < 3; c++) {
        const double ambient =
            channel_of(point.material.ambient, c) * channel_of(setup->ambient, c) * point.occlusion;
        pixel.color[c] =
            point.color[c] * (ags ? 1 : ambient) +
            decode(setup, value_at(emissive, x, y, c, 0)) * value_at(emissive, x, y, 3, 0);
    }
    for (int i = 0; i < setup->light_count; i++) {
        const struct fall fall = fall_of(setup, &setup->lights[i], &point);
        pixel.near_edge |= fall.near_edge;
        lit |= fall.reaches;
        for (int c = 0; c < 3 && fall.reaches; c++)
            pixel.color[c] += change_by(setup, &setup->lights[i], &point, fall, c);
    }
    tonemap(setup, pixel.color);
    const bool cut = value_at(own_or_packed(setup, WICK_MAP_STENCIL), x, y, 2, 1) < 0.5 ||
                     value_at(setup->maps[WICK_MAP_STENCIL], x, y, 3, 1) == 0;
    for (int c = 0; c < 3 && (cut || !lit); c++)
        pixel.color[c] = value_at(setup->maps[WICK_MAP_COLOR], x, y, c, 1);
    return pixel;
}
