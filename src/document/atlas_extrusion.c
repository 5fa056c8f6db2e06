#include "document/atlas_extrusion.h"

#include "base/rect.h"
#include "base/sample.h"
#include "document/atlas_layout.h"

enum {
    WIDEST_EXTRUSION = 64
};

/* Whether the pixel at (x, y), if there is one, repeats the nearest pixel of `place`. */
static bool repeats_edge(wick_view sheet, wick_rect place, int x, int y, bool *visible)
{
    if (x < 0 || y < 0 || x >= sheet.width || y >= sheet.height)
        return true;
    const uint8_t *pixel = view_at(sheet, x, y);
    const uint8_t *edge = view_at(sheet, clamp_int(x, place.x, place.x + place.width - 1),
                                  clamp_int(y, place.y, place.y + place.height - 1));
    if (!pixel_sample(sheet.format, pixel, 3))
        return !pixel_sample(sheet.format, edge, 3);
    *visible = true;
    return memcmp(pixel, edge, (size_t)format_bytes(sheet.format)) == 0;
}

/* The corners are left out, since some tools do not fill them. */
static bool has_ring(wick_view sheet, wick_rect place, int distance, bool *visible)
{
    const wick_rect ring = rect_grow(place, distance);
    bool repeats = true;
    for (int x = place.x; repeats && x < place.x + place.width; x++)
        repeats = repeats_edge(sheet, place, x, ring.y, visible) &&
                  repeats_edge(sheet, place, x, ring.y + ring.height - 1, visible);
    for (int y = place.y; repeats && y < place.y + place.height; y++)
        repeats = repeats_edge(sheet, place, ring.x, y, visible) &&
                  repeats_edge(sheet, place, ring.x + ring.width - 1, y, visible);
    return repeats;
}

static bool all_have_ring(const struct atlas *atlas, wick_view sheet, int distance)
{
    bool visible = false;
    for (int i = 0; i < atlas->count; i++) {
        const struct atlas_frame *frame = &atlas->frames[i];
        if (frame->original == i && !rect_empty(frame->place) &&
            !has_ring(sheet, frame->place, distance, &visible))
            return false;
    }
    return visible;
}

bool atlas_find_extrusion(const struct atlas *atlas, wick_view sheet, int *width)
{
    *width = 0;
    if (!atlas_has_gaps(atlas) || atlas->owners)
        return true;
    for (; *width < WIDEST_EXTRUSION && all_have_ring(atlas, sheet, *width + 1); ++*width) {
        int clash[2];
        if (!atlas_find_overlap(atlas, *width + 1, clash))
            return false;
        if (clash[0] >= 0)
            break;
    }
    return true;
}

void extrude_edges(wick_view sheet, wick_rect place, int width)
{
    const wick_rect outer = rect_intersect(rect_grow(place, width), view_bounds(sheet));
    const size_t bytes = (size_t)format_bytes(sheet.format);
    const int right = place.x + place.width - 1, bottom = place.y + place.height - 1;
    for (int y = place.y; width && y <= bottom; y++) {
        for (int x = outer.x; x < place.x; x++)
            memcpy(view_at(sheet, x, y), view_at(sheet, place.x, y), bytes);
        for (int x = right + 1; x < outer.x + outer.width; x++)
            memcpy(view_at(sheet, x, y), view_at(sheet, right, y), bytes);
    }
    for (int y = outer.y; width && y < outer.y + outer.height; y++)
        if (y < place.y || y > bottom)
            memcpy(view_at(sheet, outer.x, y),
                   view_at(sheet, outer.x, clamp_int(y, place.y, bottom)),
                   (size_t)outer.width * bytes);
}
