#include "scene/light_warnings.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/sample.h"
#include "base/vector.h"

#include <math.h>

enum {
    MOST_LIGHT_FRAMES = 1 << 20, /* past this many lights times frames, frames are sampled */
    NOMINAL_SIDE = 1024          /* for percentages, while no map gives a size */
};

struct area {
    double left, top, right, bottom;
};

/* What the lights fall on. */
struct ground {
    struct area area; /* unbounded while no map gives a size */
    wick_view height; /* zeroed if it is unknown which part of it a light stands on */
    wick_view walls;  /* zeroed if there are none, or if they change */
    double height_scale, peak;
    bool is_flat; /* no map tilts any pixel */
    bool shines;
    int tile_size;
};

static bool reaches(const struct area *area, const wick_light *light)
{
    const wick_vector at = light->position;
    const wick_vector near = {at.x - clamp_double(at.x, area->left, area->right),
                              at.y - clamp_double(at.y, area->top, area->bottom)};
    const wick_vector far = {fmax(at.x - area->left, area->right - at.x),
                             fmax(at.y - area->top, area->bottom - at.y)};
    return sqrt(vector_dot(near, near)) < light->radius &&
           sqrt(vector_dot(far, far)) >= light->min_radius && light->min_radius < light->radius;
}

/* The greatest cosine between `axis` and a point of the edge from `start` along `edge`. */
static double best_cosine(wick_vector axis, wick_vector start, wick_vector edge)
{
    const double along = vector_dot(axis, edge), toward = vector_dot(axis, start),
                 skew = vector_dot(start, edge);
    const double above = along * vector_dot(start, start) - toward * skew;
    const double below = toward * vector_dot(edge, edge) - along * skew;
    const double fractions[] = {0, below != 0 ? clamp_double(above / below, 0, 1) : 0, 1};
    double best = -1;
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        const wick_vector point = {start.x + fractions[i] * edge.x, start.y + fractions[i] * edge.y,
                                   start.z + fractions[i] * edge.z};
        const double lengths = sqrt(vector_dot(point, point)) * sqrt(vector_dot(axis, axis));
        best = fmax(best, lengths > 0 ? vector_dot(axis, point) / lengths : 1);
    }
    return best;
}

/* Whether a ray from the origin passes through the box from `low` to `high`. */
static bool ray_meets(wick_vector way, wick_vector low, wick_vector high)
{
    const double axes[][3] = {
        {way.x, low.x, high.x}, {way.y, low.y, high.y}, {way.z, low.z, high.z}};
    double enters = 0, leaves = HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const double speed = axes[i][0], from = axes[i][1], to = axes[i][2];
        if (speed != 0) {
            enters = fmax(enters, fmin(from / speed, to / speed));
            leaves = fmin(leaves, fmax(from / speed, to / speed));
        } else if (from > 0 || to < 0) {
            return false;
        }
    }
    return enters <= leaves && leaves > 0;
}

/* A cone meets the box round the ground where its axis does, or else at one of the twelve edges. */
static bool cone_meets(const struct ground *ground, const wick_light *light)
{
    const struct area *area = &ground->area;
    const wick_vector at = light->position, axis = light->direction;
    const wick_vector low = {fmax(area->left - at.x, -light->radius),
                             fmax(area->top - at.y, -light->radius), -at.z};
    const wick_vector high = {fmin(area->right - at.x, light->radius),
                              fmin(area->bottom - at.y, light->radius), ground->peak - at.z};
    const wick_vector across = {high.x - low.x}, down = {0, high.y - low.y},
                      up = {0, 0, ground->peak};
    double best = -1;
    for (int i = 0; i < 4; i++) {
        const wick_vector one = i % 2 ? high : low, other = i / 2 ? high : low;
        best = fmax(best, best_cosine(axis, (wick_vector){low.x, one.y, other.z}, across));
        best = fmax(best, best_cosine(axis, (wick_vector){one.x, low.y, other.z}, down));
        best = fmax(best, best_cosine(axis, (wick_vector){one.x, other.y, low.z}, up));
    }
    return best > maths_cosine(light->cone / 360) || ray_meets(axis, low, high);
}

static bool points_away(const struct ground *ground, const wick_light *light)
{
    if (light->type == WICK_LIGHT_SPOT)
        return !cone_meets(ground, light);
    return light->type == WICK_LIGHT_DIRECTIONAL && light->direction.z > 0;
}

static double surface_under(const struct ground *ground, wick_vector at)
{
    const wick_view view = ground->height;
    const double x = round(at.x), y = round(at.y);
    if (!(x >= 0 && x < view.width && y >= 0 && y < view.height))
        return 0;
    const uint8_t *pixel = view_at(view, (int)x, (int)y);
    const double luma = 0.2126 * pixel_sample(view.format, pixel, 0) +
                        0.7152 * pixel_sample(view.format, pixel, 1) +
                        0.0722 * pixel_sample(view.format, pixel, 2);
    return pixel_sample(view.format, pixel, 3)
               ? luma / format_max(view.format) * ground->height_scale
               : 0;
}

static bool is_in_wall(const struct ground *ground, wick_vector at)
{
    const wick_view mask = ground->walls;
    const double x = round(at.x), y = round(at.y);
    return x >= 0 && x < mask.width && y >= 0 && y < mask.height && *view_at(mask, (int)x, (int)y);
}

static bool is_black(wick_color color)
{
    return color.r <= 0 && color.g <= 0 && color.b <= 0;
}

/* It starts at the middle row, where nearly every cookie has some light. */
static bool is_black_cookie(wick_view cookie)
{
    for (int row = 0; row < cookie.height; row++)
        for (int x = 0; x < cookie.width; x++) {
            const uint8_t *pixel = view_at(cookie, x, (row + cookie.height / 2) % cookie.height);
            for (int channel = 0; channel < 3; channel++)
                if (pixel_sample(cookie.format, pixel, channel) &&
                    pixel_sample(cookie.format, pixel, 3))
                    return false;
        }
    return cookie.pixels;
}

/* These say what is wrong with a light at one time, or return NULL. */

static const char *problem_of_direct_light(const struct ground *ground, const wick_light *light)
{
    const bool placed = light->type != WICK_LIGHT_DIRECTIONAL;
    if (light->flat && !light->shadows && light->type != WICK_LIGHT_SPOT)
        return NULL;
    if (placed && light->position.z < surface_under(ground, light->position) - 1e-3)
        return "is buried under the surface, as if inside a wall; raise its z, or move it";
    if (ground->is_flat && !light->flat && (placed ? light->position.z : light->direction.z) == 0)
        return placed ? "is at z 0, level with art that has no normals, so it lights none of it; "
                        "raise its z"
                      : "travels level with art that has no normals, so it lights none of it; "
                        "make the z of its direction negative";
    if (!points_away(ground, light))
        return NULL;
    return light->direction.z > 0
               ? "points away from the picture; its direction is the way that it travels, so z "
                 "must be negative to come down on the picture"
               : "points away from the picture, to one side of it; aim its target or direction at "
                 "the picture, or widen its cone";
}

static const char *problem_of(const struct ground *ground, wick_light light)
{
    /* A glow lights the tiles whose middles are within one tile of it along both axes. */
    if (light.type == WICK_LIGHT_GLOW)
        light.radius = 3.0 * ground->tile_size;
    if (light.type != WICK_LIGHT_DIRECTIONAL && !reaches(&ground->area, &light))
        return "reaches no pixel; move it toward the picture, or change its radius";
    if (light.type == WICK_LIGHT_GLOW)
        return NULL;
    if (light.shadows && light.type != WICK_LIGHT_DIRECTIONAL && is_black(light.ambient) &&
        is_in_wall(ground, light.position))
        return "is inside a wall, which stops most or all of it; move it into the open";
    if (is_black(light.ambient))
        return problem_of_direct_light(ground, &light);
    /* The ambient term lights whatever it reaches, from any side. */
    if (light.shadows && is_black(light.diffuse) && (is_black(light.specular) || !ground->shines))
        return "has only \"ambient\", which shadows do not block; give it \"diffuse\" instead";
    return NULL;
}

/* The light's problem in the first frame, unless some frame has none. */
static const char *lasting_problem(const struct ground *ground, const struct frame_state *state,
                                   int index)
{
    const struct clock *clock = &state->stage->clock;
    const int frames = clock->timing.frames;
    const int stride = divide_up(frames, MOST_LIGHT_FRAMES / state->light_count);
    const wick_light first = frame_state_light(state, index, clock_at_frame(clock, 0));
    if (is_black_cookie(first.cookie))
        return "has a \"cookie\" that is black or transparent all over; paint it white where light "
               "should fall";
    const char *problem = problem_of(ground, first);
    for (int frame = stride; problem && frame < frames; frame += stride)
        if (!problem_of(ground, frame_state_light(state, index, clock_at_frame(clock, frame))))
            return NULL;
    return problem;
}

static bool is_off_everywhere(wick_view stencil, bool alpha_is_data)
{
    for (int y = 0; y < stencil.height; y++)
        for (int x = 0; x < stencil.width; x++)
            if (pixel_sample(stencil.format, view_at(stencil, x, y), 2) >
                    format_max(stencil.format) / 2 &&
                (alpha_is_data || pixel_sample(stencil.format, view_at(stencil, x, y), 3)))
                return false;
    return stencil.pixels;
}

static void warn_of_stencil(const wick_stage *stage, const wick_view *maps, wick_report *report)
{
    const wick_map map = maps[WICK_MAP_STENCIL].pixels ? WICK_MAP_STENCIL : WICK_MAP_PACKED;
    if (is_off_everywhere(maps[map], map == WICK_MAP_PACKED))
        report_fault_at(
            report, WICK_OK, scene_map_location(stage->scene, map),
            "the stencil in %s is off everywhere, so nothing is lit; its blue must be at "
            "least half where light should fall",
            source_name(stage->maps.sources[map]));
}

void warn_of_dead_lights(const struct frame_state *state, const wick_view maps[WICK_MAP_COUNT],
                         wick_report *report)
{
    const wick_stage *stage = state->stage;
    const wick_scene *scene = stage->scene;
    const wick_setup *setup = &stage->setup;
    const wick_size size = state->picture;
    const wick_view height = maps[WICK_MAP_HEIGHT];
    const bool is_sheet = height.width != size.width || height.height != size.height;
    struct ground ground = {
        .area = {0, 0, size.width - 1, size.height - 1},
        .height = is_sheet ? (wick_view){0} : height,
        .walls = stage->canvas.x || stage->canvas.y || walls_change(scene) ? (wick_view){0}
                                                                           : stage->walls.mask,
        .height_scale = stage->maps.height_scale,
        .peak = height.pixels || scene->layer_count ? setup->height_scale : 0,
        .is_flat = stage->is_flat,
        .shines = !is_black(setup->material.specular) || scene->layer_count,
        .tile_size = setup->tiles.size,
    };
    struct frame_state sized = *state;
    sized.part = (wick_rect){0};
    if (!size.width) {
        ground.area = (struct area){-1e9, -1e9, 1e9, 1e9};
        sized.picture = (wick_size){NOMINAL_SIDE, NOMINAL_SIDE};
    }
    for (int i = 0; i < state->light_count; i++) {
        const struct scene_light *light = &stage->lights.items[i];
        const char *problem = light->enabled ? lasting_problem(&ground, &sized, i) : NULL;
        if (problem && i < scene->light_count)
            report_fault_at(report, WICK_OK, light->where, "the light %s", problem);
        else if (problem)
            report_fault_at(report, WICK_OK, light->where,
                            "light %d, of the object at %.0f,%.0f, %s", i, light->origin.x,
                            light->origin.y, problem);
    }
    if (!scene->layer_count)
        warn_of_stencil(stage, maps, report);
}
