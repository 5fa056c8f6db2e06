/* The rules that compare two maps of a set: their sizes, and where they differ, their pixels. */
#include "check/discovery/sets.h"
#include "check/rules/measure.h"
#include "check/rules/rules.h"

#include <math.h>

static bool is_same_size(wick_size a, wick_size b)
{
    return a.width == b.width && a.height == b.height;
}

/* Whether one is the other at another resolution, to within the rounding of one pixel. Sizes that
 * differ only a little come from cropping or padding instead, which shows once it is over 1%. */
static bool is_scaled(double width, double height, wick_size other)
{
    const double scale = width / other.width, slack = scale > 1 ? scale : 1;
    if (scale > 0.8 && scale < 1.25)
        return fabs(scale - 1) < 0.01 && fabs(height / other.height - 1) < 0.01;
    return fabs(height - scale * other.height) <= slack;
}

/* Engines sample every map over the same rectangle, so its resolution is free. One frame's map may
 * also serve a strip or a grid of frames. */
static bool sizes_fit(wick_size map, wick_size color)
{
    const int64_t across = (int64_t)color.width * map.height,
                  down = (int64_t)color.height * map.width;
    const bool is_strip = across != down && (across % down == 0 || down % across == 0);
    const bool is_grid = color.width % map.width == 0 && color.height % map.height == 0;
    return is_strip || is_grid || is_scaled(map.width, map.height, color);
}

/* One letter makes an image a map only in the company of a real normal map. */
static bool is_sure_map(const struct asset *asset, bool set_has_normals)
{
    return asset->content == CONTENT_MAP && !asset->measures.is_plain &&
           (set_has_normals || asset->role.certainty != CERTAINTY_LETTER);
}

/* A colour map that fits, or else any colour map, or else the set's first map. */
static struct asset *reference_for(struct set set, const struct asset *asset, bool has_normals)
{
    struct asset *color = NULL, *map = NULL;
    for (struct asset **other = set.first; other != set.end; other++) {
        if (asset_is(*other, WICK_KIND_COLOR) && (*other)->content == CONTENT_MAP &&
            (!color || sizes_fit(asset->measures.size, (*other)->measures.size)))
            color = *other;
        if (!map && is_sure_map(*other, has_normals))
            map = *other;
    }
    return color ? color : map;
}

static void report_size(struct asset *asset, const struct asset *other)
{
    const wick_size own = asset->measures.size, its = other->measures.size;
    finding_add(asset, (struct finding){WICK_RULE_SIZE_MISMATCH, true},
                "it is %dx%d but %s is %dx%d, so they do not line up; export both again", own.width,
                own.height, other->path, its.width, its.height);
}

static void check_set(struct set set)
{
    bool has_normals = false;
    for (struct asset **asset = set.first; asset != set.end; asset++)
        has_normals |= asset_holds_normals(*asset);
    for (struct asset **asset = set.first; asset != set.end; asset++) {
        if (asset_is(*asset, WICK_KIND_COLOR) || !is_sure_map(*asset, has_normals))
            continue;
        struct asset *reference = reference_for(set, *asset, has_normals);
        if (!reference || sizes_fit((*asset)->measures.size, reference->measures.size))
            continue;
        if ((*asset)->scope >= SCOPE_FOUND)
            report_size(*asset, reference);
        else
            report_size(reference, *asset);
    }
}

void check_sizes(struct inventory *inventory)
{
    for (struct set set = {0}; sets_next(inventory, &set);)
        check_set(set);
}

/* Only holes count, since a map may cover more than its sprite. Alpha that is mostly between
 * opaque and clear is data, such as height, and not a silhouette. */
static void check_silhouettes(struct asset *asset, wick_view normals, wick_view color)
{
    static const struct bounds solid = {0.7f, 1}, clear = {0, 0}, between = {0.01f, 0.99f};
    const struct condition hole[] = {{color, ALPHA, solid}, {normals, ALPHA, clear}};
    const struct condition data[] = {{color, ALPHA, solid}, {normals, ALPHA, between}};
    const struct matches holes = measure_matches(asset->context, hole, 2);
    const int64_t art = measure_matches(asset->context, hole, 1).count;
    if (holes.count * 20 <= art || measure_matches(asset->context, data, 2).count * 4 > art)
        return;
    const struct place place = place_of_pixel(holes.x, holes.y);
    finding_add(asset, (struct finding){WICK_RULE_ALPHA_MISMATCH, false, {.place = place.text}},
                "it is transparent in %lld pixels that %s shows; if the art has changed, make the "
                "map again",
                (long long)holes.count, asset->relations.partner->path);
}

wick_image *read_again(struct asset *asset, const struct asset *wanted)
{
    wick_image *image = NULL;
    if (wanted)
        asset_note_status(asset, wick_image_read(asset->context, wanted->path, &image, NULL));
    return image;
}

void check_pair(struct asset *asset)
{
    const struct asset *partner = asset->relations.partner;
    if (!partner || !is_same_size(asset->measures.size, partner->measures.size))
        return;
    const uint32_t silhouette = asset->measures.silhouette;
    const bool for_alpha = asset_holds_normals(asset) && silhouette &&
                           silhouette != partner->measures.silhouette &&
                           asset_wants(asset, WICK_RULE_ALPHA_MISMATCH);
    if (!for_alpha && !(asset->measures.has_zero_gloss && asset_wants(asset, WICK_RULE_GLOSS)))
        return;
    wick_image *own = read_again(asset, asset), *other = read_again(asset, partner);
    const wick_view view = wick_image_view(own), other_view = wick_image_view(other);
    if (own && other && view.width == other_view.width && view.height == other_view.height)
        (for_alpha ? check_silhouettes : check_gloss)(asset, view, other_view);
    wick_image_free(own);
    wick_image_free(other);
}
