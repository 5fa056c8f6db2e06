#include "scene/flicker.h"

#include "base/maths.h"

#include <math.h>

/* Keeps a time that should fall exactly on a tick from landing just before it. */
#define TICK_SLACK 1e-6

#define LETTERS(text) .letters = (text), .letter_count = sizeof(text) - 1

const char *const flicker_names[] = {"sawtooth", "sine", "noise", "pattern", "candle", "torch",
                                     "fire",     "neon", "pulse", "strobe",  NULL};

/* No preset wanders, since a light that moves must be worked out afresh in every frame. */
const struct flicker flicker_defaults[FLICKER_TYPES] = {
    {FLICKER_SAWTOOTH, .min = 0.5, .max = 1, .step = 0.1},
    {FLICKER_SINE, .min = 0.5, .max = 1, .rate = 1},
    {FLICKER_NOISE, .min = 0.5, .max = 1, .rate = 5},
    {FLICKER_PATTERN, .rate = 10, LETTERS("m")},
    {FLICKER_CANDLE, .min = 0.64, .max = 1.04, .rate = 10, .calm = 0.72},
    {FLICKER_TORCH, .min = 0.6, .max = 1.16, .rate = 8, .calm = 0.25},
    {FLICKER_FIRE, .min = 0.45, .max = 1.35, .rate = 6},
    {FLICKER_NEON, .rate = 12, LETTERS("mmmmmmlmmbmcbnmmmmmlmemm")},
    {FLICKER_PULSE, .min = 0.3, .max = 1, .rate = 0.5},
    {FLICKER_STROBE, .rate = 12, LETTERS("maaa")},
};

/* Never negative, unlike fmod. */
static double modulo(double value, double period)
{
    const double rest = fmod(value, period);
    return rest < 0 ? fmod(rest + period, period) : rest;
}

/* How far a flicker is through its cycles. */
struct cycle_position {
    double cycles;
    double period; /* the whole number of cycles in a loop; 0 if there is no loop */
};

static struct cycle_position fit_to_loop(double rate, double fewest, struct instant instant)
{
    const wick_timing timing = instant.timing;
    if (!timing.loop)
        return (struct cycle_position){rate * instant.seconds};
    const double period = fmax(fewest, round(rate * timing.frames / timing.fps));
    return (struct cycle_position){period * modulo(instant.frame, timing.frames) / timing.frames,
                                   period};
}

/* ---- Noise ---- */

/* Independent noise sequences that are drawn from one seed. */
enum stream {
    STREAM_STRENGTH,
    STREAM_FLUTTER,
    STREAM_GUST,
    STREAM_X,
    STREAM_Y
};

/* 0..1, by the SplitMix64 finaliser. */
static double random_fraction(int seed, enum stream stream, int64_t index)
{
    uint64_t bits = ((uint64_t)(uint32_t)seed << 8 | stream) * 0xd1342543de82ef95U +
                    (uint64_t)index * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* In the flutter and gust streams, high and low values alternate. That makes a flame shake, and
 * gives even a short loop one gust and one lull. */
static double knot_value(int seed, enum stream stream, double knot, double period)
{
    const int64_t index = (int64_t)modulo(knot, period ? period : 0x1p52);
    const double fraction = random_fraction(seed, stream, index + 1);
    const double turn = stream == STREAM_GUST ? 0.6 : stream == STREAM_FLUTTER ? 0.3 : 0;
    return fraction * (1 - turn) + ((index + seed) % 2 ? turn : 0);
}

/* Eases from one random value, 0..1, to the next, `speed` times as often as the flicker's rate. */
static double noise(const struct flicker *flicker, enum stream stream, double speed,
                    struct instant instant)
{
    const struct cycle_position position = fit_to_loop(flicker->rate * speed, 2, instant);
    /* Each stream has its own offset, or all lights would peak at the same times. */
    const double at = position.cycles + flicker->phase + random_fraction(flicker->seed, stream, 0);
    const double knot = floor(at), fraction = at - knot;
    const double from = knot_value(flicker->seed, stream, knot, position.period);
    const double to = knot_value(flicker->seed, stream, knot + 1, position.period);
    return from + (to - from) * fraction * fraction * (3 - 2 * fraction);
}

/* A flame sags in a gust, and flutters most then. The slow noise is what shows at 12 frames a
 * second, and the fastest shows only from 30 up. */
static double flame(const struct flicker *flicker, struct instant instant)
{
    const double gust = noise(flicker, STREAM_GUST, 0.21, instant);
    const double flutter = 0.75 * noise(flicker, STREAM_FLUTTER, 1, instant) +
                           0.25 * noise(flicker, STREAM_STRENGTH, 2.3, instant);
    const double amplitude = 1 - flicker->calm * (1 - gust * gust * gust);
    return 1 - amplitude * (0.2 * gust + 0.8 * flutter);
}

/* ---- The other curves ---- */

static double sine(const struct flicker *flicker, struct instant instant)
{
    const struct cycle_position position = fit_to_loop(flicker->rate, 1, instant);
    return 0.5 + 0.5 * maths_sine(modulo(position.cycles + flicker->phase, 1));
}

static double tick_within(double ticks, double count, double phase)
{
    return modulo(floor(ticks + phase * count + TICK_SLACK), count);
}

static double sawtooth(const struct flicker *flicker, struct instant instant)
{
    const double count = fmax(1, ceil((flicker->max - flicker->min) / flicker->step - TICK_SLACK));
    const double ticks = flicker->rate ? instant.seconds * flicker->rate : instant.frame;
    return flicker->min + flicker->step * tick_within(ticks, count, flicker->phase);
}

/* A preset's pattern is fitted to the loop, and a scene's own keeps its rate. */
static double pattern(const struct flicker *flicker, struct instant instant)
{
    const int count = flicker->letter_count;
    const double ticks = flicker->type == FLICKER_PATTERN
                             ? instant.seconds * flicker->rate
                             : count * fit_to_loop(flicker->rate / count, 1, instant).cycles;
    return (flicker->letters[(int)tick_within(ticks, count, flicker->phase)] - 'a') / 12.0;
}

static double within_range(const struct flicker *flicker, double fraction)
{
    return flicker->min + (flicker->max - flicker->min) * clamp_double(fraction, 0, 1);
}

double flicker_factor(const struct flicker *flicker, struct instant instant)
{
    if (!flicker)
        return 1;
    switch (flicker->type) {
    case FLICKER_SAWTOOTH:
        return sawtooth(flicker, instant);
    case FLICKER_SINE:
    case FLICKER_PULSE:
        return within_range(flicker, sine(flicker, instant));
    case FLICKER_NOISE:
        return within_range(flicker, noise(flicker, STREAM_STRENGTH, 1, instant));
    case FLICKER_CANDLE:
    case FLICKER_TORCH:
    case FLICKER_FIRE:
        return within_range(flicker, flame(flicker, instant));
    default:
        return pattern(flicker, instant);
    }
}

wick_vector flicker_wander(const struct flicker *flicker, struct instant instant)
{
    if (!flicker || !flicker->wander)
        return (wick_vector){0};
    const double x = 2 * noise(flicker, STREAM_X, 1, instant) - 1;
    const double y = 2 * noise(flicker, STREAM_Y, 1, instant) - 1;
    /* Squeezes the square into a disc. */
    return (wick_vector){flicker->wander * x * sqrt(1 - y * y / 2),
                         flicker->wander * y * sqrt(1 - x * x / 2)};
}
