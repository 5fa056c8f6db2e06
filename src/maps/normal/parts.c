#include "maps/normal/parts.h"

#include "base/memory.h"
#include "base/report.h"
#include "codec/image.h"
#include "kernel/pixels/pixel.h"
#include "maps/normal/rounding.h"

#include <string.h>

enum {
    MOST_PARTS = 256
};

/* The part of the picture to round for a part whose visible pixels lie in `bounds`. A transparent
 * border keeps a rectangular part from passing for a texture. */
static wick_rect window_for(const struct height_map *art, wick_rect bounds)
{
    const wick_rect all = view_bounds(art->rows);
    const bool goes_on = art->wrap_x || art->wrap_y || art->open_edges;
    return goes_on ? all : rect_intersect(rect_grow(bounds, 1), all);
}

/* A faint pixel counts only where no part below it has a slope. */
static void lay_over(const struct height_map *part, const struct rounding *rounding,
                     wick_rect window, const struct plane slopes[2])
{
    _Alignas(64) float own[2][SPAN], alpha[SPAN];
    for (int y = 0; y < window.height; y++)
        for (int x = 0; x < window.width; x += SPAN) {
            const wick_rect span = {x, y, min_int(window.width - x, SPAN), 1};
            float *across = plane_row(&slopes[0], window.y + y) + window.x + x;
            float *down = plane_row(&slopes[1], window.y + y) + window.x + x;
            if (!rounding_span(rounding, part->context, span, own))
                memset(own, 0, sizeof own);
            height_map_coverage(part, x, y, span.width, alpha);
            for (int at = 0; at < span.width; at++)
                if (alpha[at] >= 0.5f || (alpha[at] > 0 && across[at] == 0 && down[at] == 0)) {
                    across[at] = own[0][at];
                    down[at] = own[1][at];
                }
        }
}

/* `pixels` show the part alone, and lie at `window` in the picture. */
static wick_status round_part(const struct height_map *art, const wick_relief *relief,
                              wick_view pixels, wick_rect window, const struct plane slopes[2],
                              wick_report *report)
{
    struct height_map part = *art;
    part.rows = pixels;
    part.height = pixels.height;
    part.channel = WICK_CHANNEL_LUMA;
    wick_relief outline_only = *relief;
    outline_only.parts = WICK_PARTS_NONE;
    if (relief->bevel == 0) {
        outline_only.automatic = true;
        outline_only.bevel = WICK_AUTO;
    }
    struct rounding rounding;
    const bool has_memory = rounding_init(&rounding, &part, &outline_only);
    if (has_memory) {
        rounding_update(&rounding, &part);
        lay_over(&part, &rounding, window, slopes);
    }
    rounding_release(&rounding);
    if (wick_context_cancelled(art->context))
        return WICK_CANCELLED;
    return has_memory ? WICK_OK : report_no_memory(report, NULL);
}

/* ---- By colour ---- */

/* Each pixel has its part's number for its grey, and the art's alpha. */
struct labels {
    wick_view pixels;
    int count;
    uint32_t colors[MOST_PARTS];
    wick_rect bounds[MOST_PARTS];
};

/* -1 if there is no room for another. */
static int label_of(struct labels *labels, uint32_t color)
{
    int label = 0;
    while (label < labels->count && labels->colors[label] != color)
        label++;
    if (label == MOST_PARTS)
        return -1;
    labels->count += label == labels->count;
    labels->colors[label] = color;
    return label;
}

static bool label_span(struct labels *labels, const struct height_map *art, wick_view parts,
                       wick_rect span)
{
    const struct pixel_kernels *kernels = KERNELS(art->context, pixel);
    _Alignas(64) float alpha[SPAN];
    uint8_t colors[SPAN][4], *to = view_at(labels->pixels, span.x, span.y);
    view_convert(art->context, wick_view_crop(parts, span),
                 view_packed(colors, span.width, 1, WICK_RGBA8));
    kernels->store(
        WICK_GRAY_ALPHA8, to, span.width,
        (const float *const[]){NULL, NULL, NULL,
                               height_map_coverage(art, span.x, span.y, span.width, alpha)});
    for (int at = 0, label = -1; at < span.width; at++, to += 2) {
        const uint8_t *rgba = colors[at];
        const uint32_t color =
            rgba[3] ? (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]) : UINT32_MAX;
        if (!to[1])
            continue;
        if ((label < 0 || labels->colors[label] != color) && (label = label_of(labels, color)) < 0)
            return false;
        to[0] = (uint8_t)label;
        labels->bounds[label] =
            rect_union(labels->bounds[label], (wick_rect){span.x + at, span.y, 1, 1});
    }
    return true;
}

static wick_status round_label(const struct height_map *art, const wick_relief *relief,
                               const struct labels *labels, int label, const struct plane slopes[2],
                               wick_report *report)
{
    const wick_rect window = window_for(art, labels->bounds[label]);
    wick_image *mask = NULL;
    wick_status status = wick_image_create(art->context, window.width, window.height,
                                           WICK_GRAY_ALPHA8, &mask, report);
    for (int y = 0; y < window.height && status == WICK_OK; y++) {
        const uint8_t *from = view_at(labels->pixels, window.x, window.y + y);
        uint8_t *to = view_row(wick_image_view(mask), y);
        for (int at = 0; at < 2 * window.width; at += 2)
            to[at + 1] = from[at] == label ? from[at + 1] : 0;
    }
    if (status == WICK_OK)
        status = round_part(art, relief, wick_image_view(mask), window, slopes, report);
    wick_image_free(mask);
    return status;
}

wick_status round_parts_by_color(const struct height_map *art, const wick_relief *relief,
                                 wick_view parts, const char *name, const struct plane slopes[2],
                                 wick_report *report)
{
    wick_image *image = NULL;
    wick_status status = image_allocate(art->context, parts.width, parts.height, WICK_GRAY_ALPHA8,
                                        name, &image, report);
    struct labels labels = {wick_image_view(image)};
    for (int y = 0; y < parts.height && status == WICK_OK; y++)
        for (int x = 0; x < parts.width && status == WICK_OK; x += SPAN)
            if (!label_span(&labels, art, parts,
                            (wick_rect){x, y, min_int(parts.width - x, SPAN), 1}))
                status = report_fault(report, WICK_ERROR_DATA, name,
                                      "has over %d colours, and each would be a part; fill every "
                                      "part with one flat colour, without antialiasing",
                                      MOST_PARTS);
    for (int label = 0; label < labels.count && status == WICK_OK; label++)
        status = round_label(art, relief, &labels, label, slopes, report);
    wick_image_free(image);
    return status;
}

/* ---- By layer ---- */

wick_status round_parts_by_layer(const struct height_map *art, const wick_relief *relief,
                                 struct source *source, const struct plane slopes[2],
                                 wick_report *report)
{
    const struct document *document = source_document(source);
    wick_image *image = NULL;
    wick_status status = image_allocate(art->context, art->rows.width, art->height,
                                        document->info.format, source_name(source), &image, report);
    const struct height_map layer = {art->context, wick_image_view(image), 0, art->height};
    for (int i = 0; i < document->layer_count && status == WICK_OK; i++) {
        bool drawn;
        status = source_draw_layer(source, i, layer.rows, &drawn, report);
        /* An opaque format can hold only a background, which is flat. */
        if (status != WICK_OK || !drawn || !height_map_has_coverage(&layer))
            continue;
        const wick_rect bounds = height_map_bounds(&layer), window = window_for(art, bounds);
        if (!rect_empty(bounds))
            status =
                round_part(art, relief, wick_view_crop(layer.rows, window), window, slopes, report);
    }
    wick_image_free(image);
    return status;
}
