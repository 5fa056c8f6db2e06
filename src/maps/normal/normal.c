/* wick_normal. */
#include "base/report.h"
#include "codec/image.h"
#include "job/operation.h"
#include "maps/normal/bevel.h"
#include "maps/normal/layers.h"
#include "maps/normal/parts.h"
#include "maps/normal/side_lit.h"
#include "maps/normal/surface.h"
#include "maps/storage.h"

#include <string.h>

/* The sources. The painted ones are those layers of the art's file, where it has them. */
enum {
    ART,
    PAINTED_HEIGHT,
    PAINTED_NORMAL,
    PARTS,
    FIRST_DRAWING,
    SOURCE_COUNT = FIRST_DRAWING + WICK_SIDE_COUNT
};

struct request {
    wick_context *context;
    const wick_normal_options *options;
    int art_side; /* the side whose drawing stands in for the art, or -1 */

    /* For one picture: */
    const struct picture *picture;
    struct source *source; /* of the heights */
    struct job_output output;
};

static bool is_side_lit(const wick_normal_options *options)
{
    for (int side = 0; side < WICK_SIDE_COUNT; side++)
        if (source_is_given(options->lit_from[side]))
            return true;
    return false;
}

static bool has_marked_parts(const wick_normal_options *options)
{
    return source_is_given(options->parts_image) || options->parts_are_layers;
}

/* Fills two new planes with the slopes that the drawings or the marked parts give. */
static wick_status find_slopes(const struct request *request, const struct height_map *map,
                               struct plane slopes[2], wick_report *report)
{
    const wick_normal_options *options = request->options;
    struct source *const *sources = request->picture->sources;
    wick_view views[SOURCE_COUNT];
    const wick_status status = sources_read_whole(sources, SOURCE_COUNT, views, report);
    if (status != WICK_OK)
        return status;
    for (int axis = 0; axis < 2; axis++) {
        slopes[axis] = height_map_plane(map);
        if (!plane_allocate(request->context, &slopes[axis]))
            return report_no_memory(report, source_name(sources[ART]));
        memset(slopes[axis].values, 0, (size_t)(slopes[axis].pitch * map->height) * sizeof(float));
    }
    if (options->parts_are_layers)
        return round_parts_by_layer(map, &options->relief, sources[ART], slopes, report);
    if (sources[PARTS])
        return round_parts_by_color(map, &options->relief, views[PARTS],
                                    source_name(sources[PARTS]), slopes, report);
    if (request->art_side >= 0) {
        views[FIRST_DRAWING + request->art_side] = views[ART];
        views[ART] = (wick_view){0};
    }
    return solve_side_lit(request->context, views + FIRST_DRAWING, views[ART], slopes)
               ? WICK_OK
               : report_no_memory(report, source_name(sources[ART]));
}

static void warn_of_idle_bevel(const struct surface *surface, const char *name, wick_report *report)
{
    const wick_relief *relief = &surface->relief;
    if (!surface->rounding.bevel || surface->rounding.bevel_factor != 0 ||
        (relief->automatic && relief->bevel == WICK_AUTO))
        return;
    if (relief->open_edges)
        report_warning(report, WICK_REASON_OTHER, name,
                       "is opaque, so with `open_edges` it has no edge for `bevel` to round");
    else
        report_warning(report, WICK_REASON_OTHER, name,
                       "is opaque and tiles both ways, so it has no edge for `bevel` to round; "
                       "leave out `wrap` to bevel its border");
}

static wick_status run_picture(const struct request *request, wick_report *report)
{
    const wick_normal_options *options = request->options;
    const bool has_given_slopes = is_side_lit(options) || has_marked_parts(options);
    wick_relief relief = options->relief;
    if (is_side_lit(options))
        relief = (wick_relief){.channel = relief.channel, .snap = relief.snap};
    if (has_given_slopes) {
        relief.bevel = 0;
        relief.parts = WICK_PARTS_NONE;
    }
    struct surface surface = {0};
    struct plane slopes[2] = {{0}};
    wick_status status = surface_open(&surface, request->context, request->source, &relief,
                                      has_given_slopes, report);
    if (status == WICK_OK && has_given_slopes) {
        surface.given = slopes;
        status = find_slopes(request, &surface.map, slopes, report);
    }
    if (status == WICK_OK)
        status = surface_write_job(&surface, request->output, surface_write_normals,
                                   &options->flip_green, report);
    if (status == WICK_OK)
        warn_of_idle_bevel(&surface, source_name(request->source), report);
    surface_release(&surface);
    plane_free(request->context, &slopes[0]);
    plane_free(request->context, &slopes[1]);
    return status;
}

static wick_status run_on_painted_height(struct request request,
                                         const wick_view views[SOURCE_COUNT], wick_report *report)
{
    const wick_view art = views[ART];
    wick_image *heights = NULL;
    struct source *source = NULL;
    wick_status status = image_allocate(request.context, art.width, art.height, art.format,
                                        source_name(request.source), &heights, report);
    if (status == WICK_OK) {
        layer_to_heights(request.context, views[PAINTED_HEIGHT], art, wick_image_view(heights));
        status =
            source_open(request.context, wick_from_view(wick_image_view(heights)), &source, report);
    }
    request.source = source;
    if (status == WICK_OK)
        status = run_picture(&request, report);
    source_close(source);
    wick_image_free(heights);
    return status;
}

/* Painted heights stand in for the art's, and painted normals go over those that are made. */
static wick_status run_with_layers(struct request request, const struct picture *picture,
                                   wick_report *report)
{
    wick_view views[SOURCE_COUNT];
    wick_image *normals = NULL;
    wick_status status = sources_read_whole(picture->sources, SOURCE_COUNT, views, report);
    request.output.sink = wick_to_image(&normals);
    if (status == WICK_OK)
        status = views[PAINTED_HEIGHT].pixels ? run_on_painted_height(request, views, report)
                                              : run_picture(&request, report);
    if (status == WICK_OK && views[PAINTED_NORMAL].pixels)
        layer_over_normals(request.context, views[PAINTED_NORMAL], request.options->flip_green,
                           wick_image_view(normals));
    if (status == WICK_OK)
        status = storage_deliver(request.context, &normals, picture->sinks[0], report);
    wick_image_free(normals);
    return status;
}

static wick_status make_normals(void *data, const struct picture *picture, wick_report *report)
{
    struct request request = *(const struct request *)data;
    wick_normal_options options = *request.options;
    if (picture->is_background)
        options =
            (wick_normal_options){{options.relief.channel}, options.flip_green, options.depth};
    request.options = &options;
    request.picture = picture;
    request.source = picture->sources[ART];
    const struct image_info *info = source_info(request.source);
    const bool copies_alpha =
        format_has_alpha(info->format) && options.relief.channel != WICK_CHANNEL_ALPHA;
    const wick_format format = format_of(copies_alpha ? 4 : 3, storage_depth(options.depth, 8));
    request.output = (struct job_output){{info->width, info->height, format}, picture->sinks[0]};
    return picture->sources[PAINTED_HEIGHT] || picture->sources[PAINTED_NORMAL]
               ? run_with_layers(request, picture, report)
               : run_picture(&request, report);
}

/* The padding that a trimmed frame needs to come out as the untrimmed sprite would. Otherwise, what
 * is transparent and what is past an edge are alike. */
static int margin_for(const wick_normal_options *options, wick_format format)
{
    const wick_relief *relief = &options->relief;
    const bool border_counts = relief->automatic || relief->open_edges ||
                               has_marked_parts(options) || relief->wrap != WICK_WRAP_NONE ||
                               relief->channel == WICK_CHANNEL_ALPHA;
    return border_counts && format_has_alpha(format) ? relief_reach(relief) + BEVEL_GAP : 0;
}

/* Opens the art, or else the first drawing in its place. Returns that source in `from`. */
static wick_status open_sources(struct request *request, wick_source *from, struct source **sources,
                                wick_report *report)
{
    const wick_normal_options *options = request->options;
    wick_context *context = request->context;
    for (int side = 0; side < WICK_SIDE_COUNT && !source_is_given(*from); side++)
        if (source_is_given(options->lit_from[side]))
            *from = options->lit_from[request->art_side = side];
    if (atlas_wanted(&options->sheet))
        from->sheet = options->sheet;
    wick_status status = source_open_map(context, *from, WICK_MAP_COLOR, &sources[ART], report);
    if (status == WICK_OK && source_has_map(sources[ART], WICK_MAP_HEIGHT))
        status =
            source_open_beside(sources[ART], WICK_MAP_HEIGHT, &sources[PAINTED_HEIGHT], report);
    if (status == WICK_OK && source_has_map(sources[ART], WICK_MAP_NORMAL))
        status =
            source_open_beside(sources[ART], WICK_MAP_NORMAL, &sources[PAINTED_NORMAL], report);
    for (int i = PARTS; i < SOURCE_COUNT && status == WICK_OK; i++) {
        const wick_source other =
            i == PARTS ? options->parts_image : options->lit_from[i - FIRST_DRAWING];
        if (source_is_given(other) && (i == PARTS || i - FIRST_DRAWING != request->art_side))
            status = source_open_map(context, other, WICK_MAP_COLOR, &sources[i], report);
    }
    return status == WICK_OK ? sources_same_size(sources, SOURCE_COUNT, report) : status;
}

static const char *misuse_of(const wick_normal_options *options, wick_source from)
{
    const wick_source *lit = options->lit_from;
    if ((unsigned)options->depth > WICK_DEPTH_16)
        return "`depth` is not a wick_depth";
    if (is_side_lit(options) + source_is_given(options->parts_image) + options->parts_are_layers >
        1)
        return "give only one of `parts` and the drawings that are lit from the sides";
    if (options->parts_are_layers && (atlas_wanted(&from.sheet) || atlas_wanted(&options->sheet)))
        return "`parts` layers works on whole frames, so it takes no `grid` or `atlas`";
    if (is_side_lit(options) &&
        !((source_is_given(lit[WICK_SIDE_LEFT]) || source_is_given(lit[WICK_SIDE_RIGHT])) &&
          (source_is_given(lit[WICK_SIDE_TOP]) || source_is_given(lit[WICK_SIDE_BOTTOM]))))
        return "the drawings must show both axes: give `left` or `right`, and `top` or `bottom`";
    return NULL;
}

static wick_status validate_art(const wick_normal_options *options, const struct source *art,
                                wick_report *report)
{
    const struct document *document = source_document(art);
    if (options->parts_are_layers && (!document || !document->layer_count))
        return report_fault(
            report, WICK_ERROR_DATA, source_name(art),
            "has no layers; give `parts` auto, or an image with a colour for each part");
    return relief_validate(&options->relief, source_info(art)->format, source_name(art), report);
}

wick_status wick_normal(wick_context *context, wick_source height,
                        const wick_normal_options *options, wick_sink normal, wick_report *report)
{
    const wick_normal_options defaults = wick_normal_defaults();
    options = options ? options : &defaults;
    struct request request = {context, options, -1};
    struct operation operation = {context, .sinks = {normal}, .run = make_normals,
                                  .data = &request};
    storage_clear_sink(normal);
    wick_status status = report_misuse(report, misuse_of(options, height));
    if (status == WICK_OK)
        status = open_sources(&request, &height, operation.sources, report);
    if (status == WICK_OK)
        status = validate_art(options, operation.sources[ART], report);
    if (status == WICK_OK) {
        operation.margin = margin_for(options, source_info(operation.sources[ART])->format);
        status = operation_prepare(&operation, height, report);
    }
    if (status == WICK_OK)
        status = operation_run(&operation, report);
    operation_close(&operation);
    return status;
}
