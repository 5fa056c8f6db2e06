#include "scene/art_colors.h"

#include "base/rect.h"
#include "base/sample.h"
#include "codec/image.h"
#include "document/palette/builder.h"
#include "document/palette/palette.h"
#include "kernel/codec/indexed.h"

enum {
    /* Ramps are found from a strip of frames. Past this size it takes only every nth frame. */
    STRIP_PIXELS = 1 << 22
};

struct scan {
    struct art_colors *colors;
    struct palette_builder *builder; /* NULL if no palette is wanted */
    wick_view strip;                 /* zeroed if no ramps are wanted */
    int stride;                      /* in frames */
    int next_row;
};

/* An indexed sprite's palette comes first and whole, with the colours that no pixel uses. */
static wick_status add_table(struct palette_builder *builder, const struct source *source)
{
    const struct color_table *table = source ? source_info(source)->table : NULL;
    wick_status status = WICK_OK;
    for (int i = table ? table->first : 0; table && i < table->count && status == WICK_OK; i++) {
        const uint8_t *color = table->colors[i];
        if (color[3])
            status = palette_builder_add(builder, color[0] << 16 | color[1] << 8 | color[2]);
    }
    return status;
}

static wick_status add_frame(struct scan *scan, wick_view art, int frame)
{
    wick_status status = WICK_OK;
    for (int y = 0; y < art.height && status == WICK_OK; y++) {
        for (int x = 0; x < art.width && status == WICK_OK; x++) {
            const int alpha = pixel_sample(art.format, view_at(art, x, y), 3);
            scan->colors->is_translucent |= alpha && alpha < format_max(art.format);
            if (alpha && scan->builder)
                status = palette_builder_add(scan->builder,
                                             palette_color_at(art, x, y) % PALETTE_TRANSPARENT);
        }
    }
    /* A transparent row keeps the frames from touching. */
    const wick_rect place = rect_intersect((wick_rect){0, scan->next_row, art.width, art.height},
                                           view_bounds(scan->strip));
    if (frame % scan->stride == 0 && !rect_empty(place)) {
        view_convert(scan->colors->context,
                     wick_view_crop(art, (wick_rect){0, 0, place.width, place.height}),
                     wick_view_crop(scan->strip, place));
        scan->next_row += art.height + 1;
    }
    return status;
}

static wick_status add_set(struct scan *scan, struct map_set *set, wick_report *report)
{
    struct source *source = set->sources[WICK_MAP_COLOR];
    wick_status status = scan->builder ? add_table(scan->builder, source) : WICK_OK;
    if (!source)
        return add_frame(scan, set->views[WICK_MAP_COLOR], 0);
    const int count = source_timeline(source)->frame_count;
    for (int frame = 0; frame < count && status == WICK_OK; frame++) {
        wick_view art;
        source_set_frame(source, frame);
        status = wick_context_cancelled(set->context)
                     ? WICK_CANCELLED
                     : sources_read_whole(&source, 1, &art, report);
        if (status == WICK_OK)
            status = add_frame(scan, art, frame);
    }
    if (count > 1)
        set->frame = -1;
    return status == WICK_OK ? map_set_read(set, 0, report) : status;
}

static wick_status create_strip(struct scan *scan, const struct map_set *maps,
                                const struct layers *layers, wick_image **strip,
                                wick_report *report)
{
    int width = 1;
    int64_t rows = 0, height = 0;
    for (int i = -1; i < layers->count; i++) {
        const struct map_set *set = i < 0 ? maps : &layers->maps[i];
        width = max_int(width, set->size.width);
        rows += (int64_t)(set->size.height + 1) * set->timeline.frame_count;
    }
    const int64_t most_rows = min_int(STRIP_PIXELS / width, WICK_MAX_SIDE);
    scan->stride =
        (int)(rows / most_rows < WICK_MAX_FRAMES ? rows / most_rows + 1 : WICK_MAX_FRAMES);
    for (int i = -1; i < layers->count; i++) {
        const struct map_set *set = i < 0 ? maps : &layers->maps[i];
        height +=
            (int64_t)(set->size.height + 1) * divide_up(set->timeline.frame_count, scan->stride);
    }
    const int limit = min_int(WICK_MAX_PIXELS / width, WICK_MAX_SIDE);
    const wick_status status = wick_image_create(
        maps->context, width, height < limit ? (int)height : limit, WICK_RGBA8, strip, report);
    scan->strip = wick_image_view(*strip);
    return status;
}

wick_status art_colors_find(struct art_colors *colors, const wick_scene *scene,
                            struct map_set *maps, struct layers *layers, wick_report *report)
{
    *colors = (struct art_colors){maps->context};
    struct scan scan = {colors, .stride = 1};
    if (scene->palette_from_art) {
        scan.builder = memory_zeroed(maps->context, 1, sizeof *scan.builder);
        if (!scan.builder)
            return report_no_memory(report, scene->path);
        const struct source *art = maps->sources[WICK_MAP_COLOR];
        scan.builder->where.file = art ? source_name(art) : scene->path;
        scan.builder->report = report;
    }
    wick_image *strip = NULL;
    wick_status status =
        scene->ramps_from_art ? create_strip(&scan, maps, layers, &strip, report) : WICK_OK;
    for (int i = -1; i < layers->count && status == WICK_OK; i++)
        status = add_set(&scan, i < 0 ? maps : &layers->maps[i], report);
    if (scan.builder)
        colors->palette =
            (wick_palette){(const uint8_t(*)[3])scan.builder->colors, scan.builder->count};
    if (status == WICK_OK && strip)
        status = wick_ramps_find(maps->context, scan.strip, &colors->ramps, report);
    wick_image_free(strip);
    return status;
}

void art_colors_free(struct art_colors *colors)
{
    if (!colors->context)
        return;
    palette_free(colors->context, colors->palette);
    wick_ramps_free(colors->context, &colors->ramps);
}
