/* In a texture that tiles, the step across the edge is like any step between two lines inside. */
#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "check/rules/rules.h"
#include "kernel/maps/inspect.h"
#include "kernel/pixels/pixel.h"

/* Four channels, with room to read one pixel further on. */
struct planes {
    float channels[4][SPAN + 2 * MAX_LANES];
};

static void load(wick_context *context, wick_view view, int x, int y, int count, int at,
                 struct planes *planes)
{
    float *const to[4] = {planes->channels[0] + at, planes->channels[1] + at,
                          planes->channels[2] + at, planes->channels[3] + at};
    KERNELS(context, pixel)->load(view.format, view_at(view, x, y), count, to);
    /* What is hidden under transparency does not show at a seam. */
    for (int channel = 0; format_has_alpha(view.format) && channel < 3; channel++)
        KERNELS(context, inspect)->weigh(to[channel], to[3], count);
}

/* How much each column and row differs from the next, where the first follows the last. The sums
 * are integers, so their order does not matter. */
struct steps {
    wick_context *context;
    wick_view view;
    double *columns;
    double *rows; /* for each slot */
};

static void add_strip(void *data, int index, int slot)
{
    const struct steps *steps = data;
    const wick_view view = steps->view;
    const struct inspect_kernels *inspect = KERNELS(steps->context, inspect);
    const int x = index * SPAN, count = min_int(view.width - x, SPAN);
    double *const rows = steps->rows + (ptrdiff_t)slot * view.height;
    uint32_t across[4][SPAN] = {{0}}, unused[SPAN] = {0};
    struct planes pair[2] = {0};
    for (int y = 0; y <= view.height; y++) {
        struct planes *row = &pair[y % 2], *above = &pair[1 - y % 2];
        load(steps->context, view, x, y % view.height, count, 0, row);
        load(steps->context, view, (x + count) % view.width, y % view.height, 1, count, row);
        for (int channel = 0; y > 0 && channel < 3 + format_has_alpha(view.format); channel++) {
            const float *plane = row->channels[channel];
            inspect->add_gaps(plane, plane + 1, count, across[channel]);
            rows[y - 1] += inspect->add_gaps(plane, above->channels[channel], count, unused);
        }
    }
    for (int i = 0; i < count; i++)
        steps->columns[x + i] = (double)across[0][i] + across[1][i] + across[2][i] + across[3][i];
}

static double sharpest_of(const double *steps, int first, int end)
{
    double sharpest = 0;
    for (int i = first; i < end; i++)
        sharpest = steps[i] > sharpest ? steps[i] : sharpest;
    return sharpest;
}

/* A block has a light rim on one side and a dark one on the other. They meet in a step that is the
 * sum of their own two, each of which is sharper than any on the face between them. */
static bool is_bevel(const double *steps, int count)
{
    const int rim = count / 4, last = count - 1;
    const double near = sharpest_of(steps, 0, rim), far = sharpest_of(steps, last - rim, last);
    const double face = sharpest_of(steps, rim, last - rim);
    return near > 2 * face && far > 2 * face && steps[last] < 1.1 * (near + far);
}

/* A line of mortar may lie on the border, so a seam must be sharper than every line inside, not
 * just most. `level` is the sum along a line whose pixels all differ by one stored level. */
static void check_edge(struct asset *asset, const double *steps, int count, double level,
                       const char *edges)
{
    if (count < 3 || is_bevel(steps, count))
        return;
    const double seam = steps[count - 1] / level;
    const double beside = (steps[0] + steps[count - 2]) / 2 / level;
    const double sharpest = sharpest_of(steps, 0, count - 1) / level;
    /* JPEG's blocks alone make a seam that is up to twice as sharp as the lines beside it. */
    if (seam > (seam > 2.5 * beside ? 1.1 : 1.4) * sharpest && seam > 1.5 * beside + 1)
        finding_add(
            asset, (struct finding){WICK_RULE_SEAM, true, {.place = edges}},
            "they do not meet: they differ by %d levels on average, and no two lines inside "
            "by more than %d%s",
            (int)(seam + 0.5), (int)(sharpest + 0.5),
            asset_is(asset, WICK_KIND_NORMAL)
                ? "; if its source tiles, make it again with `wick normal --wrap`"
                : "");
}

void check_seams(struct asset *asset, wick_view view)
{
    const int strips = divide_up(view.width, SPAN);
    const int row_count = parallel_slots(asset->context, strips) * view.height;
    double *columns =
        memory_zeroed(asset->context, (size_t)view.width + (size_t)row_count, sizeof *columns);
    if (!columns) {
        asset->status = WICK_ERROR_MEMORY;
        return;
    }
    double *rows = columns + view.width;
    const double level = 3 * 65535.0 / format_max(view.format);
    parallel_for(asset->context, strips, add_strip,
                 &(struct steps){asset->context, view, columns, rows});
    for (int at = view.height; at < row_count; at++)
        rows[at % view.height] += rows[at];
    if (asset->settings.wrap != WICK_WRAP_Y)
        check_edge(asset, columns, view.width, level * view.height, "left and right edges");
    if (asset->settings.wrap != WICK_WRAP_X)
        check_edge(asset, rows, view.height, level * view.width, "top and bottom edges");
    memory_free(asset->context, columns);
}
