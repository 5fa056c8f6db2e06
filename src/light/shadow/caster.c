#include "light/shadow/caster.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/blockers.h"
#include "light/shadow/smooth.h"
#include "light/shadow/sweep.h"
#include "light/shadow/walls.h"

#include <math.h>

enum {
    /* A light whose square is no larger is cast by one thread, beside other such lights. */
    SMALL_SIDE = 520
};

/* Walls are swept as a height map, with the light halfway up. */
static const double wall_height = 100;

/* The memory for casting one light. The system provides only as much of it as is used. */
struct workspace {
    struct shadow_levels heights, walls;
    uint8_t *sweep_scratch;
    uint8_t *past_walls; /* the visibility as far as walls go */
    uint16_t *fade_scratch;
};

struct shadow_caster {
    wick_context *context;
    struct shadow_terrain terrain;
    wick_rect bounds;
    int wall_reach; /* the walls' depth, in whole pixels */
    int workspace_count;
    struct workspace workspaces[]; /* one for large lights, then one for each thread */
};

static bool workspace_init(struct workspace *space, const struct shadow_caster *caster,
                           wick_size size)
{
    wick_context *context = caster->context;
    const struct shadow_terrain *terrain = &caster->terrain;
    const struct level_source heights = {terrain->height, terrain->color, terrain->height_scale};
    const struct level_source walls = {terrain->walls.mask, {0}, wall_height, true};
    if (walls.map.pixels) {
        space->past_walls = memory_get(context, (size_t)size.width, (size_t)size.height);
        space->fade_scratch = memory_get(context, wall_fade_bytes(size), 1);
        if (!space->past_walls || !space->fade_scratch)
            return false;
    }
    space->sweep_scratch = memory_get(context, shadow_sweep_bytes(size), 1);
    return space->sweep_scratch && shadow_levels_init(&space->heights, context, heights, size) &&
           shadow_levels_init(&space->walls, context, walls, size);
}

static bool is_small(wick_rect reach)
{
    return reach.width <= SMALL_SIDE && reach.height <= SMALL_SIDE;
}

struct shadow_caster *shadow_caster_create(wick_context *context, struct shadow_terrain terrain)
{
    const int count = 1 + wick_context_threads(context);
    struct shadow_caster *caster =
        memory_zeroed(context, 1, sizeof *caster + (size_t)count * sizeof *caster->workspaces);
    if (!caster)
        return NULL;
    caster->context = context;
    caster->terrain = terrain;
    caster->bounds = view_bounds(terrain.height.pixels ? terrain.height : terrain.walls.mask);
    caster->wall_reach = (int)ceil(terrain.walls.depth);
    caster->workspace_count = count;
    for (int i = is_small(caster->bounds); i < count; i++) {
        const int side = i == 0 ? INT32_MAX : SMALL_SIDE + 2 * LEVEL_MARGIN;
        const wick_size size = {min_int(caster->bounds.width, side),
                                min_int(caster->bounds.height, side)};
        if (!workspace_init(&caster->workspaces[i], caster, size)) {
            shadow_caster_free(caster);
            return NULL;
        }
    }
    return caster;
}

void shadow_caster_free(struct shadow_caster *caster)
{
    if (!caster)
        return;
    for (int i = 0; i < caster->workspace_count; i++) {
        struct workspace *space = &caster->workspaces[i];
        shadow_levels_free(&space->heights);
        shadow_levels_free(&space->walls);
        memory_free(caster->context, space->sweep_scratch);
        memory_free(caster->context, space->past_walls);
        memory_free(caster->context, space->fade_scratch);
    }
    memory_free(caster->context, caster);
}

void shadow_caster_invalidate(struct shadow_caster *caster, wick_rect rect)
{
    for (int i = 0; i < caster->workspace_count; i++) {
        shadow_levels_invalidate(&caster->workspaces[i].heights, rect);
        shadow_levels_invalidate(&caster->workspaces[i].walls, rect);
    }
}

wick_rect shadow_caster_affected(const struct shadow_caster *caster, const wick_light *light,
                                 wick_rect rect, bool of_walls)
{
    const struct shadow_terrain *terrain = &caster->terrain;
    /* An edit can change the mark of a whole cell, and the lift of a pixel LEVEL_MARGIN away. */
    const wick_rect blocker = rect_grow(rect, CELL_WIDTH + 4);
    _Static_assert(CELL_WIDTH + 4 > LEVEL_MARGIN && CELL_WIDTH + 8 <= SHADOW_MARGIN, "too narrow");
    const wick_rect reach = shadow_reach(light, caster->bounds);
    if (!(of_walls ? terrain->walls.mask : terrain->height).pixels ||
        rect_empty(rect_intersect(blocker, reach)))
        return (wick_rect){0};
    const struct shadow_source source =
        of_walls ? shadow_source_at_height(light, caster->bounds, wall_height / 2)
                 : shadow_source_of(light, caster->bounds);
    const wick_rect extent =
        shadow_source_extent(&source, blocker, of_walls ? wall_height : terrain->height_scale);
    return rect_intersect(rect_grow(extent, SMOOTHING_REACH + caster->wall_reach), reach);
}

/* Multiplies what is in `visibility` if a height map was swept first, or else replaces it. */
static void cast_past_walls(const struct shadow_caster *caster, struct workspace *space,
                            const wick_light *light, wick_rect area, wick_view visibility)
{
    const struct shadow_source source =
        shadow_source_at_height(light, caster->bounds, wall_height / 2);
    const wick_rect around = rect_intersect(rect_grow(area, caster->wall_reach), source.reach);
    const wick_view all = view_packed(space->past_walls, around.width, around.height, WICK_GRAY8);
    shadow_sweep(&space->walls, space->sweep_scratch, &source, around, all);
    wall_fade(&space->walls, caster->terrain.walls.depth, space->fade_scratch, around, all);
    const wick_view part = wick_view_crop(all, rect_move(area, -around.x, -around.y));
    if (!caster->terrain.height.pixels) {
        view_copy(part, visibility);
        return;
    }
    for (int y = 0; y < area.height; y++) {
        const uint8_t *from = view_row(part, y);
        uint8_t *to = view_row(visibility, y);
        for (int x = 0; x < area.width; x++)
            to[x] = (uint8_t)((to[x] * from[x] + 127) / 255);
    }
}

static void cast(const struct shadow_caster *caster, struct workspace *space,
                 const struct shadow_request *request)
{
    const struct shadow_source source = shadow_source_of(&request->light, caster->bounds);
    const wick_rect area = request->area, reached = rect_intersect(area, source.reach);
    if (rect_area(reached) < rect_area(area))
        view_clear(request->visibility);
    if (rect_empty(reached))
        return;
    const wick_view visibility =
        wick_view_crop(request->visibility, rect_move(reached, -area.x, -area.y));
    if (caster->terrain.height.pixels)
        shadow_sweep(&space->heights, space->sweep_scratch, &source, reached, visibility);
    if (caster->terrain.walls.mask.pixels)
        cast_past_walls(caster, space, &request->light, reached, visibility);
}

struct casting {
    struct shadow_caster *caster;
    const struct shadow_request *requests;
};

static void cast_if_small(void *data, int index, int slot)
{
    const struct casting *casting = data;
    const struct shadow_request *request = &casting->requests[index];
    if (is_small(shadow_reach(&request->light, casting->caster->bounds)))
        cast(casting->caster, &casting->caster->workspaces[1 + slot], request);
}

void shadow_cast(struct shadow_caster *caster, const struct shadow_request *requests, int count)
{
    parallel_for(caster->context, count, cast_if_small, &(struct casting){caster, requests});
    for (int i = 0; i < count; i++)
        if (!is_small(shadow_reach(&requests[i].light, caster->bounds)))
            cast(caster, &caster->workspaces[0], &requests[i]);
}
