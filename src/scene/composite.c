#include "scene/composite.h"

#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/surface.h"
#include "kernel/pixels/pixel.h"

#include <string.h>

enum {
    STRIP_ROWS = 32
};

/* How the composite stores each map. Packed maps have no row, since their channels are split. */
static const struct {
    int channels; /* of the composite's map; with 2, alpha 0 leaves the value to the material */
    int source;   /* for a map of one value, its channel in a coloured file */
    float plain;  /* the value of a set that lacks the map; negative for alpha 0 */
} layouts[WICK_MAP_COUNT] = {
    [WICK_MAP_COLOR] = {4, 0, 1},     [WICK_MAP_NORMAL] = {3},
    [WICK_MAP_HEIGHT] = {1},          [WICK_MAP_SPECULAR] = {1, 0, 1},
    [WICK_MAP_GLOSS] = {2, 1, -1},    [WICK_MAP_STENCIL] = {1, 2, 1},
    [WICK_MAP_EMISSIVE] = {4},        [WICK_MAP_FLUORESCENCE] = {4},
    [WICK_MAP_OCCLUSION] = {1, 0, 1}, [WICK_MAP_ROUGHNESS] = {2, 1, -1},
    [WICK_MAP_METALLIC] = {1, 2},
};

static wick_view view_of(const struct map_set *set, wick_map map)
{
    return set->views[set->views[map].pixels ? map : packed_map_of(map)];
}

/* 0 if no placement has the map. Normals are normalised, so they get 16 bits. */
static int depth_of(const struct placement *placements, int count, wick_map map)
{
    int depth = 0;
    for (int i = 0; i < count; i++) {
        const wick_view view = view_of(placements[i].maps, map);
        depth = max_int(depth, view.pixels ? format_depth(view.format) : 0);
    }
    return depth && map == WICK_MAP_NORMAL ? 16 : depth;
}

wick_status composite_create(struct composite *composite, wick_context *context, wick_size size,
                             const struct placement *placements, int count, double highest,
                             wick_report *report)
{
    *composite = (struct composite){context, .height_scale = highest, .isolated_material = -1};
    for (int i = 0; i < count; i++)
        if (placements[i].is_isolated)
            composite->isolated_material = placements[i].material;
    wick_image **materials = &composite->images[WICK_MAP_COUNT];
    wick_status status =
        wick_image_create(context, size.width, size.height, WICK_GRAY8, materials, report);
    composite->materials = wick_image_view(*materials);
    for (wick_map map = 0; map < WICK_MAP_COUNT && status == WICK_OK; map++) {
        int depth = depth_of(placements, count, map);
        if (map == WICK_MAP_HEIGHT && (depth || highest > 0))
            depth = 16;
        if (!depth || !layouts[map].channels)
            continue;
        status = wick_image_create(context, size.width, size.height,
                                   format_of(layouts[map].channels, depth), &composite->images[map],
                                   report);
        composite->maps[map] = wick_image_view(composite->images[map]);
    }
    return status;
}

void composite_free(struct composite *composite)
{
    for (size_t i = 0; i < COUNT_OF(composite->images); i++)
        wick_image_free(composite->images[i]);
}

/* ---- Reading a placement ---- */

/* Up to SPAN pixels of one row of the composite, on their way from one placement. */
struct run {
    const struct composite *composite;
    const struct surface_kernels *surface;
    const struct pixel_kernels *pixel;
    const struct placement *from;
    int x, y, count;
    struct span span; /* for the surface kernels to write to */
    plane over[4], under[4];
    plane weight; /* how much of each pixel is the placement's */
};

static void fill_planes(struct run *run, int first, int end, float value)
{
    for (int i = first; i < end; i++)
        run->surface->fill(run->over[i], (struct range){0, run->count}, value);
}

static void load_normals(struct run *run, wick_view view, const uint8_t *pixels)
{
    const struct placement *from = run->from;
    const float halves[3] = {from->mirror_x ? -0.5f : 0.5f, from->mirror_y ? -0.5f : 0.5f, 0.5f};
    run->surface->load_normals(view.format, pixels, (struct range){0, run->count},
                               from->maps->flip_green, &run->span);
    for (int axis = 0; axis < 3; axis++)
        for (int x = 0; x < run->count; x++)
            run->over[axis][x] = 0.5f + halves[axis] * run->span.normal[axis][x];
}

/* The renderer's own kernels read the maps, so that transparency means the same in a layer. */
static void load_pixels(struct run *run, wick_map map, wick_view view, const uint8_t *pixels)
{
    const struct map_set *set = run->from->maps;
    const struct range range = {0, run->count};
    const bool is_packed = !set->views[map].pixels;
    const double scale = run->composite->height_scale;
    if (layouts[map].channels == 4) {
        run->pixel->load(view.format, pixels, run->count,
                         (float *const[]){run->over[0], run->over[1], run->over[2], run->over[3]});
    } else if (map == WICK_MAP_NORMAL) {
        load_normals(run, view, pixels);
    } else if (map == WICK_MAP_HEIGHT) {
        run->surface->load_height(view.format, pixels, range,
                                  scale > 0 ? (float)(set->height_scale / scale) : 0, run->over[0]);
    } else if (map == WICK_MAP_STENCIL) {
        run->surface->load_stencil(view.format, pixels, range, !is_packed, &run->span);
        memcpy(run->over[0], run->span.stencil, sizeof(plane));
    } else {
        const float transparent = map == WICK_MAP_SPECULAR ? 0 : layouts[map].plain;
        run->surface->load_channel(
            view.format, pixels, range,
            (struct channel_use){layouts[map].source, 1, transparent, is_packed}, run->over[0]);
    }
}

static void reverse(float *values, int count)
{
    for (int left = 0, right = count - 1; left < right; left++, right--) {
        const float kept = values[left];
        values[left] = values[right];
        values[right] = kept;
    }
}

/* Fills `over` with one of the placement's maps, as the composite stores it. */
static void load_map(struct run *run, wick_map map)
{
    const struct placement *from = run->from;
    const wick_view view = view_of(from->maps, map);
    const int channels = layouts[map].channels;
    const int x = run->x - from->rect.x, y = run->y - from->rect.y;
    if (view.pixels) {
        load_pixels(run, map, view,
                    view_at(view, from->mirror_x ? view.width - x - run->count : x,
                            from->mirror_y ? view.height - 1 - y : y));
        for (int i = 0; from->mirror_x && i < channels; i++)
            reverse(run->over[i], run->count);
    } else if (map == WICK_MAP_NORMAL) {
        fill_planes(run, 0, 2, 0.5f);
        fill_planes(run, 2, 3, 1);
    } else {
        fill_planes(run, 0, channels, layouts[map].plain);
    }
    for (int i = 0; channels == 2 && i < run->count; i++)
        run->over[3][i] = (float)(run->over[0][i] >= 0);
}

/* ---- Drawing it ---- */

static float mix(float under, float over, float weight)
{
    return under * (1 - weight) + over * weight;
}

static void mix_planes(struct run *run, int planes, const float *weight)
{
    for (int i = 0; i < planes; i++)
        for (int x = 0; x < run->count; x++)
            run->over[i][x] = mix(run->under[i][x], run->over[i][x], weight[x]);
}

/* Straight alpha's "over". The placement's part in each resulting colour is also its part in the
 * other maps. */
static void blend_color(struct run *run)
{
    const struct placement *from = run->from;
    uint8_t *materials = view_at(run->composite->materials, run->x, run->y);
    for (int x = 0; x < run->count; x++) {
        float alpha = from->is_isolated ? (float)(run->over[3][x] > 0) : run->over[3][x];
        if (materials[x] == run->composite->isolated_material)
            alpha = 0;
        const float total = mix(run->under[3][x], 1, alpha);
        run->weight[x] = alpha > 0 ? alpha / total : 0;
        run->over[3][x] = total;
        materials[x] = run->weight[x] >= 0.5f ? from->material : materials[x];
    }
    mix_planes(run, 3, run->weight);
}

/* Emission is its colour times its alpha, so that product is what is mixed. */
static void blend_emission(struct run *run)
{
    float *weight = run->span.scratch[0];
    for (int x = 0; x < run->count; x++) {
        const float total = mix(run->under[3][x], run->over[3][x], run->weight[x]);
        weight[x] = total > 0 ? run->weight[x] * run->over[3][x] / total : 0;
        run->over[3][x] = total;
    }
    mix_planes(run, 3, weight);
}

/* A mixed height would make a ramp of each soft edge. A layer never digs into what it covers. */
static void blend_height(struct run *run)
{
    const double scale = run->composite->height_scale;
    const float base = scale > 0 ? (float)(run->from->z / scale) : 0;
    for (int x = 0; x < run->count; x++) {
        const float under = run->under[0][x], over = base + run->over[0][x];
        run->over[0][x] = run->weight[x] >= 0.5f && over > under ? over : under;
    }
}

/* A value cannot be mixed with the lack of one. */
static void pick_value(struct run *run)
{
    for (int x = 0; x < run->count; x++) {
        if (run->weight[x] < 0.5f) {
            run->over[0][x] = run->under[0][x];
            run->over[3][x] = run->under[3][x];
        }
    }
}

static void blend_map(struct run *run, wick_map map)
{
    if (map == WICK_MAP_COLOR)
        blend_color(run);
    else if (map == WICK_MAP_HEIGHT)
        blend_height(run);
    else if (layouts[map].channels == 2)
        pick_value(run);
    else if (layouts[map].channels == 4)
        blend_emission(run);
    else
        mix_planes(run, layouts[map].channels, run->weight);
}

/* The colour map comes first, and gives the weights for the rest. */
static void draw_run(struct run *run, bool is_background)
{
    if (is_background)
        memset(view_at(run->composite->materials, run->x, run->y), run->from->material,
               (size_t)run->count);
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++) {
        const wick_view view = run->composite->maps[map];
        if (!view.pixels)
            continue;
        uint8_t *pixels = view_at(view, run->x, run->y);
        load_map(run, map);
        if (!is_background) {
            run->pixel->load(
                view.format, pixels, run->count,
                (float *const[]){run->under[0], run->under[1], run->under[2], run->under[3]});
            blend_map(run, map);
        }
        run->pixel->store(
            view.format, pixels, run->count,
            (const float *const[]){run->over[0], run->over[1], run->over[2], run->over[3]});
    }
}

static void draw_placement(struct run *run, const struct placement *from, wick_rect area,
                           bool is_background)
{
    const wick_rect rect = rect_intersect(from->rect, area);
    run->from = from;
    for (run->y = rect.y; run->y < rect.y + rect.height; run->y++) {
        for (run->x = rect.x; run->x < rect.x + rect.width; run->x += SPAN) {
            run->count = min_int(SPAN, rect.x + rect.width - run->x);
            draw_run(run, is_background);
        }
    }
}

struct drawing {
    const struct composite *composite;
    const struct placement *placements;
    int count;
    wick_rect area;
};

static void draw_strip(void *data, int index, int slot)
{
    (void)slot;
    static const struct map_set no_maps;
    const struct drawing *drawing = data;
    const wick_context *context = drawing->composite->context;
    const wick_rect all = drawing->area;
    const wick_rect strip =
        rect_intersect((wick_rect){all.x, all.y + index * STRIP_ROWS, all.width, STRIP_ROWS}, all);
    struct run run = {drawing->composite, KERNELS(context, surface), KERNELS(context, pixel)};
    /* Outside the background there is only level ground. */
    if (rect_area(rect_intersect(drawing->placements->rect, strip)) < rect_area(strip))
        draw_placement(&run, &(struct placement){&no_maps, strip}, strip, true);
    for (int i = 0; i < drawing->count; i++)
        draw_placement(&run, &drawing->placements[i], strip, i == 0);
}

void composite_draw(const struct composite *composite, const struct placement *placements,
                    int count, wick_rect area)
{
    area = rect_intersect(area, view_bounds(composite->materials));
    parallel_for(composite->context, divide_up(area.height, STRIP_ROWS), draw_strip,
                 &(struct drawing){composite, placements, count, area});
}
