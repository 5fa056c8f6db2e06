/* Summing the lights over a span. They are always added in the order of the list, and a response
 * from the cache is the very one that would be worked out, so a cache never changes a pixel. */
#include "light/span_shader.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"

#include <math.h>

enum {
    CHORDS_AT_ONCE = 64 /* no fewer than the lights in a word of the index */
};

static void start_sums(struct span_shader *shader)
{
    if (!shader->sums_started)
        shader->accumulate->add_responses(&shader->span, shader->range, NULL, 0,
                                          shader->has_specular, shader->ambient);
    shader->sums_started = true;
}

static bool same_range(struct range a, struct range b)
{
    return a.begin == b.begin && a.end == b.end;
}

/* Brings the sums up to date. */
static void add_waiting(struct span_shader *shader)
{
    const bool starts = !shader->sums_started && shader->waiting_count > 0 &&
                        same_range(shader->waiting_range, shader->range);
    if (!starts)
        start_sums(shader);
    if (shader->waiting_count > 0)
        shader->accumulate->add_responses(&shader->span, shader->waiting_range, shader->waiting,
                                          shader->waiting_count, shader->has_specular,
                                          starts ? shader->ambient : NULL);
    shader->sums_started = true;
    shader->waiting_count = 0;
}

/* The columns of `open` that the light may reach on this row, which may be none. It is worked out
 * without branches, which among many small lights the CPU would guess wrong. */
static struct range find_chord(const struct span_shader *shader, const struct prepared_light *light,
                               struct range open)
{
    const struct span *span = &shader->span;
    const wick_rect area = light->area;
    const double dy = light->shape.position[1] - span->y, radius = light->shape.radius + 0.01;
    const double half = sqrt(fabs(radius * radius - dy * dy));
    const double middle = light->shape.position[0] - span->x + 1;
    const int low = max_int(area.x - span->x, open.begin);
    const int high = min_int(area.x + area.width - span->x, open.end);
    const int begin = (int)clamp_double(middle - half, low, high);
    const int end = (int)clamp_double(middle + half, low, high);
    const bool reaches = ((unsigned)(span->y - area.y) < (unsigned)area.height) & (begin < end);
    return (struct range){begin & -shader->respond->lanes, end * reaches};
}

/* Where a column of the span lies in a plane that covers the light's area. */
static ptrdiff_t place_in_area(const struct prepared_light *light, const struct span *span,
                               int column)
{
    return (ptrdiff_t)(span->y - light->area.y) * round_up(light->area.width, MAX_LANES) + span->x +
           column - light->area.x;
}

static const uint8_t *shadows_from(const struct prepared_light *light, const struct span *span,
                                   int column)
{
    return light->casts ? light->visibility + place_in_area(light, span, column) : NULL;
}

static void find_cookie(struct span_shader *shader, const struct prepared_light *light,
                        struct range range)
{
    if (light->shape.cookie.pixels)
        shader->cookie->project(&shader->span, range, &light->shape);
}

/* With the cookie. */
static void find_reach(struct span_shader *shader, const struct prepared_light *light,
                       struct range range)
{
    if (light->shape.attenuates)
        span_shader_need_surface(shader, range);
    find_cookie(shader, light, range);
    shader->respond->reach(&shader->span, range, &light->shape);
}

static void find_response(struct span_shader *shader, const struct prepared_light *light,
                          struct range range, bool has_reach, uint32_t *packed)
{
    span_shader_need_surface(shader, range);
    if (light->shape.custom_falloff && !has_reach)
        find_reach(shader, light, range);
    else if (!has_reach)
        find_cookie(shader, light, range);
    shader->respond->respond(&shader->span, range, &light->shape,
                             shadows_from(light, &shader->span, range.begin), packed);
}

static const uint32_t *cached_response(struct span_shader *shader,
                                       const struct prepared_light *light, struct range range,
                                       bool has_reach)
{
    const struct span *span = &shader->span;
    uint32_t *packed = light->cache + place_in_area(light, span, range.begin);
    struct cached_range *cached = light->cached +
                                  (ptrdiff_t)(span->y - light->area.y) * light_cache_spans(light) +
                                  span->x / SPAN - light->area.x / SPAN;
    if (cached->generation != light->generation || cached->begin > range.begin ||
        cached->end < range.end) {
        find_response(shader, light, range, has_reach, packed);
        *cached =
            (struct cached_range){light->generation, (uint16_t)range.begin, (uint16_t)range.end};
    }
    return packed;
}

static void add_packed(struct span_shader *shader, const struct prepared_light *light,
                       struct range range, bool has_reach)
{
    if (shader->waiting_count == MAX_RESPONSES ||
        (shader->waiting_count > 0 && !same_range(range, shader->waiting_range)))
        add_waiting(shader);
    const uint32_t *packed = shader->packed[shader->waiting_count];
    if (light->uses_cache)
        packed = cached_response(shader, light, range, has_reach);
    else
        find_response(shader, light, range, has_reach, shader->packed[shader->waiting_count]);
    shader->waiting[shader->waiting_count++] =
        (struct response){packed, light->diffuse, light->specular};
    shader->waiting_range = range;
}

static void add_diffuse(struct span_shader *shader, const struct prepared_light *light,
                        struct range range, const float color[3], const float *weights)
{
    add_waiting(shader);
    shader->accumulate->add_weighted(shader->span.diffuse, range, color, weights,
                                     light->tinted ? shader->span.tint : NULL);
}

static void add_light(struct span_shader *shader, const struct prepared_light *light,
                      struct range range)
{
    struct span *span = &shader->span;
    const bool ags = light->shape.model == WICK_MODEL_AGS, has_reach = ags || light->adds_ambient;
    if (has_reach)
        find_reach(shader, light, range);
    if (ags) {
        add_waiting(shader);
        shader->accumulate->add_weighted(span->diffuse, range, light->ags_ambient, span->scratch[0],
                                         NULL);
    }
    if (light->adds_ambient)
        add_diffuse(shader, light, range, light->ambient, span->reach);
    if (!light->adds_direct)
        return;
    if (light->packs) {
        add_packed(shader, light, range, has_reach);
        return;
    }
    find_response(shader, light, range, has_reach, NULL);
    add_waiting(shader);
    if (light->shape.has_specular)
        shader->accumulate->add_weights(span, range, light->diffuse, light->specular,
                                        light->tinted);
    else
        add_diffuse(shader, light, range, light->diffuse, span->diffuse_weight);
}

struct chord {
    const struct prepared_light *light;
    struct range range;
};

/* Lists up to twice CHORDS_AT_ONCE, going on from `*word` of the index. Many at once, so that the
 * CPU waits for their lights and their square roots together. */
static int list_chords(const struct span_shader *shader, struct range open, int *word,
                       struct chord *chords)
{
    const wick_renderer *renderer = shader->renderer;
    int count = 0;
    for (; *word < renderer->index.words && count < CHORDS_AT_ONCE; ++*word) {
        uint64_t lights = light_index_word(&renderer->index, shader->span.x, shader->span.y, *word);
        for (; lights; lights &= lights - 1) {
            const struct prepared_light *light =
                &renderer->lights[*word * 64 + __builtin_ctzll(lights)];
            const struct range range = find_chord(shader, light, open);
            chords[count] = (struct chord){light, range};
            count += range.begin < range.end;
        }
    }
    return count;
}

void span_shader_sum_lights(struct span_shader *shader, struct range open)
{
    struct chord chords[2 * CHORDS_AT_ONCE];
    shader->sums_started = false;
    for (int word = 0; word < shader->renderer->index.words;) {
        const int count = list_chords(shader, open, &word, chords);
        for (int i = 0; i < count; i++)
            add_light(shader, chords[i].light, chords[i].range);
    }
    add_waiting(shader);
}

void span_shader_sum_shadows(struct span_shader *shader)
{
    const wick_renderer *renderer = shader->renderer;
    struct span *span = &shader->span;
    int casting = 0;
    for (int i = 0; i < renderer->setup.light_count; i++)
        casting += renderer->lights[i].casts;
    for (int channel = 0; channel < 3; channel++) {
        shader->surface->fill(span->diffuse[channel], shader->range, casting ? 0 : 1);
        for (int i = 0; i < renderer->setup.light_count; i++)
            if (renderer->lights[i].casts)
                shader->accumulate->add_visibility(
                    span->diffuse[channel], shader->range,
                    shadows_from(&renderer->lights[i], span, shader->range.begin),
                    1 / (float)casting);
    }
}
