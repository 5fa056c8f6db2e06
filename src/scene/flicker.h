/* The factor by which a flame's strength changes, as a function of time alone. */
#ifndef SCENE_FLICKER_H
#define SCENE_FLICKER_H

#include "wick.h"

/* A time in an animation. */
struct instant {
    double seconds;
    double frame;          /* the same time in the frames of `timing`, which need not be whole */
    wick_timing timing;    /* of the loop that a flicker must fill with whole cycles */
    double sprite_seconds; /* how long animated maps have played, which no loop or tag resets */
};

/* The four curves, and then the presets. */
enum flicker_type {
    FLICKER_SAWTOOTH,
    FLICKER_SINE,
    FLICKER_NOISE,
    FLICKER_PATTERN,
    FLICKER_CANDLE,
    FLICKER_TORCH,
    FLICKER_FIRE,
    FLICKER_NEON,
    FLICKER_PULSE,
    FLICKER_STROBE,
    FLICKER_TYPES
};

struct flicker {
    enum flicker_type type;
    double min, max, step;
    double rate; /* 0 in a sawtooth that ticks with the frames */
    double phase, wander;
    int seed;            /* negative where the scene gives none */
    const char *letters; /* 'a' to 'z' */
    int letter_count;
    double calm; /* of a flame: 0 flutters all the time, and 1 only in gusts */
};

extern const char *const flicker_names[];
extern const struct flicker flicker_defaults[FLICKER_TYPES];

/* 1 for NULL. */
double flicker_factor(const struct flicker *flicker, struct instant instant);
/* How far the flame is from its place, in the image plane. */
wick_vector flicker_wander(const struct flicker *flicker, struct instant instant);

#endif
