/* Sorting the colours of pixel art into ramps. Each colour is linked to at most one darker and one
 * lighter colour, the most natural links first: those of a like hue that touch in the art. */
#include "base/maths.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"
#include "light/setup.h"
#include "light/style/color_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLORS = WICK_MAX_RAMP_ART_COLORS,
    NONE = -1
};

/* Distances are in Oklab. */
static const double least_lightness_step = 0.02, costliest_link = 0.16;
static const double grey_chroma = 0.02, vivid_chroma = 0.055;

struct swatch {
    uint8_t color[3];
    double lightness, a, b;
    size_t pixels, edge_pixels; /* the second are those beside a transparent pixel */
    bool is_outline;
    int darker, lighter;
};

struct link {
    double cost;
    int darker, lighter;
};

struct art {
    struct swatch swatches[MOST_COLORS];
    int count;
    uint8_t touches[MOST_COLORS][MOST_COLORS / 8];
    struct color_map table; /* 1 more than the index of a colour's swatch */
    int16_t *rows;          /* the swatch of each pixel, in the last two rows */
};

/* The matrices are those of Björn Ottosson's definition. */
static void set_oklab(struct swatch *swatch)
{
    const double r = srgb_to_linear(swatch->color[0] / 255.0);
    const double g = srgb_to_linear(swatch->color[1] / 255.0);
    const double b = srgb_to_linear(swatch->color[2] / 255.0);
    const double l = maths_power(0.41222 * r + 0.53633 * g + 0.05145 * b, 1.0 / 3);
    const double m = maths_power(0.21190 * r + 0.68070 * g + 0.10740 * b, 1.0 / 3);
    const double s = maths_power(0.08830 * r + 0.28172 * g + 0.62998 * b, 1.0 / 3);
    swatch->lightness = 0.21045 * l + 0.79362 * m - 0.00407 * s;
    swatch->a = 1.97800 * l - 2.42859 * m + 0.45059 * s;
    swatch->b = 0.02590 * l + 0.78277 * m - 0.80867 * s;
}

/* NONE if there is no room for another colour. */
static int swatch_of(struct art *art, const uint8_t color[3])
{
    struct color_slot *slot = color_map_find(art->table, color_word(color));
    if (!slot->number && art->count < MOST_COLORS) {
        struct swatch *swatch = &art->swatches[art->count++];
        *swatch = (struct swatch){{color[0], color[1], color[2]}, .darker = NONE, .lighter = NONE};
        set_oklab(swatch);
        *slot = (struct color_slot){color_word(color), art->count};
    }
    return slot->number - 1;
}

/* Either pixel may be transparent. */
static void note_neighbours(struct art *art, int one, int other)
{
    if (one != NONE && other != NONE) {
        art->touches[one][other / 8] |= (uint8_t)(1 << other % 8);
        art->touches[other][one / 8] |= (uint8_t)(1 << one % 8);
    } else if (one != other) {
        art->swatches[one == NONE ? other : one].edge_pixels++;
    }
}

/* False if there are too many colours. */
static bool read_row(struct art *art, wick_context *context, wick_view view, int y)
{
    int16_t *row = art->rows + (ptrdiff_t)(y % 2) * view.width;
    const int16_t *above = art->rows + (ptrdiff_t)(1 - y % 2) * view.width;
    float planes[4][SPAN];
    for (int x = 0; x < view.width; x++) {
        const int at = x % SPAN;
        if (at == 0)
            KERNELS(context, pixel)
                ->load(view.format, view_at(view, x, y), min_int(SPAN, view.width - x),
                       (float *const[]){planes[0], planes[1], planes[2], planes[3]});
        uint8_t color[3];
        for (int channel = 0; channel < 3; channel++)
            color[channel] = (uint8_t)(planes[channel][at] * 255 + 0.5f);
        row[x] = (int16_t)(planes[3][at] > 0 ? swatch_of(art, color) : NONE);
        if (row[x] != NONE)
            art->swatches[row[x]].pixels++;
        else if (planes[3][at] > 0)
            return false;
        if (x > 0)
            note_neighbours(art, row[x], row[x - 1]);
        if (y > 0)
            note_neighbours(art, row[x], above[x]);
    }
    return true;
}

/* The outline is what is nearly black, or else dark and a good part of the silhouette. */
static void find_outline(struct art *art)
{
    size_t edge = 0;
    double darkest = 1;
    for (int i = 0; i < art->count; i++) {
        edge += art->swatches[i].edge_pixels;
        if (art->swatches[i].lightness < darkest)
            darkest = art->swatches[i].lightness;
    }
    for (struct swatch *swatch = art->swatches; swatch < art->swatches + art->count; swatch++) {
        const bool rims =
            swatch->edge_pixels > edge / 4 && swatch->edge_pixels > swatch->pixels / 4;
        swatch->is_outline =
            swatch->lightness < 0.2 || (rims && swatch->lightness < fmin(darkest + 0.12, 0.5));
    }
}

/* Artists shift the hue and saturation a little with each shade, so a difference in colour counts
 * for less across a larger step in lightness. A step that skips shades counts against it. */
static double link_cost(const struct art *art, int darker, int lighter)
{
    const struct swatch *low = &art->swatches[darker], *high = &art->swatches[lighter];
    const double step = high->lightness - low->lightness;
    if (low->is_outline || high->is_outline || step < least_lightness_step)
        return HUGE_VAL;
    const double da = high->a - low->a, db = high->b - low->b;
    const bool touches = art->touches[darker][lighter / 8] >> lighter % 8 & 1;
    return (sqrt(da * da + db * db) * 1.6 / (1 + 3 * step) + 2 * step * step) * (touches ? 1 : 1.6);
}

static int compare_links(const void *one, const void *other)
{
    const struct link *a = one, *b = other;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->darker != b->darker ? a->darker - b->darker : a->lighter - b->lighter;
}

/* Whether two colours cannot be shades of one material: their hues are more than a right angle
 * apart, or one is vivid and the other a middle grey. Ramps lose their colour only at the ends. */
static bool colors_clash(const struct swatch *one, const struct swatch *other)
{
    const double chroma = sqrt(one->a * one->a + one->b * one->b);
    const double other_chroma = sqrt(other->a * other->a + other->b * other->b);
    const double lightness = (chroma < other_chroma ? one : other)->lightness;
    if (fmin(chroma, other_chroma) < grey_chroma)
        return fmax(chroma, other_chroma) > vivid_chroma && lightness > 0.3 && lightness < 0.85;
    return one->a * other->a + one->b * other->b < 0;
}

/* Otherwise small steps could lead from steel through grey to leather. */
static bool ramps_clash(const struct art *art, struct link link)
{
    for (int low = link.darker; low != NONE; low = art->swatches[low].darker)
        for (int high = link.lighter; high != NONE; high = art->swatches[high].lighter)
            if (colors_clash(&art->swatches[low], &art->swatches[high]))
                return true;
    return false;
}

/* `links` has room for every pair. */
static void link_swatches(struct art *art, struct link *links)
{
    size_t count = 0;
    for (int darker = 0; darker < art->count; darker++)
        for (int lighter = 0; lighter < art->count; lighter++) {
            const double cost = link_cost(art, darker, lighter);
            if (cost <= costliest_link)
                links[count++] = (struct link){cost, darker, lighter};
        }
    qsort(links, count, sizeof *links, compare_links);
    for (const struct link *link = links; link < links + count; link++) {
        struct swatch *low = &art->swatches[link->darker], *high = &art->swatches[link->lighter];
        if (low->lighter == NONE && high->darker == NONE && !ramps_clash(art, *link)) {
            low->lighter = link->lighter;
            high->darker = link->darker;
        }
    }
}

/* One block holds the lists, and then their colours. */
static bool list_ramps(struct art *art, wick_context *context, wick_ramps *ramps)
{
    const size_t most = (size_t)art->count + 1;
    wick_palette *lists = memory_zeroed(context, most, sizeof *lists + sizeof(uint8_t[3]));
    if (!lists)
        return false;
    uint8_t(*colors)[3] = (void *)(lists + most);
    int count = 0;
    for (int darkest = 0; darkest < art->count; darkest++) {
        if (art->swatches[darkest].darker != NONE || art->swatches[darkest].lighter == NONE)
            continue;
        wick_palette *list = &lists[count++];
        list->colors = (const uint8_t(*)[3])colors;
        for (int i = darkest; i != NONE; i = art->swatches[i].lighter, list->count++)
            memcpy(colors++, art->swatches[i].color, sizeof *colors);
    }
    *ramps = (wick_ramps){lists, max_int(count, 1)};
    return true;
}

static wick_status find_ramps(struct art *art, wick_context *context, wick_view view,
                              wick_ramps *ramps, wick_report *report)
{
    for (int y = 0; y < view.height; y++)
        if (!read_row(art, context, view, y))
            return report_fault(report, WICK_ERROR_LIMIT, NULL,
                                "the art has more than 1,024 colours, which is too many to sort "
                                "into ramps; list the ramps, or use bands");
    struct link *links =
        memory_get(context, (size_t)art->count * (size_t)art->count / 2, sizeof *links);
    if (!links)
        return report_no_memory(report, NULL);
    find_outline(art);
    link_swatches(art, links);
    memory_free(context, links);
    if (!list_ramps(art, context, ramps))
        return report_no_memory(report, NULL);
    if (ramps->lists[0].count == 0)
        report_warning(report, WICK_REASON_OTHER, NULL,
                       "no colour of the art has a darker or lighter shade in it, so light will "
                       "change nothing; list the ramps, or use bands");
    return WICK_OK;
}

wick_status wick_ramps_find(wick_context *context, wick_view art, wick_ramps *ramps,
                            wick_report *report)
{
    *ramps = (wick_ramps){0};
    wick_status status = setup_validate_view(art, "the art", report);
    if (status != WICK_OK)
        return status;
    struct art *found = memory_zeroed(context, 1, sizeof *found);
    if (!found)
        return report_no_memory(report, NULL);
    found->table = color_map_create(context, MOST_COLORS);
    found->rows = memory_get(context, 2 * (size_t)art.width, sizeof *found->rows);
    status = found->table.slots && found->rows ? find_ramps(found, context, art, ramps, report)
                                               : report_no_memory(report, NULL);
    memory_free(context, found->rows);
    memory_free(context, found->table.slots);
    memory_free(context, found);
    return status;
}

void wick_ramps_free(wick_context *context, wick_ramps *ramps)
{
    memory_free(context, (void *)ramps->lists);
    *ramps = (wick_ramps){0};
}
