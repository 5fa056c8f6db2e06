/* A smooth height map that was stored in too few levels has terraces: wide flat runs, each next to
 * the level just above or below. Walls and floors have few levels too, but jump between any. */
#include "base/rect.h"
#include "base/view.h"
#include "check/rules/rules.h"
#include "kernel/pixels/pixel.h"

enum {
    FEWEST_LEVELS = 4,
    MOST_LEVELS = 32,
    LINES = 48,        /* rows, and as many columns, that are sampled */
    SMALLEST_SIDE = 24 /* smaller images are pixel art, where every step is drawn by hand */
};

struct staircase {
    float levels[MOST_LEVELS];
    int level_count;
    int64_t steps[MOST_LEVELS][MOST_LEVELS]; /* from one level to another, or to the same */
};

/* -1 once there are too many. */
static int level_of(struct staircase *stairs, float height)
{
    for (int i = 0; i < stairs->level_count; i++)
        if (stairs->levels[i] == height)
            return i;
    if (stairs->level_count == MOST_LEVELS)
        return -1;
    stairs->levels[stairs->level_count] = height;
    return stairs->level_count++;
}

/* Walks a view that is one row or one column. False if that makes too many levels. */
static bool walk_line(wick_context *context, wick_view line, struct staircase *stairs)
{
    int last = -1;
    for (int y = 0; y < line.height; y++) {
        for (int x = 0; x < line.width; x += SPAN) {
            float heights[SPAN];
            const int count = min_int(line.width - x, SPAN);
            KERNELS(context, pixel)->load_luma(line.format, view_at(line, x, y), count, heights);
            for (int i = 0; i < count; i++) {
                const bool same = last >= 0 && heights[i] == stairs->levels[last];
                const int level = same ? last : level_of(stairs, heights[i]);
                if (level < 0)
                    return false;
                if (last >= 0)
                    stairs->steps[last][level]++;
                last = level;
            }
        }
    }
    return true;
}

static bool are_neighbours(const struct staircase *stairs, int a, int b)
{
    for (int i = 0; i < stairs->level_count; i++)
        if (i != a && i != b &&
            (stairs->levels[i] < stairs->levels[a]) != (stairs->levels[i] < stairs->levels[b]))
            return false;
    return true;
}

static bool is_terraced(const struct staircase *stairs)
{
    int64_t treads = 0, risers = 0, jumps = 0;
    for (int from = 0; from < stairs->level_count; from++)
        for (int to = 0; to < stairs->level_count; to++)
            *(from == to                         ? &treads
              : are_neighbours(stairs, from, to) ? &risers
                                                 : &jumps) += stairs->steps[from][to];
    return stairs->level_count >= FEWEST_LEVELS && treads > risers + jumps && risers > 3 * jumps;
}

void check_banding(struct asset *asset, wick_view view)
{
    if (max_int(view.width, view.height) < SMALLEST_SIDE)
        return;
    struct staircase stairs = {0};
    const int rows = min_int(view.height, LINES), columns = min_int(view.width, LINES);
    for (int i = 0; i < rows + columns; i++) {
        const wick_rect line =
            i < rows
                ? (wick_rect){0, (2 * i + 1) * view.height / (2 * rows), view.width, 1}
                : (wick_rect){(2 * (i - rows) + 1) * view.width / (2 * columns), 0, 1, view.height};
        if (!walk_line(asset->context, wick_view_crop(view, line), &stairs))
            return;
    }
    if (is_terraced(&stairs))
        finding_add(
            asset, (struct finding){WICK_RULE_BANDING},
            "the heights climb in only about %d levels, so their normals will show terraces; "
            "export the full range at 16 bits, or smooth them with `wick normal --blur 2`",
            stairs.level_count);
}
