#include "maps/normal/snap.h"

#include "base/maths.h"
#include "base/memory.h"

enum {
    ABSENT = SNAP_MAX
};

/* Starts at the top, so that any count is symmetric from left to right. Angles are in turns. */
static void add_ring(struct snap *snap, int count, double tilt)
{
    const double sine = maths_sine(tilt), cosine = maths_cosine(tilt);
    for (int i = 0; i < count; i++, snap->count++) {
        const double x = sine * maths_sine((double)i / count);
        const double y = -sine * maths_cosine((double)i / count);
        float *direction = snap->directions[snap->count];
        direction[0] = (float)x;
        direction[1] = (float)y;
        direction[2] = (float)cosine;
        snap->slopes[0][snap->count] = (float)(-x / cosine);
        snap->slopes[1][snap->count] = (float)(-y / cosine);
    }
}

bool snap_init(struct snap *snap, const struct height_map *map, int count)
{
    *snap = (struct snap){.size = {map->rows.width, map->height}};
    add_ring(snap, 1, 0);
    /* The rings are evenly spaced, and each has room in proportion to its tilt. The inner ones get
     * multiples of four, so that they have the four sides. */
    const int rings = count <= 13 ? 1 : count <= 33 ? 2 : 3;
    for (int ring = 1; ring <= rings; ring++) {
        const int fours = ((count - 1) * ring + rings * (rings + 1)) / (2 * rings * (rings + 1));
        add_ring(snap, ring < rings ? 4 * fours : count - snap->count, 0.25 * ring / (rings + 1));
    }
    snap->choices = memory_get(map->context, (size_t)snap->size.width, (size_t)snap->size.height);
    return snap->choices != NULL;
}

static uint8_t *choices_at(const struct snap *snap, int x, int y)
{
    return snap->choices + (ptrdiff_t)y * snap->size.width + x;
}

void snap_choose(const struct snap *snap, wick_context *context, wick_rect span,
                 float *const normal[3], const float *present)
{
    int32_t nearest[SPAN];
    uint8_t *choices = choices_at(snap, span.x, span.y);
    KERNELS(context, slope)->nearest(normal, span.width, snap->directions, snap->count, nearest);
    for (int x = 0; x < span.width; x++)
        choices[x] = (uint8_t)(present[x] > 0 ? nearest[x] : ABSENT);
}

/* The choice among the pixel's four neighbours that is nearest to its own. */
static uint8_t nearest_neighbor(const struct snap *snap, int x, int y)
{
    const uint8_t *at = choices_at(snap, x, y);
    const int width = snap->size.width;
    const uint8_t around[4] = {x > 0 ? at[-1] : ABSENT, x + 1 < width ? at[1] : ABSENT,
                               y > 0 ? at[-width] : ABSENT,
                               y + 1 < snap->size.height ? at[width] : ABSENT};
    const float *own = snap->directions[*at];
    uint8_t best = *at;
    float best_cosine = -2;
    for (int i = 0; i < 4; i++) {
        if (around[i] == ABSENT)
            continue;
        const float *other = snap->directions[around[i]];
        const float cosine = own[0] * other[0] + own[1] * other[1] + own[2] * other[2];
        if (cosine > best_cosine) {
            best_cosine = cosine;
            best = around[i];
        }
    }
    return best;
}

/* One pass is enough: a stray pixel matched no neighbour, so changing it leaves no other alone. */
void snap_remove_strays(const struct snap *snap)
{
    for (int y = 0; y < snap->size.height; y++) {
        uint8_t *row = choices_at(snap, 0, y);
        for (int x = 0; x < snap->size.width; x++)
            if (row[x] != ABSENT && (x == 0 || row[x] != row[x - 1]))
                row[x] = nearest_neighbor(snap, x, y);
    }
}

void snap_span(const struct snap *snap, wick_rect span, float slopes[2][SPAN])
{
    const uint8_t *choices = choices_at(snap, span.x, span.y);
    for (int x = 0; x < round_up(span.width, MAX_LANES); x++) {
        const uint8_t choice = x < span.width ? choices[x] : ABSENT;
        slopes[0][x] = snap->slopes[0][choice];
        slopes[1][x] = snap->slopes[1][choice];
    }
}
