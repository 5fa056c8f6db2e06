/* Scenes and stages for tests. JSON is written with ' for each ", to keep it readable in C. */
#ifndef SUPPORT_STAGING_H
#define SUPPORT_STAGING_H

#include "scene/frame_state.h"
#include "scene/load.h"
#include "support/support.h"

char *with_quotes(const char *text);
void write_json(const char *path, const char *text);
/* As the file "scene.json". The scene is freed at once. */
wick_status try_scene(const char *text);

/* A scene on a blank colour map of 200x100. End it with stop_staging. */
struct staging {
    wick_scene *scene;
    wick_stage *stage;
    struct frame_state state;
};

/* The state is at frame 0. `overrides` may be NULL. */
struct staging start_staging(const char *text, const wick_scene_overrides *overrides);
/* Moves the state, and returns its lights. */
const wick_light *lights_at(struct staging *staging, int frame);
void stop_staging(struct staging *staging);

#define assert_near(found, wanted) ck_assert_double_eq_tol(found, wanted, 1e-9)
#define assert_three(found, a, b, c)                                                               \
    assert_three_at(&(found), (double[]){a, b, c}, __FILE__, __LINE__)
/* For a vector, a colour or the start of an array. */
void assert_three_at(const void *found, const double wanted[3], const char *file, int line);

#endif
