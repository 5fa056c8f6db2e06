/* Animated files for tests, through the library. */
#ifndef SUPPORT_ANIMATIONS_H
#define SUPPORT_ANIMATIONS_H

#include "support/support.h"

struct test_animation {
    const char *path;
    const wick_view *frames;
    int count;
    double fps;
    int plays;   /* 0 for ever */
    int repeats; /* when writing: how many more times the frames are stored */
};

/* `data` is a struct test_animation. */
wick_status save_animation(wick_context *with, void *data);
/* The frames last until the test ends. `fps` is the mean. */
struct test_animation load_animation(const char *path);
/* A new view with the same pixels. */
wick_view duplicate_view(wick_view view);

#endif
