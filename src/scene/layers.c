#include "scene/layers.h"

#include "base/bleed.h"
#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"
#include "document/name_list.h"

#include <math.h>

/* Far outside any picture, and small enough to add to a size. */
#define FARTHEST 1e6

/* ---- Opening ---- */

static wick_status find_isolated(struct layers *layers, const char *name, wick_report *report)
{
    const wick_scene *scene = layers->scene;
    struct name_list names = {0};
    for (int i = 0; i < scene->layer_count; i++) {
        if (!scene->layers[i].name)
            continue;
        if (layers->isolated < 0 && text_same(scene->layers[i].name, name))
            layers->isolated = i;
        name_list_add(&names, scene->layers[i].name);
    }
    return layers->isolated >= 0 ? WICK_OK
                                 : name_list_refuse(&names, scene->path, "layer", name, report);
}

static wick_status open_layer(struct layers *layers, int index, struct search search,
                              wick_report *report)
{
    const struct scene_layer *layer = &layers->scene->layers[index];
    const wick_source given[WICK_MAP_COUNT] = {{.tag = layer->tag}};
    struct map_set *maps = &layers->maps[index];
    const wick_status status = map_set_open(maps, layers->arena.context, &layer->maps, given,
                                            layers->scene->timing.fps, &search, report);
    maps->stores_normals = true;
    /* A scene may have more layers than a process may have open files. */
    const bool keeps_files = maps->timeline.frame_count > 1 || index == layers->isolated ||
                             !maps->sources[WICK_MAP_COLOR];
    return status != WICK_OK || keeps_files ? status : map_set_read_and_release(maps, report);
}

wick_status layers_open(struct layers *layers, wick_context *context, const struct search *search,
                        const char *isolated, wick_report *report)
{
    const wick_scene *scene = layers->scene = search->scene;
    const size_t count = (size_t)scene->layer_count;
    layers->arena.context = context;
    layers->isolated = -1;
    wick_status status = isolated ? find_isolated(layers, isolated, report) : WICK_OK;
    if (!count)
        return status;
    layers->maps = arena_get(&layers->arena, count, sizeof *layers->maps);
    layers->placements = arena_get(&layers->arena, count + 1, sizeof *layers->placements);
    layers->stale = arena_get(&layers->arena, 2 * count, sizeof *layers->stale);
    if (!layers->maps || !layers->placements || !layers->stale)
        return report_no_memory(report, scene->path);
    while (layers->count < scene->layer_count)
        status = first_error(status, open_layer(layers, layers->count++, *search, report));
    return status;
}

void layers_close(struct layers *layers)
{
    for (int i = 0; i < layers->count; i++)
        map_set_close(&layers->maps[i]);
    composite_free(&layers->composite);
    arena_free(&layers->arena);
}

/* ---- Facts ---- */

static double highest_z(const struct scene_layer *layer, wick_size picture)
{
    return layer->position
               ? fmin(track_longest(layer->position, (struct track_units){picture}), FARTHEST)
               : 0;
}

bool layers_have(const struct layers *layers, wick_map map)
{
    for (int i = 0; i < layers->count; i++)
        if (layers->maps[i].wanted[map] ||
            (map == WICK_MAP_HEIGHT && highest_z(&layers->scene->layers[i], (wick_size){1, 1}) > 0))
            return true;
    return false;
}

bool layers_change(const struct layers *layers)
{
    for (int i = 0; i < layers->count; i++) {
        const struct track *position = layers->scene->layers[i].position;
        if (position && position->count > 1)
            return true;
    }
    return layers_longest(layers);
}

struct map_set *layers_longest(const struct layers *layers)
{
    struct map_set *longest = NULL;
    for (struct map_set *maps = layers->maps; maps && maps < layers->maps + layers->count; maps++)
        if (maps->timeline.frame_count > 1 &&
            (!longest || map_set_seconds(maps) > map_set_seconds(longest)))
            longest = maps;
    return longest;
}

/* ---- Composing ---- */

/* Layers stand on whole pixels, so that pixel art stays sharp. */
static void place(const struct layers *layers, int index, double seconds,
                  struct placement *placement)
{
    const struct track *position = layers->scene->layers[index].position;
    const wick_size size = layers->maps[index].size;
    const struct track_value at =
        position ? track_at(position, seconds, (struct track_units){layers->picture})
                 : (struct track_value){0};
    placement->rect = (wick_rect){
        (int)floor(clamp_double(at.parts[0], -FARTHEST, FARTHEST) + 0.5) - layers->canvas.x,
        (int)floor(clamp_double(at.parts[1], -FARTHEST, FARTHEST) + 0.5) - layers->canvas.y,
        size.width, size.height};
    placement->z = clamp_double(at.parts[2], -FARTHEST, FARTHEST);
}

static wick_rect canvas_for(const struct layers *layers)
{
    wick_rect canvas = {0, 0, layers->picture.width, layers->picture.height};
    if (layers->isolated < 0)
        return canvas;
    const struct track *position = layers->scene->layers[layers->isolated].position;
    for (int key = 0; key < (position ? position->count : 1); key++) {
        struct placement placement;
        place(layers, layers->isolated, position ? position->keys[key].seconds : 0, &placement);
        canvas = rect_union(canvas, placement.rect);
    }
    return canvas;
}

static bool same_color(wick_color a, wick_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool same_material(const wick_material *a, const wick_material *b)
{
    return same_color(a->ambient, b->ambient) && same_color(a->diffuse, b->diffuse) &&
           same_color(a->specular, b->specular) && a->gloss == b->gloss;
}

/* Placements share equal materials, but the isolated one is recognised by having its own. */
static wick_status assign_materials(struct layers *layers, wick_report *report)
{
    int reserved = -1;
    for (int i = 0; i <= layers->count; i++) {
        struct placement *placement = &layers->placements[i];
        int index = placement->is_isolated ? layers->material_count : 0;
        while (index < layers->material_count &&
               (index == reserved ||
                !same_material(&layers->materials[index], &placement->maps->material)))
            index++;
        if (index == WICK_MAX_MATERIALS)
            return report_fault_at(report, WICK_ERROR_LIMIT, layers->scene->layers[i - 1].where,
                                   "is past the limit of %d different materials",
                                   WICK_MAX_MATERIALS);
        layers->materials[index] = placement->maps->material;
        layers->material_count = max_int(layers->material_count, index + 1);
        placement->material = (uint8_t)index;
        reserved = placement->is_isolated ? index : reserved;
    }
    return WICK_OK;
}

static double height_of(const struct map_set *maps)
{
    return maps->views[WICK_MAP_HEIGHT].pixels ? maps->height_scale : 0;
}

wick_status layers_compose(struct layers *layers, const struct map_set *background,
                           wick_size picture, wick_report *report)
{
    layers->picture = picture;
    const wick_rect canvas = layers->canvas = canvas_for(layers);
    layers->placements[0] =
        (struct placement){background, {-canvas.x, -canvas.y, picture.width, picture.height}};
    double highest = height_of(background);
    wick_status status = size_validate(canvas.width, canvas.height, layers->scene->path, report);
    for (int i = 0; i < layers->count && status == WICK_OK; i++) {
        const struct scene_layer *layer = &layers->scene->layers[i];
        layers->placements[i + 1] =
            (struct placement){&layers->maps[i], .mirror_x = layer->mirror & 1,
                               .mirror_y = layer->mirror & 2, .is_isolated = i == layers->isolated};
        status = map_set_read(&layers->maps[i], 0, report);
        highest = fmax(highest, highest_z(layer, picture) + height_of(&layers->maps[i]));
    }
    if (status == WICK_OK)
        status = assign_materials(layers, report);
    if (status != WICK_OK)
        return status;
    return composite_create(&layers->composite, layers->arena.context,
                            (wick_size){canvas.width, canvas.height}, layers->placements,
                            layers->count + 1, highest, report);
}

static wick_status move_layer(struct layers *layers, int index, struct instant instant,
                              wick_report *report)
{
    struct placement *placement = &layers->placements[index + 1];
    struct map_set *maps = &layers->maps[index];
    const struct placement old = *placement;
    const int frame = map_set_frame_at(maps, instant.sprite_seconds);
    place(layers, index, instant.seconds, placement);
    wick_rect *stale = &layers->stale[2 * (size_t)index];
    const bool changed = frame != maps->frame || placement->rect.x != old.rect.x ||
                         placement->rect.y != old.rect.y || placement->z != old.z;
    const bool apart = rect_empty(rect_intersect(old.rect, placement->rect));
    stale[0] = !changed ? (wick_rect){0} : apart ? old.rect : rect_union(old.rect, placement->rect);
    stale[1] = changed && apart ? placement->rect : (wick_rect){0};
    return map_set_read(maps, frame, report);
}

/* Hidden pixels just outside the area may have taken their light from it, and need it anew. */
static void redraw(const struct layers *layers, wick_rect area, wick_renderer *renderer)
{
    if (rect_empty(area))
        return;
    composite_draw(&layers->composite, layers->placements, layers->count + 1, area);
    if (renderer)
        wick_renderer_invalidate(renderer, rect_grow(area, BLEED_LIGHTING_DISTANCE));
}

wick_status layers_update(struct layers *layers, struct instant instant, bool everything,
                          wick_renderer *renderer, wick_report *report)
{
    const wick_rect all = {0, 0, layers->canvas.width, layers->canvas.height};
    size_t stale_pixels = 0;
    for (int i = 0; i < layers->count; i++) {
        const wick_status status = move_layer(layers, i, instant, report);
        if (status != WICK_OK)
            return status;
    }
    for (int i = 0; i < 2 * layers->count; i++)
        stale_pixels += rect_area(rect_intersect(layers->stale[i], all));
    if (everything || stale_pixels >= rect_area(all))
        redraw(layers, all, renderer);
    else
        for (int i = 0; i < 2 * layers->count; i++)
            redraw(layers, layers->stale[i], renderer);
    return WICK_OK;
}
