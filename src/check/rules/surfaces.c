/* The rules for stencils and gloss maps. */
#include "check/rules/measure.h"
#include "check/rules/rules.h"

static const struct bounds visible = {1e-6f, 1}, on = {0.5f, 1}, zero = {0, 0.5f / 255};
static const struct bounds partly_on = {0.05f, 0.95f};

bool looks_packed(wick_context *context, wick_view view)
{
    const int64_t soft =
        measure_matches(context, &(struct condition){view, BLUE, partly_on}, 1).count;
    return soft * 2 <= (int64_t)view.width * view.height && !measure_silhouette(context, view);
}

void check_stencil(struct asset *asset, wick_view view)
{
    /* Alpha hides pixels only in a separate stencil; in a packed map it is data. */
    const int count = asset_is(asset, WICK_KIND_STENCIL) ? 2 : 1;
    const struct condition soft[] = {{view, BLUE, partly_on}, {view, ALPHA, visible}};
    const struct condition lit[] = {{view, BLUE, on}, {view, ALPHA, visible}};
    if (!measure_matches(asset->context, lit, count).count) {
        finding_add(
            asset, (struct finding){WICK_RULE_STENCIL},
            "the stencil, in blue, is off everywhere, so nothing would be lit; make it white "
            "where light should fall");
        return;
    }
    const struct matches between = measure_matches(asset->context, soft, count);
    if (!between.count)
        return;
    const struct place place = place_of_pixel(between.x, between.y);
    finding_add(
        asset, (struct finding){WICK_RULE_STENCIL, false, {.place = place.text}},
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
    const struct place place = place_of_pixel(found.x, found.y);
    finding_add(
        asset, (struct finding){WICK_RULE_GLOSS, false, {.place = place.text}},
        "%lld pixels have gloss 0 under a visible specular, which gives a flat glare instead "
        "of a highlight; raise the gloss (16 is usual)",
        (long long)found.count);
}
