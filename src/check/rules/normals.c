/* Whether an image that is called a normal map is one. */
#include "base/rect.h"
#include "base/view.h"
#include "check/rules/measure.h"
#include "check/rules/rules.h"
#include "kernel/pixels/pixel.h"
#include "maps/green.h"

#include <string.h>

struct normal_map {
    struct asset *asset;
    wick_view view;
    struct classification classified;
    wick_view color;   /* zeroed until it is needed, or if there is none */
    wick_image *image; /* holds `color` if it was read here */
};

static wick_view color_of(struct normal_map *map)
{
    if (!map->color.pixels) {
        map->image = read_again(map->asset, map->asset->relations.partner);
        map->color = wick_image_view(map->image);
    }
    return map->color;
}

/* ---- Leaving out the background ---- */

/* Copies `view` to `cut`, and makes it transparent within `rim` pixels of where `color` is. */
static void cut_out(wick_context *context, wick_view view, wick_view color, int rim, wick_view cut)
{
    const struct pixel_kernels *pixel = KERNELS(context, pixel);
    float red[SPAN], green[SPAN], blue[SPAN], alpha[SPAN], shown[SPAN];
    memset(cut.pixels, 0, (size_t)cut.height * view_row_bytes(cut));
    for (int y = rim; y < view.height - rim; y++) {
        for (int x = rim; x < view.width - rim; x += SPAN) {
            const int count = min_int(view.width - rim - x, SPAN);
            pixel->load(view.format, view_at(view, x, y), count,
                        (float *[]){red, green, blue, alpha});
            for (int near = 0; near < (rim ? 9 : 1); near++) {
                const uint8_t *at =
                    view_at(color, x + (near % 3 - 1) * rim, y + (near / 3 - 1) * rim);
                pixel->load(color.format, at, count, (float *[]){[ALPHA] = shown});
                KERNELS(context, inspect)->weigh(alpha, shown, count);
            }
            pixel->store(cut.format, view_at(cut, x, y), count,
                         (const float *[]){red, green, blue, alpha});
        }
    }
}

/* Where its colour map is transparent, a normal map may have any background. */
static void classify_visible_part(struct normal_map *map)
{
    wick_context *context = map->asset->context;
    const wick_view view = map->view, color = color_of(map);
    if (color.width != view.width || color.height != view.height ||
        !measure_silhouette(context, color))
        return;
    wick_view cut =
        view_packed(NULL, view.width, view.height, format_of(4, format_depth(view.format)));
    if (!(cut.pixels = memory_get(context, (size_t)cut.height, view_row_bytes(cut)))) {
        map->asset->status = WICK_ERROR_MEMORY;
        return;
    }
    /* JPEG bleeds a background into the pixels beside it. */
    const int widest_rim = format_has_alpha(view.format) ? 0 : 2;
    for (int rim = 0; rim <= widest_rim && !vectors_look_sound(&map->classified); rim++) {
        cut_out(context, view, color, rim, cut);
        const struct classification shown = classify_view(context, cut, STATS_FULL);
        /* Too little may be left inside a rim to prove anything. */
        if (shown.kind == CLASS_NORMALS &&
            (rim ? shown.judged >= 100 && vectors_look_sound(&shown) : shown.judged > 0)) {
            map->asset->conversion.needs_force |= map->classified.kind != CLASS_NORMALS;
            map->classified = shown;
        }
    }
    memory_free(context, cut.pixels);
}

/* ---- Images that hold no plain normals ---- */

/* Blue water or grey smoke can have the colours of a damaged map, but not its slopes or lengths. */
static bool has_geometry(const struct normal_map *map)
{
    if (map->classified.kind != CLASS_SWIZZLED)
        return map->classified.green || map->classified.has_unit_vectors;
    return classify_as(map->asset->context, map->view, STATS_QUICK, WICK_ENCODING_AG).green;
}

static bool is_called_for(const struct asset *asset)
{
    /* Unity would import it as a normal map, if it were in use as one. */
    const bool is_unity_art =
        asset->import.engine == ENGINE_UNITY && asset->role.certainty < CERTAINTY_IMPORTED;
    return asset->role.certainty == CERTAINTY_DECLARED ||
           (asset->relations.partner && !asset->relations.has_variants && !is_unity_art);
}

/* Normals that are stored in another way, which `wick convert` can undo. */
static void report_encoding(struct normal_map *map)
{
    const enum map_class kind = map->classified.kind;
    const bool is_gamma = kind == CLASS_LIGHTENED || kind == CLASS_DARKENED;
    const struct finding finding = {is_gamma ? WICK_RULE_GAMMA : WICK_RULE_NOT_A_NORMAL_MAP,
                                    is_gamma || is_called_for(map->asset),
                                    .repair = class_repair(kind)};
    finding_add(map->asset, finding,
                is_gamma ? "the normals were %s; export them as raw data" : "the map is %s",
                class_description(kind));
}

static bool is_swapped(struct normal_map *map)
{
    const wick_view color = color_of(map);
    if (!color.pixels)
        return false;
    const struct classification other = classify_view(map->asset->context, color, STATS_QUICK);
    return other.kind == CLASS_NORMALS && other.green;
}

/* A setting can be named only in a message's format, and not in its arguments. */
#define WITH_HINT(may_be_art, format)                                                              \
    ((may_be_art) ? format "; if it is art, rename it or `exclude` it" : (format))

/* Returns false if it is probably a drawing, such as button_normal.png or walk_n.png. No repair is
 * offered, since the normals that were meant cannot be recovered from a picture. */
static bool report_picture(struct normal_map *map)
{
    struct asset *asset = map->asset;
    const enum map_class kind = map->classified.kind;
    const struct asset *partner = asset->relations.partner;
    const struct finding error = {WICK_RULE_NOT_A_NORMAL_MAP, true};
    const char *what = class_description(class_repair(kind) ? CLASS_COLOR : kind);
    const bool may_be_art = asset->role.certainty != CERTAINTY_DECLARED;
    if (partner && is_swapped(map))
        finding_add(asset, error, "this is %s and %s is a normal map, so they seem to be swapped",
                    what, partner->path);
    else if (is_called_for(asset))
        finding_add(asset, error,
                    WITH_HINT(may_be_art, "a normal map is needed, but this is %s; export it "
                                          "again, or make one with `wick normal`"),
                    what);
    else if (asset->role.certainty == CERTAINTY_IMPORTED)
        finding_add(asset, (struct finding){error.rule},
                    "%s imports it as a normal map, but it is %s",
                    engine_name(asset->import.engine), what);
    else if (partner && measure_is_same(asset->context, map->view, color_of(map)))
        finding_add(asset, (struct finding){error.rule},
                    WITH_HINT(may_be_art, "it is a copy of %s"), partner->path);
    else if ((kind == CLASS_GRAY || kind == CLASS_BLACK) && !map->classified.has_transparency &&
             (partner || !asset->relations.has_variants))
        finding_add(asset, (struct finding){error.rule},
                    WITH_HINT(may_be_art, "the name says normal map, but this is %s"), what);
    else
        return false;
    return true;
}

static enum content report_other_class(struct normal_map *map)
{
    struct asset *asset = map->asset;
    if (class_repair(map->classified.kind) &&
        (is_called_for(asset) || measure_is_plain(map->view) || has_geometry(map))) {
        report_encoding(map);
        return CONTENT_FAULTY;
    }
    return report_picture(map) ? CONTENT_FAULTY : CONTENT_ART;
}

/* ---- Any image ---- */

static bool holds_normals(const struct normal_map *map, wick_encoding encoding)
{
    const enum map_class kind = map->classified.kind;
    if (map->asset->settings.encoding)
        return map->classified.could_be[encoding];
    return kind == CLASS_NORMALS || kind == CLASS_DATA_IN_BLUE ||
           (kind == CLASS_TWO_CHANNEL && encoding == WICK_ENCODING_XY);
}

static enum content examine(struct normal_map *map, wick_encoding encoding)
{
    struct asset *asset = map->asset;
    const struct classification *classified = &map->classified;
    if (encoding != WICK_ENCODING_AG && classified->kind != CLASS_SWIZZLED &&
        !vectors_look_sound(classified))
        classify_visible_part(map);
    asset->measures.green = classified->green;
    if (holds_normals(map, encoding)) {
        asset->conversion.needs_force |= !classified->could_be[WICK_ENCODING_XYZ];
        if (!classified->green && !measure_is_plain(map->view))
            asset->measures.green = green_of_map(
                asset->context, classified, map->view,
                encoding == WICK_ENCODING_AG ? encoding : WICK_ENCODING_XYZ, color_of(map));
        check_vectors(asset, map->view, classified, encoding);
        return CONTENT_MAP;
    }
    if (classified->kind != CLASS_NORMALS)
        return report_other_class(map);
    finding_add(asset, (struct finding){WICK_RULE_NOT_A_NORMAL_MAP, true, .repair = "--to ag"},
                "it has X in red, but the encoding ag needs it in alpha");
    return CONTENT_FAULTY;
}

void check_normals(struct asset *asset, wick_view view, wick_view color)
{
    const wick_encoding stated = asset->settings.encoding;
    struct normal_map map = {asset, view,
                             classify_as(asset->context, view, STATS_FULL,
                                         stated == WICK_ENCODING_AG ? stated : WICK_ENCODING_XYZ),
                             color};
    asset->content = examine(&map, !stated && asset->import.rebuilds_z ? WICK_ENCODING_XY : stated);
    wick_image_free(map.image);
}
