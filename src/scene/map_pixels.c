#include "scene/map_pixels.h"

#include "base/rect.h"
#include "base/view.h"
#include "job/sheet_job.h"
#include "kernel/pixels/pixel.h"
#include "maps/height.h"
#include "maps/resize.h"

static bool needs_resampling(const struct map_set *set, wick_map map)
{
    const struct image_info *info = set->sources[map] ? source_info(set->sources[map]) : NULL;
    return info && (info->width != set->size.width || info->height != set->size.height);
}

bool map_set_streams(const struct map_set *set)
{
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (needs_resampling(set, map) || (set->derived[map] && map != WICK_MAP_NORMAL))
            return false;
    return !set->stores_normals && set->timeline.frame_count == 1;
}

/* Takes over a map that was just made. Later frames are copied, so that its view stays in place. */
static void keep_image(struct map_set *set, wick_map map, wick_image *image)
{
    if (set->images[map] && image) {
        view_copy(wick_image_view(image), set->views[map]);
        wick_image_free(image);
    } else if (image) {
        set->images[map] = image;
        set->views[map] = wick_image_view(image);
    }
}

static wick_status resample(struct map_set *set, wick_map map, wick_view from, wick_report *report)
{
    wick_image *image = NULL;
    const wick_status status =
        resample_image(set->context, from, set->size, map == WICK_MAP_NORMAL, &image, report);
    keep_image(set, map, image);
    return status;
}

static wick_status derive_normals(struct map_set *set, wick_report *report)
{
    wick_normal_options options = {set->relief, set->flip_green, WICK_DEPTH_16};
    const wick_view from =
        set->views[set->derived[WICK_MAP_NORMAL] ? WICK_MAP_COLOR : WICK_MAP_HEIGHT];
    if (!set->stores_normals || set->sources[WICK_MAP_NORMAL] || !from.pixels)
        return WICK_OK;
    if (!set->derived[WICK_MAP_NORMAL])
        options.relief.strength = set->height_scale;
    wick_image *image = NULL;
    const wick_status status =
        wick_normal(set->context, wick_from_view(from), &options, wick_to_image(&image), report);
    keep_image(set, WICK_MAP_NORMAL, image);
    return status;
}

/* ---- Grey maps, one picture at a time ---- */

struct derivation {
    struct map_set *set;
    wick_map map;
};

/* Integrates the normals that the picture is lit with, so that shading and shadows agree. */
static wick_status make_height(const struct map_set *set, const wick_view *maps,
                               wick_image **height, double *scale, wick_report *report)
{
    if (!set->sources[WICK_MAP_NORMAL]) {
        const wick_relief relief =
            set->derived[WICK_MAP_NORMAL] ? set->relief : wick_relief_for_sprites();
        return height_from_art(set->context, maps[WICK_MAP_COLOR], &relief, height, scale, report);
    }
    wick_height_options options = wick_height_defaults();
    options.flip_green = set->flip_green;
    options.force = true;
    return wick_height(set->context, wick_from_view(maps[WICK_MAP_NORMAL]), &options,
                       wick_to_image(height), scale, report);
}

static wick_status make_occlusion(const struct map_set *set, const wick_view *maps,
                                  wick_image **occlusion, wick_report *report)
{
    wick_occlusion_options options = wick_occlusion_defaults();
    options.height_scale = set->height_scale;
    wick_image *own = NULL;
    wick_status status = maps[WICK_MAP_HEIGHT].pixels
                             ? WICK_OK
                             : make_height(set, maps, &own, &options.height_scale, report);
    if (status == WICK_OK)
        status = wick_occlusion(set->context,
                                wick_from_view(own ? wick_image_view(own) : maps[WICK_MAP_HEIGHT]),
                                &options, wick_to_image(occlusion), report);
    wick_image_free(own);
    return status;
}

static void copy_scaled(wick_context *context, wick_view from, float factor, wick_view to)
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    float gray[SPAN], alpha[SPAN];
    for (int y = 0; y < from.height; y++) {
        for (int x = 0; x < from.width; x += SPAN) {
            const int count = min_int(SPAN, from.width - x);
            kernels->load(from.format, view_at(from, x, y), count,
                          (float *const[4]){gray, [3] = alpha});
            for (int i = 0; i < count; i++)
                gray[i] *= factor;
            kernels->store(to.format, view_at(to, x, y), count,
                           (const float *const[4]){gray, [3] = alpha});
        }
    }
}

/* Heights keep their size in pixels, on one scale for every cell and frame, unless the scene gives
 * the height of the peak. */
static wick_status derive_picture(void *data, const struct sheet_cell *cell, wick_report *report)
{
    const struct derivation *derivation = data;
    struct map_set *set = derivation->set;
    wick_image *image = NULL;
    double peak = 0;
    const wick_status status =
        derivation->map == WICK_MAP_HEIGHT ? make_height(set, cell->inputs, &image, &peak, report)
        : derivation->map == WICK_MAP_OCCLUSION
            ? make_occlusion(set, cell->inputs, &image, report)
            : wick_specular(set->context, wick_from_view(cell->inputs[WICK_MAP_COLOR]), NULL,
                            wick_to_image(&image), report);
    const bool is_natural = derivation->map == WICK_MAP_HEIGHT && !set->has_height_scale;
    if (is_natural && !set->cells && set->timeline.frame_count == 1)
        set->height_scale = peak;
    if (status == WICK_OK)
        copy_scaled(set->context, wick_image_view(image),
                    is_natural && peak > 0 ? (float)(peak / set->height_scale) : 1, cell->output);
    wick_image_free(image);
    return status;
}

static wick_status derive_gray(struct map_set *set, wick_map map, wick_report *report)
{
    const wick_size bound = set->cells ? atlas_largest_sprite(set->cells) : set->size;
    if (!set->images[map]) {
        const wick_status status =
            wick_image_create(set->context, set->size.width, set->size.height,
                              map == WICK_MAP_HEIGHT ? WICK_GRAY_ALPHA16 : WICK_GRAY_ALPHA8,
                              &set->images[map], report);
        if (status != WICK_OK)
            return status;
        set->views[map] = wick_image_view(set->images[map]);
        if (map == WICK_MAP_HEIGHT && !set->has_height_scale)
            set->height_scale = max_int(bound.width, bound.height);
    }
    /* With no transparent pixel round it, a trimmed frame would be taken for a texture. */
    struct sheet_job job = {set->cells, .output = set->views[map], .margin = 1,
                            .compute = derive_picture, .data = &(struct derivation){set, map}};
    struct sheet_cell whole = {.output = job.output};
    for (wick_map input = WICK_MAP_COLOR; input <= WICK_MAP_HEIGHT; input++)
        job.inputs[input] = whole.inputs[input] = input == map ? (wick_view){0} : set->views[input];
    return set->cells ? sheet_run(set->context, &job, report)
                      : derive_picture(job.data, &whole, report);
}

/* ---- Frames ---- */

static wick_status derive_maps(struct map_set *set, const wick_view decoded[WICK_MAP_COUNT],
                               wick_report *report)
{
    wick_status status = WICK_OK;
    for (wick_map map = 0; map < WICK_MAP_COUNT && status == WICK_OK; map++) {
        if (needs_resampling(set, map))
            status = resample(set, map, decoded[map], report);
        else if (set->sources[map])
            set->views[map] = decoded[map];
    }
    for (wick_map map = WICK_MAP_HEIGHT; map < WICK_MAP_COUNT && status == WICK_OK; map++)
        if (set->derived[map])
            status = derive_gray(set, map, report);
    return status == WICK_OK ? derive_normals(set, report) : status;
}

wick_status map_set_reserve(struct map_set *set, wick_report *report)
{
    wick_status status = WICK_OK;
    for (wick_map map = 0; map < WICK_MAP_COUNT && status == WICK_OK; map++)
        if (set->sources[map])
            status = source_keep(set->sources[map], &set->views[map], report);
    return status;
}

wick_status map_set_read(struct map_set *set, int frame, wick_report *report)
{
    if (frame == set->frame)
        return WICK_OK;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (set->sources[map])
            source_set_frame(set->sources[map], frame);
    wick_view decoded[WICK_MAP_COUNT];
    wick_status status = sources_read_whole(set->sources, WICK_MAP_COUNT, decoded, report);
    if (status == WICK_OK)
        status = derive_maps(set, decoded, report);
    set->frame = status == WICK_OK ? frame : -1;
    return status;
}

wick_status map_set_read_and_release(struct map_set *set, wick_report *report)
{
    wick_status status = map_set_read(set, 0, report);
    for (wick_map map = 0; map < WICK_MAP_COUNT && status == WICK_OK; map++) {
        const wick_view view = set->views[map];
        if (!view.pixels || set->images[map])
            continue;
        status = wick_image_create(set->context, view.width, view.height, view.format,
                                   &set->images[map], report);
        set->views[map] = wick_image_view(set->images[map]);
        if (status == WICK_OK)
            view_copy(view, set->views[map]);
    }
    set->timeline.tag_count = set->timeline.slice_count = 0;
    map_set_close_files(set);
    return status;
}
