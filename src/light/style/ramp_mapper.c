#include "light/style/ramp_mapper.h"

#include "base/rect.h"
#include "kernel/light/ramp.h"
#include "light/style/color_map.h"

enum {
    /* Without `bands`, light falls into quarters. All colours change at the same edges of these
     * bands, so that no single pixel changes by itself. */
    DEFAULT_STEPS = 4
};

/* One colour of one ramp. A ramp's entries follow each other, from dark to light. */
struct ramp_entry {
    uint8_t color[3];
    int darker, lighter; /* how many entries of the ramp lie on either side */
};

struct ramp_mapper {
    wick_context *context;
    struct ramp_entry *entries;
    struct color_map table; /* 1 more than the index of a colour's first entry */
    int steps;
    bool dither;
    uint16_t *brightness; /* of the picture, with an unlit border */
    ptrdiff_t stride;
};

static void add_ramp(struct ramp_mapper *mapper, wick_palette ramp, int first)
{
    for (int i = 0; i < ramp.count; i++) {
        const uint8_t *color = ramp.colors[i];
        struct color_slot *slot = color_map_find(mapper->table, color_word(color));
        mapper->entries[first + i] =
            (struct ramp_entry){{color[0], color[1], color[2]}, i, ramp.count - 1 - i};
        if (!slot->number)
            *slot = (struct color_slot){color_word(color), first + i + 1};
    }
}

struct ramp_mapper *ramp_mapper_create(wick_context *context, const wick_style *style,
                                       wick_size size)
{
    struct ramp_mapper *mapper = memory_get(context, 1, sizeof *mapper);
    if (!mapper)
        return NULL;
    int count = 0;
    for (int i = 0; i < style->ramps.count; i++)
        count += style->ramps.lists[i].count;
    const ptrdiff_t stride = round_up(size.width, MAX_LANES) + 2;
    *mapper = (struct ramp_mapper){
        context,
        memory_get(context, (size_t)count, sizeof *mapper->entries),
        color_map_create(context, count),
        style->bands ? min_int(style->bands - 1, BRIGHTNESS_STEPS) : DEFAULT_STEPS,
        style->dither,
        memory_zeroed(context, (size_t)stride * (size_t)(size.height + 2), sizeof(uint16_t)),
        stride};
    if (!mapper->entries || !mapper->table.slots || !mapper->brightness) {
        ramp_mapper_free(mapper);
        return NULL;
    }
    for (int i = 0, first = 0; i < style->ramps.count; first += style->ramps.lists[i++].count)
        add_ramp(mapper, style->ramps.lists[i], first);
    return mapper;
}

void ramp_mapper_free(struct ramp_mapper *mapper)
{
    if (!mapper)
        return;
    memory_free(mapper->context, mapper->entries);
    memory_free(mapper->context, mapper->table.slots);
    memory_free(mapper->context, mapper->brightness);
    memory_free(mapper->context, mapper);
}

static uint16_t *brightness_of(const struct ramp_mapper *mapper, const struct span *span)
{
    return mapper->brightness + (span->y + 1) * mapper->stride + span->x + 1;
}

void ramp_mapper_save_light(const struct ramp_mapper *mapper, const struct span *span,
                            struct range range, const float *brightness, float exposure,
                            bool linear)
{
    KERNELS(mapper->context, ramp)
        ->store_brightness(brightness, range, exposure, linear, brightness_of(mapper, span));
}

/* No light gives the darkest colour, full light the pixel's own, and twice that the lightest. So
 * two colours of a ramp keep their order, and stay apart for as long as the ramp allows. Ties
 * are broken so that shade shows early, but the deepest shade and bright light keep detail. */
static const struct ramp_entry *moved_entry(const struct ramp_entry *own, int band, int steps)
{
    if (band < steps)
        return own - (2 * (steps - band) * own->darker + steps - (2 * band < steps)) / (2 * steps);
    return own + (2 * (band - steps) * own->lighter + steps - 1) / (2 * steps);
}

void ramp_mapper_apply(const struct ramp_mapper *mapper, struct span *span, struct range range)
{
    int32_t bands[SPAN];
    KERNELS(mapper->context, ramp)
        ->find_bands(brightness_of(mapper, span), mapper->stride, range, span->y, mapper->steps,
                     mapper->dither, bands);
    for (int x = range.begin; x < range.end; x++) {
        uint8_t color[3];
        for (int channel = 0; channel < 3; channel++)
            color[channel] = (uint8_t)(span->diffuse[channel][x] * 255 + 0.5f);
        const int number = color_map_find(mapper->table, color_word(color))->number;
        if (bands[x] == UNLIT || !number)
            continue;
        const struct ramp_entry *entry =
            moved_entry(&mapper->entries[number - 1], bands[x] - 1, mapper->steps);
        for (int channel = 0; channel < 3; channel++)
            span->diffuse[channel][x] = (float)entry->color[channel] * (1.0f / 255);
    }
}
