/* Ambient occlusion from a height map.
 *
 * The horizon is found in 24 directions, with a fixed number of taps in each. Near taps are single
 * samples. Far ones are the highest of a window of samples, so that no thin wall is missed, and the
 * time hardly depends on the radius. The directions that run mostly across the picture are done on
 * its transpose. */
#include "kernel/maps/occlusion.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/report.h"
#include "job/job.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"
#include "kernel/pixels/turn.h"
#include "maps/height.h"
#include "maps/storage.h"

#include <math.h>
#include <stdlib.h>

enum {
    BAND_ROWS = 64,
    TASK_COLUMNS = 8 * MAX_LANES
};

#define FIELD(kind, ...) WICK_FIELD(kind, wick_occlusion_options, __VA_ARGS__)

const wick_field wick_occlusion_fields[] = {
    {"auto", WICK_FIELD_FLAG, offsetof(wick_occlusion_options, automatic),
     "take art, and give it the shape that wick normal --auto does"},
    FIELD(NUMBER, height_scale, "the height of white above black, in pixels", .value_name = "S",
          .max = 1e6),
    FIELD(NUMBER, radius, "how far away the ground can block light", .value_name = "PX", .min = 1,
          .max = WICK_MAX_SIDE),
    FIELD(CHOICE, wrap, "the axes along which the map tiles", .choices = storage_wrap_names),
    {0}};

wick_occlusion_options wick_occlusion_defaults(void)
{
    return (wick_occlusion_options){.height_scale = 10, .radius = 16};
}

struct occlusion {
    wick_context *context;
    const wick_occlusion_options *options;
    const char *gray_name; /* of a file, which must be grey and not a normal or packed map */
    wick_view map;
    struct plane heights[2], light[2]; /* upright, and transposed */
    float *scratch;
    size_t slot_floats;

    /* The present pass: */
    int axis, first_column;
    struct occlusion_direction direction;
};

/* In rows. After a few times round a picture that tiles, a line meets nothing that is higher. */
static int reach_of(const struct occlusion *work, double pixels_a_row)
{
    const int shorter = min_int(work->map.width, work->map.height);
    const int longest = work->options->wrap ? max_int(4 * shorter, 256)
                                            : max_int(work->map.width, work->map.height);
    const int reach = clamp_int((int)(work->options->radius / pixels_a_row + 0.5), 1, longest);
    return reach <= OCCLUSION_TAPS ? reach : round_up(reach - 1, OCCLUSION_SLOPES);
}

static struct occlusion_direction direction_of(const struct occlusion *work, int slope)
{
    /* Half the angle between each direction's two neighbours, in degrees. */
    static const float degrees[OCCLUSION_SLOPES + 1] = {18.435f, 16.845f, 13.2825f, 11.31f};
    const double columns = (double)slope / OCCLUSION_SLOPES, step = sqrt(1 + columns * columns);
    const int reach = reach_of(work, step);
    struct occlusion_direction direction = {slope, degrees[abs(slope)] / 360};
    for (int covered = 0, length = 1; covered < reach;) {
        /* Each tap is further than the last by one factor, or by at least one row. */
        const double factor = maths_power((double)reach / max_int(covered, 1),
                                          1.0 / (OCCLUSION_TAPS - direction.tap_count));
        int distance = clamp_int((int)(covered * factor + 0.5), covered + 1, reach);
        if (length > 1 || distance > covered + 1)
            distance = round_up(distance, OCCLUSION_SLOPES);
        while (length < distance - covered)
            length = length == 1 ? OCCLUSION_SLOPES : 2 * length;
        /* The top of a wall may be anywhere in the window, and that of a slope is at its far end.
         */
        const double typical = length == 1 ? distance : distance - 0.25 * length;
        direction.taps[direction.tap_count++] = (struct occlusion_tap){
            distance, length, (float)(work->options->height_scale / (typical * step))};
        covered = distance;
    }
    return direction;
}

static void occlude_columns(void *data, int index, int slot)
{
    const struct occlusion *work = data;
    const int first = work->first_column + index * TASK_COLUMNS;
    for (int x = first; x < first + TASK_COLUMNS; x += MAX_LANES)
        if (work->direction.slope != 0 || x < work->heights[work->axis].width)
            KERNELS(work->context, occlusion)
                ->occlude(&work->heights[work->axis], &work->direction, x,
                          work->scratch + (size_t)slot * work->slot_floats,
                          &work->light[work->axis]);
}

/* One diagonal is done upright, and the other on the transpose. */
static void occlude_along(struct occlusion *work, int axis)
{
    const struct plane *heights = &work->heights[axis];
    work->axis = axis;
    for (int i = 1 - OCCLUSION_SLOPES; i <= OCCLUSION_SLOPES; i++) {
        if (wick_context_cancelled(work->context))
            return;
        const int slope = axis ? -i : i, drift = heights->height * slope / OCCLUSION_SLOPES;
        work->direction = direction_of(work, slope);
        work->first_column = -max_int(drift, 0);
        parallel_for(work->context, divide_up(heights->width + abs(drift), TASK_COLUMNS),
                     occlude_columns, work);
    }
}

/* Floats move just as 8-bit RGBA pixels do. */
static wick_view pixels_of(const struct plane *plane)
{
    return (wick_view){plane->values, plane->width, plane->height,
                       plane->pitch * (ptrdiff_t)sizeof(float), WICK_RGBA8};
}

struct transposition {
    wick_context *context;
    const struct plane *from, *to;
};

static void transpose_band(void *data, int band, int slot)
{
    const struct transposition *work = data;
    const wick_view to = pixels_of(work->to);
    const wick_rect rows =
        rect_intersect((wick_rect){0, band * BAND_ROWS, to.width, BAND_ROWS}, view_bounds(to));
    (void)slot;
    KERNELS(work->context, turn)
        ->turn(pixels_of(work->from), (struct orientation){.transpose = true}, (struct swizzle){0},
               0, rows.y, wick_view_crop(to, rows));
}

static void transpose(wick_context *context, const struct plane *from, const struct plane *to)
{
    parallel_for(context, divide_up(to->height, BAND_ROWS), transpose_band,
                 &(struct transposition){context, from, to});
}

/* Loads a row's alpha, if the map has any. */
static const float *load_alpha(const struct occlusion *work, int y, float *alpha)
{
    if (!format_has_alpha(work->map.format))
        return NULL;
    KERNELS(work->context, pixel)
        ->load(work->map.format, view_row(work->map, y), work->map.width,
               (float *const[]){NULL, NULL, NULL, alpha});
    return alpha;
}

static wick_status load_band(void *data, const struct band *band, wick_report *report)
{
    const struct occlusion *work = data;
    const wick_view map = work->map;
    if (work->gray_name && !storage_is_gray(work->context, band->inputs[0]))
        return report_fault(
            report, WICK_ERROR_DATA, work->gray_name,
            "is coloured, so it is no height map; give `auto` for art, run wick height first for a "
            "normal map, or add :r, :g, :b, :a or :luma to its name");
    for (int y = band->top; y < band->top + band->inputs[0].height; y++) {
        float *const heights = plane_row(&work->heights[0], y);
        const float *alpha = load_alpha(work, y, band->scratch);
        KERNELS(work->context, pixel)->load_luma(map.format, view_row(map, y), map.width, heights);
        if (alpha)
            KERNELS(work->context, channel)->fill_hidden(heights, alpha, map.width, 0);
        plane_fill(plane_row(&work->light[0], y), (int)work->light[0].pitch, 1);
    }
    return WICK_OK;
}

static wick_status write_band(void *data, const struct band *band, wick_report *report)
{
    const struct occlusion *work = data;
    const wick_view to = band->outputs[0];
    (void)report;
    for (int y = 0; y < to.height; y++) {
        float *const light = plane_row(&work->light[0], band->top + y);
        const float *alpha = load_alpha(work, band->top + y, band->scratch);
        /* The dark ground beside a sprite would show as a fringe under a GPU's filter. */
        if (alpha)
            KERNELS(work->context, channel)->fill_hidden(light, alpha, to.width, 1);
        KERNELS(work->context, pixel)
            ->store(to.format, view_row(to, y), to.width,
                    (const float *const[]){light, NULL, NULL, alpha});
    }
    return WICK_OK;
}

static bool allocate(struct occlusion *work)
{
    const wick_size size = {work->map.width, work->map.height};
    const struct plane upright = storage_plane(size, work->options->wrap);
    work->heights[0] = work->light[0] = upright;
    work->heights[1] = work->light[1] =
        (struct plane){upright.height, upright.width, upright.edge_y, upright.edge_x};
    work->slot_floats = occlusion_scratch(max_int(size.width, size.height), reach_of(work, 1));
    const int slots =
        parallel_slots(work->context, divide_up(size.width + size.height, TASK_COLUMNS));
    work->scratch = memory_get(work->context, (size_t)slots * work->slot_floats, sizeof(float));
    for (int axis = 0; axis < 2; axis++)
        if (!plane_allocate(work->context, &work->heights[axis]) ||
            !plane_allocate(work->context, &work->light[axis]))
            return false;
    return work->scratch != NULL;
}

static wick_status occlude_map(struct occlusion *work, const struct picture *picture,
                               wick_report *report)
{
    wick_context *context = work->context;
    struct source *source = picture->sources[0];
    const size_t row_bytes = (size_t)plane_pitch(work->map.width) * sizeof(float);
    const struct job loading = {
        .sources = {source}, .compute = load_band, .data = work, .scratch_bytes = row_bytes};
    const wick_status status = allocate(work) ? job_run(context, &loading, report)
                                              : report_no_memory(report, source_name(source));
    if (status != WICK_OK)
        return status;
    if (!picture->is_background) {
        occlude_along(work, 0);
        transpose(context, &work->heights[0], &work->heights[1]);
        transpose(context, &work->light[0], &work->light[1]);
        occlude_along(work, 1);
        transpose(context, &work->light[1], &work->light[0]);
    }
    const wick_format format =
        format_of(1 + format_has_alpha(work->map.format), storage_depth(work->options->depth, 8));
    const struct job writing = {
        .outputs = {{{work->map.width, work->map.height, format}, picture->sinks[0]}},
        .output_count = 1,
        .compute = write_band,
        .data = work,
        .scratch_bytes = row_bytes};
    return job_run(context, &writing, report);
}

/* Puts the art's heights, which the caller frees, in the place of the art. */
static wick_status use_heights_of_art(struct occlusion *work, struct source *art,
                                      wick_image **heights, double *scale, wick_report *report)
{
    wick_relief relief = wick_relief_for_sprites();
    relief.wrap = work->options->wrap;
    wick_status status = sources_read_whole(&art, 1, &work->map, report);
    if (status == WICK_OK)
        status = height_from_art(work->context, work->map, &relief, heights, scale, report);
    if (status == WICK_OK)
        work->map = wick_image_view(*heights);
    return status;
}

static wick_status occlude_picture(void *data, const struct picture *picture, wick_report *report)
{
    struct occlusion work = *(const struct occlusion *)data;
    wick_occlusion_options options = *work.options;
    wick_image *heights = NULL;
    work.options = &options;
    wick_status status = source_keep(picture->sources[0], &work.map, report);
    if (status == WICK_OK && options.automatic && !picture->is_background)
        status =
            use_heights_of_art(&work, picture->sources[0], &heights, &options.height_scale, report);
    if (status == WICK_OK)
        status = occlude_map(&work, picture, report);
    for (int axis = 0; axis < 2; axis++) {
        plane_free(work.context, &work.heights[axis]);
        plane_free(work.context, &work.light[axis]);
    }
    memory_free(work.context, work.scratch);
    wick_image_free(heights);
    return status;
}

wick_status wick_occlusion(wick_context *context, wick_source height,
                           const wick_occlusion_options *options, wick_sink occlusion,
                           wick_report *report)
{
    const wick_occlusion_options defaults = wick_occlusion_defaults();
    options = options ? options : &defaults;
    storage_clear_sink(occlusion);
    const wick_status status =
        storage_validate(wick_occlusion_fields, options, options->depth, report);
    if (status != WICK_OK)
        return status;
    struct occlusion work = {context, options, options->automatic ? NULL : height.path};
    return storage_run(context, height, options->automatic ? WICK_MAP_COLOR : WICK_MAP_HEIGHT,
                       occlusion, occlude_picture, &work, report);
}
