/* Reads an image, applies the rules for every image, and picks the others by its kind. */
#include "base/rect.h"
#include "base/view.h"
#include "check/discovery/engine.h"
#include "check/rules/measure.h"
#include "check/rules/rules.h"
#include "codec/bytes.h"
#include "codec/color_tags.h"
#include "document/aseprite/aseprite.h"
#include "job/source.h"

#include <stdlib.h>
#include <string.h>

static bool is_power_of_two(int side)
{
    return (side & (side - 1)) == 0;
}

static void check_dimensions(struct asset *asset, int width, int height)
{
    const struct finding finding = {WICK_RULE_DIMENSIONS, true};
    const int most = asset->settings.max_size;
    if (asset->settings.power_of_two && !(is_power_of_two(width) && is_power_of_two(height)))
        finding_add(asset, finding,
                    "it is %dx%d; pad or resize it so that each side is a power of two", width,
                    height);
    if (most && max_int(width, height) > most)
        finding_add(asset, finding, "it is %dx%d; shrink or split it so that no side is over %d",
                    width, height, most);
}

/* Tags that say sRGB change nothing in any engine. Unity and browsers do apply another gamma. */
static void check_gamma_tag(struct asset *asset, const struct color_tags *tags)
{
    if (!tags || !tags->chunks[COLOR_GAMMA].bytes || tags->chunks[COLOR_SRGB].bytes ||
        !asset_holds_normals(asset) || asset->import.ignores_gamma)
        return;
    const int64_t gamma = get_big_endian(tags->chunks[COLOR_GAMMA].bytes, 4); /* in 100,000ths */
    if (gamma && llabs(gamma - 45455) > 2000)
        finding_add(asset, (struct finding){WICK_RULE_COLOR_PROFILE, .repair = ""},
                    "its gAMA chunk does not say sRGB, so Unity and browsers will change the "
                    "normals when they load it");
}

/* icon_s.png may be the small icon, and tiles_packed.png a sheet. */
static bool is_art(const struct asset *asset, wick_view view)
{
    if (asset->role.certainty == CERTAINTY_DECLARED)
        return false;
    if (asset_is(asset, WICK_KIND_PACKED))
        return !looks_packed(asset->context, view);
    return asset->role.certainty == CERTAINTY_LETTER && !asset_is(asset, WICK_KIND_NORMAL) &&
           !format_is_gray(view.format) &&
           classify_view(asset->context, view, STATS_QUICK).kind == CLASS_COLOR;
}

static void check_by_kind(struct asset *asset, wick_view view)
{
    const bool packed = asset_is(asset, WICK_KIND_PACKED);
    if (asset_is(asset, WICK_KIND_NORMAL))
        check_normals(asset, view, (wick_view){0});
    if (asset_is(asset, WICK_KIND_HEIGHT) && asset_wants(asset, WICK_RULE_BANDING))
        check_banding(asset, view);
    if (packed || asset_is(asset, WICK_KIND_STENCIL))
        check_stencil(asset, view);
    if (packed && asset_wants(asset, WICK_RULE_GLOSS))
        check_gloss(asset, view, view);
    if (asset_is(asset, WICK_KIND_GLOSS) && asset->relations.partner)
        asset->measures.has_zero_gloss = has_zero_gloss(asset->context, view);
}

/* Specular maps may be colours. Any other name needs pixels that are plainly data to back it. */
static void check_srgb_import(struct asset *asset, wick_view view)
{
    const unsigned colors =
        KIND_BIT(WICK_KIND_COLOR) | KIND_BIT(WICK_KIND_EMISSIVE) | KIND_BIT(WICK_KIND_SPECULAR);
    if (!asset->import.is_srgb || asset->content != CONTENT_MAP || asset->role.kinds & colors)
        return;
    const bool is_data = asset->role.certainty >= CERTAINTY_IMPORTED ||
                         asset_holds_normals(asset) ||
                         (asset->role.certainty == CERTAINTY_WORD && !asset->measures.is_plain &&
                          (asset_is(asset, WICK_KIND_PACKED) ||
                           classify_view(asset->context, view, STATS_QUICK).kind == CLASS_GRAY));
    const bool needs_type = asset->import.engine == ENGINE_UNITY && asset_holds_normals(asset);
    if (is_data && engine_applies_srgb(asset))
        finding_add(asset, (struct finding){WICK_RULE_SRGB_IMPORT},
                    "it holds data, but %s imports it as sRGB colour, which changes its values; "
                    "%s in its import settings",
                    engine_name(asset->import.engine),
                    needs_type ? "set Texture Type to Normal map" : "turn off sRGB");
}

void check_pixels(struct asset *asset, wick_view view)
{
    asset->measures.size = (wick_size){view.width, view.height};
    asset->measures.is_plain = measure_is_plain(view);
    /* Equal hashes spare most pairs a second reading. */
    if (asset->relations.is_partner || asset->relations.partner)
        asset->measures.silhouette = measure_silhouette(asset->context, view);

    asset->content = is_art(asset, view) ? CONTENT_ART : CONTENT_MAP;
    if (asset->content == CONTENT_MAP)
        check_by_kind(asset, view);
    check_srgb_import(asset, view);
    if (asset->settings.wrap && asset_wants(asset, WICK_RULE_SEAM))
        check_seams(asset, view);
    check_dimensions(asset, view.width, view.height);
}

static void check_header(struct asset *asset, const struct image_info *info)
{
    if (info->orientation)
        finding_add(asset, (struct finding){WICK_RULE_ORIENTATION},
                    "its Exif orientation (%d) turns or mirrors it in viewers and in wick, but "
                    "not in most engines; export it upright",
                    info->orientation);
    check_gamma_tag(asset, info->color);
}

/* A file with a normal layer holds a whole set, so the layer is checked against the others. */
static wick_status check_layers(struct asset *asset, struct source *color, wick_report *report)
{
    struct source *sources[2] = {color};
    wick_view views[2];
    wick_status status = source_open_beside(color, WICK_MAP_NORMAL, &sources[1], report);
    if (status == WICK_OK)
        status = sources_read_whole(sources, 2, views, report);
    if (status == WICK_OK) {
        asset->role.kinds = KIND_BIT(WICK_KIND_COLOR);
        check_pixels(asset, views[0]);
        check_normals(asset, views[1], views[0]);
    }
    source_close(sources[1]);
    return status;
}

/* The rules see the first frame. The others are read only to find damage. */
static wick_status check_source(struct asset *asset, struct source *source, wick_report *report)
{
    const struct document *document = source_document(source);
    const struct codec *codec = document->reader ? NULL : document->decoder.codec;
    const int frames = source_timeline(source)->frame_count;
    const bool has_layers = source_has_map(source, WICK_MAP_NORMAL);
    asset->conversion.is_impossible = frames > 1 || has_layers;
    asset->conversion.can_be_replaced =
        codec && codec->band_writer && codec == codec_of_path(asset->path);

    wick_view view;
    wick_status status = has_layers ? check_layers(asset, source, report)
                                    : sources_read_whole(&source, 1, &view, report);
    if (status == WICK_OK && !has_layers)
        check_pixels(asset, view);
    if (status == WICK_OK)
        check_header(asset, source_info(source));
    for (int frame = 1; frame < frames && status == WICK_OK; frame++) {
        source_set_frame(source, frame);
        status = sources_read_whole(&source, 1, &view, report);
    }
    return status;
}

/* A sound file that uses a feature which wick lacks is not at fault, unless a scene needs it. */
static enum content content_after_failure(const struct asset *asset, const wick_report *report)
{
    if (report->count && report->faults->reason == WICK_REASON_UNSUPPORTED &&
        !asset->relations.scene_kinds)
        return CONTENT_UNSUPPORTED;
    return is_adobe_palette(asset->path) ? CONTENT_FOREIGN : CONTENT_FAULTY;
}

void check_image_file(struct asset *asset)
{
    wick_report report = {0};
    struct source *source;
    if (asset_is(asset, WICK_KIND_NORMAL))
        asset->conversion.version = file_version(system_file_facts(asset->path));
    wick_status status = source_open_map(asset->context, wick_from_file(asset->path),
                                         WICK_MAP_COLOR, &source, &report);
    if (status == WICK_OK)
        status = check_source(asset, source, &report);
    source_close(source);
    if (status != WICK_OK)
        asset->content = content_after_failure(asset, &report);
    findings_from_report(asset, WICK_RULE_UNREADABLE, status, &report, false);
}
