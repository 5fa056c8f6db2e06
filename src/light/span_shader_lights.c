/* Summing the lamps over a span. They are always added in the order of the list, and a response
 * from the cache is the very one that would be worked out, so a cache never changes a pixel. */
#include "light/span_shader.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"

#include <math.h>

enum {
    CHORDS_AT_ONCE = 64 /* no fewer than the lamps in a word of the index */
};

static void start_sums(struct painter *painter)
{
    if (!painter->sums_started)
        painter->accumulate->add_responses(&painter->span, painter->range, NULL, 0, painter->shines,
                                           painter->ambient);
    painter->sums_started = true;
}

static bool same_range(struct range a, struct range b)
{
    return a.begin == b.begin && a.end == b.end;
}

/* Brings the sums up to date. */
static void add_waiting(struct painter *painter)
{
    const bool starts = !painter->sums_started && painter->waiting_count > 0 &&
                        same_range(painter->waiting_range, painter->range);
    if (!starts)
        start_sums(painter);
    if (painter->waiting_count > 0)
        painter->accumulate->add_responses(&painter->span, painter->waiting_range, painter->waiting,
                                           painter->waiting_count, painter->shines,
                                           starts ? painter->ambient : NULL);
    painter->sums_started = true;
    painter->waiting_count = 0;
}

/* The columns of `open` that the lamp may reach on this row, which may be none. It is worked out
 * without branches, which among many small lamps the CPU would guess wrong. */
static struct range find_chord(const struct painter *painter, const struct lamp *lamp,
                               struct range open)
{
    const struct span *span = &painter->span;
    const wick_rect area = lamp->area;
    const double dy = lamp->beam.position[1] - span->y, radius = lamp->beam.radius + 0.01;
    const double half = sqrt(fabs(radius * radius - dy * dy));
    const double middle = lamp->beam.position[0] - span->x + 1;
    const int low = max_int(area.x - span->x, open.begin);
    const int high = min_int(area.x + area.width - span->x, open.end);
    const int begin = (int)clamp_double(middle - half, low, high);
    const int end = (int)clamp_double(middle + half, low, high);
    const bool reaches = ((unsigned)(span->y - area.y) < (unsigned)area.height) & (begin < end);
    return (struct range){begin & -painter->respond->lanes, end * reaches};
}

/* Where a column of the span lies in a plane that covers the lamp's area. */
static ptrdiff_t place_in_area(const struct lamp *lamp, const struct span *span, int column)
{
    return (ptrdiff_t)(span->y - lamp->area.y) * round_up(lamp->area.width, MAX_LANES) + span->x +
           column - lamp->area.x;
}

static const uint8_t *shadows_from(const struct lamp *lamp, const struct span *span, int column)
{
    return lamp->casts ? lamp->seen + place_in_area(lamp, span, column) : NULL;
}

static void find_cookie(struct painter *painter, const struct lamp *lamp, struct range range)
{
    if (lamp->beam.cookie.pixels)
        painter->cookie->project(&painter->span, range, &lamp->beam);
}

/* With the cookie. */
static void find_reach(struct painter *painter, const struct lamp *lamp, struct range range)
{
    if (lamp->beam.attenuates)
        painter_need_surface(painter, range);
    find_cookie(painter, lamp, range);
    painter->respond->reach(&painter->span, range, &lamp->beam);
}

static void find_response(struct painter *painter, const struct lamp *lamp, struct range range,
                          bool has_reach, uint32_t *packed)
{
    painter_need_surface(painter, range);
    if (lamp->beam.shaped && !has_reach)
        find_reach(painter, lamp, range);
    else if (!has_reach)
        find_cookie(painter, lamp, range);
    painter->respond->respond(&painter->span, range, &lamp->beam,
                              shadows_from(lamp, &painter->span, range.begin), packed);
}

static const uint32_t *cached_response(struct painter *painter, const struct lamp *lamp,
                                       struct range range, bool has_reach)
{
    const struct span *span = &painter->span;
    uint32_t *packed = lamp->cache + place_in_area(lamp, span, range.begin);
    struct cached_range *cached = lamp->cached +
                                  (ptrdiff_t)(span->y - lamp->area.y) * lamp_cache_spans(lamp) +
                                  span->x / SPAN - lamp->area.x / SPAN;
    if (cached->generation != lamp->generation || cached->begin > range.begin ||
        cached->end < range.end) {
        find_response(painter, lamp, range, has_reach, packed);
        *cached =
            (struct cached_range){lamp->generation, (uint16_t)range.begin, (uint16_t)range.end};
    }
    return packed;
}

static void add_packed(struct painter *painter, const struct lamp *lamp, struct range range,
                       bool has_reach)
{
    if (painter->waiting_count == MAX_RESPONSES ||
        (painter->waiting_count > 0 && !same_range(range, painter->waiting_range)))
        add_waiting(painter);
    const uint32_t *packed = painter->packed[painter->waiting_count];
    if (lamp->uses_cache)
        packed = cached_response(painter, lamp, range, has_reach);
    else
        find_response(painter, lamp, range, has_reach, painter->packed[painter->waiting_count]);
    painter->waiting[painter->waiting_count++] =
        (struct response){packed, lamp->diffuse, lamp->specular};
    painter->waiting_range = range;
}

static void add_diffuse(struct painter *painter, const struct lamp *lamp, struct range range,
                        const float color[3], const float *weights)
{
    add_waiting(painter);
    painter->accumulate->add_weighted(painter->span.diffuse, range, color, weights,
                                      lamp->tinted ? painter->span.tint : NULL);
}

static void add_lamp(struct painter *painter, const struct lamp *lamp, struct range range)
{
    struct span *span = &painter->span;
    const bool ags = lamp->beam.model == WICK_MODEL_AGS, has_reach = ags || lamp->adds_ambient;
    if (has_reach)
        find_reach(painter, lamp, range);
    if (ags) {
        add_waiting(painter);
        painter->accumulate->add_weighted(span->diffuse, range, lamp->ags_ambient, span->scratch[0],
                                          NULL);
    }
    if (lamp->adds_ambient)
        add_diffuse(painter, lamp, range, lamp->ambient, span->reach);
    if (!lamp->adds_direct)
        return;
    if (lamp->packs) {
        add_packed(painter, lamp, range, has_reach);
        return;
    }
    find_response(painter, lamp, range, has_reach, NULL);
    add_waiting(painter);
    if (lamp->beam.shines)
        painter->accumulate->add_weights(span, range, lamp->diffuse, lamp->specular, lamp->tinted);
    else
        add_diffuse(painter, lamp, range, lamp->diffuse, span->diffuse_weight);
}

struct chord {
    const struct lamp *lamp;
    struct range range;
};

/* Lists up to twice CHORDS_AT_ONCE, going on from `*word` of the index. Many at once, so that the
 * CPU waits for their lamps and their square roots together. */
static int list_chords(const struct painter *painter, struct range open, int *word,
                       struct chord *chords)
{
    const wick_renderer *renderer = painter->renderer;
    int count = 0;
    for (; *word < renderer->index.words && count < CHORDS_AT_ONCE; ++*word) {
        uint64_t lamps = lamp_index_word(&renderer->index, painter->span.x, painter->span.y, *word);
        for (; lamps; lamps &= lamps - 1) {
            const struct lamp *lamp = &renderer->lamps[*word * 64 + __builtin_ctzll(lamps)];
            const struct range range = find_chord(painter, lamp, open);
            chords[count] = (struct chord){lamp, range};
            count += range.begin < range.end;
        }
    }
    return count;
}

void painter_sum_lamps(struct painter *painter, struct range open)
{
    struct chord chords[2 * CHORDS_AT_ONCE];
    painter->sums_started = false;
    for (int word = 0; word < painter->renderer->index.words;) {
        const int count = list_chords(painter, open, &word, chords);
        for (int i = 0; i < count; i++)
            add_lamp(painter, chords[i].lamp, chords[i].range);
    }
    add_waiting(painter);
}

void painter_sum_shadows(struct painter *painter)
{
    const wick_renderer *renderer = painter->renderer;
    struct span *span = &painter->span;
    int casting = 0;
    for (int i = 0; i < renderer->setup.light_count; i++)
        casting += renderer->lamps[i].casts;
    for (int channel = 0; channel < 3; channel++) {
        painter->surface->fill(span->diffuse[channel], painter->range, casting ? 0 : 1);
        for (int i = 0; i < renderer->setup.light_count; i++)
            if (renderer->lamps[i].casts)
                painter->accumulate->add_seen(
                    span->diffuse[channel], painter->range,
                    shadows_from(&renderer->lamps[i], span, painter->range.begin),
                    1 / (float)casting);
    }
}
