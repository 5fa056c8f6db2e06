#include "maps/resize.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "kernel/maps/resample.h"
#include "maps/convert/measure.h"
#include "maps/storage.h"

#include <stdlib.h>
#include <string.h>

/* One direction of the picture. Weights are whole numbers, so that their sum is exact. */
struct axis {
    int from, to;
    bool wraps;
};

struct tap {
    int pixel, weight;
};

static bool enlarges(struct axis axis)
{
    return axis.to > axis.from;
}

static int tap_count(struct axis axis)
{
    return enlarges(axis) ? 2 : divide_up(axis.from, axis.to) + (axis.from % axis.to != 0);
}

static int total_weight(struct axis axis)
{
    return enlarges(axis) ? 2 * axis.to : axis.from;
}

static struct tap blending_tap(struct axis axis, int output, int index)
{
    /* The output's centre, from that of the pixel before the first, in units of the weights. */
    const int64_t whole = total_weight(axis);
    const int64_t centre = (2 * (int64_t)output + 1) * axis.from + axis.to;
    const int past = (int)(centre % whole);
    return (struct tap){(int)(centre / whole) - 1 + index, index ? past : (int)whole - past};
}

static struct tap area_tap(struct axis axis, int output, int index)
{
    /* Here an input is `to` units long, and an output `from`. */
    const int64_t start = (int64_t)output * axis.from;
    const int left = index * axis.to - (int)(start % axis.to);
    const int overlap = min_int(left + axis.to, axis.from) - max_int(left, 0);
    return (struct tap){(int)(start / axis.to) + index, max_int(overlap, 0)};
}

static struct tap tap_of(struct axis axis, int output, int index)
{
    struct tap tap = (enlarges(axis) ? blending_tap : area_tap)(axis, output, index);
    tap.pixel =
        axis.wraps ? (tap.pixel + axis.from) % axis.from : clamp_int(tap.pixel, 0, axis.from - 1);
    return tap;
}

static bool make_taps(wick_context *context, struct axis axis, struct taps *taps)
{
    *taps = (struct taps){tap_count(axis), round_up(axis.to, MAX_LANES)};
    const size_t entries = (size_t)taps->count * (size_t)taps->stride;
    taps->offsets = memory_zeroed(context, entries, sizeof *taps->offsets);
    taps->weights = memory_zeroed(context, entries, sizeof *taps->weights);
    if (!taps->offsets || !taps->weights)
        return false;
    for (int index = 0; index < taps->count; index++)
        for (int output = 0; output < axis.to; output++) {
            const struct tap tap = tap_of(axis, output, index);
            taps->offsets[index * taps->stride + output] = offset_in_row(tap.pixel);
            taps->weights[index * taps->stride + output] = (float)tap.weight;
        }
    return true;
}

struct resizing {
    const struct resample_kernels *kernels;
    const struct steps *steps;
    wick_view map;
    struct axis across, down;
    struct taps taps; /* across */
    int planes;       /* of each span that are in use */
};

/* One thread's rows. Whichever direction shrinks goes first, so no shape of picture is slow. */
struct rows {
    struct vector_span *wide;      /* as wide as the map */
    struct vector_span *fitted[2]; /* as wide as the output: the two rows that were last used */
    int fitted_y[2];
};

static int spans_in(int width)
{
    return divide_up(width, SPAN);
}

static void add_map_row(const struct resizing *resizing, struct tap tap, bool first,
                        struct vector_span *sum)
{
    const wick_view map = resizing->map;
    struct vector_span span;
    for (int x = 0; x < map.width; x += SPAN) {
        const int count = min_int(map.width - x, SPAN);
        steps_load(resizing->steps, view_at(map, x, tap.pixel), count, &span);
        if (resizing->steps->weights_by_alpha)
            resizing->kernels->premultiply(&span, resizing->planes, count);
        resizing->kernels->add(&sum[x / SPAN], &span, resizing->planes, count, (float)tap.weight,
                               first);
    }
}

static void fit_row(const struct resizing *resizing, const struct vector_span *wide,
                    struct vector_span *fitted)
{
    for (int x = 0; x < resizing->across.to; x += SPAN)
        resizing->kernels->gather(&fitted[x / SPAN], wide, resizing->planes, &resizing->taps, x,
                                  min_int(resizing->across.to - x, SPAN));
}

static void store_sum(const struct resizing *resizing, struct vector_span *sum, wick_view row,
                      int x)
{
    const int count = min_int(row.width - x, SPAN);
    const float total = (float)total_weight(resizing->across) * (float)total_weight(resizing->down);
    resizing->kernels->add(sum, sum, resizing->planes, count, 1 / total, true);
    if (resizing->steps->weights_by_alpha)
        resizing->kernels->unpremultiply(sum, resizing->planes, count);
    if (resizing->steps->restores_length)
        resizing->steps->kernels->normalize(sum, count, 0, LEAST_STORED_LENGTH);
    steps_store(resizing->steps, view_at(row, x, 0), count, sum);
}

static void shrink_to_row(const struct resizing *resizing, struct rows *rows, int y, wick_view row)
{
    for (int index = 0; index < tap_count(resizing->down); index++) {
        const struct tap tap = tap_of(resizing->down, y, index);
        if (tap.weight)
            add_map_row(resizing, tap, index == 0, rows->wide);
    }
    fit_row(resizing, rows->wide, rows->fitted[0]);
    for (int x = 0; x < row.width; x += SPAN)
        store_sum(resizing, &rows->fitted[0][x / SPAN], row, x);
}

static void enlarge_to_row(const struct resizing *resizing, struct rows *rows, int y, wick_view row)
{
    const struct tap taps[2] = {tap_of(resizing->down, y, 0), tap_of(resizing->down, y, 1)};
    if (rows->fitted_y[0] != taps[0].pixel) /* the lower row may have become the upper one */
        *rows = (struct rows){
            rows->wide, {rows->fitted[1], rows->fitted[0]}, {rows->fitted_y[1], rows->fitted_y[0]}};
    for (int i = 0; i < 2; i++)
        if (rows->fitted_y[i] != taps[i].pixel) {
            add_map_row(resizing, (struct tap){taps[i].pixel, 1}, true, rows->wide);
            fit_row(resizing, rows->wide, rows->fitted[i]);
            rows->fitted_y[i] = taps[i].pixel;
        }
    struct vector_span sum;
    for (int x = 0; x < row.width; x += SPAN) {
        for (int i = 0; i < 2; i++)
            resizing->kernels->add(&sum, &rows->fitted[i][x / SPAN], resizing->planes,
                                   min_int(row.width - x, SPAN), (float)taps[i].weight, i == 0);
        store_sum(resizing, &sum, row, x);
    }
}

static wick_status resize_band(void *data, const struct band *band, wick_report *report)
{
    const struct resizing *resizing = data;
    const wick_view resized = band->outputs[0];
    struct vector_span *wide = band->scratch, *fitted = wide + spans_in(resizing->map.width);
    struct rows rows = {wide, {fitted, fitted + spans_in(resized.width)}, {-1, -1}};
    (void)report;
    for (int y = 0; y < resized.height; y++) {
        const wick_view row = wick_view_crop(resized, (wick_rect){0, y, resized.width, 1});
        (enlarges(resizing->down) ? enlarge_to_row : shrink_to_row)(resizing, &rows, band->top + y,
                                                                    row);
    }
    return WICK_OK;
}

wick_status resize_map(wick_context *context, wick_view map, const struct steps *steps,
                       struct job_output output, wick_report *report)
{
    struct resizing resizing = {
        KERNELS(context, resample),
        steps,
        map,
        .across = {map.width, output.info.width, wraps_along(steps->wrap, WICK_WRAP_X)},
        .down = {map.height, output.info.height, wraps_along(steps->wrap, WICK_WRAP_Y)},
        .planes = steps->to.data_in_blue ? SPAN_BLUE + 1
                                         : SPAN_ALPHA + format_has_alpha(steps->to.format)};
    const int spans = spans_in(map.width) + 2 * spans_in(output.info.width);
    const struct job job = {.outputs = {output},
                            .output_count = 1,
                            .compute = resize_band,
                            .data = &resizing,
                            .scratch_bytes = (size_t)spans * sizeof(struct vector_span)};
    const wick_status status = make_taps(context, resizing.across, &resizing.taps)
                                   ? job_run(context, &job, report)
                                   : report_no_memory(report, output.sink.path);
    memory_free(context, resizing.taps.offsets);
    memory_free(context, resizing.taps.weights);
    return status;
}

wick_status resample_image(wick_context *context, wick_view from, wick_size size,
                           bool holds_normals, wick_image **image, wick_report *report)
{
    struct steps steps = {.kernels = KERNELS(context, vectors),
                          .from = {from.format},
                          .to = {from.format},
                          .flattens_hidden = holds_normals,
                          .strength = 1,
                          .restores_length = holds_normals};
    steps.weights_by_alpha = holds_normals && alpha_is_coverage(&steps, from);
    const struct job_output output = {{size.width, size.height, from.format}, wick_to_image(image)};
    return resize_map(context, from, &steps, output, report);
}

bool same_aspect(wick_size a, wick_size b)
{
    const wick_size large = a.width > b.width ? a : b, small = a.width > b.width ? b : a;
    /* Sizes that differ by a pixel or two are a mistake in cropping, and not another resolution. */
    const bool may_be_rounded = 4 * small.width <= 3 * large.width;
    const int64_t error = llabs((int64_t)a.width * b.height - (int64_t)a.height * b.width);
    return error == 0 || (may_be_rounded && error < max_int(large.width, large.height));
}
