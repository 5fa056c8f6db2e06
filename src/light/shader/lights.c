/* Summing the lights over a span. They are always added in the order of the list, and a response
 * from the cache is the very one that would be worked out, so a cache never changes a pixel. */
#include "base/text.h"
#include "light/setup.h"
#include "light/shader/shader.h"

#include <math.h>
#include <string.h>

enum {
    CHORDS_AT_ONCE = 64 /* no fewer than the lights in a word of the index */
};

/* What the diffuse sums start from. */
static const float *first_sum(const struct span_shader *shader)
{
    static const float black[3] = {0};
    return shader->separates_ambient ? black : shader->ambient;
}

static void start_sums(struct span_shader *shader)
{
    if (!shader->sums_started)
        shader->accumulate->add_responses(&shader->span, shader->range, NULL, 0,
                                          shader->has_specular, first_sum(shader));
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
                                          starts ? first_sum(shader) : NULL);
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
    const struct response_cache *cache = &light->cache;
    uint32_t *packed = cache->responses + place_in_area(light, span, range.begin);
    struct cached_range *cached = response_cache_range(cache, light->area, span->x, span->y);
    if (cached->generation != cache->generation || cached->begin > range.begin ||
        cached->end < range.end) {
        find_response(shader, light, range, has_reach, packed);
        *cached =
            (struct cached_range){cache->generation, (uint16_t)range.begin, (uint16_t)range.end};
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
    if (light_is_steady(light, shader->renderer->frame) &&
        response_cache_holds(&light->cache, light->area))
        packed = cached_response(shader, light, range, has_reach);
    else
        find_response(shader, light, range, has_reach, shader->packed[shader->waiting_count]);
    shader->waiting[shader->waiting_count++] =
        (struct response){packed, light->diffuse, light->specular};
    shader->waiting_range = range;
}

static void add_term(struct span_shader *shader, const struct prepared_light *light, plane sums[3],
                     struct range range, const float color[3], const float *weights)
{
    add_waiting(shader);
    shader->accumulate->add_weighted(sums, range, color, weights,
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
        add_term(shader, light, shader->separates_ambient ? span->ambient : span->diffuse, range,
                 light->ambient, span->reach);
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
        add_term(shader, light, span->diffuse, range, light->diffuse, span->diffuse_weight);
}

struct chord {
    const struct prepared_light *light;
    struct range range;
};

/* The bits of one word of the index that stand for the lights before `end`. */
static uint64_t bits_before(int end, int word)
{
    const int count = clamp_int(end - word * 64, 0, 64);
    return count == 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* Lists up to twice CHORDS_AT_ONCE, going on from `*word` of the index. Many at once, so that the
 * CPU waits for their lights and their square roots together. */
static int list_chords(const struct span_shader *shader, struct range open, int *word,
                       struct chord *chords)
{
    const wick_renderer *renderer = shader->renderer;
    const bool only_some =
        renderer->first_unsummed > 0 || shader->end_light < renderer->light_capacity;
    int count = 0;
    for (; *word * 64 < shader->end_light && count < CHORDS_AT_ONCE; ++*word) {
        uint64_t lights = light_index_word(&renderer->index, shader->span.x, shader->span.y, *word);
        if (only_some)
            lights &= bits_before(shader->end_light, *word) &
                      ~bits_before(renderer->first_unsummed, *word);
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

void span_shader_copy_sums(struct span_shader *shader, bool save)
{
    const wick_setup *setup = &shader->renderer->setup;
    struct span *span = &shader->span;
    const struct {
        plane *planes;
        int count;
    } sums[] = {{span->diffuse, 3},
                {span->specular, 3 * shader->has_specular},
                {span->ambient, 3 * shader->separates_ambient},
                {&span->reached, setup->model == WICK_MODEL_AGS}};
    const ptrdiff_t width = round_up(setup->size.width, MAX_LANES);
    const int from = shader->range.begin;
    const size_t bytes = (size_t)round_up(shader->range.end - from, MAX_LANES) * sizeof(float);
    ptrdiff_t line = (ptrdiff_t)span->y * setup_sum_planes(setup);
    for (size_t sum = 0; sum < COUNT_OF(sums); sum++)
        for (int i = 0; i < sums[sum].count; i++) {
            float *saved = shader->renderer->overflow.sums + line++ * width + span->x + from;
            float *own = sums[sum].planes[i] + from;
            memcpy(save ? saved : own, save ? own : saved, bytes);
        }
}

/* As a rule the diffuse and specular sums are left to start with the first response, which saves a
 * pass over them. */
static void begin_sums(struct span_shader *shader)
{
    const wick_renderer *renderer = shader->renderer;
    const bool shadow_pass = renderer->setup.pass == WICK_PASS_SHADOW;
    struct span *span = &shader->span;
    shader->sums_started = renderer->first_unsummed > 0 || shadow_pass;
    if (renderer->first_unsummed > 0) {
        span_shader_copy_sums(shader, false);
        return;
    }
    for (int channel = 0; channel < 3; channel++) {
        if (shadow_pass)
            shader->surface->fill(span->diffuse[channel], shader->range,
                                  renderer->casting_count ? 0.0f : 1.0f);
        if (shader->separates_ambient)
            shader->surface->fill(span->ambient[channel], shader->range, shader->ambient[channel]);
    }
    if (renderer->setup.model == WICK_MODEL_AGS)
        shader->surface->fill(span->reached, shader->range, 0);
}

static void add_visibility(struct span_shader *shader, const struct prepared_light *light)
{
    shader->accumulate->add_visibility(shader->span.diffuse, shader->range,
                                       shadows_from(light, &shader->span, shader->range.begin),
                                       1 / (float)shader->renderer->casting_count);
}

void span_shader_sum_lights(struct span_shader *shader, struct range open)
{
    const bool shadow_pass = shader->renderer->setup.pass == WICK_PASS_SHADOW;
    struct chord chords[2 * CHORDS_AT_ONCE];
    begin_sums(shader);
    for (int word = shader->renderer->first_unsummed / 64; word * 64 < shader->end_light;) {
        const int count = list_chords(shader, open, &word, chords);
        for (int i = 0; i < count; i++)
            if (shadow_pass)
                add_visibility(shader, chords[i].light);
            else
                add_light(shader, chords[i].light, chords[i].range);
    }
    add_waiting(shader);
}
