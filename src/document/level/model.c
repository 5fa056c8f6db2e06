#include "document/level/model.h"

#include "base/maths.h"
#include "base/rect.h"

#include <math.h>

struct level *document_level(const struct document *document)
{
    return document->reader && document->reader->draw == level_draw ? document->state : NULL;
}

wick_rect level_grid(const struct level *level)
{
    return (wick_rect){-level->bounds.x, -level->bounds.y, level->cell.width, level->cell.height};
}

struct placement placement_in_box(double x, double y, double width, double height, unsigned flips)
{
    const wick_vector origin = {flips & FLIP_X ? x + width : x, flips & FLIP_Y ? y + height : y};
    const wick_vector along_x = {flips & FLIP_X ? -width : width, 0};
    const wick_vector along_y = {0, flips & FLIP_Y ? -height : height};
    return flips & FLIP_DIAGONAL ? (struct placement){origin, along_y, along_x}
                                 : (struct placement){origin, along_x, along_y};
}

static wick_rect unscaled_bounds(const struct stamp *stamp)
{
    const wick_rect source = stamp->tile->source;
    return stamp->flips & FLIP_DIAGONAL
               ? (wick_rect){stamp->x, stamp->y, source.height, source.width}
               : (wick_rect){stamp->x, stamp->y, source.width, source.height};
}

struct placement stamp_placement(const struct stamp *stamp)
{
    if (stamp->placement)
        return *stamp->placement;
    const wick_rect box = unscaled_bounds(stamp);
    return placement_in_box(box.x, box.y, box.width, box.height, stamp->flips);
}

static int whole_pixels(double coordinate)
{
    return (int)clamp_double(coordinate, -16.0 * LEVEL_MAX_COORDINATE, 16.0 * LEVEL_MAX_COORDINATE);
}

wick_rect stamp_bounds(const struct stamp *stamp)
{
    if (!stamp->placement)
        return unscaled_bounds(stamp);
    const struct placement *placement = stamp->placement;
    const wick_vector center = placement_at(*placement, 0.5, 0.5);
    const double half_width = (fabs(placement->across.x) + fabs(placement->down.x)) / 2;
    const double half_height = (fabs(placement->across.y) + fabs(placement->down.y)) / 2;
    return rect_between(
        whole_pixels(floor(center.x - half_width)), whole_pixels(floor(center.y - half_height)),
        whole_pixels(ceil(center.x + half_width)), whole_pixels(ceil(center.y + half_height)));
}

void level_close(struct document *document)
{
    struct level *level = document->state;
    for (int i = 0; i < document->layer_count; i++)
        memory_free(document->context, level->layers[i].stamps);
    for (const struct level_image *image = level->images; image; image = image->next)
        for (int map = 0; map < WICK_MAP_COUNT; map++)
            memory_free(document->context, image->maps[map].pixels);
    memory_free(document->context, level->names);
    memory_free(document->context, level->layers);
}
