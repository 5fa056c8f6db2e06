/* The rules for stencils and gloss maps. */
#include "check/asset.h"
#include "check/repair.h"
#include "check/rules/measure.h"

#include <string.h>

static const struct bounds visible = {1e-6f, 1}, on = {0.5f, 1}, zero = {0, 0.5f / 255};

/* Patterns name the file, since a ":" or a brace in its own name would mean something to `pack`. */
static const char *repair_by_packing(const struct asset *asset, const char *gloss,
                                     struct repair *repair)
{
    static const char self[] = "'{dir}/{name}.png'";
    const char *extension = strrchr(asset->path, '.');
    if (!extension || strcmp(extension, ".png") != 0)
        return NULL;
    return repair_in_place(repair, asset, "pack", "--specular %s --gloss %s --stencil %s", self,
                           gloss ? gloss : self, self);
}

void check_stencil(struct asset *asset, wick_view view)
{
    /* Alpha counts only in a stencil's own file. */
    const int count = asset_is(asset, WICK_KIND_STENCIL) ? 2 : 1;
    const struct condition soft[] = {{view, BLUE, {0.05f, 0.95f}}, {view, ALPHA, visible}};
    const struct condition lit[] = {{view, BLUE, on}, {view, ALPHA, visible}};
    if (!measure_matches(asset->context, lit, count).count) {
        asset_find(
            asset, (struct finding_frame){WICK_RULE_STENCIL},
            "the stencil, in blue, is off everywhere, so nothing would be lit; make it white "
            "where light should fall");
        return;
    }
    const struct matches between = measure_matches(asset->context, soft, count);
    asset->has_clean_stencil = !between.count;
    if (asset->has_clean_stencil)
        return;
    struct repair repair;
    const struct place place = place_of_pixel(between.x, between.y);
    asset_find(
        asset,
        (struct finding_frame){WICK_RULE_STENCIL,
                               false,
                               {.place = place.text},
                               repair_by_packing(asset, NULL, &repair)},
        "%lld pixels of the stencil, in blue, are neither on nor off; from 128 up they count "
        "as on",
        (long long)between.count);
}

bool has_zero_gloss(wick_context *context, wick_view gloss)
{
    return measure_matches(context, &(struct condition){gloss, GREEN, zero}, 1).count > 0;
}

void check_gloss(struct asset *asset, wick_view gloss, wick_view specular)
{
    const bool packed = gloss.pixels == specular.pixels && asset_is(asset, WICK_KIND_PACKED);
    const struct condition washed_out[] = {
        {gloss, GREEN, zero}, {specular, RED, {0.05f, 1}}, {gloss, BLUE, on}};
    const struct matches found = measure_matches(asset->context, washed_out, packed ? 3 : 2);
    if (!found.count)
        return;
    struct repair repair;
    const struct place place = place_of_pixel(found.x, found.y);
    /* One value for all is a repair only where no painted gloss would be lost. */
    const bool all_zero =
        !measure_matches(asset->context, &(struct condition){gloss, GREEN, {1.0f / 256, 1}}, 1)
             .count;
    asset_find(
        asset,
        (struct finding_frame){WICK_RULE_GLOSS,
                               false,
                               {.place = place.text},
                               all_zero ? repair_by_packing(asset, "16", &repair) : NULL},
        "%lld pixels have gloss 0 under a visible specular, which gives a flat glare instead "
        "of a highlight; raise the gloss (16 is usual)",
        (long long)found.count);
}
