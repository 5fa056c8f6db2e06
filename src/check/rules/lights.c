/* Lights that are of no use in any frame, and a material that glares. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "check/asset.h"
#include "kernel/pixels/pixel.h"
#include "scene/stage.h"

#include <math.h>

enum {
    MOST_LIGHT_FRAMES = 1 << 22, /* past it, frames are sampled */
    NOMINAL_SIDE = 1024          /* for percentages, while no map gives a size */
};

enum trouble {
    TROUBLE_NONE,
    TROUBLE_OUT_OF_REACH,
    TROUBLE_POINTS_AWAY,
    TROUBLE_MISSES,
    TROUBLE_BURIED
};

struct area {
    double left, top, right, bottom;
};

struct ground {
    wick_context *context;
    struct area area; /* without bounds, while no map gives a size */
    wick_view height; /* may be zeroed */
    double height_scale;
};

static double dot(wick_vector a, wick_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bool reaches(const struct area *area, const wick_light *light)
{
    const wick_vector at = light->position;
    const wick_vector near = {at.x - clamp_double(at.x, area->left, area->right),
                              at.y - clamp_double(at.y, area->top, area->bottom)};
    const wick_vector far = {fmax(at.x - area->left, area->right - at.x),
                             fmax(at.y - area->top, area->bottom - at.y)};
    return sqrt(dot(near, near)) < light->radius && sqrt(dot(far, far)) >= light->min_radius &&
           light->min_radius < light->radius;
}

/* The greatest cosine between `axis` and a point of the edge from `start` along `edge`. */
static double best_cosine(wick_vector axis, wick_vector start, wick_vector edge)
{
    const double along = dot(axis, edge), toward = dot(axis, start), skew = dot(start, edge);
    const double above = along * dot(start, start) - toward * skew;
    const double below = toward * dot(edge, edge) - along * skew;
    const double shares[] = {0, below != 0 ? clamp_double(above / below, 0, 1) : 0, 1};
    double best = -1;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        const wick_vector point = {start.x + shares[i] * edge.x, start.y + shares[i] * edge.y,
                                   start.z};
        const double lengths = sqrt(dot(point, point)) * sqrt(dot(axis, axis));
        best = fmax(best, lengths > 0 ? dot(axis, point) / lengths : 1);
    }
    return best;
}

/* A cone meets a level rectangle where its axis does, or else at an edge. */
static bool cone_meets(const struct area *area, double z, const wick_light *light)
{
    const wick_vector at = light->position, axis = light->direction;
    const double left = fmax(area->left - at.x, -light->radius), down = z - at.z;
    const double right = fmin(area->right - at.x, light->radius);
    const double top = fmax(area->top - at.y, -light->radius);
    const double bottom = fmin(area->bottom - at.y, light->radius);
    if (down * axis.z > 0) {
        const double x = axis.x * down / axis.z, y = axis.y * down / axis.z;
        if (x >= left && x <= right && y >= top && y <= bottom)
            return true;
    }
    const wick_vector across = {right - left}, downward = {0, bottom - top};
    const double least = maths_cosine(light->cone / 360);
    return best_cosine(axis, (wick_vector){left, top, down}, across) > least ||
           best_cosine(axis, (wick_vector){left, bottom, down}, across) > least ||
           best_cosine(axis, (wick_vector){left, top, down}, downward) > least ||
           best_cosine(axis, (wick_vector){right, top, down}, downward) > least;
}

static bool points_away(const struct ground *ground, const wick_light *light)
{
    if (light->type != WICK_LIGHT_SPOT)
        return light->type == WICK_LIGHT_DIRECTIONAL && light->direction.z > 0;
    /* Among the hills, a spot may strike one whichever way it points. */
    const double peak = ground->height.pixels ? ground->height_scale : 0;
    return light->position.z >= peak && !cone_meets(&ground->area, 0, light) &&
           !cone_meets(&ground->area, peak, light);
}

static double surface_under(const struct ground *ground, wick_vector at)
{
    const wick_view view = ground->height;
    const double x = round(at.x), y = round(at.y);
    if (!(x >= 0 && x < view.width && y >= 0 && y < view.height))
        return fmin(ground->height_scale, 0);
    const struct pixel_kernels *kernels = KERNELS(ground->context, pixel);
    const uint8_t *pixel = view_at(view, (int)x, (int)y);
    float height[MAX_LANES], alpha[MAX_LANES];
    kernels->load_luma(view.format, pixel, 1, height);
    kernels->load(view.format, pixel, 1, (float *const[4]){[3] = alpha});
    return alpha[0] > 0 ? (double)height[0] * ground->height_scale : 0;
}

static enum trouble trouble_of(const struct ground *ground, const wick_light *light)
{
    const bool placed = light->type != WICK_LIGHT_DIRECTIONAL;
    if (light->type == WICK_LIGHT_GLOW)
        return TROUBLE_NONE;
    if (placed && !reaches(&ground->area, light))
        return TROUBLE_OUT_OF_REACH;
    /* The ambient term lights what it reaches, from wherever it comes. */
    if (light->ambient.r > 0 || light->ambient.g > 0 || light->ambient.b > 0)
        return TROUBLE_NONE;
    if (placed && light->position.z < surface_under(ground, light->position) - 1e-3)
        return TROUBLE_BURIED;
    if (!points_away(ground, light))
        return TROUBLE_NONE;
    return light->direction.z > 0 ? TROUBLE_POINTS_AWAY : TROUBLE_MISSES;
}

/* Leaves each light's trouble in the first frame, or none if any frame is free of it. */
static void find_troubles(const struct ground *ground, const wick_scene *scene,
                          struct frame_state *state, enum trouble *troubles)
{
    const int frames = wick_scene_timing(scene).frames;
    const int stride = divide_up(frames, MOST_LIGHT_FRAMES / state->light_count);
    bool any = true;
    for (int frame = 0; any && frame < frames; frame += stride) {
        frame_state_set(state, instant_of_frame(scene, frame));
        any = false;
        for (int i = 0; i < state->light_count; i++) {
            const enum trouble trouble = trouble_of(ground, &state->lights[i]);
            if (frame == 0 || trouble == TROUBLE_NONE)
                troubles[i] = trouble;
            any |= troubles[i] != TROUBLE_NONE;
        }
    }
}

static void report_troubles(struct asset *asset, const wick_scene *scene,
                            const struct ground *ground, struct frame_state *state)
{
    static const char *const messages[] = {
        [TROUBLE_OUT_OF_REACH] =
            "reaches no pixel; move it toward the picture, or change its radius",
        [TROUBLE_POINTS_AWAY] = "points away from the picture; its direction is the way that it "
                                "travels, so z must be negative to come down on the picture",
        [TROUBLE_MISSES] = "points away from the picture, to one side of it; aim its target or "
                           "direction at the picture, or widen its cone",
        [TROUBLE_BURIED] = "is buried under the surface; raise its z"};
    enum trouble *troubles =
        memory_get(asset->context, (size_t)state->light_count, sizeof *troubles);
    if (!troubles) {
        asset->status = WICK_ERROR_MEMORY;
        return;
    }
    find_troubles(ground, scene, state, troubles);
    for (int i = 0; i < state->light_count; i++)
        if (troubles[i])
            asset_find(
                asset,
                (struct finding_frame){WICK_RULE_LIGHT, false, scene_light_location(scene, i)},
                "the light %s", messages[troubles[i]]);
    memory_free(asset->context, troubles);
}

static void check_material(struct asset *asset, const wick_stage *stage,
                           const wick_material *material)
{
    struct source *const *sources = stage_sources(stage);
    const wick_color specular = material->specular;
    if (material->gloss == 0 && specular.r + specular.g + specular.b > 0 &&
        !sources[WICK_MAP_GLOSS] && !sources[WICK_MAP_PACKED])
        asset_find(asset,
                   (struct finding_frame){WICK_RULE_GLOSS, false, {.place = "material.gloss"}},
                   "gloss 0 under a visible specular gives a flat glare instead of a highlight; "
                   "raise it (16 is usual)");
}

static wick_status examine(struct asset *asset, const wick_scene *scene, const wick_stage *stage,
                           struct frame_state *state, wick_report *report)
{
    const wick_size size = stage_size(stage);
    struct ground ground = {asset->context, {0, 0, size.width - 1, size.height - 1}};
    if (!size.width) {
        ground.area = (struct area){-1e9, -1e9, 1e9, 1e9};
        state->picture = (wick_size){NOMINAL_SIDE, NOMINAL_SIDE};
    }
    wick_setup setup;
    frame_state_set(state, instant_of_frame(scene, 0));
    wick_status status = frame_state_setup(state, &setup, report);
    if (status != WICK_OK)
        return status;
    check_material(asset, stage, &setup.material);
    if (!state->light_count || !asset_wants(asset, WICK_RULE_LIGHT))
        return WICK_OK;
    ground.height_scale = setup.height_scale;
    status = sources_read_whole(&stage_sources(stage)[WICK_MAP_HEIGHT], 1, &ground.height, report);
    if (status == WICK_OK)
        report_troubles(asset, scene, &ground, state);
    return status;
}

void check_lights(struct asset *asset, const wick_scene *scene, const wick_stage *stage)
{
    wick_report report = {0};
    struct frame_state state;
    wick_status status = frame_state_create(stage, &state, &report);
    if (status == WICK_OK)
        status = examine(asset, scene, stage, &state, &report);
    frame_state_free(&state);
    asset_find_faults(asset, WICK_RULE_SCENE, status, &report);
}
