/* Reading an image, the rules for every image, and which others each kind gets. */
#include "base/rect.h"
#include "base/view.h"
#include "check/asset.h"
#include "check/rules/measure.h"
#include "job/source.h"
#include "maps/normal_stats.h"

static bool is_power_of_two(int side)
{
    return (side & (side - 1)) == 0;
}

static void check_dimensions(struct asset *asset)
{
    const struct finding_frame frame = {WICK_RULE_DIMENSIONS, true};
    const int width = asset->size.width, height = asset->size.height;
    const int most = asset->settings.max_size;
    if (asset->settings.power_of_two && !(is_power_of_two(width) && is_power_of_two(height)))
        asset_find(asset, frame,
                   "it is %dx%d; pad or resize it so that each side is a power of two", width,
                   height);
    if (most && max_int(width, height) > most)
        asset_find(asset, frame, "it is %dx%d; shrink or split it so that no side is over %d",
                   width, height, most);
}

static void check_color_profile(struct asset *asset, const struct color_tags *tags)
{
    if (!tags || asset->seems_art || asset_is(asset, WICK_KIND_COLOR) ||
        asset_is(asset, WICK_KIND_EMISSIVE))
        return;
    asset_find(
        asset,
        (struct finding_frame){WICK_RULE_COLOR_PROFILE,
                               .conversion = asset->holds_normals ? "" : "--force"},
        "it holds data but is tagged as colour (%s), so other programs may change its values",
        color_tags_names(tags));
}

/* icon_s.png and icon_m.png may be the small and the medium one. */
static bool belies_its_letter(const struct asset *asset, wick_view view)
{
    if (!asset->is_terse || asset_is(asset, WICK_KIND_NORMAL))
        return false;
    if (asset_is(asset, WICK_KIND_PACKED))
        return measure_silhouette(asset->context, view) != 0;
    return !format_is_gray(view.format) &&
           classify_view(asset->context, view, STATS_QUICK).kind == CLASS_COLOR;
}

/* Such a name proves little where the image is cut out, or in colour with no normals beside it. */
static bool may_be_drawing(const struct asset *asset, wick_view view)
{
    if (!asset->is_terse || asset_is(asset, WICK_KIND_NORMAL) || measure_is_plain(view))
        return false;
    return asset_is(asset, WICK_KIND_PACKED) ? !asset->is_beside_normals
                                             : measure_silhouette(asset->context, view) != 0;
}

static void check_by_kind(struct asset *asset, wick_view view)
{
    const bool packed = asset_is(asset, WICK_KIND_PACKED);
    if (asset_is(asset, WICK_KIND_NORMAL))
        check_normals(asset, view);
    if (asset_is(asset, WICK_KIND_HEIGHT) && asset_wants(asset, WICK_RULE_BANDING))
        check_banding(asset, view);
    if (packed || asset_is(asset, WICK_KIND_STENCIL))
        check_stencil(asset, view);
    if (packed && asset_wants(asset, WICK_RULE_GLOSS))
        check_gloss(asset, view, view);
    if (asset_is(asset, WICK_KIND_GLOSS) && asset->partner)
        asset->has_zero_gloss = has_zero_gloss(asset->context, view);
}

void check_pixels(struct asset *asset, wick_view view)
{
    asset->size = (wick_size){view.width, view.height};
    asset->seems_art = belies_its_letter(asset, view);
    asset->may_be_art = may_be_drawing(asset, view);
    if (!asset->seems_art)
        check_by_kind(asset, view);
    if (asset->settings.wrap && asset_wants(asset, WICK_RULE_SEAM))
        check_seams(asset, view);
    check_dimensions(asset);

    /* Enough to tell, most of the time, that a pair need not be read again side by side. */
    if (asset->is_partner || asset->partner)
        asset->silhouette = measure_silhouette(asset->context, view);
}

void check_image_file(struct asset *asset)
{
    wick_report report = {0};
    struct source *source;
    wick_view view;
    wick_status status = source_open(asset->context, wick_from_file(asset->path), &source, &report);
    if (status == WICK_OK)
        status = sources_read_whole(&source, 1, &view, &report);
    asset_find_faults(asset, WICK_RULE_UNREADABLE, status, &report);
    if (status == WICK_OK) {
        check_pixels(asset, view);
        check_color_profile(asset, source_info(source)->color);
    }
    source_close(source);
}

void check_with_partner(struct asset *asset)
{
    const struct asset *partner = asset->partner;
    /* A normal map with no transparency is cut out by its colour map's. */
    const bool for_alpha = partner && asset->holds_normals && asset->silhouette &&
                           asset->silhouette != partner->silhouette &&
                           asset_wants(asset, WICK_RULE_ALPHA_MISMATCH);
    const bool for_gloss = partner && asset->has_zero_gloss && asset_wants(asset, WICK_RULE_GLOSS);
    if (!for_alpha && !for_gloss)
        return;
    wick_image *own, *other = NULL;
    wick_status status = wick_image_read(asset->context, asset->path, &own, NULL);
    if (status == WICK_OK)
        status = wick_image_read(asset->context, partner->path, &other, NULL);
    const wick_view view = wick_image_view(own), other_view = wick_image_view(other);
    if (status == WICK_ERROR_MEMORY || status == WICK_CANCELLED)
        asset->status = status;
    if (status == WICK_OK && view.width == other_view.width && view.height == other_view.height)
        (for_alpha ? check_silhouettes : check_gloss)(asset, view, other_view);
    wick_image_free(own);
    wick_image_free(other);
}
